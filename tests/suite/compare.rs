//! `compare`, run as a user runs it.

use serde_json::Value;

use crate::support::{Workspace, games_without_times, read_csv};

const CONFIG: &str = "seed = 5\ngames = 3\ntime.turn_ms = 0\n\
    players = [{ kind = 'greedy', name = 'mine' }, { kind = 'expectimax', sweep.depth = [1, 2] }]";

fn compare(workspace: &Workspace, arguments: &str) -> Value {
    let printed = workspace.ok(&format!("compare {arguments} --json"));
    serde_json::from_str(&printed.stdout).unwrap()
}

#[test]
fn it_ends_with_one_sentence_and_needs_no_config() {
    let printed = Workspace::new().ok("compare random greedy --seed 1 --set time.turn_ms=0");
    assert!(
        printed
            .stdout
            .starts_with("greedy scores higher than random, by "),
        "{printed:?}"
    );
    assert!(printed.stdout.ends_with(" deals.\n") && printed.stdout.lines().count() == 1);
    assert!(printed.stderr.contains("16 deals: -"), "{printed:?}");
}

#[test]
fn its_run_holds_just_the_deals_that_counted_however_many_jobs_play() {
    let workspace = Workspace::with_config(CONFIG);
    let pair = "mine greedy:goal=empty --seed 3 --margin 15%";
    let alone = compare(&workspace, &format!("{pair} --jobs 1 --out alone"));
    let crowd = compare(&workspace, &format!("{pair} --jobs 7 --out crowd"));
    assert_eq!(
        (&alone["sentence"], &alone["verdict"]),
        (&crowd["sentence"], &"within_margin".into())
    );

    let games = games_without_times(workspace.path("alone"));
    assert_eq!(2 * alone["games"].as_u64().unwrap(), games.len() as u64);
    assert_eq!(games, games_without_times(workspace.path("crowd")));
    workspace.ok("verify crowd");
    workspace.ok("run crowd/run.toml --out again");
    assert_eq!(games, games_without_times(workspace.path("again")));
}

#[test]
fn the_report_of_its_run_keeps_the_sequential_interval() {
    let workspace = Workspace::with_config(CONFIG);
    let found = compare(&workspace, "mine random --seed 1");
    assert_eq!(found["verdict"], "a_higher");
    assert!(workspace.ok("report").stdout.contains("Stopped early"));
    let pair = &read_csv(workspace.path("results/compare-001/pairs.csv"))[0];
    assert_eq!(pair["method"], "sequential");
    for key in ["games", "mean_diff", "diff_low", "diff_high"] {
        let saved: f64 = pair[key].parse().unwrap();
        assert!((saved - found[key].as_f64().unwrap()).abs() < 1e-4, "{key}");
    }
}

#[test]
fn it_draws_a_fresh_seed_whatever_the_config_says() {
    let workspace = Workspace::with_config(CONFIG);
    let seed = |more: &str| {
        compare(&workspace, &format!("mine random --max-games 1 {more}"))["seed"].clone()
    };
    assert_ne!(seed(""), seed(""));
    assert_eq!([seed("--seed 9"), seed("--set seed=9")], [9, 9]);
}

#[test]
fn it_stops_at_the_margin_or_the_last_deal() {
    let workspace = Workspace::with_config(CONFIG);
    let same = compare(&workspace, "mine mine --seed 1 --margin 300");
    assert_eq!(
        (&same["verdict"], &same["mean_diff"]),
        (&"within_margin".into(), &0.0.into())
    );
    assert!(same["diff_high"].as_f64().unwrap() <= 300.0);
    for most in [1, 30] {
        let open = compare(
            &workspace,
            &format!("mine mine --seed 1 --margin 0 --max-games {most}"),
        );
        assert_eq!(
            (&open["verdict"], &open["games"]),
            (&"undecided".into(), &most.into())
        );
    }
}

#[test]
fn bad_input_exits_with_2_and_writes_nothing() {
    let workspace = Workspace::with_config(CONFIG);
    for (arguments, said) in [
        ("mine gredy", "did you mean `greedy`?"),
        ("mine random --margin -3", "expected points"),
        ("mine random --margin nan%", "expected points"),
        ("mine random --max-games 0", "--max-games"),
        ("mine random --computer nobody", "`nobody`"),
    ] {
        let printed = workspace.arena(&format!("compare {arguments}"));
        assert_eq!(
            (printed.code, &*printed.stdout),
            (Some(2), ""),
            "{arguments}"
        );
        assert!(printed.stderr.contains(said), "{printed:?}");
        assert!(!workspace.path("results").exists());
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_the_estimate_so_far() {
    use rustix::process::{Pid, Signal, kill_process};

    let workspace = Workspace::with_config(CONFIG);
    let child = workspace.start("compare mine mine --margin 0 --max-games 1000000000 --out out");
    crate::support::wait_until("some games", || workspace.size("out/games.csv") > 20_000);
    let meanwhile = workspace.arena("report out --out meanwhile");
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();

    let printed = crate::support::Printed::from(child.wait_with_output().unwrap());
    assert_eq!(printed.code, Some(130));
    assert!(
        printed.stdout.starts_with("Neither mine nor mine #2"),
        "{printed:?}"
    );
    assert!(meanwhile.stdout.contains("sequential"), "{meanwhile:?}");
}
