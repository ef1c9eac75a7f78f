//! `report --table` and `report --pool`.

use std::fmt::Write;

use crate::support::{Workspace, read_csv};

/// Each Player scores its own mean, plus what each of 200 deals gives everybody, plus its own luck.
fn with_players(means: &[(&str, u64)]) -> Workspace {
    let (workspace, mut rng) = (Workspace::new(), arena2048::Rng::new(1));
    let mut csv = "player,seed,game,score,max_tile\n".to_owned();
    for (name, mean) in means {
        for game in 1..=200 {
            let score = mean + game % 7 * 10 + rng.below(200) as u64;
            writeln!(csv, "\"{name}\",1,{game},{score},{}", 64 << (game % 2)).unwrap();
        }
    }
    workspace.write("in.csv", csv);
    workspace
}

const SEEDS: [(&str, u64); 5] = [
    ("ours-1", 1000),
    ("ours-2", 1400),
    ("ours-3", 1800),
    ("rival", 1100),
    ("weak", 0),
];

#[test]
fn a_pool_is_as_uncertain_as_its_seeds_are_far_apart() {
    let workspace = with_players(&SEEDS);
    let printed = workspace
        .ok("report in.csv --pool ours=ours-* --out out --figures")
        .stdout;
    assert!(
        printed.contains("ours is 3 training seeds (ours-1, ours-2, ours-3)"),
        "{printed}"
    );
    assert!(
        printed.contains("ours and rival; more training seeds may separate them"),
        "{printed}"
    );

    let summary = read_csv(workspace.path("out/summary.csv"));
    let figure = |column: &str| summary[0][column].parse::<f64>().unwrap();
    assert_eq!(
        (
            &*summary[0]["player"],
            figure("games"),
            figure("training_seeds")
        ),
        ("ours", 600.0, 3.0)
    );
    // Student's t for three values, times their standard error.
    let half_width = 4.303 * 400.0 / 3_f64.sqrt();
    assert!((figure("mean_high") - figure("mean_score") - half_width).abs() < 30.0);

    // The games alone would put `ours` far ahead of both.
    let pairs = read_csv(workspace.path("out/pairs.csv"));
    let is_ahead = |row: usize| pairs[row]["diff_low"].parse::<f64>().unwrap() > 0.0;
    assert_eq!((&*pairs[0]["player_b"], is_ahead(0)), ("rival", false));
    assert_eq!((&*pairs[1]["player_b"], is_ahead(1)), ("weak", true));
}

#[test]
fn seeds_that_play_alike_all_count_and_the_runs_own_report_is_kept() {
    let workspace = Workspace::with_config(
        "games = 20\ntime.turn_ms = 0\nplayers = [{ kind = 'greedy', name = 'a1' }, { kind = 'greedy', name = 'a2' }]",
    );
    workspace.ok("run");
    let summary = workspace.read("results/arena-001/summary.csv");
    let printed = workspace.ok("report --pool a=a? --json").stdout;
    let report: serde_json::Value = serde_json::from_str(&printed).unwrap();
    let pool = &report["summary"][0];
    assert_eq!(
        (&pool["games"], &report["repeats"]),
        (&40.into(), &0.into())
    );
    assert!(pool["mean_low"].as_f64() < pool["mean_score"].as_f64());
    assert_eq!(workspace.read("results/arena-001/summary.csv"), summary);
}

#[test]
fn a_pool_that_makes_no_sense_is_refused() {
    let workspace = with_players(&SEEDS);
    for (pools, reason) in [
        ("ours", "like ours=ours-*"),
        ("=ours-*", "a name and a pattern"),
        ("ours=ours-[", "not valid"),
        (
            "ours=ours-1",
            "matches 1 of these: ours-1, ours-2, ours-3, rival, weak",
        ),
        ("rival=ours-*", "\"rival\" is taken"),
        ("a=ours-* --pool b=*r*", "\"ours-1\" matches two pools"),
    ] {
        let printed = workspace.arena(&format!("report in.csv --pool {pools}"));
        assert!(
            printed.code == Some(2) && printed.stderr.contains(reason),
            "{printed:?}"
        );
    }
}

#[test]
fn a_table_has_the_figures_and_keeps_names_as_text() {
    let odd = (r"a_b|\input{x} 5% & $<i>--*[c]*", 9000);
    let workspace = with_players(&[&SEEDS[..4], &[odd]].concat());
    for format in ["latex", "markdown"] {
        let printed = workspace.ok(&format!(
            "report in.csv --pool ours=ours-* --table {format}"
        ));
        insta::assert_snapshot!(format, printed.stdout);
    }
}
