//! Bots in processes, and each way in which one can misbehave.

use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use crate::mocks::{NOBODY, assert_all, games, processes_in, with_mocks};
use crate::support::{Workspace, wait_until};

/// No honest bot needs this long, however busy the machine.
const PATIENT: &str =
    "games = 2\nrules.max_moves = 6\ntime = { turn_ms = 60000, startup_ms = 60000 }";

fn starts(workspace: &Workspace, deed: &str) -> usize {
    workspace
        .read("starts.txt")
        .lines()
        .filter(|line| *line == deed)
        .count()
}

/// The wall and the CPU time in the detail of a timeout, in milliseconds.
fn times(detail: &str) -> [f64; 2] {
    [" ms wall", " ms CPU"].map(|unit| {
        let before = detail.split_once(unit).expect(detail).0;
        before.rsplit(' ').next().unwrap().parse().unwrap()
    })
}

#[test]
fn each_fault_gets_its_outcome_and_a_fresh_process() {
    let expected: [(_, _, &[_]); 10] = [
        (
            "exit",
            "player_crash",
            &["turn 3: exited with status 3", "first words | last words"],
        ),
        ("abandon", "player_crash", &["turn 3: exited with status 4"]),
        (
            "segfault",
            "player_crash",
            &["turn 3: was killed by signal 11 (SIGSEGV)"],
        ),
        (
            "close_stdout",
            "player_crash",
            &["turn 3: closed its standard output"],
        ),
        (
            "close_stdin",
            "player_crash",
            &["turn 4: closed its standard input"],
        ),
        ("give_up", "player_crash", &["turn 3: out of ideas"]),
        (
            "nonsense",
            "player_illegal",
            &[r#"turn 3: replied "pass\u{1b}[2J"; expected up"#],
        ),
        (
            "twice",
            "player_illegal",
            &[r#"turn 4: wrote "left" to stdout when it had not been asked"#],
        ),
        (
            "long_line",
            "player_illegal",
            &["turn 3", "limit of 64 KiB"],
        ),
        ("deaf", "player_illegal", &[]),
    ];
    let workspace = with_mocks(
        PATIENT,
        &[&expected.map(|(deed, ..)| deed)[..], &["close_stderr"]].concat(),
    );
    workspace.ok("run --out out --jobs 4");
    let games = games(&workspace);
    for (deed, outcome, words) in expected {
        assert_all(&games[deed], outcome, words);
        assert!(starts(&workspace, deed) >= 2);
    }
    assert_all(&games["close_stderr"], "move_limit", &[]);
    assert_eq!(processes_in(&workspace), NOBODY);
}

#[test]
fn the_deadline_is_absolute_and_a_timeout_gives_both_times() {
    let deeds = [
        "sleep 1",
        "spin 1",
        "flood_stderr 1",
        "flood_stdout 1",
        "no_newline 1",
    ];
    let workspace = with_mocks("games = 1\ntime.turn_ms = 500", &deeds);
    workspace.ok("run --out out");
    let games = games(&workspace);
    for deed in deeds {
        assert_all(
            &games[deed],
            "player_timeout",
            &["turn 1: no reply after", "500 ms + 50 ms"],
        );
        assert!(times(&games[deed][0]["detail"])[0] >= 550.0);
    }
    let [sleeping, spinning] =
        ["sleep 1", "spin 1"].map(|deed| times(&games[deed][0]["detail"])[1]);
    assert!(sleeping < spinning, "{sleeping} {spinning}");
    assert_all(
        &games["no_newline 1"],
        "player_timeout",
        &[r#"it wrote "left" with no line end"#],
    );
    assert_eq!(processes_in(&workspace), NOBODY);
}

#[test]
fn a_fault_between_games_points_to_the_end_of_the_last() {
    let settings = "games = 2\njobs = 1\ntime.turn_ms = 2000\nrules.max_moves = 2";
    for (deed, outcome) in [
        ("exit end", "player_crash"),
        ("nonsense end", "player_illegal"),
        ("sleep end", "player_timeout"),
    ] {
        let workspace = with_mocks(settings, &[deed]);
        workspace.ok("run --out out");
        let games = games(&workspace);
        assert_all(&games[deed][..1], "move_limit", &[]);
        assert_all(&games[deed][1..], outcome, &["after a game", "`end`"]);
    }
}

#[test]
fn a_bot_that_readies_each_game_loses_none_by_a_fault_after_the_last() {
    for (deed, fault) in [
        ("exit end each_game", "exited with status 3"),
        ("nonsense end each_game", "pass"),
    ] {
        let workspace = with_mocks(PATIENT, &[deed]);
        workspace.ok("run --out out --games 3 --jobs 1 --set players.1.name=bot");
        assert_eq!(games(&workspace)["bot"].len(), 3);
        assert_all(&games(&workspace)["bot"], "move_limit", &[]);
        let log = workspace.read("out/logs/bot.log");
        let notes = log.lines().filter(|line| line.contains("started afresh"));
        assert_eq!(
            notes.filter(|line| line.contains(fault)).count(),
            2,
            "{log}"
        );

        let checked = workspace.arena("check bot --set players.1.name=bot");
        assert_eq!(checked.code, Some(1), "{checked:?}");
        assert!(checked.stdout.contains("after a game: "), "{checked:?}");
    }
}

#[test]
fn a_bot_that_has_seen_a_grid_gets_no_second_try() {
    for each_game in ["", "each_game"] {
        let workspace = with_mocks(PATIENT, &["exit 1"]);
        // It plays one game, and gives up on the first grid of the next.
        let script = workspace.read("mock_bot.sh");
        let script = script.replace("when=${2:-3}", "when=never");
        let script = script.replace("each_game=$3", &format!("each_game={each_game}"));
        workspace.write("mock_bot.sh", script.replace("at end", "when=1"));
        workspace.ok("run --out out --games 2 --jobs 1");
        let games = &games(&workspace)["exit 1"];
        assert_all(&games[..1], "move_limit", &[]);
        assert_all(&games[1..], "player_crash", &["status 3"]);
        assert_eq!(workspace.read("starts.txt"), "exit\n");
    }
}

#[test]
fn a_late_reply_never_reaches_the_next_game() {
    let workspace = with_mocks("games = 3\njobs = 1\ntime.turn_ms = 100", &["nap 1"]);
    workspace.ok("run --out out");
    assert_all(&games(&workspace)["nap 1"], "player_timeout", &["turn 1"]);
    assert!(starts(&workspace, "nap") >= 3);
}

#[test]
fn start_up_is_not_charged_to_the_first_move() {
    let workspace = with_mocks(PATIENT, &["nap start"]);
    workspace.ok("run --out out --set time.turn_ms=900");
    assert_all(&games(&workspace)["nap start"], "move_limit", &[]);
}

#[test]
fn a_bot_that_is_never_ready_is_given_up() {
    let workspace = with_mocks(
        "games = 1000\njobs = 1\ntime.startup_ms = 200",
        &["sleep start"],
    );
    workspace.ok("run --out out");
    let games = &games(&workspace)["sleep start"];
    assert_eq!(games.len(), 1000);
    assert_all(
        games,
        "player_timeout",
        &["before turn 1", "`startup_ms` allows 200 ms"],
    );
    assert!(starts(&workspace, "sleep") <= 2);
}

#[test]
fn one_process_plays_many_games_unless_told_to_restart() {
    let workspace = with_mocks(PATIENT, &["honest"]);
    workspace.ok("run --games 20 --jobs 1");
    assert_eq!(workspace.read("starts.txt"), "honest\n");
    assert_eq!(workspace.read("quits.txt"), "honest\n");
    workspace.ok("run --games 20 --jobs 1 --set players.honest.restart=true");
    assert_eq!(starts(&workspace, "honest"), 21);
}

#[test]
fn a_flood_blocks_nobody_and_its_log_is_bounded() {
    let workspace = with_mocks(PATIENT, &["burst 2", "talk 2", "honest"]);
    workspace.ok("run --out out --jobs 1");
    assert_all(&games(&workspace)["burst 2"], "move_limit", &[]);

    let logs = std::fs::read_dir(workspace.path("out/logs")).unwrap();
    let mut logs: Vec<_> = logs
        .map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap())
        .collect();
    logs.sort_by_key(String::len);
    let [talk, burst] = logs.as_slice() else {
        panic!("only those who print have a log")
    };
    for line in [
        "game 1, turn 2: # thinking\n",
        "game 2, turn 2: on stderr\n",
    ] {
        assert!(talk.contains(line), "{talk}");
    }
    assert!(burst.len().abs_diff(1 << 20) < 100, "{}", burst.len());
    assert!(burst.starts_with("game 1, turn 2: a line of noise\n"));
    assert!(burst.ends_with("game 2, turn 2: # more\n"));
}

#[test]
fn the_cpu_clock_counts_children_and_not_sleep() {
    let deeds = ["spin 1", "spin_in_child 1", "spin_in_orphan 1", "nap 1"];
    let settings = "games = 1\nrules.max_moves = 3\ntime = { turn_ms = 450, clock = 'cpu' }";
    let workspace = with_mocks(settings, &deeds);
    workspace.ok("run --out out --jobs 1");
    let games = games(&workspace);
    for deed in &deeds[..3] {
        assert_all(&games[*deed], "player_timeout", &[]);
        // On a very busy machine the wall-clock limit may come first, but time was still counted.
        assert!(
            times(&games[*deed][0]["detail"])[1] > 100.0,
            "{:?}",
            games[*deed]
        );
    }
    assert_all(&games["nap 1"], "move_limit", &[]);
}

#[test]
fn memory_is_limited() {
    let workspace = with_mocks(PATIENT, &["hoard", "honest"]);
    workspace.ok("run --out out --set players.command.memory_mb=30");
    let games = games(&workspace);
    assert_all(
        &games["hoard"],
        "player_crash",
        &["turn 3: used", "`memory_mb` allows 30"],
    );
    assert_all(&games["honest"], "move_limit", &[]);
}

#[test]
fn no_process_outlives_a_run_however_it_ends() {
    let workspace = with_mocks(PATIENT, &["spawn", "sleep quit"]);
    workspace.ok("run");
    assert_eq!(processes_in(&workspace), NOBODY);

    for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
        let workspace = with_mocks("time.turn_ms = 0\njobs = 1", &["spawn_and_sleep"]);
        let mut run = workspace.command("run --out out");
        let mut run = run
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        wait_until("the bot's children", || {
            workspace.path("spawned.txt").exists()
        });
        assert!(processes_in(&workspace).len() >= 4);
        kill_process(Pid::from_child(&run), signal).unwrap();
        run.wait().unwrap();
        if signal == Signal::KILL {
            wait_until("the last process end", || {
                processes_in(&workspace).is_empty()
            });
        }
        assert_eq!(processes_in(&workspace), NOBODY);
        assert!(games(&workspace).is_empty(), "our own signal is no forfeit");
    }
}

#[test]
fn a_job_has_one_player_alive_however_many_there_are() {
    // Each bot claims one of two places for as long as it lives.
    let bot =
        "mkdir a && place=a || { mkdir b && place=b; } || exit 9; sh mock_bot.sh; rmdir $place";
    let workspace = with_mocks("", &[]);
    workspace.write("claim.sh", bot);
    let numbers: Vec<_> = (1..=30).collect();
    let table = format!(
        "[[players]]\nkind = 'command'\ncommand = 'sh claim.sh {{n}}'\nsweep.n = {numbers:?}"
    );
    workspace.write("arena.toml", format!("{PATIENT}\n{table}"));
    workspace.ok("run --out out --jobs 2");
    let games = games(&workspace);
    assert_eq!(games.len(), 30);
    games
        .values()
        .for_each(|games| assert_all(games, "move_limit", &[]));
}

#[test]
fn check_says_how_to_fix_each_failure() {
    let expected = [
        ("sleep start", "FAIL  start-up", "flush stdout"),
        (
            "nonsense",
            "FAIL  awkward grids",
            "print all else to stderr",
        ),
        ("leave end", "FAIL  games", "until `quit`"),
        ("sleep quit", "FAIL  exit", "still running"),
    ];
    let settings = "rules.max_moves = 20\ntime.turn_ms = 0";
    let workspace = with_mocks(
        settings,
        &[&expected.map(|(deed, ..)| deed)[..], &["honest"]].concat(),
    );
    for (deed, failure, advice) in expected {
        let limit = if deed == "sleep start" { 200 } else { 0 };
        let mut command = workspace.command(&format!("check --set time.startup_ms={limit}"));
        let output = command.arg(deed).output().unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(
            printed.contains(failure) && printed.contains(advice),
            "{printed}"
        );
    }
    for arguments in [
        "honest",
        "expectimax:depth=2",
        "--computer adversarial",
        "greedy --set rules.size=2x5",
    ] {
        let printed = workspace.ok(&format!("check {arguments}")).stdout;
        assert_eq!(
            printed
                .lines()
                .filter(|line| line.starts_with("ok"))
                .count(),
            5,
            "{printed}"
        );
    }
}
