//! The bytes of one game: a head of fixed size, a body, and a checksum.

use std::time::Duration;
use std::{array, io};

use arena2048_game::random::{Deal, Digest};
use arena2048_game::referee::{Game, GameRecord, Outcome, Phase, Timing};

use super::bits::{BitReader, BitWriter};
use super::tape::{Precision, Reel};
use super::{Step, Tape};
use crate::config::RunFile;
use crate::results::GameId;
use crate::results::columns::micros;
use crate::results::roster::Roster;

pub(in crate::results) const HEAD_BYTES: usize = 32;
const CHECKSUM_BYTES: usize = 4;

/// Stands for an entrant's name. Unlike a number, it holds when entrants come and go, so records
/// are copied from folder to folder as they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::results) struct Tag([u8; 6]);

impl Tag {
    pub fn of(name: &str) -> Self {
        let digest = Digest::of([name]);
        Self(array::from_fn(|index| digest.as_ref()[index]))
    }
}

/// All that it takes to choose a game, or to step over it. The index is a copy of every head.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::results) struct Head {
    /// Of the whole record.
    pub length: u32,
    pub game: u32,
    pub score: u64,
    /// By `Role`.
    pub tags: [Tag; 2],
    pub outcome: Outcome,
    precision: Precision,
}

impl Head {
    /// `None` if it is no game of the plan.
    pub fn identify(&self, roster: &Roster) -> Option<GameId> {
        roster
            .game(roster.pairing(self.tags)?, self.game.into())
            .ok()
    }

    fn to_bytes(self) -> [u8; HEAD_BYTES] {
        let mut bytes = [0; HEAD_BYTES];
        bytes[0..4].copy_from_slice(&self.length.to_le_bytes());
        bytes[4..8].copy_from_slice(&self.game.to_le_bytes());
        bytes[8..16].copy_from_slice(&self.score.to_le_bytes());
        bytes[16..22].copy_from_slice(&self.tags[0].0);
        bytes[22..28].copy_from_slice(&self.tags[1].0);
        bytes[28] = (Outcome::ALL
            .iter()
            .take_while(|&&other| other != self.outcome))
        .count() as u8;
        bytes[29] = u8::from(self.precision == Precision::Microsecond);
        let check = crc32fast::hash(&bytes[..30]) as u16;
        bytes[30..].copy_from_slice(&check.to_le_bytes());
        bytes
    }

    /// `None` unless the bytes are a head.
    pub fn from_bytes(bytes: &[u8; HEAD_BYTES]) -> Option<Self> {
        fn at<const N: usize>(bytes: &[u8], start: usize) -> [u8; N] {
            array::from_fn(|index| bytes[start + index])
        }
        let head = Self {
            length: u32::from_le_bytes(at(bytes, 0)),
            game: u32::from_le_bytes(at(bytes, 4)),
            score: u64::from_le_bytes(at(bytes, 8)),
            tags: [Tag(at(bytes, 16)), Tag(at(bytes, 22))],
            outcome: *Outcome::ALL.get(usize::from(bytes[28]))?,
            precision: *[Precision::Rounded, Precision::Microsecond].get(usize::from(bytes[29]))?,
        };
        let is_sound = head.length as usize > HEAD_BYTES + CHECKSUM_BYTES
            && u16::from_le_bytes(at(bytes, 30)) == crc32fast::hash(&bytes[..30]) as u16;
        is_sound.then_some(head)
    }
}

/// A whole record whose checksum holds.
#[derive(Clone, Copy)]
pub(in crate::results) struct Record<'a> {
    pub head: Head,
    pub bytes: &'a [u8],
}

impl<'a> Record<'a> {
    /// Builds a record in `buffer`.
    pub fn encode(
        tags: [Tag; 2],
        game: &GameRecord,
        tape: &Tape,
        buffer: &mut Vec<u8>,
    ) -> io::Result<()> {
        let mut numbers = BitWriter::default();
        for number in [
            tape.steps,
            micros(game.player_time()),
            micros(game.max_turn_time()),
            micros(game.computer_time()),
            game.short_turns(),
            game.detail().len() as u64,
        ] {
            numbers.put_number(number);
        }
        buffer.clear();
        buffer.resize(HEAD_BYTES, 0);
        numbers.write_to(buffer);
        buffer.extend(game.detail().as_bytes());
        tape.bits.write_to(buffer);

        let too_long = |_| io::Error::other("a game is over the limit of 4 GiB");
        let head = Head {
            length: (buffer.len() + CHECKSUM_BYTES)
                .try_into()
                .map_err(too_long)?,
            game: game.deal().game() as u32,
            score: game.score(),
            tags,
            outcome: game.outcome(),
            precision: tape.precision,
        };
        buffer[..HEAD_BYTES].copy_from_slice(&head.to_bytes());
        buffer.extend(crc32fast::hash(buffer).to_le_bytes());
        Ok(())
    }

    pub fn is_intact(bytes: &[u8]) -> bool {
        let parts = bytes.split_last_chunk::<CHECKSUM_BYTES>();
        parts.is_some_and(|(rest, sum)| crc32fast::hash(rest) == u32::from_le_bytes(*sum))
    }

    /// Plays the game through the rules of `run`. Returns its result, or words for what cannot be.
    pub fn play(
        &self,
        run: &RunFile,
        picks_value: bool,
        on_step: impl FnMut(Step),
    ) -> Result<GameRecord, String> {
        let (timing, detail, reel) = self.body().ok_or("its body is malformed")?;
        let deal = Deal::new(run.seed, self.head.game.into());
        let game = reel.play(Game::new(&run.rules, deal), picks_value, on_step)?;

        let Head { outcome, score, .. } = self.head;
        // A side that fails to start forfeits even a game that was over from the start.
        let is_forfeit = outcome.forfeited_by().is_some();
        match game.phase() {
            Phase::Over(end) if end != outcome && !(is_forfeit && reel.steps == 0) => {
                return Err(format!(
                    "its outcome is {outcome}, and its steps end in {end}"
                ));
            }
            Phase::Slide | Phase::Place if !is_forfeit => {
                return Err(format!(
                    "its outcome is {outcome}, and its steps stop before the end"
                ));
            }
            _ if game.score() != score => {
                return Err(format!(
                    "its score is {score}, and its steps make {}",
                    game.score()
                ));
            }
            _ => {}
        }
        Ok(GameRecord {
            deal,
            score,
            moves: game.moves(),
            won: game.won(),
            outcome,
            final_grid: game.grid(),
            timing,
            detail: detail.to_owned(),
        })
    }

    fn body(&self) -> Option<(Timing, &'a str, Reel<'a>)> {
        let mut numbers =
            BitReader::new(&self.bytes[HEAD_BYTES..self.bytes.len() - CHECKSUM_BYTES]);
        let steps = numbers.take_number()?;
        let timing = Timing {
            player: Duration::from_micros(numbers.take_number()?),
            longest_turn: Duration::from_micros(numbers.take_number()?),
            computer: Duration::from_micros(numbers.take_number()?),
            short_turns: numbers.take_number()?,
        };
        let detail_length = numbers.take_number()?.try_into().ok()?;
        let (detail, bytes) = numbers.rest().split_at_checked(detail_length)?;
        // It is shown in terminals, and a folder may come from anyone.
        let detail = str::from_utf8(detail)
            .ok()
            .filter(|text| !text.contains(char::is_control))?;
        let precision = self.head.precision;
        Some((
            timing,
            detail,
            Reel {
                bytes,
                steps,
                precision,
            },
        ))
    }
}
