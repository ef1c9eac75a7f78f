//! The ways on, after a run has stopped entrants whose files changed.

use std::collections::BTreeSet;
use std::path::Path;

use arena2048_game::sys::{shell_flag, shell_word};
use arena2048_tournament::runner::Withdrawal;

use super::resuming::resume_command;

/// `None` if no entrant was withdrawn for that. `folder` is the run's.
pub(super) fn ways_on(withdrawals: &[Withdrawal], folder: &Path) -> Option<String> {
    let word = |path: &Path| shell_word(&path.to_string_lossy());
    let (mut files, mut restoring, mut redo) = (BTreeSet::new(), String::new(), Vec::new());
    for withdrawal in withdrawals {
        let Some(file) = &withdrawal.changed_file else {
            continue;
        };
        let is_first = files.insert(word(&file.path));
        if file.is_this_program {
            continue;
        }
        if is_first {
            restoring += &match &file.kept_copy {
                // `cp` would take a run's folder that starts with a dash for a flag.
                Some(copy) => format!("\n  cp -- {} {}", word(copy), word(&file.path)),
                None => format!(
                    "\n  (put {} back yourself; the run has no copy)",
                    word(&file.path)
                ),
            };
        }
        let (role, name) = (withdrawal.role(), withdrawal.name());
        let is_shared = |other: &Withdrawal| other.role() != role && other.name() == name;
        redo.push(if withdrawals.iter().any(is_shared) {
            shell_flag("--redo", &format!("{}.{name}", role.key()))
        } else {
            shell_flag("--redo", name)
        });
    }
    if files.is_empty() {
        return None;
    }

    let (files, resume) = (Vec::from_iter(files).join(", "), resume_command(folder));
    let start = format!(
        "{files} changed during the run, and no game was saved that may have been played since"
    );
    Some(if redo.is_empty() {
        format!("{start}\nTo resume: {resume}")
    } else {
        let redoing = resume.replacen(" --resume ", &format!(" --resume {} ", redo.join(" ")), 1);
        format!(
            "{start}\nTo set the earlier games aside, and play the new code:\n  {redoing}\n\
             Or to undo the change, and resume:{restoring}\n  {resume}"
        )
    })
}
