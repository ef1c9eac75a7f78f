//! The strongest Player here, for 4x4. docs/figures.md has its figures.
//!
//! The plan is that of the record holders, macroxue/2048-ai and game-difficulty/2048EndgameTablebase:
//! keep the largest tiles in a block in one corner, and look the move up while they lie still.
//!
//! - `formations` lists the tables, and `lookup` asks them. They give four moves in five.
//! - Whenever a tile of the block merges, a search puts the block together again. `slope` is its
//!   evaluation, and `effort` its depth.
//! - `safety` puts what both say of a move on one scale.

mod effort;
mod formations;
mod knowledge;
mod lookup;
mod safety;
mod slope;
#[cfg(test)]
mod tests;
mod with_tables;

use arena2048_game::agent::{Analysis, Player, Turn};
use arena2048_game::rules::Direction;
use effort::Effort;
use knowledge::Source;
pub use knowledge::{Knowledge, open_tables};
use with_tables::WithTables;

use crate::learn::Network;
use crate::search::{Expectimax, Limit, Minimax};

/// A Player that takes each move from an endgame table if one knows the position, and else from a
/// search that leads back into the tables. Without tables, it searches with a learnt network.
///
/// ```
/// use arena2048::champion::{Champion, Knowledge};
/// use arena2048::prelude::*;
/// use arena2048::search::Limit;
///
/// let deeper = Kind::prepared_player("The champion, at depth 9", |options| {
///     let load = Knowledge::from_options(options);
///     move |preparation: &Preparation| {
///         let knowledge = load(preparation)?;
///         Ok(move || Champion::new(knowledge.clone(), Limit::depth(9)))
///     }
/// });
/// # drop(deeper);
/// ```
#[derive(Debug)]
pub struct Champion(Method);

#[derive(Debug)]
enum Method {
    Tables(WithTables),
    Network(Expectimax<Network>),
    Minimax(Minimax<Network>),
}

impl Champion {
    /// A Player for one game. A depth in `limit` is that for the likeliest lines, 7 by default.
    pub fn new(knowledge: Knowledge, limit: Limit) -> Self {
        let effort = Effort::new(limit);
        Self(match knowledge.0 {
            Source::Tables(endgames) => Method::Tables(WithTables::new(endgames, effort)),
            Source::Network(network) => {
                let search = Expectimax::new(network, effort.for_network());
                Method::Network(search.min_chance(effort.min_chance()))
            }
            Source::Duel(network) => Method::Minimax(Minimax::new(network, effort.for_minimax())),
        })
    }

    /// Rates every legal move. With tables, a value runs from 0 for no hope to 1 for no danger
    /// in sight. Without, it is the network's: the sum of the tiles that the game will end with.
    pub fn analyse(&mut self, turn: &mut Turn) -> Analysis {
        match &mut self.0 {
            Method::Tables(player) => player.analyse(turn),
            Method::Network(search) => search.analyse(turn),
            Method::Minimax(search) => search.analyse(turn),
        }
    }
}

impl Player for Champion {
    fn choose_move(&mut self, turn: &mut Turn) -> Direction {
        match &mut self.0 {
            Method::Tables(player) => player.choose_move(turn),
            Method::Network(search) => search.choose_move(turn),
            Method::Minimax(search) => search.choose_move(turn),
        }
    }

    fn rate_moves(&mut self, turn: &mut Turn) -> Option<Analysis> {
        Some(self.analyse(turn))
    }
}
