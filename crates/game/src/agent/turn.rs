//! What an agent is told when it is asked.
#![warn(missing_docs)]

use std::fmt::{Display, Write};
use std::time::Duration;

use super::{Analysis, ReportedNumbers};
use crate::random::Rng;
use crate::rules::{Directions, Grid, Rules};
use crate::sys::Stopwatch;

/// Once the notes of one turn pass this many bytes, the rest are dropped.
const MOST_NOTE_BYTES: usize = 64 << 10;

/// The position that an agent is asked about, copied out of the game.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Question<'a> {
    pub grid: Grid,
    pub rules: &'a Rules,
    pub score: u64,
    pub number: u64,
    pub tiles_to_place: usize,
    pub picks_value: bool,
}

/// One turn, as an agent sees it. It gives no access to the real grid or to the coming tiles.
///
/// A [`Scenario`](super::Scenario) makes one for a test.
///
/// ```
/// use arena2048::agent::Scenario;
///
/// Scenario::new("2,4/0,0".parse()?).ask(|turn| {
///     assert_eq!(turn.legal_moves().to_string(), "down");
///     assert_eq!((turn.number(), turn.time_left()), (1, None));
/// });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Turn<'a> {
    question: &'a Question<'a>,
    rng: &'a mut Rng,
    stopwatch: Stopwatch<'a>,
    limit: Option<Duration>,
    bank: Duration,
    cut_short: bool,
    /// `None` if nobody listens.
    notes: Option<&'a mut String>,
    /// `None` outside a game.
    numbers: Option<&'a mut ReportedNumbers>,
}

impl<'a> Turn<'a> {
    #[inline]
    pub(crate) fn new(
        question: &'a Question<'a>,
        rng: &'a mut Rng,
        stopwatch: Stopwatch<'a>,
        limit: Option<Duration>,
    ) -> Self {
        Self {
            question,
            rng,
            stopwatch,
            limit,
            bank: Duration::ZERO,
            cut_short: false,
            notes: None,
            numbers: None,
        }
    }

    /// Adds what only a turn in a game has.
    #[inline]
    pub(crate) fn in_game(
        self,
        bank: Duration,
        notes: Option<&'a mut String>,
        numbers: &'a mut ReportedNumbers,
    ) -> Self {
        Self {
            bank,
            notes,
            numbers: Some(numbers),
            ..self
        }
    }

    /// A copy of the grid.
    #[inline]
    pub fn grid(&self) -> Grid {
        self.question.grid
    }

    /// The rules in force.
    #[inline]
    pub fn rules(&self) -> &'a Rules {
        self.question.rules
    }

    /// The score so far.
    pub fn score(&self) -> u64 {
        self.question.score
    }

    /// The number of this turn, from 1. A turn is a slide and the tiles that follow it.
    pub fn number(&self) -> u64 {
        self.question.number
    }

    /// The slides that change the grid.
    #[inline]
    pub fn legal_moves(&self) -> Directions {
        self.question.grid.legal_moves()
    }

    /// For a Computer, the tiles still to place before the next slide, this one included.
    /// For a Player, 0.
    pub fn tiles_to_place(&self) -> usize {
        self.question.tiles_to_place
    }

    /// Whether this agent is a Computer that may name the value of its tile.
    pub fn picks_value(&self) -> bool {
        self.question.picks_value
    }

    /// The agent's own random stream. Use no other randomness, and the same seed repeats the game.
    #[inline]
    pub fn rng(&mut self) -> &mut Rng {
        self.rng
    }

    /// The time that this turn has taken, on the clock that the tournament uses.
    #[inline]
    pub fn elapsed(&self) -> Duration {
        self.stopwatch.charged()
    }

    /// The time until `turn_ms` is up, or `None` if there is no limit. The allowance comes on top.
    #[inline]
    pub fn time_left(&self) -> Option<Duration> {
        Some(self.limit?.saturating_sub(self.elapsed()))
    }

    /// What was left of this game's `bank_ms` when the turn began. It comes on top of
    /// [`time_left`](Self::time_left) and the allowance.
    pub fn bank(&self) -> Duration {
        self.bank
    }

    /// Reports a number of the Player's own about this turn, like `turn.report("nodes", 1500.0)`. It
    /// gets a column in `moves.csv`, and its total one in `games.csv`. A second report of a name
    /// replaces the first.
    ///
    /// A name is up to 32 ASCII letters, digits and `_`, starts with a letter, and is no column of
    /// `moves.csv` or direction. A game keeps 16 names. All else is dropped, as is a number that is
    /// not finite.
    #[inline]
    pub fn report(&mut self, name: &str, number: f64) {
        if let Some(numbers) = &mut self.numbers {
            numbers.set(self.question.number, name, number);
        }
    }

    /// Reports a search of this turn: its `depth`, and its `nodes` on top of any earlier search's.
    #[doc(hidden)]
    pub fn report_search(&mut self, analysis: &Analysis) {
        let turn = self.question.number;
        let earlier = self.numbers.as_ref().and_then(|all| all.get(turn, "nodes"));
        self.report("nodes", earlier.unwrap_or(0.0) + analysis.nodes as f64);
        if analysis.depth > 0 {
            self.report("depth", analysis.depth.into());
        }
    }

    /// Shows a line to whoever watches the game, as `arena2048 play --player` does. If nobody
    /// listens it is not even formatted, so `turn.note(format_args!(...))` may stay in the code.
    #[inline]
    pub fn note(&mut self, line: impl Display) {
        if let Some(notes) = self
            .notes
            .as_mut()
            .filter(|notes| notes.len() < MOST_NOTE_BYTES)
        {
            // Only `line` itself can fail, and then there is just less to show.
            let _ = writeln!(notes, "{line}");
        }
    }

    /// Tells the referee that the clock stopped a search of fixed depth, so that this game may not
    /// repeat. Such turns are counted in the `short_turns` column.
    pub fn mark_cut_short(&mut self) {
        self.cut_short = true;
    }

    /// Whether [`mark_cut_short`](Self::mark_cut_short) was called.
    pub fn was_cut_short(&self) -> bool {
        self.cut_short
    }
}
