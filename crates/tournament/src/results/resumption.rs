//! Whether a plan may go on from a recorded run, and words for why not.

use std::fmt::Display;
use std::path::Path;

use arena2048_game::agent::Role;
use arena2048_game::options::suggestion;
use arena2048_game::sys::shell_word;

use super::FolderError;
use crate::config::{Differences, RunFile};

/// What the user allows a resumed run to do. Each name may follow `players.` or `computers.`.
#[derive(Clone, Debug, Default)]
pub struct Resumption {
    /// Entrants that play all their games again.
    pub redo: Vec<String>,
    /// Entrants that have left the config, and take their games with them.
    pub drop: Vec<String>,
}

impl Resumption {
    /// Returns the entrants that are to play again.
    pub(super) fn check(
        &self,
        old: &RunFile,
        new: &RunFile,
        folder: &Path,
    ) -> Result<Vec<(Role, String)>, FolderError> {
        let differences = Differences::between(old, new);
        let checked = check_settings(old, new, &differences, folder)
            .and_then(|()| check_entrants(old, new, &differences, self));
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
) -> Result<(), String> {
    let mut lines: Vec<_> = differences
        .conditions
        .iter()
        .map(|it| format!("{}: was {}, now {}", it.key, it.first, it.second))
        .collect();
    let mut check = |is_wrong: bool, key: &str, [was, now]: [&dyn Display; 2], rule: &str| {
        lines.extend(is_wrong.then(|| format!("{key}: was {was}, now {now}{rule}")));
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
    if lines.is_empty() {
        return Ok(());
    }
    Err(format!(
        "the plan has changed\n  {}\nTo go on as it was: arena2048 run {} --resume",
        lines.join("\n  "),
        shell_word(&folder.to_string_lossy())
    ))
}

fn check_entrants<'a>(
    old: &'a RunFile,
    new: &'a RunFile,
    differences: &'a Differences,
    allowed: &Resumption,
) -> Result<Vec<(Role, &'a str)>, String> {
    let (changed, gone) = (named(&differences.changed), named(&differences.only_first));
    let redone = resolve(&allowed.redo, &everyone(new), &changed, "--redo")?;
    let mut dropped = Vec::new();
    for name in &allowed.drop {
        let found = matching(name, &gone);
        // A name that is in neither was dropped by an earlier try of the same command.
        if found.is_empty() && !matching(name, &everyone(new)).is_empty() {
            return Err(format!("--drop {name}: take it out of the config first"));
        }
        dropped.extend(found);
    }

    let both = [everyone(old), everyone(new)].concat();
    let (mut lines, mut flags) = (String::new(), String::new());
    for (found, allowed, what, flag) in [
        (
            &changed,
            &redone,
            "has changed since it played (its options, code or files)",
            "--redo",
        ),
        (&gone, &dropped, "is no longer in the config", "--drop"),
    ] {
        for &(role, name) in found.iter().filter(|entrant| !allowed.contains(entrant)) {
            lines += &format!("\n  the {role} `{name}` {what}");
            let is_shared = both.iter().any(|other| other.0 != role && other.1 == name);
            let side = if is_shared {
                format!("{}s.", role.as_str())
            } else {
                String::new()
            };
            flags += &format!(" {flag} {}", shell_word(&format!("{side}{name}")));
        }
    }
    if lines.is_empty() {
        Ok(redone)
    } else {
        Err(format!(
            "its entrants differ{lines}\nTo set those games aside and go on, add{flags}"
        ))
    }
}

/// A name that both sides have means the one that has changed.
fn resolve<'a>(
    names: &[String],
    among: &[(Role, &'a str)],
    changed: &[(Role, &str)],
    flag: &str,
) -> Result<Vec<(Role, &'a str)>, String> {
    let resolve_one = |name: &String| {
        let mut found = matching(name, among);
        if found.is_empty() {
            let names: Vec<_> = among.iter().map(|&(_, name)| name).collect();
            return Err(format!(
                "{flag}: no entrant is called `{name}`; {}",
                suggestion(name, &names)
            ));
        }
        if found.len() > 1 {
            found.retain(|entrant| changed.contains(entrant));
        }
        match found[..] {
            [only] => Ok(only),
            _ => Err(format!(
                "{flag}: both sides have a `{name}`; say players.{name} or computers.{name}"
            )),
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
