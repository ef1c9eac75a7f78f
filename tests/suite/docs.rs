//! The examples and the recipes in the docs, run as they are written.

use std::fs;
use std::process::Command;

use crate::support::{Printed, Workspace, code_block, read_csv, repository};

/// Runs an example on its own config, and returns the Players from the best down.
fn run_example(name: &str) -> Vec<String> {
    let workspace = Workspace::new();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(repository());
    cargo.args([
        "run",
        "--quiet",
        "--example",
        name,
        "--",
        "run",
        &format!("examples/{name}.toml"),
    ]);
    cargo
        .args(["--games", "20", "--set", "time.turn_ms=0", "--out"])
        .arg(workspace.path("out"));
    let printed = Printed::from(cargo.output().unwrap());
    assert_eq!(printed.code, Some(0), "{}", printed.stderr);

    let summary = read_csv(workspace.path("out/summary.csv"));
    assert!(summary.iter().all(|row| row["forfeits"] == "0"));
    let mut means: Vec<_> = summary.iter().map(|row| &row["mean_score"]).collect();
    means.dedup();
    assert!(
        means.len() > summary.len() / 2,
        "the swept options change nothing: {means:?}"
    );
    summary.iter().map(|row| row["player"].clone()).collect()
}

#[test]
fn an_evaluation_gets_the_search_and_can_be_swept() {
    let players = run_example("three_weights");
    assert_eq!(players.len(), 6);
    assert!(players.contains(&"three_weights corner=8 moves=0.5".to_owned()));
}

#[test]
fn a_separate_program_registers_its_own_kind() {
    assert_eq!(run_example("own_arena")[2], "random");
}

#[test]
#[ignore = "needs Python with pandas and SciPy"]
fn pandas_reads_every_csv_and_the_recipes_run() {
    let workspace = Workspace::with_config(
        "games = 40\nrecord_moves = true\ntime.turn_ms = 0\n\
         players = [{ kind = 'random', name = '随机, \"x\"' }, { kind = 'greedy' }, { kind = 'expectimax', sweep.depth = [1, 2] }]",
    );
    workspace.ok("run --set rules.max_moves=400");
    let checks = fs::read_to_string(repository().join("tests/python/check_csvs.py")).unwrap();
    for script in [
        checks,
        code_block("README.md", "python"),
        code_block("docs/reference/results.md", "python"),
    ] {
        let mut python = Command::new("python3");
        python.current_dir(workspace.path("")).args(["-c", &script]);
        let printed = Printed::from(python.output().unwrap());
        assert_eq!(printed.code, Some(0), "{script}\n{}", printed.stderr);
        assert!(printed.stdout.contains("greedy"), "{printed:?}");
    }
}
