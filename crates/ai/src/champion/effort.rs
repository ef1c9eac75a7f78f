//! How hard the champion searches.

use std::time::Duration;

use arena2048_game::agent::Turn;
use arena2048_game::rules::Grid;

use crate::search::{Limit, MinChance};

/// The depth for the hardest positions, unless another is asked for.
const USUAL_DEPTH: u8 = 7;
/// Each further depth halves this, since a search gains little by going deeper on the same lines.
const USUAL_MIN_CHANCE: f64 = 0.01;
/// A search at the usual depth seldom takes longer. Each further depth takes about twice that.
const USUAL_TIME: Duration = Duration::from_micros(500);

/// How much less deep it looks, by how many tiles are [`LARGE`].
const SHALLOWER: [u8; 5] = [5, 4, 3, 1, 0];
const LARGE: u64 = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Effort {
    limit: Limit,
    deepest: u8,
}

impl Effort {
    pub fn new(limit: Limit) -> Self {
        let multiple = limit.think_time().unwrap_or_default().as_micros() / USUAL_TIME.as_micros();
        let affordable = USUAL_DEPTH + multiple.max(1).ilog2() as u8;
        let deepest = limit.fixed_depth().unwrap_or(affordable);
        Self { limit, deepest }
    }

    /// For a first search: the usual one, unless this is no more than that.
    pub fn first_search(self) -> Self {
        let has_time = self
            .limit
            .think_time()
            .is_none_or(|time| time >= 2 * USUAL_TIME);
        if has_time && self.deepest > USUAL_DEPTH {
            Self::new(self.limit.think(Duration::ZERO).with_depth(USUAL_DEPTH))
        } else {
            self
        }
    }

    /// For a second search: what the first left of the time to think, and at least half of it.
    pub fn second_search(self, turn: &Turn) -> Self {
        let Some(time) = self.limit.think_time() else {
            return self;
        };
        let limit = self.limit.think(time - turn.elapsed().min(time / 2));
        Self { limit, ..self }
    }

    pub fn for_slope(self, grid: &Grid) -> Limit {
        let large = grid.tiles().filter(|(_, tile)| tile.value() >= LARGE);
        let shallower = SHALLOWER[large.count().min(SHALLOWER.len() - 1)];
        let depth = self.deepest.saturating_sub(shallower);
        self.limit.with_depth(depth.max(self.deepest.min(2)))
    }

    /// The network knows so much that it needs less depth.
    pub fn for_network(self) -> Limit {
        self.limit.with_depth(self.deepest / 2)
    }

    /// Minimax drops no line as unlikely, so each depth costs it more.
    pub fn for_minimax(self) -> Limit {
        self.limit.with_depth(self.deepest.saturating_sub(3))
    }

    pub fn min_chance(self) -> MinChance {
        let halvings = self.deepest.saturating_sub(USUAL_DEPTH);
        MinChance::new(USUAL_MIN_CHANCE / f64::from(halvings).exp2()).expect("it is a chance")
    }
}
