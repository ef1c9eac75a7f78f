//! Which games to play next.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::time::Duration;

use crate::config::Shard;
pub(super) use crate::results::Pairing;
use crate::results::{GameId, GameSet};

/// Long enough that handing out a batch costs next to nothing, and short enough that the workers
/// finish together.
const BATCH_TIME: Duration = Duration::from_millis(25);

/// No pairing is dealt in fewer batches than this, so that a run cut short has a fair share of all.
const FEWEST_BATCHES: u64 = 20;

/// Bots are started anew for most batches, so a batch of theirs lasts this many times their start-up.
const STARTUPS_PER_BATCH: u32 = 20;

/// They are dealt in fewer batches, for the same reason.
const FEWEST_BATCHES_OF_BOTS: u64 = 4;

/// How long a batch took.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cost {
    pub total: Duration,
    /// What its bots took to start, in this batch or an earlier one.
    pub startup: Duration,
}

/// Some games of one pairing, for one worker.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Batch {
    pub pairing: Pairing,
    pub games: Vec<u64>,
}

impl Batch {
    pub fn len(&self) -> u64 {
        self.games.len() as u64
    }
}

/// Deals batches so that all pairings advance together: always to the one that is furthest behind.
pub(super) struct Schedule {
    games: u64,
    shard: Shard,
    /// The games of earlier runs, which are passed over.
    saved: GameSet,
    waiting: BinaryHeap<Reverse<Unfinished>>,
    /// Games that were played in vain.
    again: Vec<Batch>,
    /// The games in a batch of each pairing that has been timed.
    batch_sizes: HashMap<Pairing, u64>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Unfinished {
    /// Every game before this one is saved or dealt.
    next: u64,
    pairing: Pairing,
    undealt: u64,
}

impl Schedule {
    /// For so many `entrants` on each side, their share of `games` less those `saved`.
    pub fn new(entrants: [usize; 2], games: u64, shard: Shard, saved: GameSet) -> Self {
        let unfinished = |pairing| {
            let undealt = shard.len(games) - saved.len_of(pairing);
            (undealt > 0).then_some(Reverse(Unfinished {
                next: 1,
                pairing,
                undealt,
            }))
        };
        Self {
            waiting: Pairing::all(entrants).filter_map(unfinished).collect(),
            games,
            shard,
            saved,
            again: Vec::new(),
            batch_sizes: HashMap::new(),
        }
    }

    pub fn next_batch(&mut self) -> Option<Batch> {
        if let Some(batch) = self.again.pop() {
            return Some(batch);
        }
        let Reverse(Unfinished {
            next,
            pairing,
            undealt,
        }) = self.waiting.pop()?;
        let size = self
            .batch_sizes
            .get(&pairing)
            .copied()
            .unwrap_or(1)
            .min(undealt);
        let share = self.shard.games_from(next, self.games);
        let missing = share.filter(|&game| !self.saved.contains(GameId::new(pairing, game)));
        let games: Vec<_> = missing.take(size as usize).collect();
        if let Some(last) = games.last().filter(|_| undealt > size) {
            let (next, undealt) = (last + 1, undealt - size);
            self.waiting.push(Reverse(Unfinished {
                next,
                pairing,
                undealt,
            }));
        }
        Some(Batch { pairing, games })
    }

    /// Deals a game once more, before any other.
    pub fn deal_again(&mut self, pairing: Pairing, game: u64) {
        let games = vec![game];
        self.again.push(Batch { pairing, games });
    }

    /// Sizes the pairing's later batches by how long this one took.
    pub fn learn(&mut self, batch: &Batch, Cost { total, startup }: Cost) {
        let wanted = BATCH_TIME.max(startup * STARTUPS_PER_BATCH);
        let fitting = batch.len() as f64 * wanted.div_duration_f64(total);
        let games = self.shard.len(self.games);
        let most = if startup.is_zero() {
            (4 * batch.len()).min(games.div_ceil(FEWEST_BATCHES))
        } else {
            games.div_ceil(FEWEST_BATCHES_OF_BOTS)
        };
        self.batch_sizes
            .insert(batch.pairing, (fitting as u64).clamp(1, most));
    }

    /// Drops every pairing that `keep` refuses.
    pub fn retain(&mut self, keep: impl Fn(Pairing) -> bool) {
        self.waiting
            .retain(|Reverse(unfinished)| keep(unfinished.pairing));
        self.again.retain(|batch| keep(batch.pairing));
    }

    /// The games that are passed over.
    pub fn saved(&self) -> u64 {
        self.saved.len()
    }

    /// The games that have not been dealt.
    pub fn undealt(&self) -> u64 {
        let first_time = self
            .waiting
            .iter()
            .map(|Reverse(unfinished)| unfinished.undealt);
        first_time.sum::<u64>() + self.again.len() as u64
    }
}
