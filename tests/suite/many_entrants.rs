//! The cost of runs and reports with many entrants.
