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

    // Slurm and the script have both signalled this task.
    let requeued = workspace.read("out/shard-4.log");
    assert!(requeued.contains("To resume: "), "{requeued}");

    let left = std::fs::read_dir(workspace.path("failed")).unwrap();
    assert_eq!(left.count(), 1);
    let log = workspace.read("failed/prepare.log");
    assert!(log.contains("cannot prepare the Player `perfect`"), "{log}");
    assert!(
        workspace
            .read("solved/merge.log")
            .contains("Merged 2 games")
    );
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

#[test]
#[cfg(unix)]
#[ignore = "needs bash"]
fn tables_are_built_by_the_first_job_and_not_on_submission() {
    use std::os::unix::fs::PermissionsExt;

    let workspace = Workspace::with_config("rules.size = 2\nplayers = [{ kind = 'perfect' }]");
    // It saves each job's command, which follows the options.
    let sbatch =
        "#!/bin/bash\nwhile [[ $1 == --* ]]; do shift; done\necho \"${@@Q}\" >>jobs\necho 1";
    workspace.write("bin/sbatch", sbatch);
    std::fs::set_permissions(
        workspace.path("bin/sbatch"),
        PermissionsExt::from_mode(0o755),
    )
    .unwrap();
    let run = |line: &str| {
        let mut bash = Command::new("bash");
        bash.current_dir(workspace.path(""));
        bash.args(["-c", &format!("PATH=$PWD/bin:$PATH; {line}")]);
        bash.env("SUBMIT", repository().join("scripts/slurm.sh"));
        bash.env("ARENA2048", env!("CARGO_BIN_EXE_arena2048"));
        bash.env("ARENA2048_CACHE", workspace.path("cache"));
        let printed = Printed::from(bash.output().unwrap());
        assert_eq!(printed.code, Some(0), "{printed:?}");
    };
    run("\"$SUBMIT\" 2 out");
    assert!(!workspace.path("cache").exists());
    run(workspace.read("jobs").lines().next().unwrap());
    assert!(workspace.path("cache").exists());
}
