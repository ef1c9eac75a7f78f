//! The worker threads, and the watch for one that is stuck in an agent.

use std::io;
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use arena2048_game::agent::Role;
use arena2048_game::referee::{GameRecord, Slot, Wait};

use super::worker::{Desk, Finished, Recorder, Worker};

/// How far past its deadline an agent is only late. After that it is stuck.
pub const STUCK_AFTER: Duration = Duration::from_secs(5);

/// A deep recursive search should not overflow, since that ends the whole process.
pub const STACK_BYTES: usize = 64 << 20;

pub(super) struct Crew {
    template: Worker,
    members: Vec<Member>,
}

struct Member {
    desk: Arc<Desk>,
    thread: JoinHandle<Option<()>>,
    /// The call that it was last seen in, and when that was first seen. Timing calls from here
    /// spares the worker a look at the clock.
    seen: Option<(Wait, Instant)>,
}

impl Crew {
    pub fn start(template: Worker, jobs: usize) -> io::Result<Self> {
        let members = Vec::new();
        let mut crew = Self { template, members };
        for _ in 0..jobs {
            crew.hire()?;
        }
        Ok(crew)
    }

    fn hire(&mut self) -> io::Result<()> {
        let desk = Arc::new(Desk {
            slot: Slot::new(),
            priority: OnceLock::new(),
        });
        let (worker, own_desk) = (self.template.clone(), Arc::clone(&desk));
        let builder = thread::Builder::new()
            .name("worker".into())
            .stack_size(STACK_BYTES);
        let thread = builder.spawn(move || worker.work(&own_desk))?;
        let seen = None;
        self.members.push(Member { desk, thread, seen });
        Ok(())
    }

    /// Time in which the whole process stood still makes nobody stuck.
    pub fn excuse(&mut self, pause: Duration) {
        for (_, since) in self.members.iter_mut().flat_map(|member| &mut member.seen) {
            *since += pause;
        }
    }

    /// Takes the game from one stuck worker, if there is one, and says which side was at fault.
    /// The worker is dropped from the crew, along with the rest of its batch.
    pub fn rescue(&mut self, now: Instant) -> io::Result<Option<(Role, Finished)>> {
        if self
            .members
            .iter()
            .any(|member| member.thread.is_finished())
        {
            return Err(io::Error::other("it ended in the middle of the run"));
        }
        let mut members = self.members.iter_mut().enumerate();
        let stuck = members.find_map(|(index, member)| Some((index, member.seize_if_stuck(now)?)));
        let Some((index, (role, seized))) = stuck else {
            return Ok(None);
        };

        // A thread cannot be killed. If it cannot be made to yield either, it keeps its core.
        let member = self.members.swap_remove(index);
        let yields = member
            .desk
            .priority
            .get()
            .is_some_and(|priority| priority.make_idle());
        if yields || self.members.is_empty() {
            self.hire()?;
        }
        Ok(Some((role, Finished::new(seized, &self.template.field))))
    }
}

impl Member {
    fn seize_if_stuck(&mut self, now: Instant) -> Option<(Role, (GameRecord, Recorder))> {
        let wait = self.desk.slot.wait()?;
        self.seen.take_if(|(seen, _)| *seen != wait);
        let (_, since) = *self.seen.get_or_insert((wait, now));
        let waited = now.saturating_duration_since(since);
        if waited < wait.limit?.saturating_add(STUCK_AFTER) {
            return None;
        }
        Some((wait.role, self.desk.slot.seize(wait, waited)?))
    }
}

/// Nobody waits for the threads, since any of them may be in an agent. Each ends when that returns.
impl Drop for Crew {
    fn drop(&mut self) {
        self.template.field.close();
        for member in &self.members {
            member.desk.slot.abandon();
        }
        self.template.field.clear();
    }
}
