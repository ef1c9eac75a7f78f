//! The guard against an agent that never returns, for tournaments and live games alike.

use std::io;
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::observer::Observer;
use super::scoresheet::Scoresheet;
use super::slot::{Call, CallKind, Slot};
use super::time_limits::judge_stuck;
use crate::agent::Role;
use crate::sys::ThreadPriority;

/// The stack of a thread that runs agents. It is large because an overflow, as in a deep recursive
/// search, ends the whole process.
pub const STACK_BYTES: usize = 64 << 20;

/// How often to call [`Watchdog::take_if_stuck`].
pub const WATCH_PERIOD: Duration = Duration::from_millis(50);

/// Watches one thread that plays games. Dropping it leaves the thread running.
pub struct Watchdog<O> {
    shared: Arc<Shared<O>>,
    thread: JoinHandle<()>,
    /// The call that the thread was last seen in, and when that was first seen. Timing calls from
    /// here saves the thread a reading of the clock.
    seen: Option<(Call, Instant)>,
}

/// This changes at every move, so it must share no cache line with another thread's.
#[repr(align(128))]
struct Shared<O> {
    slot: Slot<O>,
    priority: OnceLock<ThreadPriority>,
}

/// A game taken from a thread that is stuck in an agent. That thread plays no more.
pub struct StuckGame<O> {
    /// The side that is stuck.
    pub role: Role,
    /// With the forfeit recorded, unless the game was over already.
    pub sheet: Scoresheet<O>,
    /// A thread cannot be killed. This says whether it could at least be made to give up its core.
    pub is_core_free: bool,
}

impl<O: Observer + Send + 'static> Watchdog<O> {
    /// Runs `play` on a new thread. It must step its games in the slot that it is given.
    pub fn spawn(name: &str, play: impl FnOnce(&Slot<O>) + Send + 'static) -> io::Result<Self> {
        let shared = Arc::new(Shared {
            slot: Slot::default(),
            priority: OnceLock::new(),
        });
        let for_thread = Arc::clone(&shared);
        let builder = thread::Builder::new().name(name.to_owned());
        let thread = builder.stack_size(STACK_BYTES).spawn(move || {
            let Shared { slot, priority } = &*for_thread;
            priority.get_or_init(ThreadPriority::of_current_thread);
            play(slot);
        })?;
        Ok(Self {
            shared,
            thread,
            seen: None,
        })
    }

    pub fn has_thread_ended(&self) -> bool {
        self.thread.is_finished()
    }

    /// Does not count against the agent a time in which the whole process was paused.
    pub fn excuse(&mut self, pause: Duration) {
        if let Some((_, since)) = &mut self.seen {
            *since += pause;
        }
    }

    /// Takes the game away if the thread is stuck. Should the agent return after all, the thread
    /// finds its slot empty.
    pub fn take_if_stuck(&mut self, now: Instant) -> Option<StuckGame<O>> {
        let call = self.shared.slot.current_call()?;
        self.seen.take_if(|(seen, _)| *seen != call);
        let (_, since) = *self.seen.get_or_insert((call, now));
        let waited = now.saturating_duration_since(since);
        let fault = judge_stuck(call.limit, waited).err()?;

        let (role, mut sheet) = (call.role, self.shared.slot.take_during(call)?);
        match call.kind {
            CallKind::Start => sheet.forfeit_at_start(role, fault),
            CallKind::Turn => {
                sheet.charge(role, waited, false);
                sheet.forfeit(role, fault);
            }
            CallKind::End => sheet.note_fault_after_game(role, &fault),
        }
        let priority = self.shared.priority.get();
        Some(StuckGame {
            role,
            sheet,
            is_core_free: priority.is_some_and(|priority| priority.make_idle()),
        })
    }

    /// Drops the game in progress. The thread finds its slot empty when its call returns.
    pub fn abandon_game(&self) {
        self.shared.slot.clear();
    }
}
