//! A seat on a thread of its own, so that an agent that never returns does not take a view with it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use arena2048_game::agent::{Analysis, Question};
use arena2048_game::random::Rng;
use arena2048_game::referee::{
    Answer, Briefing, Fault, Listener, Millis, Offence, Outcome, Seat, Spent, TimeControl,
};
use arena2048_game::sys::{Clock, ThreadPriority};
use arena2048_tournament::kinds::SeatMaker;
use arena2048_tournament::runner::{STACK_BYTES, STUCK_AFTER};
use crossbeam_channel::{Receiver, RecvTimeoutError, Sender};

/// How long a seat is given to end its game, and again to put its process away.
const FAREWELL: Duration = Duration::from_secs(2);

type Call = Box<dyn FnOnce(&mut dyn Seat) + Send>;
type Rated = (Answer, Option<Analysis>);

/// Passes every call on to the real seat, and gives up on one that is far past its deadline.
pub(super) struct Detached {
    /// `None` once there is no thread to rely on.
    link: Option<Link>,
    /// A copy of the agent's, which goes along with each question.
    stream: Option<Rng>,
    stuck: Arc<AtomicBool>,
}

struct Link {
    calls: Sender<Call>,
    priority: Arc<OnceLock<ThreadPriority>>,
    /// Disconnects once the real seat has been dropped.
    gone: Receiver<()>,
}

impl Detached {
    /// Raises `stuck` if it ever has to give up.
    pub fn new(make_seat: SeatMaker, stuck: Arc<AtomicBool>) -> Self {
        let (calls, waiting) = crossbeam_channel::unbounded::<Call>();
        let (present, gone) = crossbeam_channel::bounded(0);
        let priority = Arc::new(OnceLock::new());
        let own_priority = Arc::clone(&priority);
        let builder = thread::Builder::new().name("seat".into());
        let spawned = builder.stack_size(STACK_BYTES).spawn(move || {
            let _present = present;
            own_priority.get_or_init(ThreadPriority::of_current_thread);
            let mut seat = make_seat(&Clock::System);
            waiting.iter().for_each(|call| call(seat.as_mut()));
        });
        let link = spawned.ok().map(|_| Link {
            calls,
            priority,
            gone,
        });
        let stream = None;
        Self {
            link,
            stream,
            stuck,
        }
    }

    /// A seat that forfeits whatever it is asked.
    pub fn vacant(stuck: Arc<AtomicBool>) -> Self {
        Self {
            link: None,
            stream: None,
            stuck,
        }
    }

    fn call<T: Send + 'static>(
        &mut self,
        limit: Option<Duration>,
        call: impl FnOnce(&mut dyn Seat) -> T + Send + 'static,
    ) -> Result<T, Fault> {
        let no_thread = || Fault::new(Offence::Crash, "has no thread to run on");
        let Some(link) = &self.link else {
            return Err(if self.stuck.load(Ordering::Relaxed) {
                Fault::new(Offence::Timeout, "got stuck earlier, and plays no more")
            } else {
                no_thread()
            });
        };

        let (reply, replied) = crossbeam_channel::bounded(1);
        let stream = self.stream.clone();
        let errand: Call = Box::new(move |seat| {
            if let (Some(own), Some(stream)) = (seat.stream(), stream) {
                *own = stream;
            }
            let result = call(seat);
            let _ = reply.send((result, seat.stream().cloned()));
        });
        link.calls.send(errand).map_err(|_| no_thread())?;

        let patience = limit.map_or(Duration::MAX, |limit| limit.saturating_add(STUCK_AFTER));
        match replied.recv_timeout(patience) {
            Ok((result, stream)) => {
                self.stream = stream;
                Ok(result)
            }
            Err(RecvTimeoutError::Disconnected) => Err(no_thread()),
            Err(RecvTimeoutError::Timeout) => {
                link.priority.get().map(|priority| priority.make_idle());
                self.link = None;
                self.stuck.store(true, Ordering::Relaxed);
                let what = format!("stuck: had not returned after {}", Millis(patience));
                Err(Fault::new(Offence::Timeout, what))
            }
        }
    }

    /// The question borrows its rules, and so is put together again on the other side.
    fn put(
        &mut self,
        question: &Question,
        time: TimeControl,
        how: fn(&mut dyn Seat, &Question, &TimeControl) -> Rated,
    ) -> Rated {
        let Question {
            grid,
            rules,
            score,
            number,
            tiles_to_place,
            picks_value,
        } = *question;
        let rules = rules.clone();
        let answered = self.call(time.wall_limit(), move |seat| {
            let question = Question {
                grid,
                rules: &rules,
                score,
                number,
                tiles_to_place,
                picks_value,
            };
            how(seat, &question, &time)
        });
        answered.unwrap_or_else(|fault| {
            let answer = Answer {
                reply: Err(fault),
                spent: Spent::default(),
                cut_short: false,
            };
            (answer, None)
        })
    }
}

impl Seat for Detached {
    fn start(&mut self, briefing: &Briefing) -> Result<(), Fault> {
        let (rules, time) = (briefing.rules.clone(), *briefing.time);
        let Briefing {
            role,
            picks_value,
            seed,
            game,
            ..
        } = *briefing;
        self.call(time.startup, move |seat| {
            seat.start(&Briefing {
                role,
                rules: &rules,
                time: &time,
                picks_value,
                seed,
                game,
            })
        })?
    }

    fn ask(&mut self, question: &Question, time: &TimeControl) -> Answer {
        let ask = |seat: &mut dyn Seat, question: &Question, time: &TimeControl| {
            (seat.ask(question, time), None)
        };
        self.put(question, *time, ask).0
    }

    fn rate(&mut self, question: &Question, time: &TimeControl) -> Rated {
        self.put(question, *time, |seat, question, time| {
            seat.rate(question, time)
        })
    }

    fn stream(&mut self) -> Option<&mut Rng> {
        self.stream.as_mut()
    }

    fn end(&mut self, score: u64, outcome: Outcome) {
        // The game is over, so there is nothing left to forfeit.
        let _ = self.call(Some(FAREWELL), move |seat| seat.end(score, outcome));
    }

    fn listen(&mut self, listener: Box<dyn Listener>) {
        if let Some(link) = &self.link {
            // A seat that has no thread says so when it is started.
            let _ = link.calls.send(Box::new(|seat| seat.listen(listener)));
        }
    }
}

impl Drop for Detached {
    fn drop(&mut self) {
        if let Some(Link { calls, gone, .. }) = self.link.take() {
            drop(calls);
            let _ = gone.recv_timeout(FAREWELL);
        }
    }
}
