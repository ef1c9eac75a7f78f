//! The shipped script, on a real Slurm.

use std::process::Command;

use crate::shards::assert_like_a_single_run;
use crate::support::{Printed, Workspace, repository};

fn script(path: &str, workspace: &Workspace) -> Command {
    let mut command = Command::new(repository().join(path));
    command.current_dir(workspace.path(""));
    command
}

#[test]
#[ignore = "needs root, iproute2, munge and Slurm"]
fn shards_that_are_killed_and_requeued_merge_into_a_single_run() {
    let workspace = Workspace::with_config(
        "games = 280\ntime.turn_ms = 0\nrules.max_moves = 40\nrecord_moves = true\n\
         players = [{ kind = 'random' }, { kind = 'expectimax', depth = 3 }]",
    );
    let mut cluster = script("tests/slurm/cluster.sh", &workspace);
    cluster.arg(repository().join("tests/slurm/failures.sh"));
    cluster.env("ARENA", env!("CARGO_BIN_EXE_arena2048"));
    cluster.env("SUBMIT", repository().join("scripts/slurm.sh"));
    let printed = Printed::from(cluster.output().unwrap());
    assert_eq!(
        printed.code,
        Some(0),
        "{}{}",
        printed.stdout,
        printed.stderr
    );
    assert!(
        printed.stdout.contains("Merged 560 games from 7 folders"),
        "{printed:?}"
    );

    for task in 1..=7 {
        let log = workspace.read(&format!("out/shard-{task}.log"));
        let saved = log
            .lines()
            .filter_map(|line| line.strip_suffix(" of 80 games saved")?.rsplit(' ').next());
        let saved: Vec<u64> = saved.map(|count| count.parse().unwrap()).collect();
        match task % 2 {
            0 => assert!(matches!(saved[..], [1..80, 80]), "{log}"),
            _ => assert_eq!(saved, [80], "{log}"),
        }
        assert!(
            workspace
                .read(&format!("out/shard-{task}-of-7/run.toml"))
                .contains("\njobs = 3\n")
        );
    }
    assert_like_a_single_run(&workspace, "out/merged.~1~");
    assert_like_a_single_run(&workspace, "out/merged");
}

#[test]
#[ignore = "needs bash"]
fn a_plan_that_cannot_be_sharded_is_refused_before_anything_is_submitted() {
    let workspace = Workspace::with_config("seed = 'random'\nplayers = [{ kind = 'random' }]");
    let mut submit = script("scripts/slurm.sh", &workspace);
    submit
        .args(["7", "out"])
        .env("ARENA2048", env!("CARGO_BIN_EXE_arena2048"));
    let printed = Printed::from(submit.output().unwrap());
    assert!(
        printed.code == Some(2) && printed.stderr.contains("the seed cannot be"),
        "{printed:?}"
    );
    assert!(!workspace.path("out").exists());
}
