//! `isolation`: whether a compiled-in kind runs in a process of its own.

use std::path::Path;

use arena2048_game::options::{Entry, Options, Value, same_word};

use super::toml_text;
use crate::bots::{Containment, Isolated};
use crate::kinds::Recipe;

/// The keys that the arena reads of any entrant, and that its kind never sees.
const NOT_FOR_THE_KIND: [&str; 7] = [
    "turn_ms",
    "picks_value",
    "about",
    "isolation",
    "memory_mb",
    "sandbox",
    "expose",
];

/// Returns whether the entrant starts out in a process, which `memory_mb` and `sandbox` imply.
pub(super) fn read(options: &mut Options, containment: &Containment, can_be_hosted: bool) -> bool {
    let read = |value: &Value| {
        let word = ["none", "process"]
            .into_iter()
            .find(|word| value.as_text().is_some_and(|typed| same_word(word, typed)))?;
        Some((word == "process", Value::text(word)))
    };
    let asked = options.custom("isolation", "`none` or `process`", None, "", read);
    // The games are the same, so a run that an abort ended can resume with isolation turned on.
    options.leave_out_of_fingerprint("isolation");
    if asked == Some(false) && containment.needs_process() {
        options.reject("isolation", "`memory_mb` and `sandbox` need a process");
    }
    let is_isolated = asked == Some(true) || containment.needs_process();
    if is_isolated && !can_be_hosted {
        let reason = arena2048_game::sys::can_run_programs().err().unwrap_or(
            "a compiled-in kind gets a process only in a program that calls `arena2048::cli::run`",
        );
        options.reject("isolation", reason);
    }
    is_isolated
}

pub(super) fn describe(
    host: &Path,
    kind: &str,
    options: &[Entry],
    files: &[std::path::PathBuf],
    containment: Containment,
) -> Isolated {
    let own = options
        .iter()
        .filter(|entry| !NOT_FOR_THE_KIND.contains(&entry.key.as_str()));
    let written: Vec<_> = own
        .map(|entry| format!("{}={}", entry.key, toml_text::write_value(&entry.setting)))
        .collect();
    Isolated {
        host: host.to_owned(),
        argument: format!("{kind}:{}", written.join(",")),
        files: files.to_owned(),
        containment,
    }
}

/// It is still prepared here first, so that what it caches is built on no clock, and what it lacks
/// is an error and not a thousand forfeits.
pub(super) fn move_out(recipe: Recipe, isolated: Isolated) -> Recipe {
    Box::new(move |preparation| {
        drop(recipe(preparation)?);
        isolated.seats(preparation.venue())
    })
}
