//! Holding games back until their deal is whole, and every deal before it.
//!
//! Short games end first. Whoever stops a run on its scores must not see those before their turn.

use std::collections::BTreeMap;

use arena2048_game::options::Cancel;

use super::worker::Finished;

pub(super) struct InOrder {
    pairings: usize,
    next_game: u64,
    waiting: BTreeMap<u64, Vec<Finished>>,
    /// Once this is raised, no more comes out: what is saved is just what the decision rests on.
    stop: Cancel,
}

impl InOrder {
    pub fn new(pairings: usize, stop: Cancel) -> Self {
        Self {
            pairings,
            next_game: 1,
            waiting: BTreeMap::new(),
            stop,
        }
    }

    pub fn hold(&mut self, finished: Finished) {
        let game = finished.record.deal().game();
        self.waiting.entry(game).or_default().push(finished);
    }

    /// The games of the next deal, in the order of their pairings, if it is whole.
    pub fn next_deal(&mut self) -> Option<Vec<Finished>> {
        if self.waiting.get(&self.next_game)?.len() < self.pairings || self.stop.is_cancelled() {
            return None;
        }
        let mut deal = self.waiting.remove(&self.next_game)?;
        deal.sort_by_key(|finished| finished.pairing);
        self.next_game += 1;
        Some(deal)
    }
}
