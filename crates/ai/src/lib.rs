//! What the shipped AIs are made of: search, learning, exact tables and the champion.
//!
//! This crate is a part of `arena2048`, and has no stable API of its own. Depend on that one.

pub mod bench;
pub mod champion;
pub mod exact;
pub mod learn;
pub mod search;
