//! Signals to a run, and to its whole job.
