//! One running bot, and the wait for its next line against an absolute deadline.

use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};

use arena2048_game::referee::{Fault, Offence, Spent};
use arena2048_game::sys::{self, Children, Launch, News, Process, Usage};

use super::chatter::Chatter;
use super::lines::{LONGEST_LINE, Lines, Said};
use super::protocol::{self, quote};

/// How often CPU time and memory are checked, where they are limited.
const PATROL_PERIOD: Duration = Duration::from_millis(20);

/// Under the wall clock, CPU time serves only to explain a timeout, and a reading this old will do.
const FRESH_ENOUGH: Duration = Duration::from_millis(5);

/// How long a bot has to exit, once it has been told to or has closed a pipe.
pub const EXIT_TIME: Duration = Duration::from_secs(1);

/// How long a reply may take.
#[derive(Clone, Copy, Debug)]
pub(super) struct Allowed {
    pub wall: Option<Duration>,
    pub cpu: Option<Duration>,
    /// CPU time is charged, even where it is not limited.
    pub charges_cpu: bool,
}

/// Why no reply came.
pub(super) enum Silence {
    Overdue,
    Fault(Fault),
}

pub(super) struct Bot {
    process: Process,
    lines: Lines,
    memory_mb: Option<u64>,
    /// The last reading, and when it was taken.
    reading: (Usage, Instant),
}

impl Bot {
    pub fn start(launch: &Launch, memory_mb: Option<u64>, children: &Children) -> io::Result<Self> {
        Ok(Self {
            process: Process::spawn(launch, children)?,
            lines: Lines::default(),
            memory_mb,
            reading: (Usage::default(), Instant::now()),
        })
    }

    pub fn chatter(&mut self) -> &mut Chatter {
        &mut self.lines.chatter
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

    /// Sends a line, and waits for one. With no time limit, `on_chatter` hears the bot meanwhile.
    pub fn ask(
        &mut self,
        request: &str,
        allowed: Allowed,
        on_chatter: impl FnMut(&str),
    ) -> (Result<String, Silence>, Spent) {
        let mut asked = Instant::now();
        // The CPU clock runs from the last reply, so that thinking between turns is not free.
        if !allowed.charges_cpu && asked > self.reading.1 + FRESH_ENOUGH {
            self.measure();
            asked = Instant::now();
        }
        let cpu_before = self.reading.0.cpu;
        let mut reply = match self.lines.take() {
            Some(said) => Err(Silence::Fault(unasked(said))),
            None => self.tell(request).map_err(Silence::Fault),
        }
        .and_then(|()| self.await_line(allowed, cpu_before, on_chatter));
        let mut wall = asked.elapsed();

        if let (Ok(_), Some(limit)) = (&reply, allowed.wall) {
            // A reply is late only if we looked after the deadline and it was not there. If we
            // were kept from looking, that time is not the bot's.
            wall = wall.min(limit);
        }
        let is_overdue = matches!(reply, Err(Silence::Overdue));
        let is_watched = is_overdue || allowed.charges_cpu || self.memory_mb.is_some();
        let usage = is_watched.then(|| self.measure()).flatten();
        if let Some(fault) = usage.and_then(|usage| self.memory_fault(usage)) {
            reply = Err(Silence::Fault(fault));
        }
        let cpu = usage.map(|usage| usage.cpu.saturating_sub(cpu_before));
        (reply, Spent { wall, cpu })
    }

    fn await_line(
        &mut self,
        allowed: Allowed,
        cpu_before: Duration,
        mut on_chatter: impl FnMut(&str),
    ) -> Result<String, Silence> {
        let sent = Instant::now();
        let needs_patrol = allowed.cpu.is_some() || self.memory_mb.is_some();
        let mut next_patrol = needs_patrol.then_some(PATROL_PERIOD);
        let mut waited = Duration::ZERO;
        loop {
            let is_last_look = allowed.wall.is_some_and(|limit| waited >= limit);
            let wake_at = allowed.wall.into_iter().chain(next_patrol).min();
            let news = self.wait(wake_at.map(|time| time.saturating_sub(waited)));
            match (self.lines.take(), news) {
                (Some(Said::Line(line)), _) => return Ok(line),
                (Some(said @ Said::TooLong), _) => return Err(Silence::Fault(unasked(said))),
                (None, News::HungUp | News::Ended(_)) => {
                    return Err(Silence::Fault(self.crash("closed its standard output")));
                }
                (None, _) if is_last_look => return Err(Silence::Overdue),
                (None, _) => {}
            }

            if allowed.wall.is_none() {
                self.chatter().take().inspect(|lines| on_chatter(lines));
            }
            waited = sent.elapsed();
            if next_patrol.is_some_and(|time| waited >= time) {
                next_patrol = Some(waited + PATROL_PERIOD);
                let usage = self.measure().unwrap_or_default();
                if let Some(fault) = self.memory_fault(usage) {
                    return Err(Silence::Fault(fault));
                }
                if allowed
                    .cpu
                    .is_some_and(|limit| usage.cpu > cpu_before + limit)
                {
                    return Err(Silence::Overdue);
                }
            }
        }
    }

    fn wait(&mut self, timeout: Option<Duration>) -> News {
        let lines = &mut self.lines;
        self.process
            .wait(timeout, |pipe, bytes| lines.push(pipe, bytes))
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

    /// How it ended, or `None` if it goes on. What it writes meanwhile is kept.
    fn await_exit(&mut self) -> Option<News> {
        let started = Instant::now();
        loop {
            let news = self.wait(Some(EXIT_TIME.checked_sub(started.elapsed())?));
            if let News::Ended(_) = news {
                return Some(news);
            }
        }
    }

    /// A closed pipe is most often the first sign of an exit, and then the exit is the news.
    fn crash(&mut self, sign: &str) -> Fault {
        let what = match self.await_exit() {
            Some(News::Ended(Some(status))) => sys::describe_exit(status),
            _ => sign.to_owned(),
        };
        // It may have said why before we could send it anything.
        if let Some(Said::Line(line)) = self.lines.take()
            && let Some(fault) = protocol::read_error(&line)
        {
            return fault;
        }
        Fault::new(Offence::Crash, self.with_last_errors(what))
    }

    fn with_last_errors(&mut self, what: String) -> String {
        self.lines.finish();
        match self.chatter().last_errors() {
            Some(errors) => format!("{what}; stderr ends: {errors}"),
            None => what,
        }
    }

    /// Why a reply may be missing, as far as its output shows.
    pub fn explain_silence(&mut self) -> Option<String> {
        self.lines.finish();
        let unfinished = self.lines.unfinished()?;
        Some(format!("it wrote {} with no line end", quote(&unfinished)))
    }

    /// Whether the bot had a line in its buffer, which comes out as it exits.
    pub fn was_holding_output(&mut self) -> bool {
        self.process.close_input();
        self.await_exit().is_some() && self.lines.take().is_some()
    }

    /// Tells it to quit, and says what was wrong with the way that it did.
    pub fn quit(&mut self) -> Result<(), String> {
        let _ = self.process.send(protocol::QUIT.as_bytes());
        self.process.close_input();
        let ending = self.await_exit();
        self.lines.finish();
        match (ending, self.lines.take()) {
            (None, _) => Err(format!("was still running {EXIT_TIME:?} after `quit`")),
            (Some(News::Ended(Some(status))), _) if !status.success() => {
                Err(self.with_last_errors(sys::describe_exit(status)))
            }
            (_, Some(said)) => Err(unasked(said).what),
            (_, None) => Ok(()),
        }
    }
}

fn unasked(said: Said) -> Fault {
    let what = match said {
        Said::Line(line) => match protocol::read_error(&line) {
            Some(fault) => return fault,
            None => format!(
                "wrote {} to stdout when it had not been asked",
                quote(&line)
            ),
        },
        Said::TooLong => format!("wrote a line over the limit of {} KiB", LONGEST_LINE >> 10),
    };
    Fault::new(Offence::Illegal, what)
}
