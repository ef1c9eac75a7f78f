//! Shares of a run, and joining them.

use crate::support::{Workspace, games_without_times, read_csv};

const CONFIG: &str = "
    games = 23
    time.turn_ms = 0
    rules.size = 3
    record_moves = true
    players = [{ kind = 'random' }, { kind = 'greedy' }]
    computers = [{ kind = 'random' }, { kind = 'adversarial', depth = 1, picks_value = true }]
";

fn with_shards(numbers: impl IntoIterator<Item = u32>, count: u32) -> Workspace {
    let workspace = Workspace::with_config(CONFIG);
    for number in numbers {
        workspace.ok(&format!(
            "run --shard {number}/{count} --out s{number} --jobs {number}"
        ));
    }
    workspace
}

/// Compares a folder with a single run of the same config, in all but times.
#[track_caller]
pub fn assert_like_a_single_run(workspace: &Workspace, folder: &str) {
    workspace.ok("run --out single --resume");
    for file in ["games", "moves", "summary", "pairs", "entrants"] {
        let [ours, single] = [folder, "single"].map(|run| {
            let mut rows = read_csv(workspace.path(&format!("{run}/{file}.csv")));
            rows.iter_mut()
                .for_each(|row| row.retain(|column, _| !column.ends_with("_ms")));
            rows.sort();
            rows
        });
        assert!(!ours.is_empty() && ours == single, "{file}.csv differs");
    }
    workspace.ok(&format!("verify {folder}"));
}

#[test]
fn seven_shards_merged_equal_one_run() {
    let workspace = with_shards([1, 2, 3, 5, 6, 7], 7);
    // The order of the entrants is no part of a plan.
    workspace.ok("run --shard 4/7 --out s4 --set players=[{kind='greedy'},{kind='random'}]");
    let shard = games_without_times(workspace.path("s3"));
    assert!(
        shard.len() == 12
            && shard
                .iter()
                .all(|row| ["3", "10", "17"].contains(&&*row["game"]))
    );
    workspace.ok("verify s3");

    let printed = workspace.ok("merge s1 s2 s3 s4 s5 s6 s7 --out whole");
    assert_eq!(printed.stdout, "Merged 92 games from 7 folders in whole\n");
    assert_like_a_single_run(&workspace, "whole");
    let names = |run| {
        let entries = std::fs::read_dir(workspace.path(run)).unwrap();
        entries
            .map(|entry| entry.unwrap().file_name())
            .collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!(names("whole"), names("single"));
    assert!(!workspace.read("whole/run.toml").contains("shard"));
}

#[test]
fn a_game_given_twice_counts_once() {
    let workspace = with_shards(1..=2, 2);
    workspace.ok("run --shard 3/4 --out quarter");
    let printed = workspace.ok("merge quarter s1 s2 s2 --out whole");
    assert!(printed.stdout.contains("Left out 68 games"), "{printed:?}");
    assert!(!printed.stderr.contains("different scores"), "{printed:?}");
    assert_like_a_single_run(&workspace, "whole");

    // A bot under a clock may play one deal two ways.
    let rows = workspace.read("quarter/games.csv");
    let start = "\ngreedy,random,1,7,";
    workspace.write(
        "quarter/games.csv",
        rows.replace(start, &format!("{start}9")),
    );
    let printed = workspace.ok("merge s1 s2 quarter --out again");
    let warning = "1 had two different scores, such as game 7 of `greedy` against `random`";
    assert!(printed.stderr.contains(warning), "{printed:?}");
    assert_like_a_single_run(&workspace, "again");
}

#[test]
fn what_is_missing_is_listed_and_can_be_resumed() {
    let workspace = with_shards([1, 3], 3);
    let rows = workspace.read("s1/games.csv");
    workspace.write("s1/games.csv", &rows[..rows.len() - 5]);
    let printed = workspace.arena("merge s1 s3 --out whole");
    assert_eq!(printed.code, Some(1));
    for expected in [
        "Missing: 33 games",
        "shards not given: 2/3\n",
        "`random` against `random`: games 2 to 23 in steps of 3\n",
    ] {
        assert!(printed.stdout.contains(expected), "{}", printed.stdout);
    }
    workspace.ok("run whole --resume");
    assert_like_a_single_run(&workspace, "whole");
}

#[test]
fn a_shard_stays_one_when_it_is_resumed_with_more_games() {
    let workspace = Workspace::with_config(CONFIG);
    let printed = workspace.ok("run --shard 2/2 --out s2 --games 1");
    assert!(printed.stderr.contains("nothing to play"), "{printed:?}");
    workspace.ok("run --shard 1/2 --out s1 --games 4");
    workspace.ok("run --out s1 --resume");
    workspace.ok("run --out s2 --resume --shard 2/2");
    assert!(
        !workspace
            .ok("merge s1 s2 --out whole")
            .stdout
            .contains("Left out")
    );
    assert_like_a_single_run(&workspace, "whole");
}

#[test]
fn shards_of_different_plans_are_refused() {
    let workspace = with_shards([1], 2);
    for (number, (change, difference)) in [
        ("--seed 2", "seed: 1 in s1, 2 in other0"),
        ("--games 2", "games: 23 in s1, 2 in other1"),
        (
            "--set rules.four_chance=0",
            "rules.four_chance: 0.1 in s1, 0 in",
        ),
        (
            "--set time.allowance_ms=1",
            "time.allowance_ms: 50 in s1, 1 in",
        ),
        (
            "--set players.greedy.goal=empty",
            "the Player `greedy` has two fingerprints",
        ),
        (
            "--set players.greedy.name=x",
            "the Player `x` is only in other5",
        ),
    ]
    .into_iter()
    .enumerate()
    {
        workspace.ok(&format!("run --shard 2/2 --out other{number} {change}"));
        let printed = workspace.arena(&format!("merge s1 other{number} --out whole"));
        assert!(
            printed.code == Some(2) && printed.stderr.contains(difference),
            "{printed:?}"
        );
        assert!(!workspace.path("whole").exists());
    }
}

#[test]
fn bad_shards_and_folders_are_refused() {
    let workspace = with_shards([1], 2);
    let before = workspace.read("s1/games.csv");
    for (arguments, said) in [
        ("run --shard 0/2 --out x", "K from 1 to N"),
        ("run --shard 3/2 --out x", "found 3/2"),
        ("run --shard 2 --out x", "like 2/7"),
        ("run --shard 1/2", "--out <DIR>"),
        (
            "run --shard 1/2 --out x --seed random --resume",
            "the seed cannot be \"random\"",
        ),
        ("merge s1 nowhere --out x", "cannot read nowhere"),
        ("merge s1 . --out x", "it has no run.toml"),
        ("merge s1 --out s1", "never overwritten"),
    ] {
        let printed = workspace.arena(arguments);
        assert!(
            printed.code == Some(2) && printed.stderr.contains(said),
            "{printed:?}"
        );
        assert!(!workspace.path("x").exists());
    }
    assert_eq!(workspace.read("s1/games.csv"), before);
}

#[test]
fn a_merge_that_was_killed_can_be_repeated() {
    let workspace = with_shards(1..=2, 2);
    workspace.write("s1/logs/bot.log", "one\n");
    workspace.write("s2/logs/bot.log", "two\n");
    for leftover in [
        ".merging",
        ".merging-logs/bot.log",
        "games.csv",
        "replays.bin",
    ] {
        workspace.write(&format!("whole/{leftover}"), "half");
    }
    workspace.ok("merge s1 s2 --out whole");
    assert_like_a_single_run(&workspace, "whole");
    assert_eq!(workspace.read("whole/logs/bot.log"), "one\ntwo\n");
    assert_eq!(workspace.arena("merge s1 s2 --out whole").code, Some(2));
}

#[test]
fn different_machines_are_recorded_with_a_warning() {
    let workspace = Workspace::with_config(CONFIG.replace("turn_ms = 0", "turn_ms = 90000"));
    workspace.ok("run --shard 1/2 --out s1");
    workspace.ok("run --shard 2/2 --out s2");
    let record = workspace.read("s2/run.toml");
    workspace.write("s2/run.toml", record.replacen("cores = ", "cores = 1", 1));
    assert_eq!(workspace.ok("merge s1 s2 --out alike").stderr, "");
    workspace.write(
        "s2/run.toml",
        record.replacen("system = \"", "system = \"Abacus ", 1),
    );
    assert!(
        workspace
            .ok("merge s1 s2 --out whole")
            .stderr
            .contains("different machines")
    );
    assert!(workspace.read("whole/run.toml").contains("Abacus"));
}
