//! Several threads on one depth of a search: starting them, and stopping them.

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::{panic, thread};

use super::Deepening;
use super::search_thread::{Duty, SearchThread};
use crate::search::claims::Claims;

/// A shallower search has nothing in the table to share.
const SHALLOWEST_HELPED: u8 = 3;

/// A claim costs a cache miss or two, which a shallower subtree does not repay.
const SMALLEST_CLAIMED: u8 = 3;

impl<'a> Deepening<'a> {
    /// Runs `search` here. If that proves long, each other thread runs `help` until it is over.
    pub fn with_helpers<T>(
        &mut self,
        help: impl Fn(&mut Deepening) + Sync,
        search: impl FnOnce(&mut Deepening) -> T,
    ) -> T {
        let (mut search, mut found) = (Some(search), None);
        self.run_threads(&help, &mut |deepening| {
            found = search.take().map(|search| search(deepening))
        });
        found.expect("the search has run")
    }

    /// It is not generic, so that the code for threads is compiled once for all searches.
    fn run_threads(
        &mut self,
        help: &(dyn Fn(&mut Deepening) + Sync),
        search: &mut dyn FnMut(&mut Deepening),
    ) {
        if self.threads == 1 || self.depth < SHALLOWEST_HELPED {
            return search(self);
        }
        let (claims, must_stop) = (Claims::new(), AtomicBool::new(false));
        let (claims, threads) = (&claims, self.threads);
        let helper = Deepening {
            search_thread: Some(SearchThread {
                claims,
                duty: Duty::Helper(&must_stop),
            }),
            nodes: 0,
            next_poll: 0,
            ..self.clone()
        };
        let work = || {
            let mut deepening = helper.clone();
            help(&mut deepening);
            (deepening.nodes, deepening.reached_horizon)
        };
        thread::scope(|scope| {
            let helpers = OnceLock::new();
            // A helper that the system refuses is only a loss of speed.
            let start = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            let start_helpers =
                || _ = helpers.get_or_init(|| Vec::from_iter((1..threads).filter_map(start)));
            let mut leader = Deepening {
                search_thread: Some(SearchThread {
                    claims,
                    duty: Duty::Leader(&start_helpers),
                }),
                ..self.clone()
            };
            let stop_helpers = StopOnDrop(&must_stop);
            search(&mut leader);
            drop(stop_helpers);
            (self.nodes, self.reached_horizon) = (leader.nodes, leader.reached_horizon);
            (self.nodes_per_poll, self.ran_out) = (leader.nodes_per_poll, leader.ran_out);
            for helper in helpers.into_inner().into_iter().flatten() {
                let joined = helper.join();
                let (nodes, reached_horizon) =
                    joined.unwrap_or_else(|cause| panic::resume_unwind(cause));
                self.nodes += nodes;
                self.reached_horizon |= reached_horizon;
            }
        });
    }

    /// Where to claim subtrees that are `height` slides deep, unless the thread is alone or they
    /// are too small to be worth it.
    #[inline(always)]
    pub fn claims(&self, height: u8) -> Option<&'a Claims> {
        let search_thread = self.search_thread?;
        (height >= SMALLEST_CLAIMED.min(self.depth - 1)).then_some(search_thread.claims)
    }
}

/// Stops the helpers when it is dropped, so also if the search panics.
struct StopOnDrop<'a>(&'a AtomicBool);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
