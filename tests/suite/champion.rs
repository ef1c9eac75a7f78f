//! `champion`, as its user meets it.

use serde_json::Value;

use crate::support::{Workspace, games_without_times, read_csv};

const CONFIG: &str = "games = 2\ntime.turn_ms = 0\nplayers = [{ kind = 'champion' }]";

#[test]
fn what_it_cannot_play_is_refused_before_a_table_is_begun() {
    let workspace = Workspace::with_config(CONFIG);
    for (setting, reason) in [
        ("rules.size=5", "plays only on 4x4, and this board is 5x5"),
        ("players.champion.sandbox=true", "would hide the cache"),
    ] {
        let printed = workspace.arena(&format!("run --set {setting}"));
        assert_eq!(printed.code, Some(2), "{printed:?}");
        assert!(printed.stderr.contains(reason), "{printed:?}");
    }
    assert!(!workspace.path("cache").exists());
}

#[test]
fn under_other_tiles_it_plays_as_the_network_does_and_builds_nothing() {
    let workspace = Workspace::with_config(
        "games = 2\ntime.turn_ms = 0\nrules = { four_chance = 0.5, max_moves = 100 }\n\
         players = [{ kind = 'champion' }, { kind = 'ntuple', depth = 3 }]",
    );
    workspace.ok("run --out run");
    let games = games_without_times(workspace.path("run"));
    let final_grids = |player: &str| {
        let own = games.iter().filter(|game| game["player"] == player);
        Vec::from_iter(own.map(|game| &game["final_grid"]))
    };
    assert_eq!(final_grids("champion").len(), 2);
    assert_eq!(final_grids("champion"), final_grids("ntuple"));
    assert!(!workspace.path("cache").exists());
}

#[test]
#[ignore = "needs a quarter of an hour, and 2 GB of disk"]
fn its_tables_fit_their_room_and_carry_it_past_32768() {
    let workspace = Workspace::with_config(CONFIG);
    let solved: Value =
        serde_json::from_str(&workspace.ok("solve --champion --json").stdout).unwrap();
    assert!(
        solved["bytes"].as_u64().unwrap() < 2_000_000_000,
        "{solved}"
    );

    // Best play wins about 83 in 100 of the last step to 32768.
    let start = "16384,8192,1024,4/4096,2048,512,2/8,4,2,0/2,0,0,0";
    workspace.ok(&format!(
        "run --out run --games 400 --set rules.start={start} \
         --set rules.win_tile=32768 --set rules.stop_at_win=true"
    ));
    let summary = read_csv(workspace.path("run/summary.csv"));
    let wins: f64 = summary[0]["win_rate"].parse().unwrap();
    assert!(wins > 0.7, "{wins}");
}
