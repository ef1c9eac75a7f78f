//! The seat for a bot in a process. The process lasts from game to game, until its first fault.

use std::sync::Arc;
use std::time::{Duration, Instant};

use arena2048_game::agent::{Analysis, Question, ReportedNumbers, Role};
use arena2048_game::referee::{
    Answer, Briefing, ClockKind, Fault, Listener, Moment, Offence, Outcome, RefereeError, Reply,
    Seat, SeatError, Spent, TimeControl,
};

use super::machine_trouble::MachineTrouble;
use super::process::{BotProcess, NoReply, ReplyLimits};
use super::program::{Lifetime, Program};
use super::protocol;
use crate::kinds::SeatMaker;

/// Starts the line in a log that reports a fault between two games.
pub(super) const RESTARTED: &str = "arena2048: started afresh after a game: ";

/// The least time that our own set-up gets. It does not count against `startup_ms`.
const SET_UP_TIME: Duration = Duration::from_secs(60);

pub(super) fn seat_maker(program: Program) -> SeatMaker {
    let program = Arc::new(program);
    Arc::new(move |_| Box::new(BotSeat::new(Arc::clone(&program))))
}

struct BotSeat {
    program: Arc<Program>,
    bot: Option<BotProcess>,
    /// What the bot was told of the rules, which holds for as long as it runs.
    greeting: String,
    /// Whether it answers `game` with `ready`.
    readies_each_game: bool,
    games_played: u64,
    startup_time: Duration,
    role: Role,
    moment: Moment,
    listener: Option<Box<dyn Listener>>,
    request: String,
    numbers: ReportedNumbers,
    /// Whether a process has taken part in this game.
    has_run: bool,
    /// Set if the system killed that process.
    killed: Option<MachineTrouble>,
    /// With the limit on a start. It counts against the bot only if its forfeit stands.
    failed_start: Option<(Fault, Option<Duration>)>,
}

impl BotSeat {
    fn new(program: Arc<Program>) -> Self {
        Self {
            program,
            bot: None,
            greeting: String::new(),
            readies_each_game: false,
            games_played: 0,
            startup_time: Duration::ZERO,
            role: Role::Player,
            moment: Moment::default(),
            listener: None,
            request: String::new(),
            numbers: ReportedNumbers::default(),
            has_run: false,
            killed: None,
            failed_start: None,
        }
    }

    fn launch(&mut self, briefing: &Briefing) -> Result<(), SeatError> {
        let (started, limit) = (Instant::now(), briefing.time.startup);
        self.games_played = 0;
        let bot = self.bot.insert(self.program.start(briefing)?);
        self.has_run = true;
        if let Err(trouble) = bot.await_set_up(limit.map(|limit| limit.max(SET_UP_TIME))) {
            self.kill();
            // The check has the better advice, if it finds the cause.
            let trouble = self.program.check_machine().err().unwrap_or(trouble);
            return Err(RefereeError::from(trouble).into());
        }
        self.request.clone_from(&self.greeting);
        let ready = self.await_ready(briefing.time);
        self.startup_time = started.elapsed();
        self.failed_start = ready.clone().err().map(|fault| (fault, limit));
        self.readies_each_game = ready?;
        self.program.note_good_start();
        Ok(())
    }

    fn kill(&mut self) {
        self.pass_on_log();
        if let Some(bot) = self.bot.take() {
            self.killed = bot.killed_by_machine(self.program.fair_memory);
        }
    }

    /// Fails if the machine may have caused this bot's forfeit.
    fn confirm_forfeit(&mut self) -> Result<(), MachineTrouble> {
        self.kill();
        self.killed.take().map_or(Ok(()), Err)?;
        if self.has_run {
            self.program.check_machine()?;
        }
        if let Some((fault, limit)) = self.failed_start.take() {
            self.program
                .note_failed_start(&fault, self.startup_time, limit);
        }
        Ok(())
    }

    fn await_ready(&mut self, time: &TimeControl) -> Result<bool, Fault> {
        let limits = ReplyLimits {
            wall: time.startup,
            cpu: None,
            charges_cpu: false,
        };
        match self.exchange(limits) {
            (Ok(line), _) => protocol::read_ready(&line),
            (Err(NoReply::Fault(fault)), _) => Err(fault),
            (Err(NoReply::Overdue), spent) => {
                let fault = self.with_reason_for_silence(Fault::not_ready(time, spent));
                let is_idle = spent.cpu.is_some_and(|cpu| cpu < spent.wall / 2);
                Err(match &mut self.bot {
                    Some(bot) if is_idle => bot.explain_idle_start(fault),
                    _ => fault,
                })
            }
        }
    }

    /// Sends `self.request`, and waits for the reply.
    fn exchange(&mut self, limits: ReplyLimits) -> (Result<String, NoReply>, Spent) {
        let Some(bot) = &mut self.bot else {
            let fault = Fault::new(Offence::Crash, "is not running");
            return (Err(NoReply::Fault(fault)), Spent::default());
        };
        let (listener, moment) = (&mut self.listener, self.moment);
        let heard = bot.ask(&self.request, limits, |lines| {
            listener
                .iter_mut()
                .for_each(|listener| listener.hear(moment, lines));
        });
        self.pass_on_log();
        heard
    }

    /// Sends `self.request`, which asks `question`. Also returns the reply's line, if one came.
    fn take_turn(&mut self, question: &Question, time: &TimeControl) -> (Answer, String) {
        self.moment.turn = question.number;
        let charges_cpu = time.clock == ClockKind::Cpu;
        let (line, spent) = self.exchange(ReplyLimits {
            wall: time.wall_limit(),
            cpu: time.charge_limit().filter(|_| charges_cpu),
            charges_cpu,
        });
        let read = match &line {
            Ok(line) => protocol::read_reply(self.role, question.picks_value, line),
            Err(NoReply::Fault(fault)) => Err(fault.clone()),
            Err(NoReply::Overdue) => {
                Err(self.with_reason_for_silence(Fault::no_reply(time, spent)))
            }
        };
        let (read, line) = (
            read.map_err(|fault| self.with_advice(fault)),
            line.unwrap_or_default(),
        );
        if read.is_ok() {
            protocol::read_numbers(&line, question.number, &mut self.numbers);
        } else {
            // Its reply may still come, and must not be mistaken for the next one.
            self.kill();
        }
        let answer = Answer {
            cut_short: matches!(read, Ok((_, true))),
            reply: read.map(|(reply, _)| reply),
            spent,
        };
        (answer, line)
    }

    fn with_reason_for_silence(&mut self, mut fault: Fault) -> Fault {
        if let Some(reason) = self.bot.as_mut().and_then(BotProcess::explain_silence) {
            fault.what += &format!("; {reason}");
        }
        fault
    }

    fn pass_on_log(&mut self) {
        let lines = self.bot.as_mut().and_then(|bot| bot.log().take());
        if let Some((listener, lines)) = self.listener.as_mut().zip(lines) {
            listener.hear(self.moment, &lines);
        }
    }

    /// What a bot does about the end of one game shows only at the start of the next.
    fn with_advice(&self, mut fault: Fault) -> Fault {
        let first_reply = u64::from(!self.readies_each_game);
        if self.games_played == 0 || self.moment.turn > first_reply {
            return fault;
        }
        fault.what += match fault.offence {
            Offence::Crash if fault.what == "exited with status 0" => {
                " after a game; wait for `quit`, or set `restart = true`"
            }
            Offence::Illegal => "; this came after a game, and `end` takes no reply",
            Offence::Timeout => "; this came after a game, and time spent on `end` counts",
            _ => "; this came after a game, so see what it does on `end`",
        };
        fault
    }

    fn open_game(&mut self, briefing: &Briefing) -> Result<(), SeatError> {
        (self.has_run, self.killed, self.failed_start) = (self.bot.is_some(), None, None);
        match &mut self.bot {
            Some(bot) => bot.log().start_game(),
            None => self.launch(briefing)?,
        }
        self.request = protocol::game(briefing.seed);
        if self.readies_each_game {
            self.await_ready(briefing.time)?;
        }
        let bot = self.bot.as_mut().expect("it is ready");
        if briefing.time.clock == ClockKind::Cpu {
            bot.measure();
        }
        if !self.readies_each_game {
            bot.tell(&self.request)?;
        }
        Ok(())
    }

    /// Whether a fault at the start of a game can be blamed on the game before, and a new process
    /// tried. That is fair because the bot has seen no grid of this game. A timeout is excluded, since
    /// a restart would give a slow bot more time.
    fn may_restart(&self, fault: &Fault) -> bool {
        self.games_played > 0 && self.readies_each_game && fault.offence != Offence::Timeout
    }

    fn restart(&mut self, briefing: &Briefing, fault: &Fault) -> Result<(), SeatError> {
        self.bot = None;
        if let Some(listener) = &mut self.listener {
            listener.hear(self.moment, &format!("{RESTARTED}{}\n", fault.what));
        }
        self.open_game(briefing)
    }
}

impl Seat for BotSeat {
    fn start(&mut self, briefing: &Briefing) -> Result<(), SeatError> {
        let greeting = protocol::greeting(briefing);
        if greeting != self.greeting || self.program.lifetime != Lifetime::ManyGames {
            let _ = self.quit();
            self.greeting = greeting;
        }
        self.role = briefing.role;
        self.take_numbers();
        self.moment = Moment {
            game: briefing.game,
            turn: 0,
        };
        match self.open_game(briefing) {
            Err(SeatError::Forfeit(fault)) if self.may_restart(&fault) => {
                self.restart(briefing, &fault)
            }
            Err(SeatError::Forfeit(fault)) => Err(self.with_advice(fault).into()),
            opened => opened,
        }
    }

    fn ask(&mut self, question: &Question, time: &TimeControl) -> Answer {
        protocol::request(self.role, question, time.bank, &mut self.request);
        self.take_turn(question, time).0
    }

    fn rate(&mut self, question: &Question, time: &TimeControl) -> (Answer, Option<Analysis>) {
        protocol::request(self.role, question, time.bank, &mut self.request);
        protocol::ask_for_values(&mut self.request);
        let (answer, line) = self.take_turn(question, time);
        let values = match answer.reply {
            Ok(Reply::Slide(best)) => protocol::read_values(&line, question, best),
            _ => None,
        };
        (answer, values)
    }

    fn take_numbers(&mut self) -> ReportedNumbers {
        std::mem::take(&mut self.numbers)
    }

    fn end(&mut self, score: u64, outcome: Outcome) -> Result<(), RefereeError> {
        if outcome.forfeited_by() == Some(self.role) {
            self.confirm_forfeit()?;
            if let Some(listener) = &mut self.listener {
                listener.forfeited(self.moment, outcome);
            }
            return Ok(());
        }
        self.games_played += 1;
        let told = self
            .bot
            .as_mut()
            .map(|bot| bot.tell(&protocol::end(score, outcome)));
        if matches!(told, Some(Err(_))) || self.program.lifetime != Lifetime::ManyGames {
            let _ = self.quit();
        }
        Ok(())
    }

    fn can_be_blocked(&self) -> bool {
        false
    }

    fn listen(&mut self, listener: Box<dyn Listener>) {
        self.listener = Some(listener);
    }

    fn startup_time(&self) -> Duration {
        match self.program.lifetime {
            Lifetime::ManyGames => self.startup_time,
            _ => Duration::ZERO,
        }
    }

    fn quit(&mut self) -> Result<(), Fault> {
        let exit = self.bot.as_mut().map_or(Ok(()), BotProcess::quit);
        self.pass_on_log();
        self.bot = None;
        exit
    }
}

impl Drop for BotSeat {
    fn drop(&mut self) {
        let _ = self.quit();
    }
}
