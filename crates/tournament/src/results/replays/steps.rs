//! A game's steps as bits: written while it is played, and read back through the rules.
#![warn(missing_docs)]

use std::time::Duration;

use arena2048_game::agent::Placement;
use arena2048_game::referee::{Event, Game, Observer, Phase};
use arena2048_game::rules::{Cell, Direction, Size, Tile};

use super::bits::{BitReader, BitWriter};
use super::error::{BadStep, PlaybackError};
use crate::config::{KeptReplays, Plan};
use crate::results::micros::micros;

/// What either side did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The Player slid.
    #[non_exhaustive]
    Slide {
        /// Which way.
        direction: Direction,
        /// What the slide scored.
        points: u64,
        /// How long the Player took: within 1 part in 32, or to the microsecond if the run had
        /// `record_moves`.
        time: Duration,
    },
    /// The Computer placed a tile.
    #[non_exhaustive]
    Place {
        /// Where.
        cell: Cell,
        /// Its value.
        tile: Tile,
    },
}

/// How closely the time of each turn is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Precision {
    /// To five significant bits, which is within 1 part in 32, and short.
    Rounded,
    Microsecond,
}

impl Precision {
    /// Codes grow with times, so that similar times have similar codes.
    #[inline]
    fn code(self, time: Duration) -> u64 {
        let micros = micros(time);
        if self == Self::Microsecond || micros < 32 {
            return micros;
        }
        let shift = micros.ilog2() - 4;
        16 * u64::from(shift) + ((micros + (1 << (shift - 1))) >> shift)
    }

    #[inline]
    fn time(self, code: u64) -> Option<Duration> {
        if self == Self::Microsecond || code < 32 {
            return Some(Duration::from_micros(code));
        }
        let scale = 1_u64.checked_shl(u32::try_from(code / 16 - 1).ok()?)?;
        scale.checked_mul(16 + code % 16).map(Duration::from_micros)
    }
}

/// Follows a game and keeps its steps.
#[derive(Clone, Debug)]
pub(crate) struct StepWriter {
    pub(super) bits: BitWriter,
    pub(super) steps: u64,
    pub(super) precision: Precision,
    size: Size,
    last_time: u64,
}

impl StepWriter {
    /// An empty writer, to be cloned for each game of `plan`. `None` if the plan keeps no steps.
    pub fn for_plan(plan: &Plan) -> Option<Self> {
        let precision = match (plan.record_moves, plan.replays) {
            (true, _) => Precision::Microsecond,
            (false, KeptReplays::None) => return None,
            (false, _) => Precision::Rounded,
        };
        Some(Self {
            bits: BitWriter::default(),
            steps: 0,
            precision,
            size: plan.rules.size(),
            last_time: 0,
        })
    }
}

impl Observer for StepWriter {
    #[inline(always)]
    fn observe(&mut self, event: Event, _: &Game) {
        match event {
            Event::Slid {
                direction, time, ..
            } => {
                self.bits.put(direction.index() as u32, 2);
                let code = self.precision.code(time);
                // Changes of 0, -1, 1, -2 and so on are numbered from 0.
                let fell = u64::from(code < self.last_time);
                self.bits
                    .put_number(2 * code.abs_diff(self.last_time) - fell);
                self.last_time = code;
            }
            Event::Placed { cell, tile, .. } => {
                let index = (cell.row() * self.size.columns() + cell.column()) as u32;
                let is_four = u32::from(tile == Tile::FOUR);
                self.bits
                    .put(index << 1 | is_four, cell_bits(self.size) + 1);
            }
            // Room for a short game, which then needs no reallocation.
            Event::Started => return self.bits.reserve(512),
            _ => return,
        }
        self.steps += 1;
    }
}

#[inline]
fn cell_bits(size: Size) -> u32 {
    (size.area() - 1).ilog2() + 1
}

/// The steps of a stored game, which cannot be trusted until they have been played.
pub(super) struct StepReader<'a> {
    pub bytes: &'a [u8],
    pub steps: u64,
    pub precision: Precision,
}

impl StepReader<'_> {
    /// Returns the game after its last step.
    /// Unless `any_value`, each new tile must be the one that the deal gives.
    pub fn play(
        &self,
        mut game: Game,
        any_value: bool,
        mut on_step: impl FnMut(Step),
    ) -> Result<Game, PlaybackError> {
        let (mut bits, mut last_time) = (BitReader::new(self.bytes), 0);
        for _ in 0..self.steps {
            let turn = game.moves() + u64::from(game.phase() != Phase::Place);
            let step = match game.phase() {
                Phase::Slide => self.slide(&mut game, &mut bits, &mut last_time),
                Phase::Place => place(&mut game, &mut bits, any_value),
                Phase::Over(_) => Err(BadStep::AfterTheEnd),
            };
            on_step(step.map_err(|cause| PlaybackError::Step { turn, cause })?);
        }
        match bits.rest() {
            [] => Ok(game),
            _ => Err(PlaybackError::TrailingBytes),
        }
    }

    #[inline]
    fn slide(
        &self,
        game: &mut Game,
        bits: &mut BitReader,
        last_time: &mut u64,
    ) -> Result<Step, BadStep> {
        let (direction, change) = bits
            .take(2)
            .zip(bits.take_number())
            .ok_or(BadStep::CutShort)?;
        *last_time = match change % 2 {
            0 => last_time.wrapping_add(change / 2),
            _ => last_time.wrapping_sub(change.div_ceil(2)),
        };
        let time = self
            .precision
            .time(*last_time)
            .ok_or(BadStep::TimeOutOfRange)?;
        let direction = Direction::ALL[direction as usize];
        let points = game.slide(direction)?;
        Ok(Step::Slide {
            direction,
            points,
            time,
        })
    }
}

#[inline]
fn place(game: &mut Game, bits: &mut BitReader, any_value: bool) -> Result<Step, BadStep> {
    let size = game.rules().size();
    let code = bits.take(cell_bits(size) + 1).ok_or(BadStep::CutShort)? as usize;
    let cell = Cell::new(code / 2 / size.columns(), code / 2 % size.columns());
    let tile = [Tile::TWO, Tile::FOUR][code % 2];
    let placement = if any_value {
        Placement::at(cell).with_tile(tile)
    } else {
        Placement::at(cell)
    };
    match game.place(placement)? {
        dealt if dealt != tile => Err(BadStep::WrongTile {
            stored: tile,
            dealt,
        }),
        _ => Ok(Step::Place { cell, tile }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rounded_time_is_within_one_part_in_32() {
        for micros in (0..5000).chain((12..45).flat_map(|power| [(1 << power) - 1, 3 << power])) {
            let code = Precision::Rounded.code(Duration::from_micros(micros));
            let kept = Precision::Rounded.time(code).unwrap().as_micros() as u64;
            assert!(kept.abs_diff(micros) <= micros / 32, "{micros} as {kept}");
        }
    }
}
