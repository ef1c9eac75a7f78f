//! One name is one program: a run keeps its entrants' code, and never mixes two versions.

use std::fs;
use std::path::PathBuf;

use crate::mocks::{SHORT, assert_all, class_of_one, games};
use crate::support::{Printed, Workspace, games_without_times, read_csv, wait_until};

const RUN: &str = "run --out out --resume --quiet";

/// It takes the move that `pick.sh` says. In its third game it waits while there is a file `hold`.
const BOT: &str = r#". ./pick.sh
while read -r word _ _ legal _; do
    legal=${legal#*=}
    case $word in
    arena) echo ready ;;
    game) [ $((games += 1)) != 3 ] || while [ -e hold ]; do sleep 0.02; done ;;
    move) pick ;;
    esac
done"#;
const FIRST: &str = "pick() { echo ${legal%%,*}; }";
const LAST: &str = "pick() { echo ${legal##*,}; }";

fn with_bot(keys: &str) -> Workspace {
    let workspace = Workspace::with_config(format!(
        "{SHORT}\ntime.startup_ms = 0\n\
         [[players]]\nkind = 'command'\nname = 'mine'\ncommand = 'sh bot.sh'\n{keys}"
    ));
    workspace.write("bot.sh", BOT);
    workspace.write("pick.sh", FIRST);
    workspace
}

/// Calls `meddle` when two games are saved and the third is under way.
fn run_with(workspace: &Workspace, meddle: impl FnOnce()) -> Printed {
    workspace.write("hold", "");
    let run = workspace.start(RUN);
    wait_until("two games", || {
        let rows = fs::read_to_string(workspace.path("out/games.csv"));
        rows.is_ok_and(|rows| rows.lines().count() == 3)
    });
    meddle();
    fs::remove_file(workspace.path("hold")).unwrap();
    run.wait_with_output().unwrap().into()
}

/// The files in the run's one folder of kept code.
fn kept(workspace: &Workspace, run: &str) -> (PathBuf, Vec<String>) {
    let entries = |folder: &PathBuf| fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    let all = workspace.path(&format!("{run}/kept-code"));
    let folder = entries(&all).find(|path| path.is_dir()).unwrap();
    let names = entries(&folder).map(|file| file.file_name().unwrap().display().to_string());
    let mut names = Vec::from_iter(names);
    names.sort();
    (folder, names)
}

/// The indented commands after `heading` in a message.
fn commands_after(message: &str, heading: &str) -> String {
    let lines = message.split_once(heading).unwrap().1.lines().skip(1);
    Vec::from_iter(lines.take_while(|line| line.starts_with("  "))).join(" &&")
}

#[test]
fn an_edit_during_a_run_stops_the_entrant_and_both_ways_on_work() {
    for (way_on, code) in [("undo the change", FIRST), ("play the new code", LAST)] {
        let workspace = with_bot("");
        let run = run_with(&workspace, || workspace.write("pick.sh", LAST));
        assert_eq!(run.code, Some(1), "{run:?}");
        assert!(run.stderr.contains("pick.sh changed during the run"));
        assert_eq!(games(&workspace)["mine"].len(), 2);

        let resumed = workspace.shell(&commands_after(&run.stderr, way_on));
        assert_eq!(resumed.code, Some(0), "{resumed:?}");
        assert_eq!(workspace.read("pick.sh"), code);
        workspace.ok("run --out clean");
        let [out, clean] = ["out", "clean"].map(|run| games_without_times(workspace.path(run)));
        assert_eq!(out, clean);
    }
}

#[test]
fn saving_a_file_unchanged_stops_nothing() {
    let workspace = with_bot("");
    let run = run_with(&workspace, || workspace.write("pick.sh", FIRST));
    assert_eq!(run.code, Some(0), "{}", run.stderr);
    assert_eq!(games(&workspace)["mine"].len(), 3);
}

#[test]
fn an_edit_between_runs_is_named_by_a_resume_a_repeat_and_a_merge() {
    let workspace = with_bot("");
    workspace.ok("run --out out");
    workspace.ok("run --out a --shard 1/2");
    workspace.write("pick.sh", LAST);
    workspace.ok("run --out b --shard 2/2");
    for (command, code) in [(RUN, 2), ("run out/run.toml", 0), ("merge a b --out c", 2)] {
        let printed = workspace.arena(command);
        assert_eq!(printed.code, Some(code), "{printed:?}");
        assert!(printed.stderr.contains("pick.sh differs"), "{printed:?}");
    }
    let (folder, _) = kept(&workspace, "out");
    assert_eq!(fs::read_to_string(folder.join("pick.sh")).unwrap(), FIRST);
}

#[test]
fn a_merged_run_keeps_the_code_too() {
    let workspace = with_bot("");
    workspace.ok("run --out a --shard 1/2");
    workspace.ok("run --out b --shard 2/2");
    workspace.ok("merge a b --out whole");
    assert_eq!(kept(&workspace, "whole").1, ["bot.sh", "pick.sh"]);
}

#[test]
fn large_and_private_files_count_but_are_not_copied() {
    for file in ["weights.bin", "api_key.py"] {
        let workspace = with_bot("dir = '.'");
        workspace.write("weights.bin", vec![0; 3 << 20]);
        workspace.write("api_key.py", "KEY = 1");
        workspace.ok(RUN);
        assert_eq!(kept(&workspace, "out").1, ["bot.sh", "pick.sh"]);
        workspace.write(file, "other");
        let refused = workspace.arena(RUN);
        assert!(
            refused.stderr.contains(&format!("{file} differs")),
            "{refused:?}"
        );
    }
}

#[test]
fn results_and_logs_in_a_bots_folder_are_no_part_of_it() {
    let workspace = with_bot("dir = '.'");
    workspace.write("pick.sh", format!("{FIRST}; echo started >>log.txt"));
    for games in 1..=3 {
        workspace.ok("run --quiet");
        let resumed = workspace.ok(&format!("{RUN} --games {games}"));
        assert_eq!(resumed.stderr, "");
    }
    assert_eq!(workspace.read("log.txt").lines().count(), 6);
}

#[test]
fn a_bot_that_saves_what_it_learns_plays_on_with_a_warning() {
    let workspace = with_bot("");
    workspace.write("table.json", "");
    workspace.write("pick.sh", format!("{FIRST}; echo more >>table.json"));
    let run = workspace.ok(RUN);
    assert!(run.stderr.contains("table.json changed"), "{}", run.stderr);
    workspace.ok(&format!("{RUN} --games 4"));
    assert_all(&games(&workspace)["mine"], "move_limit", &[]);
}

#[test]
fn weights_that_are_overwritten_during_a_run_change_no_game() {
    let workspace = with_bot("[[computers]]\nkind = 'random'");
    workspace.ok("train --games 200 --tuples 0,1,2,3 --out net.ntuple");
    let learnt = "[[players]]\nkind = 'ntuple'\ndepth = 1\nweights = 'net.ntuple'\n";
    let config = workspace
        .read("arena.toml")
        .replace("max_moves = 4", "max_moves = 99");
    workspace.write("arena.toml", format!("{config}\n{learnt}"));
    workspace.ok("run --out clean --games 50");

    workspace.write("hold", "");
    let run = workspace.start("run --out out --games 50");
    wait_until("a game", || workspace.size("out/replays.bin") > 100);
    workspace.write("net.ntuple", "");
    fs::remove_file(workspace.path("hold")).unwrap();
    assert!(run.wait_with_output().unwrap().status.success());
    let [out, clean] = ["out", "clean"].map(|run| games_without_times(workspace.path(run)));
    assert_eq!(out, clean);
}

#[test]
#[ignore = "needs Python"]
fn a_submission_that_is_replaced_during_a_run_stops_that_student_alone() {
    let wait = "import os, time\nwhile os.path.exists(os.environ['HOLD']): time.sleep(0.02)";
    let workspace = class_of_one("", wait);
    let source = workspace.read("class/ada/PlayerAI.py");
    workspace.write("class/bob/PlayerAI.py", &source);
    workspace.write("hold", "");
    let mut command = workspace.command(&format!("{RUN} --set time.startup_ms=0"));
    let run = command.env("HOLD", workspace.path("hold")).spawn();
    wait_until("the start", || workspace.size("out/games.csv") > 0);
    workspace.write("class/ada/PlayerAI.py", source.replace("[0]", "[-1]"));
    fs::remove_file(workspace.path("hold")).unwrap();

    assert_eq!(run.unwrap().wait().unwrap().code(), Some(1));
    let grades = read_csv(workspace.path("out/grades.csv"));
    let statuses = Vec::from_iter(grades.iter().map(|row| &row["status"]));
    assert_eq!(statuses, ["incomplete", "ok"]);
}
