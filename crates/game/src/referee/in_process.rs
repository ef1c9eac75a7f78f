//! The seat for a [`Player`] or [`Computer`] that is compiled in, and called on the referee's thread.

use super::fault::{Fault, RefereeError, SeatError};
use super::outcome::{Offence, Outcome};
use super::panics::catch_panic;
use super::seat::{Answer, Briefing, Listener, Moment, Reply, Seat};
use super::time_limits::{ClockKind, Spent, TimeControl};
use crate::agent::{Analysis, Computer, Player, Question, ReportedNumbers, Role, Turn};
use crate::random::Rng;
use crate::sys::{Clock, HAS_CPU_CLOCK, Stopwatch};

/// An agent of either side.
pub enum Agent<'a> {
    Player(Box<dyn Player + 'a>),
    Computer(Box<dyn Computer + 'a>),
}

impl<'a> Agent<'a> {
    pub fn player(player: impl Player + 'a) -> Self {
        Self::Player(Box::new(player))
    }

    pub fn computer(computer: impl Computer + 'a) -> Self {
        Self::Computer(Box::new(computer))
    }
}

/// Makes a new agent for each game, so that no game depends on an earlier one.
pub struct InProcess<'a> {
    make: Box<dyn FnMut() -> Option<Agent<'a>> + Send + 'a>,
    playing: Option<(Agent<'a>, Rng)>,
    role: Role,
    caller: AgentCaller,
}

/// The part of the seat that calls an agent, and outlasts it.
struct AgentCaller {
    clock: Clock,
    listener: Option<Box<dyn Listener>>,
    moment: Moment,
    numbers: ReportedNumbers,
}

impl<'a> InProcess<'a> {
    pub fn new(mut make: impl FnMut() -> Agent<'a> + Send + 'a, clock: Clock) -> Self {
        Self::with_maker(move || Some(make()), clock)
    }

    /// A seat for a single game.
    pub(super) fn once(agent: Agent<'a>, clock: Clock) -> Self {
        let mut agent = Some(agent);
        Self::with_maker(move || agent.take(), clock)
    }

    fn with_maker(make: impl FnMut() -> Option<Agent<'a>> + Send + 'a, clock: Clock) -> Self {
        Self {
            make: Box::new(make),
            playing: None,
            role: Role::Player,
            caller: AgentCaller {
                clock,
                listener: None,
                moment: Moment::default(),
                numbers: ReportedNumbers::default(),
            },
        }
    }
}

impl AgentCaller {
    /// Times `call`, turns its panic into a fault, and passes on its notes. The result is wrapped in
    /// a [`Reply`] last, since a bare direction is much quicker to return through `catch_panic`.
    #[inline(always)]
    fn take_turn<T>(
        &mut self,
        question: &Question,
        time: &TimeControl,
        rng: &mut Rng,
        call: impl FnOnce(&mut Turn) -> T,
        wrap: impl FnOnce(T) -> Reply,
    ) -> Answer {
        let mut notes = String::new();
        let stopwatch = match time.clock {
            ClockKind::Cpu if HAS_CPU_CLOCK => Stopwatch::cpu(&self.clock),
            _ => Stopwatch::wall(&self.clock),
        };
        let heard = self.listener.is_some().then_some(&mut notes);
        let mut turn = Turn::new(question, rng, stopwatch, time.turn).in_game(
            time.bank,
            heard,
            &mut self.numbers,
        );
        let reply = catch_panic(|| call(&mut turn));
        let spent = Spent {
            cpu: stopwatch.cpu_time(),
            wall: stopwatch.wall_time(),
        };
        let cut_short = turn.was_cut_short();

        self.moment.turn = question.number;
        if let Some(listener) = self.listener.as_mut().filter(|_| !notes.is_empty()) {
            listener.hear(self.moment, &notes);
        }
        let answer = |reply| Answer {
            reply,
            spent,
            cut_short,
        };
        match reply {
            Ok(reply) => answer(Ok(wrap(reply))),
            Err(panic) => answer(Err(Fault::new(Offence::Crash, panic.to_string()))),
        }
    }
}

impl Seat for InProcess<'_> {
    fn start(&mut self, briefing: &Briefing) -> Result<(), SeatError> {
        let game = briefing.game;
        (self.role, self.caller.moment) = (briefing.role, Moment { game, turn: 0 });
        self.take_numbers();

        let stopwatch = Stopwatch::wall(&self.caller.clock);
        let made = catch_panic(&mut self.make);
        let took = stopwatch.wall_time();

        let agent = made.map_err(|panic| Fault::new(Offence::Crash, panic.to_string()))?;
        self.playing = agent.map(|agent| (agent, Rng::new(briefing.seed.into())));
        Ok(briefing.time.judge_startup(took)?)
    }

    fn ask(&mut self, question: &Question, time: &TimeControl) -> Answer {
        match self
            .playing
            .as_mut()
            .expect("only a seat that has started is asked")
        {
            (Agent::Player(player), rng) => {
                let call = |turn: &mut Turn| player.choose_move(turn);
                self.caller
                    .take_turn(question, time, rng, call, Reply::Slide)
            }
            (Agent::Computer(computer), rng) => {
                let call = |turn: &mut Turn| computer.choose_placement(turn);
                self.caller
                    .take_turn(question, time, rng, call, Reply::Place)
            }
        }
    }

    fn rate(&mut self, question: &Question, time: &TimeControl) -> (Answer, Option<Analysis>) {
        let Some((Agent::Player(player), rng)) = &mut self.playing else {
            return (self.ask(question, time), None);
        };
        let mut analysis = None;
        let call = |turn: &mut Turn| {
            analysis = player.rate_moves(turn);
            let best = analysis.and_then(|analysis| analysis.best());
            best.unwrap_or_else(|| player.choose_move(turn))
        };
        let answer = self
            .caller
            .take_turn(question, time, rng, call, Reply::Slide);
        (answer, analysis)
    }

    fn take_numbers(&mut self) -> ReportedNumbers {
        std::mem::take(&mut self.caller.numbers)
    }

    fn stream(&mut self) -> Option<&mut Rng> {
        self.playing.as_mut().map(|(_, rng)| rng)
    }

    fn end(&mut self, _score: u64, outcome: Outcome) -> Result<(), RefereeError> {
        // The game is over, so a panic in the agent's `Drop` has nothing left to forfeit.
        let _ = catch_panic(|| self.playing = None);
        if let Some(listener) = &mut self.caller.listener
            && outcome.forfeited_by() == Some(self.role)
        {
            listener.forfeited(self.caller.moment, outcome);
        }
        Ok(())
    }

    fn listen(&mut self, listener: Box<dyn Listener>) {
        self.caller.listener = Some(listener);
    }
}
