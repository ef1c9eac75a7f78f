//! The cost of runs and reports with many entrants.

use std::io::Read;

use serde_json::Value;

use crate::support::{Workspace, read_csv};

/// The peak memory of a command in MB, and its JSON.
///
/// The peak is read between pieces of the output. That is more than a pipe holds, and comes last,
/// so the command is still there when it has done all else.
fn peak_and_json(workspace: &Workspace, arguments: &str) -> (u64, Value) {
    let mut child = workspace.start(&format!("{arguments} --json"));
    let (mut stdout, mut text) = (child.stdout.take().unwrap(), Vec::new());
    let mut peak_kb = None;
    while (&mut stdout).take(1 << 16).read_to_end(&mut text).unwrap() > 0 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        peak_kb = peak_kb.max(line.map(|kb| kb.trim_end_matches("kB").trim().parse().unwrap()));
    }
    assert!(child.wait().unwrap().success());
    let peak_kb: u64 = peak_kb.expect("the output is too short");
    (peak_kb >> 10, serde_json::from_slice(&text).unwrap())
}

/// A CSV in which each Player meets each Computer on `games` deals.
fn games_csv(counts: [u64; 3], score: impl Fn([u64; 3]) -> u64) -> String {
    let [players, computers, games] = counts;
    let mut text = "player,computer,seed,game,score\n".to_owned();
    for (player, computer) in (0..players).flat_map(|p| (0..computers).map(move |c| (p, c))) {
        for game in 1..=games {
            let score = score([player, computer, game]);
            text += &format!("p{player},c{computer},1,{game},{score}\n");
        }
    }
    text
}

#[test]
fn the_pairs_are_all_written_but_those_of_only_one_table_are_held() {
    let workspace = Workspace::new();
    // Long names make the output large with few rows.
    let name = "p".repeat(250);
    let report = |computers| {
        let games = games_csv([60, computers, 2], |[player, _, game]| player * game);
        workspace.write("in.csv", games.replace("\np", &format!("\n{name}")));
        peak_and_json(&workspace, "report in.csv")
    };
    let ((one_table, _), (many_tables, json)) = (report(1), report(20));
    let pairs = json["pairs"].as_array().unwrap();
    assert_eq!(pairs.len(), 20 * 60 * 59 / 2);
    // The JSON alone is 30 MB.
    assert!(many_tables < one_table + 15, "{one_table}, {many_tables}");
}

#[test]
fn thousands_of_computers_take_little_memory() {
    let computer = |number| format!("[[computers]]\nkind = 'random'\nname = 'c{number}'\n");
    let computers: String = (0..3000).map(computer).collect();
    let workspace = Workspace::with_config(format!(
        "games = 2\njobs = 1\nrules.max_moves = 9\nplayers = [{{ kind = 'random' }}]\n{computers}"
    ));
    let (peak, json) = peak_and_json(&workspace, "run --quiet");
    assert_eq!(json["computers"].as_array().unwrap().len(), 3000);
    // A test for each two of them would take 300 MB.
    assert!(peak < 150, "{peak}");
}

#[test]
fn hundreds_of_computers_are_ranked_by_their_means() {
    let workspace = Workspace::new();
    // Two by two, they are equally hard.
    let games = games_csv([1, 302, 20], |[_, computer, game]| {
        computer / 2 * 1000 + game
    });
    workspace.write("in.csv", games);
    let json: Value = workspace.ok("report in.csv --json").stdout.parse().unwrap();
    let computers = json["computers"].as_array().unwrap();
    assert_eq!(computers.len(), 302);
    for (place, row) in computers.iter().enumerate() {
        let best = place / 2 * 2 + 1;
        assert_eq!([&row["rank_best"], &row["rank_worst"]], [best, best + 1]);
    }
}

#[test]
fn hundreds_of_players_are_each_compared_with_the_leader() {
    let workspace = Workspace::new();
    workspace.write(
        "in.csv",
        games_csv([301, 1, 2], |[player, _, game]| player * game),
    );
    workspace.ok("report in.csv --out out");
    let pairs = read_csv(workspace.path("out/pairs.csv"));
    assert_eq!(pairs.len(), 300);
    assert!(pairs.iter().all(|row| row["player_a"] == "p300"));
}

#[test]
fn a_csv_is_refused_at_the_first_name_too_many() {
    let workspace = Workspace::new();
    for (counts, said) in [
        ([10_050, 1, 1], ["(player)", "10,000 different Players"]),
        ([1, 10_050, 1], ["(computer)", "10,000 different Computers"]),
    ] {
        workspace.write("in.csv", games_csv(counts, |_| 4));
        let printed = workspace.arena("report in.csv --out out");
        assert_eq!((printed.code, &*printed.stdout), (Some(2), ""));
        let mut said = said.iter().chain(&["in.csv, line 10002"]);
        assert!(
            said.all(|words| printed.stderr.contains(words)),
            "{printed:?}"
        );
        assert!(!workspace.path("out").exists());
    }
}
