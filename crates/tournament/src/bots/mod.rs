//! Bots in other processes: the protocol, their supervision, and the kinds that start them.

mod by_path;
mod check;
mod code_files;
mod command;
mod containment;
mod course;
mod files;
mod find_program;
mod imports;
mod isolation;
mod log_buffer;
mod machine_trouble;
mod output;
mod process;
mod program;
mod protocol;
mod python;
mod sandbox;
mod seat;
mod server;

use arena2048_game::agent::Role;
pub(crate) use by_path::{is_main_file, keys_for_path};
pub use check::{BotCheck, CheckResult, Finding};
pub(crate) use containment::Containment;
pub(crate) use files::{digest_with_results, is_code, is_code_or_data};
pub(crate) use imports::named_by_whole_path;
pub use isolation::Isolated;
pub(crate) use process::EXIT_TIME;
pub use protocol::{HAND_OVER_VARIABLE, greeting, read_numbers, read_reply, read_values};
pub use server::{BotServer, Greeting, Response, ServeError};

use crate::kinds::Registry;

/// Adds `command` and `course`, on both sides.
pub fn register(registry: Registry) -> Registry {
    Role::BOTH.into_iter().fold(registry, |registry, role| {
        registry
            .with("command", command::kind(role))
            .with("course", course::kind(role))
    })
}
