//! How hard the champion searches.

use std::time::Duration;

use crate::search::{Limit, MinChance};

const USUAL_DEPTH: u8 = 7;
/// Each further depth halves this, since a search gains little by going deeper on the same lines.
const USUAL_MIN_CHANCE: f64 = 0.003;
/// A search at the usual depth seldom takes longer. Each further depth takes about twice that.
const USUAL_TIME: Duration = Duration::from_millis(2);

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

    pub fn for_slope(self) -> Limit {
        self.limit.with_depth(self.deepest)
    }

    /// The network knows so much that it needs less depth.
    pub fn for_network(self) -> Limit {
        self.limit.with_depth(self.deepest.div_ceil(2))
    }

    /// Minimax drops no line as unlikely, so each depth costs it more.
    pub fn for_minimax(self) -> Limit {
        self.limit.with_depth(self.deepest.saturating_sub(3))
    }

    pub fn min_chance(self) -> MinChance {
        let halvings = f64::from(self.deepest) - f64::from(USUAL_DEPTH);
        MinChance::new(USUAL_MIN_CHANCE / halvings.exp2()).expect("it is a chance")
    }
}
