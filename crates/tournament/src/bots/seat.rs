//! The seat for a bot in a process. The process lasts from game to game, until its first fault.

use std::sync::Arc;
use std::time::{Duration, Instant};

use arena2048_game::agent::{Question, Role};
use arena2048_game::referee::{
    Answer, Briefing, ClockKind, Fault, Listener, Moment, Offence, Outcome, Seat, Spent,
    TimeControl,
};

use super::process::{BotProcess, NoReply, ReplyLimits};
use super::program::{Lifetime, Program};
use super::protocol;
use crate::kinds::SeatMaker;

/// Starts the line in a log that reports a fault between two games.
pub(super) const RESTARTED: &str = "arena2048: started afresh after a game: ";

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
        }
    }

    fn launch(&mut self, briefing: &Briefing) -> Result<(), Fault> {
        let started = Instant::now();
        self.games_played = 0;
        self.bot = Some(self.program.start(briefing)?);
        self.request.clone_from(&self.greeting);
        let ready = self.await_ready(briefing.time);
        self.startup_time = started.elapsed();
        match &ready {
            Ok(_) => self.program.note_good_start(),
            Err(fault) => {
                let limit = briefing.time.startup;
                self.program
                    .note_failed_start(fault, self.startup_time, limit);
            }
        }
        self.readies_each_game = ready?;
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
                let mut fault = self.with_reason_for_silence(Fault::not_ready(time, spent));
                let is_idle = spent.cpu.is_some_and(|cpu| cpu < spent.wall / 2);
                if is_idle
                    && self
                        .bot
                        .as_mut()
                        .is_some_and(BotProcess::was_holding_output)
                {
                    fault.what +=
                        "; its output came only as it exited, so flush stdout after each line";
                }
                Err(fault)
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

    fn open_game(&mut self, briefing: &Briefing) -> Result<(), Fault> {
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
        if self.readies_each_game {
            Ok(())
        } else {
            bot.tell(&self.request)
        }
    }

    /// Whether a fault at the start of a game can be blamed on the game before, and a new process
    /// tried. That is fair because the bot has seen no grid of this game. A timeout is excluded, since
    /// a restart would give a slow bot more time.
    fn may_restart(&self, fault: &Fault) -> bool {
        self.games_played > 0 && self.readies_each_game && fault.offence != Offence::Timeout
    }

    fn restart(&mut self, briefing: &Briefing, fault: &Fault) -> Result<(), Fault> {
        self.bot = None;
        if let Some(listener) = &mut self.listener {
            listener.hear(self.moment, &format!("{RESTARTED}{}\n", fault.what));
        }
        self.open_game(briefing)
    }
}

impl Seat for BotSeat {
    fn start(&mut self, briefing: &Briefing) -> Result<(), Fault> {
        let greeting = protocol::greeting(briefing);
        if greeting != self.greeting || self.program.lifetime != Lifetime::ManyGames {
            let _ = self.quit();
            self.greeting = greeting;
        }
        self.role = briefing.role;
        self.moment = Moment {
            game: briefing.game,
            turn: 0,
        };
        match self.open_game(briefing) {
            Err(fault) if self.may_restart(&fault) => self.restart(briefing, &fault),
            opened => opened.map_err(|fault| self.with_advice(fault)),
        }
    }

    fn ask(&mut self, question: &Question, time: &TimeControl) -> Answer {
        self.moment.turn = question.number;
        protocol::request(self.role, question, &mut self.request);
        let charges_cpu = time.clock == ClockKind::Cpu;
        let (line, spent) = self.exchange(ReplyLimits {
            wall: time.wall_limit(),
            cpu: time.charge_limit().filter(|_| charges_cpu),
            charges_cpu,
        });
        let read = match line {
            Ok(line) => protocol::read_reply(self.role, question.picks_value, &line),
            Err(NoReply::Fault(fault)) => Err(fault),
            Err(NoReply::Overdue) => {
                Err(self.with_reason_for_silence(Fault::no_reply(time, spent)))
            }
        };
        let read = read.map_err(|fault| self.with_advice(fault));
        if read.is_err() {
            // Its reply may still come, and must not be mistaken for the next one.
            self.pass_on_log();
            self.bot = None;
        }
        Answer {
            cut_short: matches!(read, Ok((_, true))),
            reply: read.map(|(reply, _)| reply),
            spent,
        }
    }

    fn end(&mut self, score: u64, outcome: Outcome) {
        if outcome.forfeited_by() == Some(self.role) {
            self.pass_on_log();
            self.bot = None;
            if let Some(listener) = &mut self.listener {
                listener.forfeited(self.moment, outcome);
            }
            return;
        }
        self.games_played += 1;
        let told = self
            .bot
            .as_mut()
            .map(|bot| bot.tell(&protocol::end(score, outcome)));
        if matches!(told, Some(Err(_))) || self.program.lifetime != Lifetime::ManyGames {
            let _ = self.quit();
        }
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
