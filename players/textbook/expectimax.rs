//! Expectimax, written to be read. To play it, copy it to `players/mine.rs`.
//!
//! The Player takes the slide of the highest value, and chance then places a tile. So the tree has
//! two sorts of node in turn: one takes the maximum of its children, and the other their mean.
//!
//! The `expectimax` kind finds the same values with `evaluation = "corner"` and `min_chance = 0`,
//! and a test holds it to that. It is quicker, and also keeps to the clock and to rules such as two
//! tiles a turn.

use arena2048::prelude::*;
use arena2048::search::Corner;

pub fn kind() -> Kind {
    Kind::player("Expectimax, as a textbook has it", |options| {
        let depth = options.integer("depth", 3, 1..=8, "own moves to look at");
        move || Expectimax { depth }
    })
}

pub struct Expectimax {
    pub depth: u8,
}

impl Player for Expectimax {
    fn choose_move(&mut self, turn: &mut Turn) -> Direction {
        let best = self.rate_moves(turn).and_then(|moves| moves.best());
        best.expect("a Player has a legal move")
    }

    fn rate_moves(&mut self, turn: &mut Turn) -> Option<Analysis> {
        let (grid, four_chance) = (turn.grid(), turn.rules().four_chance());
        let values = turn.legal_moves().map(|direction| {
            let after = grid.slide(direction).grid();
            (direction, chance_node(after, self.depth - 1, four_chance))
        });
        Some(Analysis::from_values(values))
    }
}

/// The value of a grid on which a tile is due, with `depth` slides still to look at: the mean over
/// every tile that may come.
fn chance_node(grid: Grid, depth: u8, four_chance: f64) -> f64 {
    if depth == 0 {
        return Corner.evaluate(&grid);
    }
    let mut sum = 0.0;
    for cell in grid.empty_cells() {
        for (tile, chance) in [(Tile::TWO, 1.0 - four_chance), (Tile::FOUR, four_chance)] {
            let mut next = grid;
            next.set(cell, tile);
            sum += chance * player_node(next, depth, four_chance);
        }
    }
    sum / grid.empty_cells().len() as f64
}

/// The value of a grid with the Player to move: that of the best slide.
fn player_node(grid: Grid, depth: u8, four_chance: f64) -> f64 {
    if grid.legal_moves().is_empty() {
        // The game is lost, for which `Corner` takes off a penalty.
        return Corner.evaluate(&grid);
    }
    let mut best = f64::NEG_INFINITY;
    for direction in grid.legal_moves() {
        let after = grid.slide(direction).grid();
        best = best.max(chance_node(after, depth - 1, four_chance));
    }
    best
}
