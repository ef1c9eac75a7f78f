//! Minimax with alpha-beta pruning, written to be read. To play it, copy it to `players/mine.rs`.
//!
//! The Player takes the slide of the highest value, and expects the tile of the lowest. `alpha` is
//! the value that the Player is already sure of, by another slide higher up the tree, and `beta` is
//! the value that the Computer can already hold it to. Once they meet, one side will avoid this
//! node, so its other children need no search.
//!
//! The `minimax` kind finds the same values with `evaluation = "corner"`, and a test holds it to
//! that. It is quicker, and also keeps to the clock and to rules such as two tiles a turn.

use arena2048::prelude::*;
use arena2048::search::Corner;

pub fn kind() -> Kind {
    Kind::player("Minimax, as a textbook has it", |options| {
        let depth = options.integer("depth", 3, 1..=8, "own moves to look at");
        move || Minimax { depth }
    })
}

pub struct Minimax {
    pub depth: u8,
}

impl Player for Minimax {
    fn choose_move(&mut self, turn: &mut Turn) -> Direction {
        let best = self.rate_moves(turn).and_then(|moves| moves.best());
        best.expect("a Player has a legal move")
    }

    fn rate_moves(&mut self, turn: &mut Turn) -> Option<Analysis> {
        let values = turn.legal_moves().map(|direction| {
            let after = turn.grid().slide(direction).grid();
            let value = computer_node(after, self.depth - 1, f64::NEG_INFINITY, f64::INFINITY);
            (direction, value)
        });
        Some(Analysis::from_values(values))
    }
}

/// The value of a grid on which a tile is due, with `depth` slides still to look at: that of the
/// worst tile.
fn computer_node(grid: Grid, depth: u8, alpha: f64, mut beta: f64) -> f64 {
    if depth == 0 {
        return Corner.evaluate(&grid);
    }
    for cell in grid.empty_cells() {
        for tile in [Tile::TWO, Tile::FOUR] {
            let mut next = grid;
            next.set(cell, tile);
            beta = beta.min(player_node(next, depth, alpha, beta));
            if beta <= alpha {
                return beta;
            }
        }
    }
    beta
}

/// The value of a grid with the Player to move: that of the best slide.
fn player_node(grid: Grid, depth: u8, mut alpha: f64, beta: f64) -> f64 {
    if grid.legal_moves().is_empty() {
        // The game is lost, for which `Corner` takes off a penalty.
        return Corner.evaluate(&grid);
    }
    for direction in grid.legal_moves() {
        let after = grid.slide(direction).grid();
        alpha = alpha.max(computer_node(after, depth - 1, alpha, beta));
        if alpha >= beta {
            return alpha;
        }
    }
    alpha
}
