//! Iterative deepening against the clock: which depth comes next, and when to stop.

mod search_thread;
mod threads;

use std::time::Duration;

use arena2048_game::agent::{Role, Turn};
use search_thread::SearchThread;

use super::Limit;

/// The share of the time left that a search leaves unused, to be safe.
const MARGIN_DIVISOR: u32 = 10;
/// The clock is read about this often, however slow the evaluation is.
const POLL_PERIOD: Duration = Duration::from_micros(50);
const MOST_NODES_PER_POLL: u64 = 8192;
/// How many times the work a further depth is taken to be: before that is known, and at least.
const USUAL_GROWTH: f64 = 25.0;
const LEAST_GROWTH: f64 = 1.5;

/// The clock stopped the search at the depth under way.
#[derive(Debug)]
pub(super) struct OutOfTime;

/// What a search gains from the shallower ones before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depths {
    /// Its order of moves, so every depth is searched.
    Every,
    /// Only something to fall back on, so depths may be skipped.
    AsNeeded,
}

/// It changes at every node, so it shares no cache line with what other threads read.
#[derive(Clone)]
#[repr(align(128))]
pub(super) struct Deepening<'a> {
    turn: &'a Turn<'a>,
    depths: Depths,
    depth: u8,
    last_depth: u8,
    /// These count from the start of the turn.
    turn_deadline: Option<Duration>,
    think_deadline: Option<Duration>,
    started: Duration,
    last_poll: Duration,
    nodes: u64,
    /// The count at the start of the depth before the one under way, and of that one.
    nodes_before: [u64; 2],
    nodes_per_poll: u64,
    next_poll: u64,
    ran_out: bool,
    threads: usize,
    /// `None` unless several threads may search the depth under way.
    search_thread: Option<SearchThread<'a>>,
    /// Whether the depth under way has ended any line, so that a deeper search could see more.
    pub reached_horizon: bool,
}

impl Deepening<'_> {
    /// Runs `search`, and tells the referee if the clock kept it from a depth that was asked for.
    pub fn run<T>(
        turn: &mut Turn,
        role: Role,
        limit: Limit,
        depths: Depths,
        search: impl FnOnce(&mut Deepening) -> T,
    ) -> T {
        let now = turn.elapsed();
        let usable = |left: Duration| now.saturating_add(left - left / MARGIN_DIVISOR);
        let mut deepening = Deepening {
            turn,
            depths,
            depth: 0,
            last_depth: limit.last_depth(turn, role),
            turn_deadline: turn.time_left().map(usable),
            think_deadline: limit.think_time().map(|time| now.saturating_add(time)),
            started: now,
            last_poll: now,
            nodes: 0,
            nodes_before: [0; 2],
            nodes_per_poll: 1,
            next_poll: 1,
            ran_out: false,
            threads: limit.thread_count(),
            search_thread: None,
            reached_horizon: true,
        };
        let found = search(&mut deepening);
        if deepening.ran_out && deepening.think_deadline.is_none() {
            turn.mark_cut_short();
        }
        found
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The depth under way.
    #[inline(always)]
    pub fn depth(&self) -> u8 {
        self.depth
    }

    pub fn last_depth(&self) -> u8 {
        self.last_depth
    }

    /// The positions with the Player to move that have been visited, at all depths together.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Starts on the next depth, if there is one worth searching.
    pub fn deepen(&mut self) -> Option<u8> {
        let may_skip = self.depths == Depths::AsNeeded && self.think_deadline.is_none();
        if self.depth == self.last_depth || !(self.reached_horizon || may_skip) {
            return None;
        }
        self.depth = if may_skip && self.needs_no_fallback() {
            self.last_depth
        } else {
            self.depth + 1
        };
        self.nodes_before = [self.nodes_before[1], self.nodes];
        self.reached_horizon = false;
        Some(self.depth)
    }

    /// The depths just short of the last cost nearly as much, so they are left out if time is ample.
    fn needs_no_fallback(&self) -> bool {
        let Some(deadline) = self.turn_deadline.filter(|_| self.reached_horizon) else {
            return true;
        };
        let to_go = self.last_depth - self.depth;
        if self.depth == 0 || to_go < 2 {
            return false;
        }
        // Each depth multiplies the work by less than the one before it did.
        let [earlier, latest] = self.nodes_before;
        let growth = match latest - earlier {
            0 => USUAL_GROWTH,
            before => ((self.nodes - latest) as f64 / before as f64).max(LEAST_GROWTH),
        };
        self.turn.elapsed().as_secs_f64() * growth.powi(to_go.into()) < deadline.as_secs_f64() / 2.0
    }

    /// Counts nodes, and now and then reads the clock.
    #[inline(always)]
    pub fn visit(&mut self, nodes: usize) -> Result<(), OutOfTime> {
        self.nodes += nodes as u64;
        if self.nodes < self.next_poll {
            Ok(())
        } else {
            self.poll()
        }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), OutOfTime> {
        if let Some(must_stop) = self.search_thread.and_then(SearchThread::must_stop) {
            self.next_poll = self.nodes + self.nodes_per_poll;
            return if must_stop { Err(OutOfTime) } else { Ok(()) };
        }
        if self.turn_deadline.is_none() && self.think_deadline.is_none() && self.threads == 1 {
            self.next_poll = u64::MAX;
            return Ok(());
        }
        let now = self.turn.elapsed();
        let has_passed = |deadline: Option<Duration>| deadline.is_some_and(|end| now >= end);
        // However short the thinking time, it allows depth 1.
        if has_passed(self.turn_deadline) || (self.depth > 1 && has_passed(self.think_deadline)) {
            self.ran_out = true;
            return Err(OutOfTime);
        }
        if let Some(search_thread) = self.search_thread {
            search_thread.note_time_taken(now.saturating_sub(self.started));
        }

        self.nodes_per_poll = if now.saturating_sub(self.last_poll) < POLL_PERIOD {
            (2 * self.nodes_per_poll).min(MOST_NODES_PER_POLL)
        } else {
            (self.nodes_per_poll / 2).max(1)
        };
        self.last_poll = now;
        self.next_poll = self.nodes + self.nodes_per_poll;
        Ok(())
    }
}
