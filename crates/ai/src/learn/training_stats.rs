//! The scores and largest tiles of some training games.

use arena2048_game::rules::Tile;

#[derive(Clone, Debug, PartialEq)]
pub struct TrainingStats {
    pub games: u64,
    points: f64,
    /// The games that ended with a largest tile of each rank.
    by_rank: [u64; 64],
}

impl Default for TrainingStats {
    fn default() -> Self {
        Self {
            games: 0,
            points: 0.0,
            by_rank: [0; 64],
        }
    }
}

impl TrainingStats {
    pub(super) fn count(&mut self, score: u64, largest: Option<Tile>) {
        self.games += 1;
        self.points += score as f64;
        self.by_rank[usize::from(largest.map_or(0, Tile::rank))] += 1;
    }

    pub fn add(&mut self, other: &Self) {
        self.games += other.games;
        self.points += other.points;
        for (games, more) in self.by_rank.iter_mut().zip(other.by_rank) {
            *games += more;
        }
    }

    pub fn mean_score(&self) -> f64 {
        self.points / self.games as f64
    }

    /// The share of games that got a tile of `rank`, or a larger one.
    pub fn reach(&self, rank: usize) -> f64 {
        self.by_rank[rank..].iter().sum::<u64>() as f64 / self.games as f64
    }

    /// The rank of the largest tile of any game.
    pub fn best_rank(&self) -> usize {
        let best = self.by_rank.iter().rposition(|&games| games > 0);
        best.unwrap_or(0)
    }
}
