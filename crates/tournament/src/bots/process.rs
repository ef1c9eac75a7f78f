//! One running bot, and the wait for its next line against an absolute deadline.

use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};

use arena2048_game::referee::{Fault, Offence, Spent};
use arena2048_game::sys::{self, Children, Launch, Process, ProcessEvent, Usage};

use super::log_buffer::LogBuffer;
use super::output::{BotOutput, LONGEST_LINE, StdoutLine};
use super::protocol::{self, quote};

/// How often CPU time and memory are checked, where they are limited.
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
}

impl BotProcess {
    pub fn start(launch: &Launch, memory_mb: Option<u64>, children: &Children) -> io::Result<Self> {
        Ok(Self {
            process: Process::spawn(launch, children)?,
            output: BotOutput::default(),
            memory_mb,
            reading: (Usage::default(), Instant::now()),
        })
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
        let mut reply = match self.output.take() {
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
        let limits_usage = limits.cpu.is_some() || self.memory_mb.is_some();
        let mut next_usage_check = limits_usage.then_some(USAGE_PERIOD);
        let mut waited = Duration::ZERO;
        loop {
            let is_last_look = limits.wall.is_some_and(|limit| waited >= limit);
            let wake_at = limits.wall.into_iter().chain(next_usage_check).min();
            let event = self.wait(wake_at.map(|time| time.saturating_sub(waited)));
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
            if next_usage_check.is_some_and(|time| waited >= time) {
                next_usage_check = Some(waited + USAGE_PERIOD);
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
        let usage = self.process.usage()?;
        self.reading = (usage, Instant::now());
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
        let unfinished = self.output.unfinished()?;
        Some(format!("it wrote {} with no line end", quote(&unfinished)))
    }

    /// Whether the bot had a line in its buffer, which comes out as it exits.
    pub fn was_holding_output(&mut self) -> bool {
        self.process.close_input();
        self.await_exit().is_some() && self.output.take().is_some()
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
