//! One running bot, and the wait for its next line against an absolute deadline.

use std::io::ErrorKind;
use std::time::{Duration, Instant};

use arena2048_game::referee::{Fault, Offence, Spent};
use arena2048_game::sys::{self, Children, Launch, Process, ProcessEvent, SystemError, Usage};

use super::log_buffer::LogBuffer;
use super::machine_trouble::{Killing, MachineTrouble};
use super::output::{BotOutput, LONGEST_LINE, StdoutLine};
use super::protocol::{self, quote};

/// How often CPU time and memory are read while a bot thinks.
const USAGE_PERIOD: Duration = Duration::from_millis(20);

/// Under the wall clock, CPU time serves only to explain a timeout, and a reading this old will do.
const FRESH_ENOUGH: Duration = Duration::from_millis(5);

/// How long a bot has to exit, once it has been told to or has closed a pipe.
pub const EXIT_TIME: Duration = Duration::from_secs(1);

/// How long a reply may take.
#[derive(Clone, Copy, Debug)]
pub(super) struct ReplyLimits {
    pub wall: Option<Duration>,
    pub cpu: Option<Duration>,
    /// CPU time is charged, even where it is not limited.
    pub charges_cpu: bool,
}

/// Why no reply came.
pub(super) enum NoReply {
    Overdue,
    Fault(Fault),
}

pub(super) struct BotProcess {
    process: Process,
    output: BotOutput,
    memory_mb: Option<u64>,
    /// The last reading, and when it was taken.
    reading: (Usage, Instant),
    most_memory: u64,
    /// The system's count of kills for lack of memory, when the bot started.
    earlier_kills: Option<u64>,
    has_been_asked: bool,
}

impl BotProcess {
    pub fn start(
        launch: &Launch,
        memory_mb: Option<u64>,
        children: &Children,
    ) -> Result<Self, SystemError> {
        let mut output = BotOutput::default();
        output.is_setting_up = launch.has_set_up;
        output.is_loading = true;
        Ok(Self {
            earlier_kills: sys::out_of_memory_kills(),
            process: Process::spawn(launch, children)?,
            output,
            memory_mb,
            reading: (Usage::default(), Instant::now()),
            most_memory: 0,
            has_been_asked: false,
        })
    }

    /// Waits until our own set-up, if there is any, has handed over to the bot.
    pub fn await_set_up(&mut self, limit: Option<Duration>) -> Result<(), MachineTrouble> {
        let started = Instant::now();
        while self.output.is_setting_up {
            let left = limit.map(|limit| limit.saturating_sub(started.elapsed()));
            let event = self.wait(left);
            if let ProcessEvent::HungUp | ProcessEvent::Ended(_) = event {
                let what = self.crash("closed its standard output").what;
                return Err(MachineTrouble::SetUpFailed(what));
            }
            if left == Some(Duration::ZERO) && self.output.is_setting_up {
                return Err(MachineTrouble::SetUpTooSlow(limit.unwrap_or_default()));
            }
        }
        Ok(())
    }

    /// The machine's part in the bot's end, if the system has killed it. With no `memory_mb`, the
    /// bot may use `fair_memory` bytes.
    pub fn killed_by_machine(&self, fair_memory: u64) -> Option<MachineTrouble> {
        self.process
            .exit_status()
            .filter(|&status| sys::was_killed_for_limit(status))?;
        let kills = sys::out_of_memory_kills().zip(self.earlier_kills);
        let killing = Killing {
            usage: Usage {
                cpu: self.reading.0.cpu,
                memory: self.most_memory,
            },
            memory_ran_out: kills.is_some_and(|(now, earlier)| now > earlier),
            fair_memory: self.memory_mb.map_or(fair_memory, |limit| limit << 20),
            cpu_time_limit: sys::cpu_time_limit(),
        };
        killing.trouble()
    }

    pub fn log(&mut self) -> &mut LogBuffer {
        &mut self.output.log
    }

    /// Sends a line that has no reply.
    pub fn tell(&mut self, line: &str) -> Result<(), Fault> {
        match self.process.send(line.as_bytes()) {
            Ok(()) => Ok(()),
            Err(error) if error.kind() == ErrorKind::WouldBlock => Err(Fault::new(
                Offence::Illegal,
                "replies without reading its input",
            )),
            Err(_) => Err(self.crash("closed its standard input")),
        }
    }

    /// Sends a line, and waits for one. With no time limit, `on_log` gets its log meanwhile.
    pub fn ask(
        &mut self,
        request: &str,
        limits: ReplyLimits,
        on_log: impl FnMut(&str),
    ) -> (Result<String, NoReply>, Spent) {
        let mut asked = Instant::now();
        // The CPU clock runs from the last reply, so that thinking between turns is not free.
        if !limits.charges_cpu && asked > self.reading.1 + FRESH_ENOUGH {
            self.measure();
            asked = Instant::now();
        }
        let cpu_before = self.reading.0.cpu;
        self.output.still_at = None;
        // A bot may say that it is ready before it has been greeted.
        let must_be_quiet = std::mem::replace(&mut self.has_been_asked, true);
        let mut reply = match must_be_quiet.then(|| self.output.take()).flatten() {
            Some(line) => Err(NoReply::Fault(unasked(line))),
            None => self.tell(request).map_err(NoReply::Fault),
        }
        .and_then(|()| self.await_line(limits, cpu_before, on_log));
        let mut wall = asked.elapsed();

        if let (Ok(_), Some(limit)) = (&reply, limits.wall) {
            // A reply is late only if we looked after the deadline and it was not there. If we
            // were too busy to look, that time is not charged to the bot.
            wall = wall.min(limit);
        }
        let is_overdue = matches!(reply, Err(NoReply::Overdue));
        let is_watched = is_overdue || limits.charges_cpu || self.memory_mb.is_some();
        let usage = is_watched.then(|| self.measure()).flatten();
        if let Some(fault) = usage.and_then(|usage| self.memory_fault(usage)) {
            reply = Err(NoReply::Fault(fault));
        }
        let cpu = usage.map(|usage| usage.cpu.saturating_sub(cpu_before));
        (reply, Spent { wall, cpu })
    }

    fn await_line(
        &mut self,
        limits: ReplyLimits,
        cpu_before: Duration,
        mut on_log: impl FnMut(&str),
    ) -> Result<String, NoReply> {
        let sent = Instant::now();
        let mut next_usage_check = USAGE_PERIOD;
        let mut waited = Duration::ZERO;
        loop {
            let is_last_look = limits.wall.is_some_and(|limit| waited >= limit);
            let wake_at = next_usage_check.min(limits.wall.unwrap_or(Duration::MAX));
            let event = if self.output.has_line() {
                ProcessEvent::Output
            } else {
                self.wait(Some(wake_at.saturating_sub(waited)))
            };
            match (self.output.take(), event) {
                (Some(StdoutLine::Text(line)), _) => return Ok(line),
                (Some(line @ StdoutLine::TooLong), _) => return Err(NoReply::Fault(unasked(line))),
                (None, ProcessEvent::HungUp | ProcessEvent::Ended(_)) => {
                    return Err(NoReply::Fault(self.crash("closed its standard output")));
                }
                (None, _) if is_last_look => return Err(NoReply::Overdue),
                (None, _) => {}
            }

            if limits.wall.is_none() {
                self.log().take().inspect(|lines| on_log(lines));
            }
            waited = sent.elapsed();
            if waited >= next_usage_check {
                next_usage_check = waited + USAGE_PERIOD;
                let usage = self.measure().unwrap_or_default();
                if let Some(fault) = self.memory_fault(usage) {
                    return Err(NoReply::Fault(fault));
                }
                if limits
                    .cpu
                    .is_some_and(|limit| usage.cpu > cpu_before + limit)
                {
                    return Err(NoReply::Overdue);
                }
            }
        }
    }

    fn wait(&mut self, timeout: Option<Duration>) -> ProcessEvent {
        let output = &mut self.output;
        self.process
            .wait(timeout, |pipe, bytes| output.push(pipe, bytes))
    }

    /// Takes a reading, from which CPU time is counted until the next one.
    pub fn measure(&mut self) -> Option<Usage> {
        let usage = self
            .process
            .usage(self.memory_mb.map(|limit| limit << 20))?;
        self.reading = (usage, Instant::now());
        self.most_memory = self.most_memory.max(usage.memory);
        Some(usage)
    }

    fn memory_fault(&self, usage: Usage) -> Option<Fault> {
        let limit = self.memory_mb.filter(|limit| usage.memory > limit << 20)?;
        let used = usage.memory.div_ceil(1 << 20);
        let what = format!("used {used} MB of memory; `memory_mb` allows {limit}");
        Some(Fault::new(Offence::Crash, what))
    }

    /// How it ended, or `None` if it is still running. What it writes meanwhile is kept.
    fn await_exit(&mut self) -> Option<ProcessEvent> {
        let started = Instant::now();
        loop {
            let event = self.wait(Some(EXIT_TIME.checked_sub(started.elapsed())?));
            if let ProcessEvent::Ended(_) = event {
                return Some(event);
            }
        }
    }

    /// A closed pipe usually means that the bot is exiting. If so, the fault describes the exit.
    fn crash(&mut self, sign: &str) -> Fault {
        let what = match self.await_exit() {
            Some(ProcessEvent::Ended(Some(status))) => sys::describe_exit(status),
            _ => sign.to_owned(),
        };
        // It may have said why before we could send it anything.
        if let Some(StdoutLine::Text(line)) = self.output.take()
            && let Some(fault) = protocol::read_error(&line)
        {
            return fault;
        }
        Fault::new(Offence::Crash, self.with_last_errors(what))
    }

    fn with_last_errors(&mut self, what: String) -> String {
        self.output.finish();
        match self.log().last_errors() {
            Some(errors) => format!("{what}; stderr ends: {errors}"),
            None => what,
        }
    }

    /// Why a reply may be missing, as far as its output shows.
    pub fn explain_silence(&mut self) -> Option<String> {
        self.output.finish();
        if let Some(place) = self.output.still_at.take() {
            return Some(format!("it was at {place}"));
        }
        let unfinished = self.output.unfinished()?;
        Some(format!("it wrote {} with no line end", quote(&unfinished)))
    }

    /// Looks into a bot that is idle and not ready. If it exits at the end of its input, it was
    /// waiting for a request, and so believes that it has answered.
    pub fn explain_idle_start(&mut self, mut timeout: Fault) -> Fault {
        self.process.close_input();
        if self.await_exit().is_none() {
            return timeout;
        }
        if self.output.take().is_some() {
            timeout.what += "; its output came only as it exited, so flush stdout after each line";
        }
        let answer = self.output.printed_while_loading.take();
        let wrong_answer = answer.and_then(|line| protocol::read_ready(&line).err());
        wrong_answer.unwrap_or(timeout)
    }

    /// Tells it to quit, and checks that it exits cleanly.
    pub fn quit(&mut self) -> Result<(), Fault> {
        let _ = self.process.send(protocol::QUIT.as_bytes());
        self.process.close_input();
        let ending = self.await_exit();
        self.output.finish();
        match (ending, self.output.take()) {
            (None, _) => Err(Fault::new(
                Offence::Timeout,
                format!("was still running {EXIT_TIME:?} after `quit`"),
            )),
            (Some(ProcessEvent::Ended(Some(status))), _) if !status.success() => {
                let what = self.with_last_errors(sys::describe_exit(status));
                Err(Fault::new(Offence::Crash, what))
            }
            (_, Some(line)) => Err(unasked(line)),
            (_, None) => Ok(()),
        }
    }
}

fn unasked(line: StdoutLine) -> Fault {
    let what = match line {
        StdoutLine::Text(line) => match protocol::read_error(&line) {
            Some(fault) => return fault,
            None => format!(
                "wrote {} to stdout when it had not been asked",
                quote(&line)
            ),
        },
        StdoutLine::TooLong => format!("wrote a line over the limit of {} KiB", LONGEST_LINE >> 10),
    };
    Fault::new(Offence::Illegal, what)
}
