//! `isolation`: whether a compiled-in kind runs in a process of its own.

use arena2048_game::options::{Entry, Options, Value, same_word};

use super::toml_text;
use crate::bots::{Containment, Isolated};
use crate::kinds::{Host, Preparer};

/// The keys that the arena itself reads for every entrant. They are not passed to the kind.
pub(super) const ARENA_KEYS: [&str; 7] = [
    "turn_ms",
    "picks_value",
    "about",
    "isolation",
    "memory_mb",
    "sandbox",
    "expose",
];

/// Returns whether the entrant runs in its own process from the start. `memory_mb` and `sandbox`
/// imply that it does.
pub(super) fn read(
    options: &mut Options,
    containment: &Containment,
    can_have_process: bool,
) -> bool {
    let read = |value: &Value| {
        let word = ["none", "process"]
            .into_iter()
            .find(|word| value.as_text().is_some_and(|typed| same_word(word, typed)))?;
        Some((word == "process", Value::text(word)))
    };
    let asked = options.custom("isolation", "`none` or `process`", None, "", read);
    // Isolation changes no game, so a run that an entrant aborted can resume with it turned on.
    options.leave_out_of_fingerprint("isolation");
    if asked == Some(false) && containment.needs_process() {
        options.reject("isolation", "`memory_mb` and `sandbox` need a process");
    }
    let is_isolated = asked == Some(true) || containment.needs_process();
    if is_isolated && !can_have_process {
        let reason = arena2048_game::sys::can_run_programs().err().unwrap_or(
            "a compiled-in kind gets a process only in a program that calls `arena2048::cli::run`",
        );
        options.reject("isolation", reason);
    }
    is_isolated
}

pub(super) fn describe(
    host: &Host,
    kind: &str,
    options: &[Entry],
    files: &[std::path::PathBuf],
    containment: Containment,
) -> Isolated {
    let own = options
        .iter()
        .filter(|entry| !ARENA_KEYS.contains(&entry.key.as_str()));
    let written: Vec<_> = own
        .map(|entry| format!("{}={}", entry.key, toml_text::write_value(&entry.setting)))
        .collect();
    Isolated {
        host: host.clone(),
        argument: format!("{kind}:{}", written.join(",")),
        files: files.to_owned(),
        containment,
    }
}

/// Makes the entrant play in its own process. It is prepared in this process first, so that its
/// caches are built with no time limit, and so that a missing file is one error instead of a
/// thousand forfeits.
pub(super) fn in_own_process(preparer: Preparer, isolated: Isolated) -> Preparer {
    Box::new(move |preparation| {
        drop(preparer(preparation)?);
        isolated.seats(preparation.process_context())
    })
}
