//! The referee's own trouble leaves a game unplayed, and is nobody's forfeit.
