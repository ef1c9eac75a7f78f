//! Whether a plan may resume a recorded run, and the message if it may not.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use arena2048_game::agent::Role;
use arena2048_game::options::suggestion;
use arena2048_game::sys::{shell_flag, shell_path, shell_program};

use crate::config::{Differences, RunFile};
use crate::results::error::FolderError;

/// What the user allows a resumed run to do. Each name may follow `players.` or `computers.`.
#[derive(Clone, Debug, Default)]
pub struct ResumeOptions {
    /// Entrants that play all their games again.
    pub redo: Vec<String>,
    /// Entrants that have left the config, and whose games are set aside.
    pub drop: Vec<String>,
    /// Whether games that ended in a forfeit are played again.
    pub redo_forfeits: bool,
}

#[derive(Debug, thiserror::Error)]
enum ResumeError {
    #[error(
        "the plan has changed\n  {}\nTo resume it as it was: {} run {} --resume",
        changes.join("\n  "),
        shell_program(),
        shell_path(folder)
    )]
    PlanChanged {
        changes: Vec<String>,
        folder: PathBuf,
    },
    #[error(
        "its entrants differ\n  {}\nTo set those games aside and resume, add {}",
        changes.join("\n  "),
        flags.join(" ")
    )]
    EntrantsChanged {
        changes: Vec<String>,
        flags: Vec<String>,
    },
    #[error("--drop {0}: take it out of the config first")]
    StillInConfig(String),
    #[error("--redo: no entrant is called `{name}`; {suggestion}")]
    UnknownName { name: String, suggestion: String },
    #[error("--redo: both sides have a `{0}`; say players.{0} or computers.{0}")]
    AmbiguousName(String),
}

impl ResumeOptions {
    /// Returns the entrants that are to play again.
    pub(super) fn check(
        &self,
        old: &RunFile,
        new: &RunFile,
        folder: &Path,
    ) -> Result<Vec<(Role, String)>, FolderError> {
        let differences = Differences::between(old, new);
        let checked = check_settings(old, new, &differences, folder)
            .and_then(|()| check_entrants(old, new, &differences, self, folder));
        let redone = checked.map_err(|why| {
            FolderError::OtherPlan(format!("cannot resume {}: {why}", folder.display()))
        })?;
        Ok(redone
            .into_iter()
            .map(|(role, name)| (role, name.to_owned()))
            .collect())
    }
}

fn check_settings(
    old: &RunFile,
    new: &RunFile,
    differences: &Differences,
    folder: &Path,
) -> Result<(), ResumeError> {
    let mut changes: Vec<_> = differences
        .conditions
        .iter()
        .map(|it| format!("{}: was {}, now {}", it.key, it.first, it.second))
        .collect();
    let mut check = |is_wrong: bool, key: &str, [was, now]: [&dyn Display; 2], rule: &str| {
        changes.extend(is_wrong.then(|| format!("{key}: was {was}, now {now}{rule}")));
    };
    check(
        new.shard != old.shard,
        "shard",
        [&old.shard, &new.shard],
        "",
    );
    check(
        new.games < old.games,
        "games",
        [&old.games, &new.games],
        " (it may only rise)",
    );
    let too_late = " (earlier games would have none)";
    check(
        new.replays > old.replays,
        "replays",
        [&old.replays, &new.replays],
        too_late,
    );
    check(
        new.record_moves && !old.record_moves,
        "record_moves",
        [&false, &true],
        too_late,
    );
    if changes.is_empty() {
        return Ok(());
    }
    Err(ResumeError::PlanChanged {
        changes,
        folder: folder.to_owned(),
    })
}

fn check_entrants<'a>(
    old: &'a RunFile,
    new: &'a RunFile,
    differences: &'a Differences,
    allowed: &ResumeOptions,
    folder: &Path,
) -> Result<Vec<(Role, &'a str)>, ResumeError> {
    let (changed, gone) = (named(&differences.changed), named(&differences.only_first));
    let redone = resolve(&allowed.redo, &everyone(new), &changed)?;
    let mut dropped = Vec::new();
    for name in &allowed.drop {
        let found = matching(name, &gone);
        // A name that is in neither was dropped by an earlier try of the same command.
        if found.is_empty() && !matching(name, &everyone(new)).is_empty() {
            return Err(ResumeError::StillInConfig(name.clone()));
        }
        dropped.extend(found);
    }

    let both = [everyone(old), everyone(new)].concat();
    let (mut changes, mut flags) = (Vec::new(), Vec::new());
    for (found, allowed, what, flag) in [
        (&changed, &redone, "has changed since it played", "--redo"),
        (&gone, &dropped, "is no longer in the config", "--drop"),
    ] {
        for &(role, name) in found.iter().filter(|entrant| !allowed.contains(entrant)) {
            let how = if flag == "--redo" {
                differences.describe_change(role, name, old, folder)
            } else {
                String::new()
            };
            changes.push(format!("the {role} `{name}` {what}{how}"));
            let is_shared = both.iter().any(|other| other.0 != role && other.1 == name);
            let side = if is_shared {
                format!("{}s.", role.as_str())
            } else {
                String::new()
            };
            flags.push(shell_flag(flag, &format!("{side}{name}")));
        }
    }
    if changes.is_empty() {
        Ok(redone)
    } else {
        Err(ResumeError::EntrantsChanged { changes, flags })
    }
}

/// Finds the entrants that `--redo` names. A name that both sides have means the one that has
/// changed.
fn resolve<'a>(
    names: &[String],
    among: &[(Role, &'a str)],
    changed: &[(Role, &str)],
) -> Result<Vec<(Role, &'a str)>, ResumeError> {
    let resolve_one = |name: &String| {
        let mut found = matching(name, among);
        if found.is_empty() {
            let names: Vec<_> = among.iter().map(|&(_, name)| name).collect();
            return Err(ResumeError::UnknownName {
                name: name.clone(),
                suggestion: suggestion(name, &names),
            });
        }
        if found.len() > 1 {
            found.retain(|entrant| changed.contains(entrant));
        }
        match found[..] {
            [only] => Ok(only),
            _ => Err(ResumeError::AmbiguousName(name.clone())),
        }
    };
    names.iter().map(resolve_one).collect()
}

fn matching<'a>(typed: &str, among: &[(Role, &'a str)]) -> Vec<(Role, &'a str)> {
    let is_meant = |&(role, name): &(Role, &str)| {
        let after_side = typed
            .strip_prefix(role.as_str())
            .and_then(|rest| rest.strip_prefix("s."));
        typed == name || after_side == Some(name)
    };
    among.iter().copied().filter(is_meant).collect()
}

fn everyone(run: &RunFile) -> Vec<(Role, &str)> {
    let side = |role| {
        run.entrants(role)
            .iter()
            .map(move |listed| (role, &*listed.name))
    };
    Role::BOTH.into_iter().flat_map(side).collect()
}

fn named(entrants: &[(Role, String)]) -> Vec<(Role, &str)> {
    entrants
        .iter()
        .map(|(role, name)| (*role, name.as_str()))
        .collect()
}
