//! Intervals when few games are distinct.
