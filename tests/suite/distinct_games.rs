//! Means that rest on few distinct games, or on games that the clock cut short.

use std::collections::BTreeSet;

use arena2048::random::Rng;
use serde_json::Value;

use crate::support::{Row, Workspace, read_csv};

/// Against either Computer, only `random` has any luck after the start grid.
const CONFIG: &str = "games = 30\ntime.turn_ms = 0\n\
    players = [{ kind = 'expectimax', depth = 1 }, { kind = 'greedy' }, { kind = 'random' }]\n\
    computers = [{ kind = 'adversarial', picks_value = true, depth = 1 }, { kind = 'random' }]";

fn json(workspace: &Workspace, arguments: &str) -> Value {
    let printed = workspace.ok(&format!("{arguments} --json"));
    printed.stdout.parse().unwrap()
}

fn rows<'a>(json: &'a Value, table: &str) -> &'a [Value] {
    json[table].as_array().unwrap()
}

#[test]
fn every_output_says_how_many_games_were_distinct() {
    let workspace = Workspace::with_config(CONFIG);
    let printed = workspace.ok("run --out out").stdout;
    let (games, json) = (
        read_csv(workspace.path("out/games.csv")),
        json(&workspace, "report out"),
    );
    let summary = read_csv(workspace.path("out/summary.csv"));
    assert_eq!(summary.len(), 6);
    for (row, in_json) in summary.iter().zip(rows(&json, "summary")) {
        let is_own = |game: &&Row| {
            ["player", "computer"]
                .iter()
                .all(|&key| game[key] == row[key])
        };
        let ending = |game: &Row| ["score", "moves", "final_grid"].map(|key| game[key].clone());
        let distinct = BTreeSet::from_iter(games.iter().filter(is_own).map(ending)).len();
        assert_eq!(row["distinct_games"], distinct.to_string());
        assert_eq!(in_json["distinct_games"], distinct);
        let has_luck = row["player"] == "random" || row["computer"] == "random";
        assert_eq!(distinct == 30, has_luck, "{row:?}");
    }

    let (against_adversarial, rest) = printed.split_once("Against random").unwrap();
    assert!(against_adversarial.contains("games  distinct"), "{printed}");
    assert!(
        against_adversarial.contains("Few distinct: 2 Players"),
        "{printed}"
    );
    assert!(!rest.contains("distinct"), "{printed}");
    let page = workspace.read("out/report.html");
    for words in [">Distinct</button>", "Few distinct:"] {
        assert_eq!(page.matches(words).count(), 1, "{words}");
    }
    // The run counted its games as they were played, and `report` reads them from the file.
    assert_eq!(workspace.ok("report out").stdout, printed);
}

#[test]
fn only_the_intervals_of_few_distinct_games_are_widened() {
    let workspace = Workspace::with_config(CONFIG);
    let with_grids = json(&workspace, "run --out out");
    let games = workspace.read("out/games.csv");
    workspace.write("bare.csv", games.replace("final_grid", "unknown"));
    let without = json(&workspace, "report bare.csv");
    assert_eq!(rows(&without, "summary").len(), 6);
    for (row, plain) in rows(&with_grids, "summary")
        .iter()
        .zip(rows(&without, "summary"))
    {
        assert!(plain["distinct_games"].is_null());
        for key in ["player", "computer", "mean_score", "sd_score"] {
            assert_eq!(row[key], plain[key]);
        }
        assert_eq!(
            row["mean_low"] == plain["mean_low"],
            row["distinct_games"] == 30
        );
    }
}

/// One large run stands for all the games there are. Each trial draws 30 of its deals, and has
/// rules of its own, so that one report keeps the trials apart.
#[test]
fn the_intervals_of_few_distinct_games_cover_the_mean() {
    const TRIALS: usize = 150;
    let workspace = Workspace::with_config(
        "games = 600\ntime.turn_ms = 0\nplayers = [{ kind = 'expectimax', depth = 1 }]\n\
         computers = [{ kind = 'adversarial', picks_value = true, depth = 1 }]",
    );
    let whole = json(&workspace, "run --out all");
    let mean = whole["summary"][0]["mean_score"].as_f64().unwrap();
    let mut games = read_csv(workspace.path("all/games.csv"));
    games.sort();

    let mut rng = Rng::new(2048);
    let mut text = "rules,seed,game,player,computer,score,final_grid\n".to_owned();
    for (trial, game) in (0..TRIALS).flat_map(|trial| (1..=30).map(move |game| (trial, game))) {
        let drawn = &games[rng.below(games.len())];
        let (start, score, grid) = (
            format!("{trial},1,{game}"),
            &drawn["score"],
            &drawn["final_grid"],
        );
        text +=
            &format!("{start},drawn,a,{score},\"{grid}\"\n{start},drawn,b,{score},\"{grid}\"\n");
        text += &format!("{start},steady,a,{mean:.0},{game}\n");
    }
    let coverage = |text: String| {
        workspace.write("trials.csv", text);
        let json = json(&workspace, "report trials.csv");
        let share = |table, (key, name): (&str, &str), ends: [&str; 2], truth: f64| {
            let own = rows(&json, table).iter().filter(|row| row[key] == name);
            let ends = own.map(|row| ends.map(|end| row[end].as_f64().unwrap()));
            let covers: Vec<_> = ends
                .map(|[low, high]| low <= truth && truth <= high)
                .collect();
            assert_eq!(covers.len(), TRIALS);
            covers.into_iter().filter(|&covers| covers).count() as f64 / TRIALS as f64
        };
        let of_mean = ["mean_low", "mean_high"];
        [
            share("summary", ("computer", "b"), of_mean, mean),
            share("computers", ("computer", "b"), of_mean, mean),
            share("pairs", ("computer", "a"), ["diff_low", "diff_high"], 0.0),
        ]
    };
    let [plain, widened] = [text.replace("final_grid", "unknown"), text].map(coverage);
    assert!(plain.iter().all(|&share| share < 0.85), "{plain:?}");
    assert!(widened.iter().all(|&share| share > 0.95), "{widened:?}");
}

#[test]
fn compare_allows_for_few_distinct_games_as_its_report_does() {
    let workspace = Workspace::with_config(CONFIG);
    let printed = workspace.ok("compare expectimax greedy --seed 1 --json");
    assert!(
        printed.stderr.contains("distinct games each"),
        "{printed:?}"
    );
    let found: Value = printed.stdout.parse().unwrap();
    for key in ["diff_low", "diff_high"] {
        let [own, reported] = [&found, &found["pairs"][0]].map(|row| row[key].as_f64().unwrap());
        assert!((own - reported).abs() < 1e-4, "{key}: {own}, {reported}");
    }
}

#[test]
fn games_that_the_clock_cut_short_are_counted_beside_the_mean() {
    let workspace = Workspace::new();
    workspace.write(
        "in.csv",
        "player,score,outcome,player_ms,short_turns\n\
         late,900,player_timeout,700,1\nlate,800,player_timeout,600,0\nlate,700,no_moves,90,0\n\
         deep,600,no_moves,90,7\ndeep,500,no_moves,90,0\n\
         crashes,400,player_crash,90,0\n\
         never_starts,0,player_timeout,0,0",
    );
    let printed = workspace.ok("report in.csv --out out").stdout;
    let summary = read_csv(workspace.path("out/summary.csv"));
    let counts = summary.iter().map(|row| &row["cut_short_games"]);
    assert_eq!(Vec::from_iter(counts), ["2", "1", "0", "0"]);
    let row = printed.lines().find(|line| line.contains("800")).unwrap();
    assert!(row.contains("late") && row.contains("2 games"), "{printed}");
    for text in [printed, workspace.read("out/report.html")] {
        assert!(text.contains("timeouts ended 2 games of late"), "{text}");
        assert!(
            text.contains("stopped a search in 1 game of deep"),
            "{text}"
        );
    }
}
