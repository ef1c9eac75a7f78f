//! Where the scoresheet of a game in progress is kept, so that a watchdog can take it.
//!
//! Agents are called on the referee's thread, so one that never returns blocks that thread for
//! good. The referee therefore holds the [`Slot`]'s lock only between calls. During a call, another
//! thread can see what the referee is waiting for, and take the scoresheet.

use std::time::Duration;

use spin::Yield;
use spin::mutex::{SpinMutex, SpinMutexGuard};

use super::scoresheet::Scoresheet;
use crate::agent::Role;

/// Which method of a seat the referee is calling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CallKind {
    Start,
    Turn,
    End,
}

/// A call to a seat that has not returned yet. No two calls through one slot are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Call {
    pub role: Role,
    pub kind: CallKind,
    /// The wall time that the call may take.
    pub limit: Option<Duration>,
    serial: u64,
}

/// Holds the game that one thread is playing. The lock is taken twice a move and only briefly, so
/// it is a spin lock: that is released with a plain store, where the system's mutex needs an atomic
/// exchange.
pub struct Slot<O>(SpinMutex<Contents<O>, Yield>);

struct Contents<O> {
    sheet: Option<Scoresheet<O>>,
    call: Option<Call>,
    calls_made: u64,
}

impl<O> Default for Slot<O> {
    fn default() -> Self {
        Self(SpinMutex::new(Contents {
            sheet: None,
            call: None,
            calls_made: 0,
        }))
    }
}

impl<O> Slot<O> {
    /// Puts a scoresheet in, and keeps the slot locked.
    #[inline]
    pub(super) fn fill(&self, sheet: Scoresheet<O>) -> SlotLock<'_, O> {
        let mut contents = self.0.lock();
        contents.sheet = Some(sheet);
        SlotLock {
            slot: self,
            contents: Some(contents),
        }
    }

    pub(super) fn current_call(&self) -> Option<Call> {
        self.0.try_lock()?.call
    }

    /// Takes the scoresheet, unless `call` has returned by now.
    pub(super) fn take_during(&self, call: Call) -> Option<Scoresheet<O>> {
        let mut contents = self.0.lock();
        contents.call.take_if(|current| *current == call)?;
        contents.sheet.take()
    }

    pub(super) fn clear(&self) {
        let mut contents = self.0.lock();
        contents.call = None;
        contents.sheet = None;
    }
}

/// The referee's access to a slot.
pub(super) struct SlotLock<'a, O> {
    slot: &'a Slot<O>,
    /// `None` during a call to a seat.
    contents: Option<SpinMutexGuard<'a, Contents<O>, Yield>>,
}

impl<O> SlotLock<'_, O> {
    /// `None` once a watchdog has taken it.
    #[inline(always)]
    pub fn sheet(&mut self) -> Option<&mut Scoresheet<O>> {
        self.contents.as_mut()?.sheet.as_mut()
    }

    /// Runs `call` with the slot unlocked.
    #[inline(always)]
    pub fn unlocked<T>(
        &mut self,
        role: Role,
        kind: CallKind,
        limit: Option<Duration>,
        call: impl FnOnce() -> T,
    ) -> T {
        self.unlock(role, kind, limit);
        let result = call();
        self.relock();
        result
    }

    /// The first half of [`unlocked`](Self::unlocked), for a result that is too slow to copy.
    #[inline(always)]
    pub fn unlock(&mut self, role: Role, kind: CallKind, limit: Option<Duration>) {
        if let Some(mut contents) = self.contents.take() {
            contents.calls_made += 1;
            contents.call = Some(Call {
                role,
                kind,
                limit,
                serial: contents.calls_made,
            });
        }
    }

    #[inline(always)]
    pub fn relock(&mut self) {
        self.contents.insert(self.slot.0.lock()).call = None;
    }

    #[inline]
    pub fn into_sheet(self) -> Option<Scoresheet<O>> {
        self.contents?.sheet.take()
    }
}
