//! Bots in other processes: the protocol, their supervision, and the kinds that start them.

mod bot;
mod chatter;
mod command;
mod containment;
mod course;
mod examination;
mod files;
mod isolation;
mod lines;
mod program;
mod protocol;
mod sandbox;
mod seat;
mod serving;

use arena2048_game::agent::Role;
pub use bot::EXIT_TIME;
pub use containment::Containment;
pub use examination::{Examination, Finding, Verdict};
pub use isolation::Isolated;
pub use serving::{Greeting, Response, Servant};

use crate::kinds::Registry;

/// Adds `command` and `course`, on both sides.
pub fn register(registry: Registry) -> Registry {
    Role::BOTH.into_iter().fold(registry, |registry, role| {
        registry
            .with("command", command::kind(role))
            .with("course", course::kind(role))
    })
}
