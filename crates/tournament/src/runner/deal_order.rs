//! Holding games back until every pairing has played their deal, and every earlier deal.
//!
//! Short games end first, so a decision to stop a run on its scores would be biased if it saw the
//! games in the order in which they end.

use std::collections::BTreeMap;

use arena2048_game::options::Cancel;

use super::worker::FinishedGame;

pub(super) struct DealOrder {
    pairings: usize,
    next_game: u64,
    waiting: BTreeMap<u64, Vec<FinishedGame>>,
    /// Once this is raised, no more games come out, so those saved are exactly those decided on.
    stop: Cancel,
}

impl DealOrder {
    pub fn new(pairings: usize, stop: Cancel) -> Self {
        Self {
            pairings,
            next_game: 1,
            waiting: BTreeMap::new(),
            stop,
        }
    }

    pub fn hold(&mut self, finished: FinishedGame) {
        let game = finished.record.deal().game();
        self.waiting.entry(game).or_default().push(finished);
    }

    /// The games of the next deal, in the order of their pairings, if all are finished.
    pub fn next_deal(&mut self) -> Option<Vec<FinishedGame>> {
        if self.waiting.get(&self.next_game)?.len() < self.pairings || self.stop.is_cancelled() {
            return None;
        }
        let mut deal = self.waiting.remove(&self.next_game)?;
        deal.sort_by_key(|finished| finished.pairing);
        self.next_game += 1;
        Some(deal)
    }
}
