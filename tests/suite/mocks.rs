//! Mock bots, and a look at what they leave behind.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::support::{Row, Workspace, read_csv, repository};

/// Settings for a run that is over at once.
pub const SHORT: &str = "games = 3\nseed = 1\njobs = 1\ntime.turn_ms = 0\nrules.max_moves = 4";

/// A workspace with a Player for each `DEED [WHEN]` of the mock bot, named after it.
pub fn with_mocks(settings: &str, deeds: &[&str]) -> Workspace {
    let table = |deed| {
        format!(
            "[[players]]\nkind = 'command'\nname = '{deed}'\ncommand = 'sh mock_bot.sh {deed}'\n"
        )
    };
    let tables: String = deeds.iter().map(table).collect();
    let workspace = Workspace::with_config(format!("{settings}\n{tables}"));
    copy(&workspace, "tests/programs/mock_bot.sh", "mock_bot.sh");
    workspace
}

/// A short graded run of the student `ada`, whose submission starts with `source`.
pub fn class_of_one(keys: &str, source: &str) -> Workspace {
    let workspace = Workspace::with_config(format!(
        "{SHORT}\ngrading = {{ best = 1, points = {{ 4 = 100 }} }}\n\
         [[players]]\nkind = 'course'\npath = 'class/*'\n{keys}"
    ));
    let agent = "class PlayerAI:\n    def getMove(self, grid):\n        return grid.getAvailableMoves()[0]\n";
    workspace.write("class/ada/PlayerAI.py", format!("{source}\n{agent}"));
    workspace
}

pub fn write_program(workspace: &Workspace, name: &str, text: &str) {
    workspace.write(name, text);
    fs::set_permissions(workspace.path(name), fs::Permissions::from_mode(0o755)).unwrap();
}

pub fn copy(workspace: &Workspace, from_repository: &str, to: &str) {
    workspace.write(to, fs::read(repository().join(from_repository)).unwrap());
}

/// The games in `out/`, by Player.
pub fn games(workspace: &Workspace) -> BTreeMap<String, Vec<Row>> {
    let mut games: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for row in read_csv(workspace.path("out/games.csv")) {
        games.entry(row["player"].clone()).or_default().push(row);
    }
    games
}

/// Every one of `rows` has this outcome, and each of `words` in its detail.
#[track_caller]
pub fn assert_all(rows: &[Row], outcome: &str, words: &[&str]) {
    assert!(!rows.is_empty());
    for row in rows {
        assert_eq!(row["outcome"], outcome, "{row:?}");
        assert!(
            words.iter().all(|words| row["detail"].contains(words)),
            "{words:?} in {row:?}"
        );
    }
}

/// The command lines of the processes that work within `workspace`.
pub fn processes_in(workspace: &Workspace) -> Vec<String> {
    let root = workspace.path("").canonicalize().unwrap();
    let processes = fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .map(|entry| entry.path());
    let within = processes.filter(|process| {
        fs::read_link(process.join("cwd")).is_ok_and(|folder| folder.starts_with(&root))
    });
    let command_lines =
        within.filter_map(|process| fs::read_to_string(process.join("cmdline")).ok());
    command_lines.map(|line| line.replace('\0', " ")).collect()
}

pub const NOBODY: [&str; 0] = [];
