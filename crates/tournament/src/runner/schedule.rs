//! Which games to play next.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::time::Duration;

use crate::config::Shard;
use crate::results::{GameId, GameSet, Pairing};

/// Long enough that handing out a batch costs next to nothing, and short enough that the workers
/// finish together.
const BATCH_TIME: Duration = Duration::from_millis(25);

/// Each pairing is split into at least this many batches, so that a run that is cut short has a
/// fair share of every pairing.
const FEWEST_BATCHES: u64 = 20;

/// Bots are restarted for most batches, so a batch of theirs lasts this many times their start-up.
const STARTUPS_PER_BATCH: u32 = 20;

/// Bots' games are split into fewer batches, for the same reason.
const FEWEST_BATCHES_OF_BOTS: u64 = 4;

/// The games in a batch of a `BatchPlayer`. Its calls get smaller toward the end of each, so they are
/// large.
const GAMES_FOR_CALLER: u64 = 1 << 18;

/// How long a batch took.
#[derive(Clone, Copy, Debug)]
pub(super) struct BatchTime {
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

/// Assigns batches so that all pairings advance together: always to the one that is furthest behind.
pub(super) struct Schedule {
    games: u64,
    shard: Shard,
    /// The games of earlier runs, which are skipped.
    saved: GameSet,
    waiting: BinaryHeap<Reverse<Unfinished>>,
    /// Games that must be played again.
    retries: Vec<Batch>,
    /// The games in a batch of each pairing that has been timed.
    batch_sizes: HashMap<Pairing, u64>,
    /// Takes the place of those.
    pub fixed_batch_size: Option<u64>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Unfinished {
    /// The caller's Players come first.
    is_for_workers: bool,
    /// Every game before this one is saved or assigned.
    next: u64,
    pairing: Pairing,
    unassigned: u64,
}

impl Schedule {
    /// For this many `entrants` on each side: the shard's share of `games`, except those `saved`.
    pub fn new(
        entrants: [usize; 2],
        games: u64,
        shard: Shard,
        saved: GameSet,
        is_for_caller: impl Fn(Pairing) -> bool,
    ) -> Self {
        let unfinished = |pairing| {
            let unassigned = shard.len(games) - saved.len_of(pairing);
            (unassigned > 0).then_some(Reverse(Unfinished {
                is_for_workers: !is_for_caller(pairing),
                next: 1,
                pairing,
                unassigned,
            }))
        };
        Self {
            waiting: Pairing::all(entrants).filter_map(unfinished).collect(),
            games,
            shard,
            saved,
            retries: Vec::new(),
            batch_sizes: HashMap::new(),
            fixed_batch_size: None,
        }
    }

    pub fn next_batch(&mut self) -> Option<Batch> {
        if let Some(batch) = self.retries.pop() {
            return Some(batch);
        }
        let Reverse(Unfinished {
            is_for_workers,
            next,
            pairing,
            unassigned,
        }) = self.waiting.pop()?;
        let size = if is_for_workers {
            let timed = self.batch_sizes.get(&pairing).copied();
            self.fixed_batch_size.or(timed).unwrap_or(1)
        } else {
            GAMES_FOR_CALLER
        };
        let size = size.min(unassigned);
        let share = self.shard.games_from(next, self.games);
        let missing = share.filter(|&game| !self.saved.contains(GameId::new(pairing, game)));
        let games: Vec<_> = missing.take(size as usize).collect();
        if let Some(last) = games.last().filter(|_| unassigned > size) {
            let (next, unassigned) = (last + 1, unassigned - size);
            self.waiting.push(Reverse(Unfinished {
                is_for_workers,
                next,
                pairing,
                unassigned,
            }));
        }
        Some(Batch { pairing, games })
    }

    /// Assigns a game again, before any other.
    pub fn retry(&mut self, pairing: Pairing, game: u64) {
        let games = vec![game];
        self.retries.push(Batch { pairing, games });
    }

    /// Sizes the pairing's later batches by how long this one took.
    pub fn size_batches(&mut self, batch: &Batch, BatchTime { total, startup }: BatchTime) {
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
        self.retries.retain(|batch| keep(batch.pairing));
    }

    /// The games that are skipped.
    pub fn saved(&self) -> u64 {
        self.saved.len()
    }

    /// The games that have not been assigned.
    pub fn unassigned(&self) -> u64 {
        let first_time = self
            .waiting
            .iter()
            .map(|Reverse(unfinished)| unfinished.unassigned);
        first_time.sum::<u64>() + self.retries.len() as u64
    }
}
