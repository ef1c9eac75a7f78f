//! One game: as it is read from a file, and as it is packed in memory.

use std::num::NonZeroU32;
use std::time::Duration;

use arena2048_game::agent::Role;
use arena2048_game::random::Deal;
use arena2048_game::referee::{GameRecord, Offence, Outcome};
use arena2048_game::rules::Tile;

use crate::results;
use crate::stats::{Stage, scramble, two_largest};

/// What is known of a game. A CSV from another program may give only the score.
#[derive(Clone, Debug, Default)]
pub(crate) struct Facts {
    pub deal: Option<Deal>,
    /// A hash of what another program calls the deal. It pairs games, but marks none as a repeat.
    pub deal_label: Option<u64>,
    pub score: u64,
    pub max_tile: Option<Tile>,
    pub moves: Option<u64>,
    pub won: Option<bool>,
    pub outcome: Option<Outcome>,
    pub player_micros: Option<u64>,
    pub longest_micros: Option<u64>,
    pub short_turns: u64,
    pub grid: Option<NonZeroU32>,
}

impl From<&GameRecord> for Facts {
    fn from(record: &GameRecord) -> Self {
        // Rounded as in `games.csv`, so that a run reports the same with a folder or without.
        let micros = |time| Some(results::micros(time));
        Self {
            deal: Some(record.deal()),
            deal_label: None,
            score: record.score(),
            max_tile: Some(record.max_tile()),
            moves: Some(record.moves()),
            won: Some(record.won()),
            outcome: Some(record.outcome()),
            player_micros: micros(record.player_time()),
            longest_micros: micros(record.max_turn_time()),
            short_turns: record.short_turns(),
            grid: grid_check(record.final_grid().to_string().as_bytes()),
        }
    }
}

/// A checksum of the digits in a written grid, enough to tell it from another grid. Its lowest bit
/// says whether the second largest tile is at least half of the largest.
pub(crate) fn grid_check(text: &[u8]) -> Option<NonZeroU32> {
    let digits = text.iter().filter(|byte| byte.is_ascii_digit());
    let checksum = digits.fold(0, |sum: u32, &digit| {
        sum.wrapping_mul(31) ^ u32::from(digit)
    });
    let add_digit =
        |tile: u64, digit: &u8| tile.wrapping_mul(10).wrapping_add((digit - b'0').into());
    let cells = text.split(|byte| !byte.is_ascii_digit());
    let [first, second] = two_largest(cells.map(|cell| cell.iter().fold(0, add_digit)));
    NonZeroU32::new(checksum << 1 | u32::from(second > 0 && second >= first / 2))
}

/// How a game ended. Games with different endings are distinct.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ending {
    pub(crate) score: u64,
    moves: u32,
    grid: Option<NonZeroU32>,
}

impl From<&GameRecord> for Ending {
    fn from(record: &GameRecord) -> Self {
        PackedGame::new(&record.into(), 0).ending()
    }
}

/// [`Facts`] in 48 bytes, since ten million are held at once. A field at its maximum is unknown.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PackedGame {
    deal: u64,
    pub score: u64,
    player_micros: u64,
    game: u32,
    moves: u32,
    longest_micros: u32,
    pub short_turns: u32,
    grid: Option<NonZeroU32>,
    pub max_tile: Option<Tile>,
    pub won: Option<bool>,
    outcome_index: OutcomeIndex,
    /// An index into the pairing's details.
    pub detail: u8,
}

const _: () = assert!(size_of::<PackedGame>() == 48);

/// An index into [`Outcome::ALL`], or one past its end.
#[derive(Clone, Copy, Debug)]
struct OutcomeIndex(u8);

impl PackedGame {
    pub fn new(facts: &Facts, detail: u8) -> Self {
        let narrow =
            |count: Option<u64>| count.map_or(u32::MAX, |n| n.min(u64::from(u32::MAX - 1)) as u32);
        let key = |deal: Deal| scramble(scramble(deal.seed()).wrapping_add(deal.game()));
        let outcome_index = Outcome::ALL
            .iter()
            .position(|&known| Some(known) == facts.outcome);
        Self {
            deal: (facts.deal.map(key).or(facts.deal_label)).unwrap_or(u64::MAX),
            score: facts.score,
            player_micros: facts.player_micros.unwrap_or(u64::MAX),
            game: narrow(facts.deal.map(Deal::game)),
            moves: narrow(facts.moves),
            longest_micros: narrow(facts.longest_micros),
            short_turns: narrow(Some(facts.short_turns)),
            grid: facts.grid,
            max_tile: facts.max_tile,
            won: facts.won,
            outcome_index: OutcomeIndex(outcome_index.unwrap_or(Outcome::ALL.len()) as u8),
            detail,
        }
    }

    /// A hash of the seed and the game's number.
    pub fn deal(&self) -> Option<u64> {
        (self.deal != u64::MAX).then_some(self.deal)
    }

    pub fn game(&self) -> Option<u64> {
        widen(self.game)
    }

    pub fn moves(&self) -> Option<u64> {
        widen(self.moves)
    }

    pub fn ending(&self) -> Ending {
        Ending {
            score: self.score,
            moves: self.moves,
            grid: self.grid,
        }
    }

    /// The stage in which it ended.
    pub fn stage(&self) -> Option<Stage> {
        Some(Stage {
            largest: self.max_tile?,
            has_half: self.grid?.get() % 2 == 1,
        })
    }

    pub fn has_grid(&self) -> bool {
        self.grid.is_some()
    }

    /// Whether the Player forfeited by being late on a turn. A bot that was late to start had none.
    pub fn ran_out_of_time(&self) -> bool {
        let timeout = Outcome::Forfeit(Role::Player, Offence::Timeout);
        self.outcome() == Some(timeout) && self.player_micros > 0
    }

    pub fn outcome(&self) -> Option<Outcome> {
        Outcome::ALL.get(usize::from(self.outcome_index.0)).copied()
    }

    pub fn forfeited_by(&self) -> Option<Role> {
        self.outcome()?.forfeited_by()
    }

    /// The Player's time in microseconds, and the turns that took it.
    pub fn time_and_turns(&self) -> Option<(u64, u64)> {
        // The turn that forfeited took time, though it made no move. A bot that never started had
        // none.
        let had_last_turn = self.forfeited_by().is_some() && self.player_micros > 0;
        let turns = widen(self.moves)? + u64::from(had_last_turn);
        (self.player_micros != u64::MAX).then_some((self.player_micros, turns))
    }

    pub fn longest_turn(&self) -> Option<Duration> {
        widen(self.longest_micros).map(Duration::from_micros)
    }

    pub fn with_detail(self, detail: u8) -> Self {
        Self { detail, ..self }
    }

    /// A sort key that brings repeats together, whatever order the rows came in.
    pub fn order(&self) -> impl Ord + use<> {
        (
            self.deal,
            self.score,
            self.moves,
            self.player_micros,
            self.longest_micros,
        )
    }

    /// Whether the two could be repeats, by their deal and score.
    pub fn is_like(&self, other: &Self) -> bool {
        self.game().is_some() && (self.deal, self.score) == (other.deal, other.score)
    }

    /// Whether the rest of their results agree, as far as both give them. Times may differ.
    pub fn agrees_with(&self, other: &Self) -> bool {
        fn agree<T: PartialEq>(a: Option<T>, b: Option<T>) -> bool {
            a.zip(b).is_none_or(|(a, b)| a == b)
        }
        agree(widen(self.moves), widen(other.moves))
            && agree(self.max_tile, other.max_tile)
            && agree(self.won, other.won)
            && agree(self.outcome(), other.outcome())
            && agree(self.grid, other.grid)
    }
}

fn widen(count: u32) -> Option<u64> {
    (count != u32::MAX).then_some(count.into())
}
