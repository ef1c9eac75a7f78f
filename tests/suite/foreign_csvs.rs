//! Result files that other programs wrote.
