//! One name is one program: what a run does when an entrant's files change.
