//! A run that says that its games are saved has saved them.

use std::fs;

use crate::mocks::with_mocks;
use crate::support::{Printed, Workspace, read_csv, wait_until};

const RUN: &str = "run --out out --resume --quiet";

/// Runs three games, and calls `meddle` when two are saved and the third is under way.
fn run_with(meddle: impl FnOnce(&Workspace)) -> (Workspace, Printed) {
    let settings = "games = 3\njobs = 1\nrecord_moves = true\n\
                    time = { turn_ms = 0, startup_ms = 0 }\nrules.max_moves = 4";
    let workspace = with_mocks(settings, &["none"]);
    let wait = "game) [ $((games += 1)) != 3 ] || until [ -e go ]; do sleep 0.02; done;";
    let mock = workspace.read("mock_bot.sh").replace("game)", wait);
    workspace.write("mock_bot.sh", mock);

    let run = workspace.start(RUN);
    wait_until("two games", || {
        let rows = fs::read_to_string(workspace.path("out/games.csv"));
        rows.is_ok_and(|rows| rows.lines().count() == 3)
    });
    meddle(&workspace);
    workspace.write("go", "");
    let printed = run.wait_with_output().unwrap().into();
    (workspace, printed)
}

#[track_caller]
fn assert_stopped(run: &Printed, words: &str) {
    assert_eq!(run.code, Some(1), "{run:?}");
    assert!(run.stderr.contains(words), "{}", run.stderr);
}

/// Saves `file` as an editor does, by a new file that takes its name.
fn replace(workspace: &Workspace, file: &str) {
    fs::copy(workspace.path(file), workspace.path("new")).unwrap();
    fs::rename(workspace.path("new"), workspace.path(file)).unwrap();
}

#[test]
fn a_file_that_is_replaced_or_removed_stops_the_run_and_loses_nothing() {
    let remove = |workspace: &Workspace, file: &str| fs::remove_file(workspace.path(file)).unwrap();
    for file in ["out/games.csv", "out/moves.csv", "out/replays.bin"] {
        for meddle in [replace, remove] {
            let (workspace, run) = run_with(|workspace| meddle(workspace, file));
            let rescued = format!("{file}.rescued");
            assert_stopped(&run, &rescued);

            fs::rename(workspace.path(&rescued), workspace.path(file)).unwrap();
            let resumed = workspace.ok(&format!("{RUN} --json"));
            let json: serde_json::Value = serde_json::from_str(&resumed.stdout).unwrap();
            assert!(json["kept"].as_u64().unwrap() >= 2);
            assert_eq!(read_csv(workspace.path("out/games.csv")).len(), 3);
            workspace.ok("verify out");
        }
    }
}

#[test]
fn a_file_that_is_overwritten_in_place_stops_the_run() {
    let (workspace, run) = run_with(|workspace| {
        let rows = workspace.read("out/games.csv");
        let header = rows.split_inclusive('\n').next().unwrap();
        workspace.write("out/games.csv", header);
    });
    assert_stopped(&run, "games.csv: another program changed it");
    workspace.ok(RUN);
    assert_eq!(read_csv(workspace.path("out/games.csv")).len(), 3);
}

#[test]
fn a_folder_that_is_removed_or_moved_stops_the_run() {
    let (workspace, run) = run_with(|workspace| fs::remove_dir_all(workspace.path("out")).unwrap());
    assert_stopped(&run, "moved or removed");
    assert!(!workspace.path("out").exists());

    let (workspace, run) =
        run_with(|workspace| fs::rename(workspace.path("out"), workspace.path("moved")).unwrap());
    assert_stopped(&run, "moved or removed");
    workspace.ok("run moved --resume");
    assert_eq!(read_csv(workspace.path("moved/games.csv")).len(), 3);
}

#[test]
fn a_plan_that_is_removed_is_written_again() {
    let (workspace, run) = run_with(|workspace| {
        fs::remove_file(workspace.path("out/run.toml")).unwrap();
        fs::remove_file(workspace.path("out/entrants.csv")).unwrap();
    });
    assert_eq!(run.code, Some(0), "{}", run.stderr);
    workspace.ok("verify out");
    assert_eq!(read_csv(workspace.path("out/entrants.csv")).len(), 2);
}
