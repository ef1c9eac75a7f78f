//! The layering of the modules, and the promise that a file in `players/` can be copied out.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use arena2048::Registry;

use crate::support::repository;

/// A module may import from those before it. docs/architecture.md says what each is for.
const ORDER: &[&str] = &[
    "random",
    "rules",
    "stats",
    "sys",
    "dialect",
    "agent",
    "game",
    "registry",
    "learn",
    "search",
    "exact",
    "champion",
    "external",
    "config",
    "results",
    "players",
    "report",
    "tournament",
    "live",
    "terminal",
    "web",
    "cli",
];

/// The text of a module, less its comments and its test files, which may use anything.
fn code_of(path: &Path) -> String {
    if path.is_dir() {
        let entries = fs::read_dir(path).unwrap();
        return entries
            .map(|entry| code_of(&entry.unwrap().path()))
            .collect();
    }
    let is_test =
        path.ends_with("tests.rs") || path.parent().is_some_and(|up| up.ends_with("tests"));
    if is_test || path.extension().is_none_or(|extension| extension != "rs") {
        return String::new();
    }
    let text = fs::read_to_string(path).unwrap();
    text.lines()
        .filter(|line| !line.trim_start().starts_with("//"))
        .collect()
}

#[test]
fn modules_import_only_from_those_before_them() {
    let mut seen = BTreeSet::new();
    for entry in fs::read_dir(repository().join("src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap().to_owned();
        if module == "lib" || module == "main" {
            continue;
        }
        let position = ORDER
            .iter()
            .position(|name| *name == module)
            .expect(&module);
        for after in code_of(&path).split("crate::").skip(1) {
            let imported = after.split(|c: char| !c.is_alphanumeric()).next().unwrap();
            assert!(
                ORDER[..=position].contains(&imported),
                "{module} imports `{imported}`"
            );
        }
        seen.insert(module);
    }
    assert_eq!(seen.len(), ORDER.len());
}

// Compiling the files here, outside the crate, shows that they use its public API alone.
include!(concat!(env!("OUT_DIR"), "/players.rs"));

#[test]
fn files_in_players_work_from_another_crate() {
    let builtin = Registry::builtin();
    assert!(files().len() >= 11);
    for (name, kind, _) in files() {
        assert!(builtin.kinds(kind.role()).any(|(known, _)| known == name));
    }
}
