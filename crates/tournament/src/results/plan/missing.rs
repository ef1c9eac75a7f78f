//! The games that a plan has and a folder lacks.
#![warn(missing_docs)]

use std::fmt;

use super::game_set::{GameId, GameSet};
use super::recorded::RecordedPlan;

/// Games beyond this many sequences are counted, and not listed.
const MOST_SEQUENCES: usize = 20;

/// What one pairing lacks. It displays as "`a` against `b`: games 3, 7 to 9".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Missing {
    pairing: String,
    games: u64,
    sequences: Vec<Sequence>,
}

/// Evenly spaced games, such as those of one shard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Sequence {
    first: u64,
    step: u64,
    count: u64,
}

impl Missing {
    /// How many games.
    pub fn games(&self) -> u64 {
        self.games
    }

    pub(crate) fn all(recorded: &RecordedPlan, present: &GameSet) -> impl Iterator<Item = Self> {
        let (shard, games) = (recorded.run.shard, recorded.run.games);
        recorded.pairings().filter_map(move |pairing| {
            let mut present_ahead = present.len_of(pairing);
            let mut missing = Self {
                pairing: String::new(),
                games: shard.len(games) - present_ahead,
                sequences: Vec::new(),
            };
            if missing.games == 0 {
                return None;
            }
            missing.pairing = recorded.describe_pairing(pairing);
            for (place, game) in (0..).zip(shard.games_from(1, games)) {
                if present.contains(GameId::new(pairing, game)) {
                    present_ahead -= 1;
                } else if present_ahead == 0 && shard.len(games) - place > 2 {
                    // The rest may be a billion games, so they are not visited one by one.
                    let count = shard.len(games) - place;
                    missing.sequences.push(Sequence {
                        first: game,
                        step: shard.count().into(),
                        count,
                    });
                    break;
                } else if !missing.add(game) {
                    break;
                }
            }
            Some(missing)
        })
    }

    /// Returns false if the game would need a new sequence, and the list is full.
    fn add(&mut self, game: u64) -> bool {
        let has_room = self.sequences.len() < MOST_SEQUENCES;
        match self.sequences.last_mut() {
            Some(last) if last.count == 1 => (last.step, last.count) = (game - last.first, 2),
            Some(last) if game == last.first + last.step * last.count => last.count += 1,
            _ if has_room => self.sequences.push(Sequence {
                first: game,
                step: 1,
                count: 1,
            }),
            _ => return false,
        }
        true
    }
}

impl fmt::Display for Missing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = if self.games == 1 { "" } else { "s" };
        let sequences: Vec<_> = self.sequences.iter().map(Sequence::to_string).collect();
        write!(f, "{}: game{plural} {}", self.pairing, sequences.join(", "))?;
        match self.games
            - self
                .sequences
                .iter()
                .map(|sequence| sequence.count)
                .sum::<u64>()
        {
            0 => Ok(()),
            more => write!(f, " and {more} more"),
        }
    }
}

impl fmt::Display for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first, step, count } = *self;
        let last = first + step * (count - 1);
        match (count, step) {
            (1, _) => write!(f, "{first}"),
            (2, _) => write!(f, "{first}, {last}"),
            (_, 1) => write!(f, "{first} to {last}"),
            _ => write!(f, "{first} to {last} in steps of {step}"),
        }
    }
}
