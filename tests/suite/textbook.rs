//! The pages in `players/textbook/` against the tuned searches that they explain.

#[path = "../../players/textbook/expectimax.rs"]
mod expectimax;
#[path = "../../players/textbook/minimax.rs"]
mod minimax;

use arena2048::agent::Scenario;
use arena2048::game::{Event, Game};
use arena2048::prelude::*;
use arena2048::search::{Corner, Expectimax, Limit, MinChance, Minimax};
use arena2048::{Config, Deal, GameManager, Preset, Registry, Rules, TimeControl, Tournament};

use crate::support::{With, any_cell, any_move};

/// The last grids of random games, where losses are in sight, and some from before.
fn grids() -> Vec<Grid> {
    let mut chosen = Vec::new();
    for (game, size) in (1..).zip(["4", "4", "4", "3", "2x5"]) {
        let rules = Rules::builder(Preset::Classic).size(size.parse().unwrap());
        let manager =
            GameManager::new(rules.build().unwrap()).time(TimeControl::default().turn(None));
        let mut grids = Vec::new();
        let keep = |event, game: &Game| {
            if matches!(event, Event::Placed { .. }) && !game.grid().legal_moves().is_empty() {
                grids.push(game.grid());
            }
        };
        manager.play_observed(Deal::new(1, game), With(any_move), With(any_cell), keep);
        chosen.extend(grids.iter().rev().take(4).chain(grids.iter().step_by(40)));
    }
    chosen
}

fn assert_same_values(mut page: impl Player, mut tuned: impl Player) {
    for grid in grids() {
        let scenario = Scenario::new(grid);
        let ours = scenario.ask(|turn| page.rate_moves(turn)).unwrap();
        let theirs = scenario.ask(|turn| tuned.rate_moves(turn)).unwrap();
        for direction in grid.legal_moves() {
            let [ours, theirs] = [ours, theirs].map(|moves| moves.value(direction).unwrap());
            assert!(
                (ours - theirs).abs() < 1e-6,
                "{grid} {direction}: {ours} and {theirs}"
            );
        }
    }
}

#[test]
fn the_page_of_expectimax_finds_the_values_of_the_tuned_search() {
    for depth in 1..=3 {
        let tuned = Expectimax::new(Corner, Limit::depth(depth));
        let exact = tuned.min_chance(MinChance::new(0.0).unwrap());
        assert_same_values(expectimax::Expectimax { depth }, exact);
    }
}

#[test]
fn the_page_of_minimax_finds_the_values_of_the_tuned_search() {
    for depth in 1..=4 {
        let tuned = Minimax::new(Corner, Limit::depth(depth));
        assert_same_values(minimax::Minimax { depth }, tuned);
    }
}

#[test]
fn both_pages_play_as_kinds_and_beat_random() {
    let registry = Registry::builtin()
        .with("a", expectimax::kind())
        .with("b", minimax::kind());
    let config = Config::parse(
        "games = 4\ntime.turn_ms = 0\nrules.size = 3\n\
         players = [{ kind = 'a', depth = 2 }, { kind = 'b', depth = 2 }, { kind = 'random' }]",
    );
    let run = Tournament::new(config.unwrap().check(&registry).unwrap())
        .run()
        .unwrap();
    assert_eq!(run.report().standings().last().unwrap().player(), "random");
}
