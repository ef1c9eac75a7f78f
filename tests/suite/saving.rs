//! A run that says that its games are saved has saved them.
