//! The bytes of one game: a header of fixed size, a body, and a checksum.

use std::time::Duration;
use std::{array, io};

use arena2048_game::agent::{ByRole, ReportedNumbers};
use arena2048_game::random::Deal;
use arena2048_game::referee::{Game, GameRecord, Outcome, Phase, Timing};

use super::bits::{BitReader, BitWriter};
use super::error::PlaybackError;
use super::numbers;
use super::steps::{Precision, Step, StepReader, StepWriter};
use crate::config::RunFile;
use crate::results::micros::micros;
use crate::results::plan::{GameId, NameHash, RecordedPlan};

pub(crate) const HEADER_BYTES: usize = 32;
const CHECKSUM_BYTES: usize = 4;

/// Enough to choose a game, or to skip it. The index is a copy of every header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RecordHeader {
    /// Of the whole record.
    pub length: u32,
    pub game: u32,
    pub score: u64,
    pub names: ByRole<NameHash>,
    pub outcome: Outcome,
    precision: Precision,
    has_numbers: bool,
}

impl RecordHeader {
    /// `None` if the game is not in the plan.
    pub fn identify(&self, recorded: &RecordedPlan) -> Option<GameId> {
        recorded
            .game(recorded.pairing(self.names)?, self.game.into())
            .ok()
    }

    fn to_bytes(self) -> [u8; HEADER_BYTES] {
        let mut bytes = [0; HEADER_BYTES];
        bytes[0..4].copy_from_slice(&self.length.to_le_bytes());
        bytes[4..8].copy_from_slice(&self.game.to_le_bytes());
        bytes[8..16].copy_from_slice(&self.score.to_le_bytes());
        bytes[16..22].copy_from_slice(&self.names.player.0);
        bytes[22..28].copy_from_slice(&self.names.computer.0);
        bytes[28] = (Outcome::ALL
            .iter()
            .take_while(|&&other| other != self.outcome))
        .count() as u8;
        bytes[29] =
            u8::from(self.precision == Precision::Microsecond) + 2 * u8::from(self.has_numbers);
        let check = crc32fast::hash(&bytes[..30]) as u16;
        bytes[30..].copy_from_slice(&check.to_le_bytes());
        bytes
    }

    /// `None` unless the bytes are a valid header.
    pub fn from_bytes(bytes: &[u8; HEADER_BYTES]) -> Option<Self> {
        fn at<const N: usize>(bytes: &[u8], start: usize) -> [u8; N] {
            array::from_fn(|index| bytes[start + index])
        }
        let header = Self {
            length: u32::from_le_bytes(at(bytes, 0)),
            game: u32::from_le_bytes(at(bytes, 4)),
            score: u64::from_le_bytes(at(bytes, 8)),
            names: ByRole {
                player: NameHash(at(bytes, 16)),
                computer: NameHash(at(bytes, 22)),
            },
            outcome: *Outcome::ALL.get(usize::from(bytes[28]))?,
            precision: [Precision::Rounded, Precision::Microsecond][usize::from(bytes[29] % 2)],
            has_numbers: *[false, true].get(usize::from(bytes[29] / 2))?,
        };
        let is_valid = header.length as usize > HEADER_BYTES + CHECKSUM_BYTES
            && u16::from_le_bytes(at(bytes, 30)) == crc32fast::hash(&bytes[..30]) as u16;
        is_valid.then_some(header)
    }
}

/// A whole record whose checksum is right.
#[derive(Clone, Copy)]
pub(crate) struct ReplayRecord<'a> {
    pub header: RecordHeader,
    pub bytes: &'a [u8],
}

impl<'a> ReplayRecord<'a> {
    /// Builds a record in `buffer`.
    pub fn encode(
        names: ByRole<NameHash>,
        game: &GameRecord,
        reported: &ReportedNumbers,
        written: &StepWriter,
        buffer: &mut Vec<u8>,
    ) -> io::Result<()> {
        let mut counts = BitWriter::default();
        for number in [
            written.steps,
            micros(game.player_time()),
            micros(game.max_turn_time()),
            micros(game.computer_time()),
            game.short_turns(),
            game.detail().len() as u64,
        ] {
            counts.put_number(number);
        }
        buffer.clear();
        buffer.resize(HEADER_BYTES, 0);
        counts.write_to(buffer);
        buffer.extend(game.detail().as_bytes());
        if !reported.is_empty() {
            numbers::write(reported, buffer);
        }
        written.bits.write_to(buffer);

        let too_long = |_| io::Error::other("a game is over the limit of 4 GiB");
        let header = RecordHeader {
            length: (buffer.len() + CHECKSUM_BYTES)
                .try_into()
                .map_err(too_long)?,
            game: game.deal().game() as u32,
            score: game.score(),
            names,
            outcome: game.outcome(),
            precision: written.precision,
            has_numbers: !reported.is_empty(),
        };
        buffer[..HEADER_BYTES].copy_from_slice(&header.to_bytes());
        buffer.extend(crc32fast::hash(buffer).to_le_bytes());
        Ok(())
    }

    pub fn is_intact(bytes: &[u8]) -> bool {
        let parts = bytes.split_last_chunk::<CHECKSUM_BYTES>();
        parts.is_some_and(|(rest, sum)| crc32fast::hash(rest) == u32::from_le_bytes(*sum))
    }

    /// Plays the game back under the rules of `run`, and returns its result with what the Player
    /// reported.
    pub fn play(
        &self,
        run: &RunFile,
        picks_value: bool,
        on_step: impl FnMut(Step),
    ) -> Result<(GameRecord, ReportedNumbers), PlaybackError> {
        let (timing, detail, reported, reader) = self.body().ok_or(PlaybackError::MalformedBody)?;
        let deal = Deal::new(run.seed, self.header.game.into());
        let game = reader.play(Game::new(&run.rules, deal), picks_value, on_step)?;

        let RecordHeader { outcome, score, .. } = self.header;
        // A side that fails to start forfeits even a game that was over from the start.
        let is_forfeit = outcome.forfeited_by().is_some();
        match game.phase() {
            Phase::Over(end) if end != outcome && !(is_forfeit && reader.steps == 0) => {
                return Err(PlaybackError::WrongOutcome {
                    stored: outcome,
                    played: end,
                });
            }
            Phase::Slide | Phase::Place if !is_forfeit => {
                return Err(PlaybackError::Unfinished(outcome));
            }
            _ if game.score() != score => {
                return Err(PlaybackError::WrongScore {
                    stored: score,
                    played: game.score(),
                });
            }
            _ => {}
        }
        let record = GameRecord {
            deal,
            score,
            moves: game.moves(),
            won: game.won(),
            outcome,
            final_grid: game.grid(),
            timing,
            detail: detail.to_owned(),
        };
        Ok((record, reported))
    }

    /// What the Player reported, without playing the game back.
    pub fn numbers(&self) -> ReportedNumbers {
        self.body().map(|body| body.2).unwrap_or_default()
    }

    fn body(&self) -> Option<(Timing, &'a str, ReportedNumbers, StepReader<'a>)> {
        let mut counts =
            BitReader::new(&self.bytes[HEADER_BYTES..self.bytes.len() - CHECKSUM_BYTES]);
        let steps = counts.take_number()?;
        let timing = Timing {
            player: Duration::from_micros(counts.take_number()?),
            longest_turn: Duration::from_micros(counts.take_number()?),
            computer: Duration::from_micros(counts.take_number()?),
            short_turns: counts.take_number()?,
        };
        let detail_length = counts.take_number()?.try_into().ok()?;
        let (detail, bytes) = counts.rest().split_at_checked(detail_length)?;
        // It is shown in terminals, and a folder may come from anyone.
        let detail = str::from_utf8(detail)
            .ok()
            .filter(|text| !text.contains(char::is_control))?;
        let (reported, bytes) = if self.header.has_numbers {
            numbers::read(bytes)?
        } else {
            (ReportedNumbers::default(), bytes)
        };
        let precision = self.header.precision;
        Some((
            timing,
            detail,
            reported,
            StepReader {
                bytes,
                steps,
                precision,
            },
        ))
    }
}
