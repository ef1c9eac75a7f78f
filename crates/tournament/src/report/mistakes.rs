//! The mistakes that a review found, in words.

use super::words;
use crate::results::{Mistake, Review};

/// A loss, which may be on any scale.
pub fn loss_in_words(loss: f64) -> String {
    match loss.abs() {
        1e15.. | ..1e-3 => format!("{loss:.2e}"),
        1.0.. => words::score(loss),
        _ => format!("{loss:.4}"),
    }
}

impl Mistake {
    /// What it cost, in a word or a few.
    pub fn cost(&self) -> String {
        match self.loss {
            _ if self.added_risk > 0.0 => {
                format!("{} risk of defeat", words::percent(self.added_risk))
            }
            Some(loss) => loss_in_words(loss),
            None => "the game".to_owned(),
        }
    }
}

impl Review {
    /// The message that a viewer shows just before the mistake of `rank`, counted from 0.
    pub fn mark(&self, rank: usize) -> String {
        let (mistake, basis) = (&self.mistakes[rank], self.basis());
        let (played, better, cost) = (mistake.played, mistake.better, mistake.cost());
        let place = rank + 1;
        format!(
            "Mistake #{place} is next: {played}, where {better} was better. Loss: {cost} ({basis})."
        )
    }
}
