//! How hard the champion searches.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::search::{Limit, MinChance};

const USUAL_DEPTH: u8 = 7;
/// Each further depth halves this, since a search gains little by going deeper on the same lines.
const USUAL_MIN_CHANCE: f64 = 0.003;
/// A quick search at the usual depth takes this long, and each further depth twice that.
const USUAL_TIME: Duration = Duration::from_micros(500);

#[derive(Clone, Copy, Debug)]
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

    /// The depths at which to search by the slope, for as long as [`has_time`](Self::has_time).
    pub fn depths(self) -> RangeInclusive<u8> {
        match self.limit.think_time() {
            Some(_) => self.deepest.min(2)..=self.deepest,
            None => self.deepest..=self.deepest,
        }
    }

    /// Whether one more depth fits in. It takes about as long as all before it together.
    pub fn has_time(self, elapsed: Duration) -> bool {
        (self.limit.think_time()).is_some_and(|time| 2 * elapsed < time)
    }

    pub fn for_slope(self, depth: u8) -> (Limit, MinChance) {
        let limit = self.limit.think(Duration::ZERO).with_depth(depth);
        (limit, min_chance(depth))
    }

    /// The network knows so much that it needs less depth.
    pub fn for_network(self) -> (Limit, MinChance) {
        let limit = self.limit.with_depth(self.deepest.div_ceil(2));
        (limit, min_chance(self.deepest))
    }

    /// Minimax drops no line as unlikely, so each depth costs it more.
    pub fn for_minimax(self) -> Limit {
        self.limit.with_depth(self.deepest.saturating_sub(3))
    }
}

fn min_chance(depth: u8) -> MinChance {
    let halvings = f64::from(depth) - f64::from(USUAL_DEPTH);
    MinChance::new(USUAL_MIN_CHANCE / halvings.exp2()).expect("it is a chance")
}
