//! The commands that messages suggest, run as a user would.
