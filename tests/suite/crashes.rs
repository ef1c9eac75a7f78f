//! Runs that are killed, cut short, out of disk space or suspended.

use std::fs;
use std::path::Path;
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::Duration;

use arena2048::{Config, Registry, Rng, Tournament};
use rustix::process::{Pid, Signal, kill_process};

use crate::shards::assert_like_a_single_run;
use crate::support::{Printed, Workspace, games_without_times, read_csv, wait_until};

const CONFIG: &str = "
    games = 400
    time.turn_ms = 0
    rules.size = '2x3'
    record_moves = true
    players = [{ kind = 'random' }, { kind = 'greedy', name = 'grëedy, \"x\"' }]
";

fn signal(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

#[test]
#[ignore = "needs ten seconds"]
fn a_hundred_kills_end_in_the_games_of_an_unbroken_run() {
    let workspace = Workspace::with_config(CONFIG);
    let mut rng = Rng::new(2048);
    let (mut games, mut kills, mut kills_in_play) = (0, 0, 0);
    while kills < 100 {
        // There is always something left to play, however quick the machine is.
        games += 30;
        let before = workspace.size("out/games.csv");
        let mut child =
            workspace.start(&format!("run --resume --out out --games {games} --jobs 2"));
        // Half of the kills fall in starting and repairing, and half in playing and reporting.
        if rng.chance(0.5) {
            while workspace.size("out/games.csv") <= before && child.try_wait().unwrap().is_none() {
                sleep(Duration::from_micros(100));
            }
            sleep(Duration::from_micros(rng.below(1_000) as u64));
        } else {
            sleep(Duration::from_micros(rng.below(20_000) as u64));
        }
        child.kill().unwrap();
        let printed = Printed::from(child.wait_with_output().unwrap());
        assert!(matches!(printed.code, None | Some(0)), "{printed:?}");
        kills += u32::from(printed.code.is_none());
        kills_in_play +=
            u32::from(printed.code.is_none() && workspace.size("out/games.csv") > before);
    }
    assert!(kills_in_play >= 10, "{kills_in_play}");
    workspace.write("arena.toml", CONFIG.replace("400", &games.to_string()));
    workspace.ok("run --resume --out out");
    assert_like_a_single_run(&workspace, "out");
    let names = fs::read_dir(workspace.path("out"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name());
    assert_eq!(
        names.count(),
        fs::read_dir(workspace.path("single")).unwrap().count()
    );
}

/// Resumes a small run after each kind of damage to one of its files, and compares it with the
/// undamaged run.
fn survives(files: &[&str], damages: impl Fn(&[u8]) -> Vec<Vec<u8>>) {
    // In memory where that can be, since each resumption waits for the disk a dozen times.
    let parent = tempfile::tempdir_in("/dev/shm")
        .or_else(|_| tempfile::tempdir())
        .unwrap();
    let folder = parent.path();
    let config = CONFIG.replace("400", "2").replace("2x3", "2x2");
    let plan = || {
        Config::parse(&config)
            .unwrap()
            .set("jobs=1")
            .unwrap()
            .check(&Registry::builtin())
            .unwrap()
    };
    let resume = || {
        Tournament::new(plan())
            .save_in(folder)
            .resume()
            .run()
            .unwrap()
    };
    let moves = |folder: &Path| {
        let mut rows = read_csv(folder.join("moves.csv"));
        rows.iter_mut().for_each(|row| _ = row.remove("turn_ms"));
        rows.sort();
        rows
    };
    resume();
    let expected = (games_without_times(folder), moves(folder));
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let originals: Vec<_> = paths.map(|path| (fs::read(&path).unwrap(), path)).collect();

    for file in files {
        let (whole, path) = originals
            .iter()
            .find(|(_, path)| path.ends_with(file))
            .unwrap();
        for (number, damaged) in damages(whole).into_iter().enumerate() {
            originals
                .iter()
                .for_each(|(bytes, path)| fs::write(path, bytes).unwrap());
            fs::write(path, &damaged).unwrap();
            let run = resume();
            assert_eq!((run.kept() + run.played(), run.unplayed()), (4, 0));
            if damaged.len() + 1 == whole.len() {
                assert!(
                    run.played() <= 1,
                    "the last byte of {file} cost {}",
                    run.played()
                );
            }
            assert!(
                (games_without_times(folder), moves(folder)) == expected,
                "{file}, damage {number}"
            );
            let verified = arena2048::results::verify(folder, |problem| {
                panic!("{file}, damage {number}: {problem}")
            });
            assert_eq!(verified.unwrap().matched(), 4);
            let index = fs::read(folder.join("replays.idx")).unwrap();
            assert_eq!(index.len(), 4 * 32);
            let _ = fs::remove_dir_all(folder.join("set-aside"));
        }
    }
}

#[test]
#[ignore = "needs half a minute"]
fn each_file_may_be_cut_at_any_byte() {
    let cuts = |step: usize| {
        move |whole: &[u8]| {
            (0..whole.len())
                .rev()
                .step_by(step)
                .map(|end| whole[..end].to_vec())
                .collect()
        }
    };
    survives(&["games.csv", "replays.bin"], cuts(1));
    survives(&["moves.csv", "replays.idx"], cuts(7));
    survives(&["entrants.csv", "summary.csv", "pairs.csv"], cuts(97));
}

#[test]
fn zeros_where_a_reboot_lost_a_block_cost_only_its_games() {
    survives(&["games.csv", "replays.bin", "moves.csv"], |whole| {
        let first_line = whole.iter().position(|&byte| byte == b'\n').unwrap() + 1;
        let zeroed = |start: usize| {
            let mut bytes = whole.to_vec();
            bytes.resize(whole.len().max(start + 70), 0);
            bytes[start..start + 70].fill(0);
            bytes
        };
        (first_line..=whole.len())
            .step_by(whole.len() / 30)
            .map(zeroed)
            .collect()
    });
}

#[test]
fn a_signal_stops_a_run_with_the_command_that_resumes_it() {
    let workspace = Workspace::with_config(CONFIG);
    for stop in [Signal::TERM, Signal::HUP, Signal::INT] {
        let before = workspace.size("results/arena-001/games.csv");
        let child = workspace.start("run --resume --games 1000000000");
        wait_until("more games", || {
            workspace.size("results/arena-001/games.csv") > before + 1000
        });
        signal(&child, stop);
        let printed = Printed::from(child.wait_with_output().unwrap());
        assert_eq!(printed.code, Some(130));
        assert!(
            printed
                .stderr
                .ends_with(" run --games 1000000000 --resume --out results/arena-001\n"),
            "{printed:?}"
        );
    }
    let verdict = workspace.arena("verify results/arena-001").stdout;
    assert!(
        verdict.ends_with(" missing\n") && !verdict.contains("problem"),
        "{verdict}"
    );
}

#[test]
fn two_runs_cannot_write_one_folder() {
    let workspace = Workspace::with_config(CONFIG);
    let mut first = workspace.start("run --out out --games 1000000000");
    wait_until("some games", || workspace.size("out/games.csv") > 1000);
    signal(&first, Signal::STOP);
    let others = [
        "run --out out --resume --games 1000000000",
        "run --out out",
        "verify out",
        "merge out --out merged",
    ]
    .map(|arguments| workspace.start(arguments));
    let printed = others.map(|other| Printed::from(other.wait_with_output().unwrap()));
    first.kill().unwrap();
    first.wait().unwrap();
    for printed in printed {
        assert!(
            printed.code == Some(2) && printed.stderr.contains("out is in use"),
            "{printed:?}"
        );
    }
}

fn shell(workspace: &Workspace, program: &[&str], script: &str) -> Printed {
    let mut command = Command::new(program[0]);
    command
        .args(&program[1..])
        .args(["-c", script])
        .current_dir(workspace.path(""));
    command
        .env("ARENA", env!("CARGO_BIN_EXE_arena2048"))
        .output()
        .unwrap()
        .into()
}

#[test]
fn a_failed_write_stops_the_run_with_the_command_that_resumes_it() {
    let workspace = Workspace::with_config(CONFIG);
    let printed = shell(
        &workspace,
        &["sh"],
        "ulimit -f 100; exec \"$ARENA\" run --out 'my run'",
    );
    assert_eq!(printed.code, Some(1));
    assert!(
        printed.stderr.contains("cannot write my run/moves.csv"),
        "{printed:?}"
    );
    let (_, command) = printed.stderr.split_once("resume with: ").unwrap();
    let printed = shell(&workspace, &["sh"], command);
    assert!(
        printed.code == Some(0) && printed.stderr.contains("Resuming my run"),
        "{printed:?}"
    );
    fs::rename(workspace.path("my run"), workspace.path("out")).unwrap();
    assert_like_a_single_run(&workspace, "out");
}

#[test]
#[ignore = "needs unshare, and permission to mount a tmpfs in a namespace"]
fn a_disk_that_fills_again_and_again_loses_nothing() {
    let workspace = Workspace::with_config(CONFIG);
    let script = r#"
        mkdir disk && mount -t tmpfs -o size=4k tmpfs disk || exit 9
        for size in $(seq 4 4 40) $(seq 100 60 4000); do
            mount -o remount,size=${size}k disk
            "$ARENA" run --resume --out disk/run --quiet >/dev/null
            code=$?
            echo $code
            [ $code = 1 ] || break
        done
        cp -r disk/run out"#;
    let printed = shell(
        &workspace,
        &["unshare", "--map-root-user", "--mount", "sh"],
        script,
    );
    let failures = printed.stdout.lines().count() - 1;
    assert!(
        failures > 15 && printed.stdout.ends_with("1\n0\n"),
        "{printed:?}"
    );
    for said in [
        "No space left on device",
        "run --quiet --resume --out disk/run\n",
    ] {
        assert_eq!(
            printed.stderr.matches(said).count(),
            failures,
            "{}",
            printed.stderr
        );
    }
    assert_like_a_single_run(&workspace, "out");
}

#[test]
#[ignore = "needs ten seconds"]
fn a_suspended_run_forfeits_nobody() {
    // Nearly all of its time is spent in turns, and each suspension outlasts their limit.
    let workspace = Workspace::with_config(
        "games = 1000000\njobs = 2\nrules.max_moves = 5\ntime.turn_ms = 2000\nplayers = [{ kind = 'expectimax', think_ms = 10 }]",
    );
    let child = workspace.start("run --out out");
    let games = || {
        fs::read_to_string(workspace.path("out/games.csv")).map_or(0, |text| text.lines().count())
    };
    wait_until("a game", || games() > 1);
    signal(&child, Signal::STOP);
    // Long enough, too, for an agent to be taken for stuck.
    sleep(Duration::from_millis(7200));
    let before = games();
    signal(&child, Signal::CONT);
    // A game that timed out is held for a fifth of a second before it is played again.
    wait_until("more games", || games() > before + 200);
    signal(&child, Signal::INT);

    let printed = Printed::from(child.wait_with_output().unwrap());
    assert!(
        printed.code == Some(130) && printed.stderr.contains("the run was suspended"),
        "{printed:?}"
    );
    let rows = read_csv(workspace.path("out/games.csv"));
    assert!(
        rows.iter().all(|row| row["outcome"] == "move_limit"),
        "{rows:?}"
    );
    for game in 1..before + 8 {
        assert_eq!(
            rows.iter()
                .filter(|row| row["game"] == game.to_string())
                .count(),
            1,
            "{game}"
        );
    }
}
