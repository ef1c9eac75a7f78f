//! Time limits, and every judgement that an agent has timed out.
#![warn(missing_docs)]

use std::fmt;
use std::time::Duration;

use super::fault::Fault;
use super::outcome::Offence;

/// An agent that is this far past its limit, and has still not returned, is stuck.
const STUCK_AFTER: Duration = Duration::from_secs(5);

/// Which time an agent is charged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ClockKind {
    /// All the time that passes.
    #[default]
    Wall,
    /// The CPU time that it uses, so that a busy machine costs it nothing.
    Cpu,
}

impl ClockKind {
    /// The word that files and the protocol use.
    #[doc(hidden)]
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Cpu => "cpu",
        }
    }
}

/// The time limits of one side. The default is 300 ms a turn with 50 ms of allowance, no bank, and
/// 10 s to start, on the wall clock.
///
/// ```
/// use std::time::Duration;
///
/// use arena2048::game::ClockKind;
/// use arena2048::{GameManager, Role, Rules, TimeControl};
///
/// let fast = TimeControl::default().turn(Duration::from_millis(20)).clock(ClockKind::Cpu);
/// let manager = GameManager::new(Rules::default())
///     .time_for(Role::Player, fast)
///     .time_for(Role::Computer, TimeControl::default().turn(None));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct TimeControl {
    #[doc(hidden)]
    pub turn: Option<Duration>,
    #[doc(hidden)]
    pub allowance: Duration,
    #[doc(hidden)]
    pub bank: Duration,
    #[doc(hidden)]
    pub startup: Option<Duration>,
    #[doc(hidden)]
    pub clock: ClockKind,
}

impl Default for TimeControl {
    fn default() -> Self {
        Self {
            turn: Some(Duration::from_millis(300)),
            allowance: Duration::from_millis(50),
            bank: Duration::ZERO,
            startup: Some(Duration::from_secs(10)),
            clock: ClockKind::Wall,
        }
    }
}

impl TimeControl {
    /// Sets the time for a turn; `None` is no limit.
    pub fn turn(self, limit: impl Into<Option<Duration>>) -> Self {
        let turn = limit.into();
        Self { turn, ..self }
    }

    /// Sets how far past the limit a reply is still accepted.
    pub fn allowance(self, allowance: Duration) -> Self {
        Self { allowance, ..self }
    }

    /// Sets a reserve for each game. A turn that runs past the allowance draws the rest from it, and
    /// forfeits only if too little is left.
    pub fn bank(self, bank: Duration) -> Self {
        Self { bank, ..self }
    }

    /// Sets the wall time in which an agent must be made; `None` is no limit.
    pub fn startup(self, limit: impl Into<Option<Duration>>) -> Self {
        let startup = limit.into();
        Self { startup, ..self }
    }

    /// Sets which time is charged.
    pub fn clock(self, clock: ClockKind) -> Self {
        Self { clock, ..self }
    }

    /// The most that a turn may be charged.
    #[inline]
    #[doc(hidden)]
    pub fn charge_limit(&self) -> Option<Duration> {
        Some(self.late_after()?.saturating_add(self.bank))
    }

    #[inline]
    fn late_after(&self) -> Option<Duration> {
        Some(self.turn?.saturating_add(self.allowance))
    }

    /// What a turn that was charged `time` takes out of the bank.
    pub(super) fn drawn_from_bank(&self, time: Duration) -> Duration {
        time.saturating_sub(self.late_after().unwrap_or(Duration::MAX))
    }

    /// The most wall time that a turn may take. Under the CPU clock this is a second, looser limit,
    /// which catches an agent that sleeps.
    #[inline]
    #[doc(hidden)]
    pub fn wall_limit(&self) -> Option<Duration> {
        let limit = self.charge_limit()?;
        Some(match self.clock {
            ClockKind::Wall => limit,
            ClockKind::Cpu => limit.saturating_mul(10).max(Duration::from_secs(2)),
        })
    }

    /// The time that counts against the limit.
    #[inline]
    pub(super) fn charged(&self, spent: Spent) -> Duration {
        match self.clock {
            ClockKind::Wall => spent.wall,
            ClockKind::Cpu => spent.cpu.unwrap_or(spent.wall),
        }
    }

    /// Judges whether a reply came in time.
    #[inline]
    pub(super) fn judge_turn(&self, spent: Spent) -> Result<(), Fault> {
        // Nearly every turn passes this cheaper test.
        if spent.cpu.is_none() && self.turn.is_none_or(|turn| spent.wall <= turn) {
            return Ok(());
        }
        self.judge_against_both_limits(spent)
    }

    fn judge_against_both_limits(&self, spent: Spent) -> Result<(), Fault> {
        let over = |time, limit: Option<Duration>| limit.is_some_and(|limit| time > limit);
        if over(self.charged(spent), self.charge_limit()) || over(spent.wall, self.wall_limit()) {
            let limit = self.describe_turn_limit();
            return Err(timeout(format!(
                "replied after {spent}; the limit is {limit}"
            )));
        }
        Ok(())
    }

    /// Judges whether a compiled-in agent was made in time.
    pub(super) fn judge_startup(&self, took: Duration) -> Result<(), Fault> {
        match self.startup {
            Some(limit) if took > limit => {
                let (took, limit) = (Millis(took), Millis(limit));
                Err(timeout(format!(
                    "was made in {took}; `startup_ms` allows {limit}"
                )))
            }
            _ => Ok(()),
        }
    }

    fn describe_turn_limit(&self) -> String {
        let turn = Millis(self.turn.unwrap_or_default());
        let mut limit = format!("{turn} + {} allowance", Millis(self.allowance));
        if !self.bank.is_zero() {
            limit += &format!(" + {} left in the bank", Millis(self.bank));
        }
        match self.clock {
            ClockKind::Wall => limit,
            ClockKind::Cpu => {
                let wall_limit = Millis(self.wall_limit().unwrap_or_default());
                format!("{limit} of CPU time, within {wall_limit} of wall time")
            }
        }
    }
}

/// Judges whether a compiled-in agent, which has not returned after `waited`, is stuck. With no
/// limit it never is.
pub(super) fn judge_stuck(limit: Option<Duration>, waited: Duration) -> Result<(), Fault> {
    match limit.map(|limit| limit.saturating_add(STUCK_AFTER)) {
        Some(longest) if waited >= longest => Err(timeout(format!(
            "stuck: had not returned after {}",
            Millis(longest)
        ))),
        _ => Ok(()),
    }
}

/// The timeouts of a bot in a process, whose seat stops waiting as soon as a limit has passed.
impl Fault {
    /// A turn that was not answered in time.
    pub fn no_reply(time: &TimeControl, spent: Spent) -> Self {
        let limit = time.describe_turn_limit();
        timeout(format!("no reply after {spent}; the limit is {limit}"))
    }

    /// A start that was not finished in time.
    pub fn not_ready(time: &TimeControl, spent: Spent) -> Self {
        let limit = Millis(time.startup.unwrap_or_default());
        timeout(format!(
            "not ready after {spent}; `startup_ms` allows {limit}"
        ))
    }
}

fn timeout(what: String) -> Fault {
    Fault::new(Offence::Timeout, what)
}

/// How long an agent took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct Spent {
    pub wall: Duration,
    /// `None` if it was not measured.
    pub cpu: Option<Duration>,
}

impl fmt::Display for Spent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cpu {
            Some(cpu) => write!(f, "{} wall, {} CPU", Millis(self.wall), Millis(cpu)),
            None => Millis(self.wall).fmt(f),
        }
    }
}

/// A time in a message, in the unit of the config's keys: `350.001 ms`.
pub struct Millis(pub Duration);

impl fmt::Display for Millis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ms", self.0.as_micros() as f64 / 1000.0)
    }
}
