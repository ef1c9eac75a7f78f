//! A game's steps as bits: written while it is played, and read back through the rules.

use std::time::Duration;

use arena2048_game::agent::Placement;
use arena2048_game::referee::{Event, Game, Observer, Phase};
use arena2048_game::rules::{Cell, Direction, Rules, Size, Tile};

use super::bits::{BitReader, BitWriter};
use super::{Replay, Step};
use crate::config::{KeptReplays, Plan};
use crate::results::GameRow;
use crate::results::columns::micros;

/// How closely the time of each turn is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Precision {
    /// To five significant bits, which is within 1 part in 32, and short.
    Rounded,
    Microsecond,
}

impl Precision {
    /// Codes grow with times, so that like times have codes that differ little.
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
pub struct Tape {
    pub(super) bits: BitWriter,
    pub(super) steps: u64,
    pub(super) precision: Precision,
    size: Size,
    last_time: u64,
}

impl Tape {
    /// A blank tape for each game of `plan`, unless it keeps no steps.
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

    pub(in crate::results) fn to_replay(&self, row: GameRow, rules: &Rules) -> Replay {
        let mut bytes = Vec::new();
        self.bits.write_to(&mut bytes);
        let (start, mut steps) = (Game::new(rules, row.record.deal()), Vec::new());
        let reel = Reel {
            bytes: &bytes,
            steps: self.steps,
            precision: self.precision,
        };
        let played = reel.play(start.clone(), true, |step| steps.push(step));
        played.expect("the referee allowed these steps");
        Replay {
            names: [row.player, row.computer].map(str::to_owned),
            start,
            steps,
            record: row.record.clone(),
        }
    }
}

impl Observer for Tape {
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
            // Room for a short game, which then never waits for the tape to grow.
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

/// The steps of a stored game, which nothing vouches for until they have been played.
pub(super) struct Reel<'a> {
    pub bytes: &'a [u8],
    pub steps: u64,
    pub precision: Precision,
}

impl Reel<'_> {
    /// Returns the game after its last step, or words for the first step that cannot be.
    /// Unless `any_value`, each new tile must be the one that the deal gives.
    pub fn play(
        &self,
        mut game: Game,
        any_value: bool,
        mut on_step: impl FnMut(Step),
    ) -> Result<Game, String> {
        let (mut bits, mut last_time) = (BitReader::new(self.bytes), 0);
        for _ in 0..self.steps {
            let turn = game.moves() + u64::from(game.phase() != Phase::Place);
            let step = match game.phase() {
                Phase::Slide => self.slide(&mut game, &mut bits, &mut last_time),
                Phase::Place => place(&mut game, &mut bits, any_value),
                Phase::Over(_) => Err("the game is over, and the steps go on".to_owned()),
            };
            on_step(step.map_err(|what| format!("turn {turn}: {what}"))?);
        }
        match bits.rest() {
            [] => Ok(game),
            _ => Err("there are bytes after the last step".to_owned()),
        }
    }

    #[inline]
    fn slide(
        &self,
        game: &mut Game,
        bits: &mut BitReader,
        last_time: &mut u64,
    ) -> Result<Step, String> {
        let (direction, change) = bits.take(2).zip(bits.take_number()).ok_or(CUT_SHORT)?;
        *last_time = match change % 2 {
            0 => last_time.wrapping_add(change / 2),
            _ => last_time.wrapping_sub(change.div_ceil(2)),
        };
        let time = self
            .precision
            .time(*last_time)
            .ok_or("the time is out of range")?;
        let direction = Direction::ALL[direction as usize];
        let points = game.slide(direction).map_err(|error| error.to_string())?;
        Ok(Step::Slide {
            direction,
            points,
            time,
        })
    }
}

const CUT_SHORT: &str = "the steps are cut short";

#[inline]
fn place(game: &mut Game, bits: &mut BitReader, any_value: bool) -> Result<Step, String> {
    let size = game.rules().size();
    let code = bits.take(cell_bits(size) + 1).ok_or(CUT_SHORT)? as usize;
    let cell = Cell::new(code / 2 / size.columns(), code / 2 % size.columns());
    let tile = [Tile::TWO, Tile::FOUR][code % 2];
    let placement = if any_value {
        Placement::at(cell).with_tile(tile)
    } else {
        Placement::at(cell)
    };
    match game.place(placement).map_err(|error| error.to_string())? {
        dealt if dealt != tile => Err(format!(
            "the new tile is a {tile}, and the seed deals a {dealt}"
        )),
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
