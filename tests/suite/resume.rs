//! Resuming a run whose plan or files have changed.

use std::fs;

use crate::support::{Workspace, games_without_times, read_csv};

const CONFIG: &str = "games = 6\ntime.turn_ms = 0\nrules.size = 3\n\
    [[players]]\nkind = 'random'\n[[players]]\nkind = 'greedy'\nname = 'my bot'\n";

fn played(arguments: &str) -> Workspace {
    let workspace = Workspace::with_config(CONFIG);
    workspace.ok(&format!("run --out out {arguments}"));
    workspace
}

/// Resumes `out`, checks that it ends as an unbroken run would, and returns the games played.
#[track_caller]
fn resume(workspace: &Workspace, plan: &str, flags: &str) -> u64 {
    let printed = workspace.ok(&format!("run --out out --resume --json {plan} {flags}"));
    let _ = fs::remove_dir_all(workspace.path("unbroken"));
    workspace.ok(&format!("run --out unbroken {plan}"));
    let [resumed, unbroken] =
        ["out", "unbroken"].map(|run| games_without_times(workspace.path(run)));
    assert_eq!(
        format!("{resumed:?}").replace("FALSE", "false"),
        format!("{unbroken:?}")
    );
    assert_eq!(
        workspace.read("out/pairs.csv"),
        workspace.read("unbroken/pairs.csv")
    );
    workspace.ok("verify out");
    let json: serde_json::Value = serde_json::from_str(&printed.stdout).unwrap();
    json["played"].as_u64().unwrap()
}

/// Checks that the command is refused and changes nothing, and returns its message.
#[track_caller]
fn refused(workspace: &Workspace, arguments: &str) -> String {
    let files = || {
        let entries = fs::read_dir(workspace.path("out")).unwrap();
        let mut files: Vec<_> = entries
            .map(|entry| entry.unwrap().path())
            .map(|path| (fs::read(&path).ok(), path))
            .collect();
        files.sort();
        files
    };
    let before = files();
    let printed = workspace.arena(arguments);
    assert_eq!(printed.code, Some(2), "{printed:?}");
    assert!(before == files(), "{arguments} changed the folder");
    printed.stderr
}

#[test]
fn one_command_starts_a_run_keeps_its_drawn_seed_and_is_safe_to_repeat() {
    let workspace = Workspace::with_config(CONFIG);
    workspace.ok("run --resume --seed random");
    let first = workspace.read("results/arena-001/games.csv");
    let printed = workspace.ok("run --resume --seed random");
    assert!(
        printed.stderr.contains("with 12 of 12 games saved"),
        "{printed:?}"
    );
    assert_eq!(workspace.read("results/arena-001/games.csv"), first);

    workspace.ok("run --resume --seed random --games 9");
    let rows = read_csv(workspace.path("results/arena-001/games.csv"));
    assert!(rows.len() == 18 && rows.iter().all(|row| row["seed"] == rows[0]["seed"]));
    assert!(!workspace.path("results/arena-002").exists());
}

#[test]
fn the_newest_run_of_the_name_is_resumed_unless_a_record_is_named() {
    let workspace = Workspace::with_config(CONFIG);
    for arguments in ["", "", "--set name=other", "--resume --games 7"] {
        workspace.ok(&format!("run {arguments}"));
    }
    let games = || {
        ["arena-001", "arena-002", "other-001"]
            .map(|run| games_without_times(workspace.path(&format!("results/{run}"))).len())
    };
    assert_eq!(games(), [12, 14, 12]);
    workspace.ok("run results/arena-001 --resume --games 8");
    workspace.ok("run results/other-001/run.toml --resume --games 9");
    assert_eq!(games(), [16, 14, 18]);
}

#[test]
fn more_games_and_late_entrants_play_only_what_is_new() {
    let workspace = played("");
    assert_eq!(resume(&workspace, "--games 10", ""), 8);
    let late = "[[players]]\nkind = 'expectimax'\ndepth = 1\n[[players]]";
    workspace.write("arena.toml", CONFIG.replacen("[[players]]", late, 1));
    assert_eq!(resume(&workspace, "--games 10", "--jobs 3"), 10);
    assert_eq!(read_csv(workspace.path("out/entrants.csv")).len(), 4);
}

#[test]
fn a_changed_entrant_is_named_and_plays_again_only_when_told() {
    let workspace = Workspace::with_config(CONFIG.replace("my bot", "mine"));
    workspace.ok("run --out out --set record_moves=true");
    let before = games_without_times(workspace.path("out"));
    let changed = "--set record_moves=true --set players.mine.goal=empty";
    let said = refused(&workspace, &format!("run --out out --resume {changed}"));
    assert!(
        said.contains("the Player `mine` has changed") && said.contains("add --redo mine"),
        "{said}"
    );
    let said = refused(
        &workspace,
        &format!("run --out out --resume {changed} --redo min"),
    );
    assert!(said.contains("did you mean `mine`?"), "{said}");

    assert_eq!(resume(&workspace, changed, "--redo mine"), 6);
    assert_eq!(resume(&workspace, changed, ""), 0);
    let moves = |run: &str| workspace.read(&format!("{run}/moves.csv")).lines().count();
    assert_eq!(moves("out"), moves("unbroken"));

    let old: Vec<_> = before
        .into_iter()
        .filter(|row| row["player"] == "mine")
        .collect();
    assert_eq!(
        games_without_times(workspace.path("out/set-aside/001")),
        old
    );
    let printed = workspace.arena("verify out/set-aside/001");
    assert!(
        printed.stdout.ends_with("6 games verified; 6 missing\n"),
        "{printed:?}"
    );
}

#[test]
fn a_name_on_both_sides_must_say_which_is_meant() {
    let workspace = played("");
    let said = refused(&workspace, "run --out out --resume --redo random");
    assert!(
        said.contains("players.random or computers.random"),
        "{said}"
    );
    assert_eq!(resume(&workspace, "", "--redo players.random"), 6);
    assert_eq!(resume(&workspace, "", "--redo computers.random"), 12);
}

#[test]
fn an_entrant_that_left_the_config_is_dropped_only_when_told() {
    let workspace = played("");
    let said = refused(
        &workspace,
        "run --out out --resume --set players.greedy.name=new",
    );
    assert!(
        said.contains("`my bot` is no longer in the config") && said.contains("--drop 'my bot'"),
        "{said}"
    );
    assert!(
        refused(&workspace, "run --out out --resume --drop random")
            .contains("out of the config first")
    );

    for _ in 0..2 {
        resume(
            &workspace,
            "--set players.1.name=renamed",
            "--drop players.random",
        );
    }
    assert_eq!(
        games_without_times(workspace.path("out/set-aside/001")).len(),
        6
    );
}

#[test]
fn other_rules_limits_or_deals_are_refused_with_the_difference() {
    let workspace = played("--set replays=faults");
    for (change, difference) in [
        ("--seed 2", "seed: was 1, now 2"),
        ("--set rules.size=4", "rules.size: was 3x3, now 4x4"),
        (
            "--set rules.preset=course",
            "rules.allow_idle_moves: was false, now true",
        ),
        (
            "--set rules.start=2,0,0/0,0,0/0,0,2",
            "rules.start (grid 1): was none, now 2,0,0/0,0,0/0,0,2",
        ),
        ("--set time.turn_ms=0.5", "time.turn_ms: was 0, now 0.5"),
        ("--set time.clock=cpu", "time.clock: was wall, now cpu"),
        (
            "--set players.1.turn_ms=9",
            "players.random.turn_ms: was 0, now 9",
        ),
        ("--games 5", "games: was 6, now 5"),
        ("--shard 1/2", "shard: was 1/1, now 1/2"),
        (
            "--set record_moves=true",
            "record_moves: was false, now true",
        ),
        ("", "replays: was faults, now all"),
    ] {
        let said = refused(&workspace, &format!("run --out out --resume {change}"));
        assert_eq!(said.matches(difference).count(), 1, "{said}");
    }
}

#[test]
fn a_folder_in_a_newer_format_is_refused_by_every_command() {
    for (file, old, new) in [
        ("out/run.toml", "format = 2", "format = 3"),
        ("out/replays.bin", "replays 2", "replays 3"),
    ] {
        let workspace = played("");
        workspace.write(
            file,
            String::from_utf8_lossy(&fs::read(workspace.path(file)).unwrap()).replace(old, new),
        );
        for command in [
            "run --out out --resume",
            "verify out",
            "merge out --out merged",
        ] {
            let said = refused(&workspace, command);
            assert!(
                said.contains("format 3, newer than this program's 2"),
                "{said}"
            );
        }
        assert!(!workspace.path("merged").exists());
    }
}

#[test]
fn rows_that_were_sorted_respelt_or_doubled_are_read_right() {
    let workspace = played("");
    let text = workspace.read("out/games.csv").replace("false", "FALSE");
    let mut lines: Vec<_> = text.lines().collect();
    lines[1..].reverse();
    lines.extend(["", lines[3]]);
    workspace.write(
        "out/games.csv",
        format!("\u{FEFF}{}\r\n", lines.join("\r\n")),
    );
    assert_eq!(resume(&workspace, "--games 7", ""), 2);
    assert_eq!(
        games_without_times(workspace.path("out/set-aside/001")).len(),
        1
    );
}

#[test]
fn rows_that_a_spreadsheet_damaged_are_refused_and_can_be_written_again() {
    let workspace = played("--seed 123456789012345");
    let text = workspace.read("out/games.csv");
    for (damaged, cause) in [
        (
            text.replace(',', ";"),
            "its first line is not `player,computer,",
        ),
        (text.replace('\n', "\r"), "its first line is not"),
        (
            text.replace("123456789012345", "1.23457E+14"),
            "line 2: expected 123456789012345 for `seed`, found \"1.23457E+14\"",
        ),
        (
            text.replace("false", "FAUX"),
            "line 2: expected true or false for `won`",
        ),
        (
            text.replace("my bot", "My Bot"),
            "this run has no Player called \"My Bot\"",
        ),
        (
            text.replace(",,", ","),
            "line 2: expected 18 fields, found 17",
        ),
    ] {
        workspace.write("out/games.csv", damaged);
        let said = refused(&workspace, "run out --resume");
        assert!(
            said.contains(cause) && said.contains("move it away"),
            "{said}"
        );
    }
    fs::remove_file(workspace.path("out/games.csv")).unwrap();
    workspace.ok("run out --resume");
    assert_eq!(workspace.read("out/games.csv"), text);
}

#[test]
fn deleted_replays_cost_no_games() {
    let workspace = played("");
    fs::remove_file(workspace.path("out/replays.bin")).unwrap();
    assert!(refused(&workspace, "run --out out --resume").contains("--set replays=none"));
    assert_eq!(resume(&workspace, "--set replays=none --games 7", ""), 2);
}

#[test]
fn another_machine_is_recorded_and_warned_of_only_under_a_time_limit() {
    for (limit, is_warned) in [(0, false), (90_000, true)] {
        let plan = format!("--set time.turn_ms={limit}");
        let workspace = played(&plan);
        let record = workspace.read("out/run.toml");
        workspace.write(
            "out/run.toml",
            record.replacen("system = \"", "system = \"Abacus ", 1),
        );
        let printed = workspace.ok(&format!("run --out out --resume --games 7 {plan}"));
        assert_eq!(
            printed.stderr.contains("different machines"),
            is_warned,
            "{printed:?}"
        );
        let record = workspace.read("out/run.toml");
        assert!(
            record.contains("Abacus") && record.contains("[[run.other_machines]]"),
            "{record}"
        );
    }
}
