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
fn without_tables_it_plays_as_the_network_does_and_builds_nothing() {
    for (four_chance, option) in [(0.5, ""), (0.1, ", tables = false")] {
        let workspace = Workspace::with_config(format!(
            "games = 2\ntime.turn_ms = 0\nrules = {{ four_chance = {four_chance}, max_moves = 40 }}\n\
             players = [{{ kind = 'champion'{option} }}, {{ kind = 'ntuple', depth = 4, min_chance = 0.003 }}]"
        ));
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
}

#[test]
#[ignore = "needs five minutes, and 3 GB of disk"]
fn its_tables_fit_their_room_and_carry_it_past_32768_and_65536() {
    let workspace = Workspace::with_config(CONFIG);
    let solved: Value =
        serde_json::from_str(&workspace.ok("solve --champion --json").stdout).unwrap();
    assert!(
        solved["bytes"].as_u64().unwrap() < 2_500_000_000,
        "{solved}"
    );

    // Five walls are safe, though their table counts in the danger of the six that may follow.
    let safe = "suggest 8192,4096,2048,2/1024,512,4,2/4,2,0,0/2,0,0,0 --player champion --json";
    let rated: Value = serde_json::from_str(&workspace.ok(safe).stdout).unwrap();
    let values = rated["moves"].as_array().unwrap().iter();
    let best = (values.map(|it| it["value"].as_f64().unwrap())).fold(0.0, f64::max);
    assert!((0.98..0.999).contains(&best), "{rated}");

    // Best play wins about 83 in 100 of the last step to 32768, and 10 of that to 65536.
    for (start, tile, least) in [
        ("16384,8192,1024,4/4096,2048,512,2", 32768, 0.7),
        ("32768,16384,4096,4/8192,2048,1024,2", 65536, 0.04),
    ] {
        workspace.ok(&format!(
            "run --out {tile} --games 400 --set rules.start={start}/8,4,2,0/2,0,0,0 \
             --set players.champion.memory_mb=2000 --set rules.win_tile={tile} --set rules.stop_at_win=true"
        ));
        let summary = read_csv(workspace.path(&format!("{tile}/summary.csv")));
        let wins: f64 = summary[0]["win_rate"].parse().unwrap();
        assert!(wins > least, "{tile}: {wins}");
    }
}
