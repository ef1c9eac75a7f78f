//! How a Player rates each move of one grid.
#![warn(missing_docs)]

use crate::rules::Direction;

/// The moves of one grid, as a Player rates them. A search gives those of the deepest pass that it
/// finished.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Analysis {
    #[doc(hidden)]
    pub best: Option<Direction>,
    /// By [`Direction::index`].
    #[doc(hidden)]
    pub values: [Option<f64>; 4],
    #[doc(hidden)]
    pub risks: [f64; 4],
    #[doc(hidden)]
    pub depth: u8,
    #[doc(hidden)]
    pub nodes: u64,
}

impl Analysis {
    /// Takes a value for each legal move, on any scale. The best is the first of the highest, and
    /// a value that is not a number counts as -∞.
    ///
    /// ```
    /// use arena2048::Analysis;
    /// use arena2048::Direction::{Down, Left, Up};
    ///
    /// let analysis = Analysis::from_values([(Up, 1.5), (Left, 4.0)]);
    /// assert_eq!((analysis.best(), analysis.value(Down)), (Some(Left), None));
    /// ```
    pub fn from_values(values: impl IntoIterator<Item = (Direction, f64)>) -> Self {
        let mut analysis = Self::default();
        for (direction, value) in values {
            let value = Some(value.max(f64::NEG_INFINITY));
            if value > analysis.best.and_then(|best| analysis.value(best)) {
                analysis.best = Some(direction);
            }
            analysis.values[direction.index()] = value;
        }
        analysis
    }

    /// The move that the Player would make, or `None` if the grid has no legal move.
    pub fn best(&self) -> Option<Direction> {
        self.best
    }

    /// What a move is worth on the evaluation's scale, or `None` if it is not legal. It is the mean
    /// over the lines that [`risk`](Self::risk) does not count, and -∞ if there are none. A move
    /// that is sure to end the game as a win may be +∞.
    pub fn value(&self, direction: Direction) -> Option<f64> {
        self.values[direction.index()]
    }

    /// The chance that a legal move loses within the depth; under minimax, 0 or 1. The lowest risk
    /// takes priority over the highest value. A loss that has a `lost_value`
    /// is part of the value instead.
    pub fn risk(&self, direction: Direction) -> Option<f64> {
        self.value(direction).map(|_| self.risks[direction.index()])
    }

    /// The depth that these figures come from, or 0 if they come from no search.
    pub fn depth(&self) -> u8 {
        self.depth
    }

    /// How many positions with the Player to move the search visited, at all depths together.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}
