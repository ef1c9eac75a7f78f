//! Networks that learn against an adversary: `train --adversary`, `duel` and `champion:hostile`.

use std::collections::BTreeMap;
use std::fs;

use crate::support::{Workspace, games_without_times, read_csv, repository};

const TRAIN: &str = "train --tuples small --jobs 1";

/// Runs the config, and gives the mean score of each pairing, as `player/computer`.
fn means(workspace: &Workspace) -> BTreeMap<String, f64> {
    workspace.ok("run --out out");
    let rows = read_csv(workspace.path("out/summary.csv"));
    assert!(rows.iter().all(|row| row["forfeits"] == "0"));
    let pairings = rows.iter().map(|row| {
        let name = format!("{}/{}", row["player"], row["computer"]);
        (name, row["mean_score"].parse().unwrap())
    });
    pairings.collect()
}

#[test]
fn what_is_learnt_against_an_adversary_serves_better_against_one() {
    let workspace = Workspace::with_config(
        "games = 100\ntime.turn_ms = 0\nrules = { size = 3, start_tiles = 4 }\n\
         players = [{ kind = 'minimax', depth = 1, evaluation = 'duel', sweep.weights = ['hostile', 'random'] }]\n\
         computers = [{ kind = 'adversarial', depth = 3, picks_value = true }]",
    );
    workspace.ok(&format!("{TRAIN} --games 10000 --out hostile --adversary"));
    workspace.ok(&format!("{TRAIN} --games 10000 --out random"));
    let means = Vec::from_iter(means(&workspace).into_values());
    assert!(means[0] > 1.3 * means[1], "{means:?}");
}

#[test]
fn training_against_an_adversary_resumes_to_the_same_bytes_under_any_tiles() {
    for rules in [
        "four_chance = 0",
        "four_chance = 1",
        "tiles_per_turn = 3",
        "max_moves = 5",
    ] {
        let workspace = Workspace::with_config(format!("rules = {{ size = 3, {rules} }}"));
        workspace.ok(&format!("{TRAIN} --games 60 --out whole --adversary"));
        workspace.ok(&format!("{TRAIN} --games 20 --out parts --adversary"));
        workspace.ok(&format!("{TRAIN} --games 60 --out parts --resume"));
        let [whole, parts] = ["whole", "parts"].map(|it| fs::read(workspace.path(it)).unwrap());
        assert!(whole == parts, "{rules}");
    }
}

#[test]
fn the_shipped_network_is_small_and_beats_shape_on_both_sides() {
    let file = repository().join("crates/ai/src/learn/duel.ntuple");
    assert!(file.metadata().unwrap().len() <= 3_000_000);
    let workspace = Workspace::with_config(
        "games = 20\ntime.turn_ms = 0\nrules.start_tiles = 6\n\
         players = [{ kind = 'minimax', depth = 2, name = 'shape' },\
                    { kind = 'minimax', depth = 2, name = 'duel', evaluation = 'duel' }]\n\
         computers = [{ kind = 'adversarial', picks_value = true, name = 'shape' },\
                      { kind = 'adversarial', picks_value = true, name = 'duel', evaluation = 'duel' }]",
    );
    let mean = means(&workspace);
    assert!(mean["duel/shape"] > 2.0 * mean["shape/shape"], "{mean:?}");
    assert!(mean["duel/duel"] > 1.5 * mean["shape/duel"], "{mean:?}");
    assert!(mean["duel/duel"] < 0.8 * mean["duel/shape"], "{mean:?}");
}

#[test]
fn a_champion_that_expects_the_worst_plays_by_it_and_builds_nothing() {
    let workspace = Workspace::with_config(
        "games = 1\ntime.turn_ms = 0\nrules.max_moves = 60\n\
         players = [{ kind = 'champion', hostile = true }, { kind = 'minimax', depth = 4, evaluation = 'duel' }]",
    );
    workspace.ok("run --out run");
    let games = games_without_times(workspace.path("run"));
    assert_eq!(games[0]["final_grid"], games[1]["final_grid"]);
    assert!(!workspace.path("cache").exists());
}
