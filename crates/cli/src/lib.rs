//! The commands, and their views in the terminal and the browser.
//!
//! This crate is a part of `arena2048`, and has no stable API of its own. Depend on that one.

mod commands;
mod live;
mod losses;
mod terminal;
#[cfg(feature = "web")]
mod web;

pub use commands::{Package, run};
pub use terminal::plain_standings;
