//! The games that pages have open, up to a limit.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use hyper::StatusCode;

use super::message::Refusal;
use crate::live::{LiveGame, Transcript};

/// Each game may have two threads and two processes.
pub(super) const MAX_OPEN_GAMES: usize = 32;

/// How long a game outlives its page, so that a reload finds it open.
pub(super) const RELOAD_GRACE: Duration = Duration::from_secs(5);

pub(super) struct OpenGame {
    pub game: LiveGame,
    pub transcript: Transcript,
}

/// Empty while the game's agents start, and after it is closed. A request holds a clone while it
/// works on the game.
pub(super) type GameSlot = Arc<Mutex<Option<OpenGame>>>;

#[derive(Clone)]
struct Entry {
    id: String,
    slot: GameSlot,
    /// When its page was closed or left.
    left_at: Option<Instant>,
}

/// The least recently used game comes first.
#[derive(Default)]
pub(super) struct OpenGames(Mutex<Vec<Entry>>);

impl OpenGames {
    /// Gives `slot` an id. To make room it closes the game that has been idle longest, which its
    /// page can open again from its history.
    pub fn add(&self, slot: &GameSlot) -> Result<String, Refusal> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(Refusal::busy)?;
        let id = format!("{:032x}", u128::from_le_bytes(bytes));

        let mut all = self.lock();
        let mut closed = None;
        if all.len() >= MAX_OPEN_GAMES {
            let Some(oldest) = all.iter().position(Entry::is_idle) else {
                let reason = format!("the limit is {MAX_OPEN_GAMES} games, and all are busy");
                return Err(Refusal::new(StatusCode::TOO_MANY_REQUESTS, reason));
            };
            closed = Some(all.remove(oldest));
        }
        all.push(Entry {
            id: id.clone(),
            slot: Arc::clone(slot),
            left_at: None,
        });
        // Closing a game waits for its agents, so the list is unlocked first.
        drop((all, closed));
        Ok(id)
    }

    pub fn get(&self, id: &str) -> Result<GameSlot, Refusal> {
        let mut all = self.lock();
        let index = all.iter().position(|entry| entry.id == id);
        let gone =
            || Refusal::not_found("no such game is open; it may have been closed to make room");
        let entry = all.remove(index.ok_or_else(gone)?);
        all.push(entry.clone());
        Ok(entry.slot)
    }

    /// Takes a game out, unless a request is using it. A game in use must count against the limit.
    pub fn take(&self, id: &str) -> Option<GameSlot> {
        let mut all = self.lock();
        let is_it = |entry: &Entry| entry.id == id && entry.is_idle();
        let index = all.iter().position(is_it)?;
        Some(all.remove(index).slot)
    }

    pub fn leave(&self, id: &str, now: Instant) {
        if let Some(entry) = self.lock().iter_mut().find(|entry| entry.id == id) {
            entry.left_at = Some(now);
        }
    }

    /// Takes out the idle games whose pages have not come back. Dropping one closes it.
    pub fn take_abandoned(&self, now: Instant) -> Vec<GameSlot> {
        let is_due = |entry: &mut Entry| {
            entry.is_idle() && entry.left_at.is_some_and(|left| now >= left + RELOAD_GRACE)
        };
        let mut all = self.lock();
        all.extract_if(.., is_due).map(|entry| entry.slot).collect()
    }

    /// Closes the games in parallel, since each may wait for a bot to quit.
    pub fn close_all(&self) {
        let all = std::mem::take(&mut *self.lock());
        thread::scope(|scope| {
            for game in all {
                // If no thread can be started, the game is dropped here.
                let _ = thread::Builder::new().spawn_scoped(scope, move || drop(game));
            }
        });
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Entry>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Entry {
    fn is_idle(&self) -> bool {
        Arc::strong_count(&self.slot) == 1
    }
}
