//! The rules of 2048, the two traits of an AI, and the referee of one game.
//!
//! This crate is a part of `arena2048`, and has no stable API of its own. Depend on that one.

pub mod agent;
pub mod options;
pub mod random;
pub mod referee;
pub mod rules;
pub mod sys;
