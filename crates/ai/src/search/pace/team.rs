//! Several threads on one depth of a search: starting them, and calling them off.

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;
use std::{panic, thread};

use super::Pace;
use crate::search::claims::Claims;

/// A search that is over sooner would lose more by starting threads than it gained.
const HELP_AFTER: Duration = Duration::from_micros(400);

/// A shallower search has nothing in the table to share.
const SHALLOWEST_HELPED: u8 = 3;

/// A claim costs a cache miss or two, which a shallower subtree does not repay.
const SMALLEST_CLAIMED: u8 = 3;

/// One thread's part in a team.
#[derive(Clone, Copy)]
pub(super) struct Member<'a> {
    claims: &'a Claims,
    part: Part<'a>,
}

#[derive(Clone, Copy)]
enum Part<'a> {
    /// It was asked for a move. It keeps the time, and can start the helpers.
    Leader(&'a (dyn Fn() + Sync)),
    /// It works until this is raised.
    Helper(&'a AtomicBool),
}

impl Member<'_> {
    /// `None` for the leader.
    pub fn is_called_off(self) -> Option<bool> {
        match self.part {
            Part::Leader(_) => None,
            Part::Helper(is_called_off) => Some(is_called_off.load(Relaxed)),
        }
    }

    pub fn note_time_taken(self, taken: Duration) {
        if let Part::Leader(summon) = self.part
            && taken >= HELP_AFTER
        {
            summon();
        }
    }
}

impl<'a> Pace<'a> {
    /// Runs `search` here. If that proves long, each other thread runs `help` until it is over.
    pub fn with_helpers<T>(
        &mut self,
        help: impl Fn(&mut Pace) + Sync,
        search: impl FnOnce(&mut Pace) -> T,
    ) -> T {
        if self.threads == 1 || self.depth < SHALLOWEST_HELPED {
            return search(self);
        }
        let (claims, is_called_off) = (Claims::new(), AtomicBool::new(false));
        let (claims, threads) = (&claims, self.threads);
        let helper = Pace {
            member: Some(Member {
                claims,
                part: Part::Helper(&is_called_off),
            }),
            nodes: 0,
            next_poll: 0,
            ..self.clone()
        };
        let work = || {
            let mut pace = helper.clone();
            help(&mut pace);
            (pace.nodes, pace.reached_horizon)
        };
        thread::scope(|scope| {
            let helpers = OnceLock::new();
            // A helper that the system refuses is only a loss of speed.
            let start = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            let summon =
                || _ = helpers.get_or_init(|| Vec::from_iter((1..threads).filter_map(start)));
            let mut leader = Pace {
                member: Some(Member {
                    claims,
                    part: Part::Leader(&summon),
                }),
                ..self.clone()
            };
            let call_off = CallOff(&is_called_off);
            let found = search(&mut leader);
            drop(call_off);
            (self.nodes, self.reached_horizon) = (leader.nodes, leader.reached_horizon);
            (self.nodes_per_poll, self.ran_out) = (leader.nodes_per_poll, leader.ran_out);
            for helper in helpers.into_inner().into_iter().flatten() {
                let joined = helper.join();
                let (nodes, reached_horizon) =
                    joined.unwrap_or_else(|cause| panic::resume_unwind(cause));
                self.nodes += nodes;
                self.reached_horizon |= reached_horizon;
            }
            found
        })
    }

    /// Where to claim subtrees that are `height` slides deep, unless the thread is alone or they
    /// are too small to be worth it.
    #[inline(always)]
    pub fn claims(&self, height: u8) -> Option<&'a Claims> {
        let member = self.member?;
        (height >= SMALLEST_CLAIMED.min(self.depth - 1)).then_some(member.claims)
    }
}

/// Stops the helpers when it is dropped, so also if the search panics.
struct CallOff<'a>(&'a AtomicBool);

impl Drop for CallOff<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
