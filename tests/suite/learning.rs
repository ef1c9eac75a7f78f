//! `rollout`, `ntuple`, `train` and the environment.

use std::fs;
use std::process::Command;

use arena2048::agent::Scenario;
use arena2048::game::IllegalStep;
use arena2048::learn::{Environment, Network};
use arena2048::search::{Expectimax, Limit};
use arena2048::{Direction, Preset, Rules};

use crate::support::{Printed, Workspace, grid, read_csv, repository};

/// A small board, where a network learns in a moment.
const CONFIG: &str = "games = 50\ntime.turn_ms = 0\nrules.size = 3\n\
                      players = [{ kind = 'ntuple', depth = 1, weights = 'net' }]";
const TRAIN: &str = "train --tuples small --jobs 1 --out net";

/// The mean score of each Player of a run, by name.
fn means(workspace: &Workspace, flags: &str) -> impl Fn(&str) -> f64 + use<> {
    let _ = fs::remove_dir_all(workspace.path("out"));
    workspace.ok(&format!("run --out out {flags}"));
    let rows = read_csv(workspace.path("out/summary.csv"));
    assert!(rows.iter().all(|row| row["forfeits"] == "0"));
    move |name| {
        let row = rows.iter().find(|row| row["player"] == name).unwrap();
        row["mean_score"].parse().unwrap()
    }
}

#[track_caller]
fn refused(workspace: &Workspace, arguments: &str, reason: &str) {
    let printed = workspace.arena(arguments);
    assert_eq!(printed.code, Some(2), "{arguments}: {printed:?}");
    assert!(printed.stderr.contains(reason), "{}", printed.stderr);
}

#[test]
fn more_rollouts_play_better() {
    let workspace = Workspace::with_config(
        "games = 30\ntime.turn_ms = 0\nrules.size = 3\nplayers = [{ kind = 'random' },\
         { kind = 'rollout', sweep.rollouts = [1, 30] },\
         { kind = 'rollout', name = 'timed', rollouts = 1000000000, think_ms = 0.01 }]",
    );
    let mean = means(&workspace, "");
    assert!(mean("rollout rollouts=30") > 1.5 * mean("rollout rollouts=1"));
    assert!(mean("rollout rollouts=1") > mean("random"));
    assert!(mean("timed") > mean("random"));
}

#[test]
fn the_built_in_network_is_small_and_strong() {
    let file = repository().join("crates/ai/src/learn/built_in.ntuple");
    assert!(file.metadata().unwrap().len() <= 4_000_000);
    let workspace = Workspace::with_config(
        "games = 40\ntime.turn_ms = 0\nplayers = [{ kind = 'ntuple', depth = 1 }]",
    );
    assert!(means(&workspace, "")("ntuple") > 150_000.0);
}

#[test]
fn tiles_beyond_all_training_are_played_well() {
    let workspace = Workspace::with_config(
        "games = 10\ntime.turn_ms = 0\nrules.max_moves = 1500\n\
         rules.start = '1048576,131072,0,0/0,0,0,0/0,0,0,0/0,0,0,2'\n\
         players = [{ kind = 'ntuple', sweep.depth = [1, 2] }, { kind = 'expectimax', depth = 1 }]",
    );
    let mean = means(&workspace, "");
    assert!(mean("ntuple depth=1") > 1.5 * mean("expectimax"));
    assert!(mean("ntuple depth=2") > 25_000.0);
}

#[test]
fn a_search_with_a_network_prefers_any_surviving_move_to_a_loss() {
    // Left loses to any new tile, which lands between 128 and 64. Up leaves it beside the 2.
    let grid = grid("0,256,512,128/8,1024,2048,64/4,32768,8192,16/2,4096,16384,32");
    let mut search = Expectimax::new(Network::built_in(), Limit::depth(2));
    let analysis = Scenario::new(grid).ask(|turn| search.analyse(turn));
    assert_eq!(analysis.best(), Some(Direction::Up));
}

#[test]
#[ignore = "needs ten seconds"]
fn a_trained_network_works_in_every_search() {
    let workspace = Workspace::with_config(CONFIG);
    let printed = workspace.ok(&format!("{TRAIN} --games 4000 --pack small"));
    assert!(printed.stdout.starts_with("4,000 games: recent mean"));
    let curve = read_csv(workspace.path("net.csv"));
    assert_eq!(curve.last().unwrap()["games"], "4000");
    assert!(!workspace.read("net.csv").contains('\r'));
    assert!(workspace.read("net.svg").contains("Mean score"));

    workspace.write(
        "arena.toml",
        "games = 50\ntime.turn_ms = 0\nrules.size = 3\nplayers = [{ kind = 'greedy' },\
         { kind = 'ntuple', depth = 1, weights = 'net' },\
         { kind = 'ntuple', depth = 1, weights = 'small', name = 'packed' },\
         { kind = 'ntuple', depth = 1, name = 'stand-in' },\
         { kind = 'minimax', depth = 2, evaluation = 'ntuple', weights = 'net' }]\n\
         computers = [{ kind = 'random', name = 'tiles' }]",
    );
    let mean = means(&workspace, "");
    for name in ["ntuple", "packed", "stand-in", "minimax"] {
        assert!(mean(name) > 3.0 * mean("greedy"), "{name}: {}", mean(name));
    }
    let set = "--set computers.tiles";
    let flags = format!("{set}.kind=adversarial {set}.evaluation=ntuple {set}.weights=net");
    assert!(means(&workspace, &flags)("ntuple") < 0.5 * mean("ntuple"));
}

#[test]
#[ignore = "needs ten seconds"]
fn the_fallback_network_learns_the_same_whatever_the_start_grids() {
    let workspace = Workspace::with_config(
        "games = 2\ntime = { turn_ms = 0, startup_ms = 0 }\nrules.start = '2,4/4,2'\n\
         players = [{ kind = 'ntuple' }]",
    );
    assert_eq!(means(&workspace, "")("ntuple"), 0.0);

    if cfg!(target_os = "linux") {
        let start = "--games 10 --set rules.start=32,16,8/0,0,4/0,0,2";
        let isolated = format!("{start} --set players.ntuple.isolation=process");
        assert_eq!(
            means(&workspace, start)("ntuple"),
            means(&workspace, &isolated)("ntuple")
        );
    }
}

#[test]
fn a_seed_gives_one_file_and_new_weights_a_new_fingerprint() {
    let trained = |steps: &[&str]| {
        let workspace = Workspace::with_config(CONFIG);
        for flags in steps {
            workspace.ok(&format!("{TRAIN} {flags}"));
        }
        workspace.ok("run --out out --games 1");
        let entrant = read_csv(workspace.path("out/entrants.csv")).remove(0);
        (
            fs::read(workspace.path("net")).unwrap(),
            entrant["fingerprint"].clone(),
        )
    };
    let first = trained(&["--games 300"]);
    assert!(first == trained(&["--games 100", "--games 300 --resume"]));
    for other in [
        "--seed 2",
        "--lambda 0",
        "--coherence false --rate 0.1",
        "--optimism 50",
        "--restart 0.5",
    ] {
        let other = trained(&[&format!("--games 300 {other}")]);
        assert!(first.0[1000..] != other.0[1000..] && first.1 != other.1);
    }
}

#[test]
fn any_rules_can_be_trained_on_several_threads() {
    let workspace = Workspace::new();
    for (name, rule) in [
        "size=2",
        "size=5",
        "size=2x5",
        "preset=double",
        "preset=even",
    ]
    .iter()
    .enumerate()
    {
        let flags = format!("--tuples small --jobs 3 --games 9 --set rules.{rule}");
        let printed = workspace.ok(&format!("train {flags} --out {name}"));
        assert!(printed.stdout.starts_with("9 games: recent mean"));
        Network::open(workspace.path(&name.to_string())).unwrap();
    }
    workspace.ok("train --tuples small --seconds 0.05 --out timed --set rules.size=5");
}

#[test]
fn a_bad_file_is_refused_before_any_game() {
    let workspace = Workspace::with_config(CONFIG);
    workspace.ok(&format!("{TRAIN} --games 10"));
    refused(
        &workspace,
        "run --set rules.size=4",
        "is for a 3x3 board, and this one is 4x4",
    );

    let good = fs::read(workspace.path("net")).unwrap();
    let changed = |at: usize| {
        let mut bytes = good.clone();
        bytes[at] += 1;
        bytes
    };
    for (bytes, reason) in [
        (vec![], "is not a network"),
        (b"PK\x03\x04 and so on".to_vec(), "is not a network"),
        (good[..18].to_vec(), "is cut short"),
        (good[..5000].to_vec(), "has 5000 bytes, and should have"),
        ([&good[..], b"\n"].concat(), "and should have"),
        (changed(16), "in format 2, newer than this program's 1"),
        (changed(100_000), "its checksum is wrong"),
    ] {
        workspace.write("net", &bytes);
        refused(&workspace, "run", reason);
        refused(&workspace, &format!("{TRAIN} --games 20 --resume"), reason);
        assert!(fs::read(workspace.path("net")).unwrap() == bytes);
    }
}

#[test]
fn train_refuses_what_it_cannot_do_and_overwrites_nothing() {
    let workspace = Workspace::with_config(CONFIG);
    workspace.ok(&format!("{TRAIN} --games 10 --pack packed"));
    workspace.write("games.csv", "player,computer");
    let before = fs::read(workspace.path("net")).unwrap();
    for (flags, reason) in [
        ("--out net", "add --resume"),
        ("--out new --pack net", "is taken"),
        ("--out new --pack new.csv", "is taken"),
        ("--out games", "games.csv is in the way"),
        ("--out new --resume", "cannot be read"),
        ("--out packed --resume", "is packed"),
        ("--out net --resume --seed 2", "it was 1, and is now 2"),
        ("--out net --resume --adversary", "leave out --adversary"),
        ("--out new --adversary --restart 0.5", "leave it out"),
        ("--out net --resume --tuples 0,1", "--tuples cannot change"),
        (
            "--out net --resume --set rules.size=4",
            "under the rules `classic size=3x3`",
        ),
        ("--out nowhere/new", "cannot be written"),
        ("--out new --tuples 0,9", "cell 9 is off the 3x3 board"),
        ("--out new --tuples 0,0", "in one tuple twice"),
        ("--out new --tuples big", "expected small, medium"),
        (
            "--out new --tuples 0,1,2,3,4,5,6,7",
            "needs 51.5 GB of memory",
        ),
        ("--out new --lambda -1", "from 0 to 1"),
        ("--out new --rate NaN", "from 0 to 1"),
        ("--out new --set rules.sise=3", "did you mean `size`"),
    ] {
        refused(&workspace, &format!("train --games 20 {flags}"), reason);
    }
    refused(&workspace, "train --out new", "--seconds");
    assert!(fs::read(workspace.path("net")).unwrap() == before);
    assert_eq!(fs::read_dir(workspace.path("")).unwrap().count(), 6);
}

#[cfg(unix)]
#[test]
fn a_kill_at_any_moment_leaves_a_checkpoint_and_ctrl_c_saves() {
    use std::process::Stdio;
    use std::time::Duration;

    use rustix::process::{Pid, Signal, kill_process};

    use crate::support::wait_until;

    let workspace = Workspace::with_config(CONFIG);
    workspace.ok(&format!("{TRAIN} --games 1"));
    let start = |flags: &str| {
        let mut command = workspace.command(&format!("{TRAIN} --resume {flags}"));
        command
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    };
    let has_draft = || {
        let mut files = fs::read_dir(workspace.path("")).unwrap().flatten();
        files.any(|file| file.file_name().to_string_lossy().ends_with("draft"))
    };
    for kill in 0..20 {
        // Half are killed as they write, and half at whatever they are doing.
        let mut child = start("--seconds 0.01");
        match kill % 2 {
            0 => while !has_draft() && child.try_wait().unwrap().is_none() {},
            _ => std::thread::sleep(Duration::from_millis(3 * kill)),
        }
        child.kill().unwrap();
        child.wait().unwrap();
        Network::open(workspace.path("net")).unwrap();
    }

    let before = fs::read(workspace.path("net")).unwrap();
    let mut child = start("--seconds 1000 --checkpoint-seconds 0");
    wait_until("a checkpoint", || {
        fs::read(workspace.path("net")).unwrap() != before
    });
    refused(
        &workspace,
        &format!("{TRAIN} --resume --games 1"),
        "by another process",
    );
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(!has_draft());
    let curve = read_csv(workspace.path("net.csv"));
    let games: Vec<u64> = curve
        .iter()
        .map(|row| row["games"].parse().unwrap())
        .collect();
    assert!(games.is_sorted_by(|a, b| a < b), "{games:?}");
    let saved = format!("\ngames {}\n", games.last().unwrap());
    let bytes = fs::read(workspace.path("net")).unwrap();
    assert!(String::from_utf8_lossy(&bytes[..500]).contains(&saved));
}

#[test]
fn the_environment_tells_terminated_from_truncated() {
    let last_step = |rules: Rules| {
        let mut environment = Environment::new(&rules, 1);
        let mut last = None;
        while let Some(direction) = environment.legal_moves().next() {
            let slide = environment.grid().slide(direction);
            let step = environment.step(direction).unwrap();
            assert_eq!(
                (step.after_state(), step.reward()),
                (slide.grid(), slide.points())
            );
            assert_eq!(step.grid(), environment.grid());
            last = Some((step.terminated(), step.truncated()));
        }
        assert_eq!(environment.step(Direction::Up), Err(IllegalStep::OutOfTurn));
        last.unwrap()
    };
    let rules = || Rules::builder(Preset::Double);
    assert_eq!(last_step(rules().build().unwrap()), (true, false));
    assert_eq!(
        last_step(rules().max_moves(3).build().unwrap()),
        (false, true)
    );
    let early_win = rules()
        .win_tile(arena2048::Tile::new(8).unwrap())
        .stop_at_win(true);
    assert_eq!(last_step(early_win.build().unwrap()), (true, false));
}

#[test]
fn episodes_repeat_by_seed_and_are_none_that_a_tournament_deals() {
    let rules = Rules::builder(Preset::Classic)
        .start_tiles(8)
        .build()
        .unwrap();
    let starts = |seed| {
        let mut environment = Environment::new(&rules, seed);
        [(); 5].map(|()| environment.reset())
    };
    assert_eq!(starts(1), starts(1));
    assert_ne!(starts(1), starts(2));
    assert_ne!(starts(1)[0], starts(1)[1]);
    for game in 1..=5 {
        let dealt = arena2048::game::Game::new(&rules, arena2048::Deal::new(1, game));
        assert!(!starts(1).contains(&dealt.grid()));
    }
}

#[test]
#[ignore = "needs ten seconds"]
fn the_example_learns() {
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .current_dir(repository())
        .args(["run", "--quiet", "--example", "learn_rows"]);
    let printed = Printed::from(cargo.output().unwrap());
    let mean = |line: &str| line.rsplit(' ').next().unwrap().parse().unwrap();
    let means: Vec<u64> = printed.stdout.lines().map(mean).collect();
    assert!(
        means[7] > 10_000 && means[7] > means[0] * 3 / 2,
        "{printed:?}"
    );
}
