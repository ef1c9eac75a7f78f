//! The games that a plan has and a folder lacks.

use std::fmt;

use super::roster::Roster;
use super::{GameId, GameSet};

/// More than this many stretches of games are only counted.
const MOST_STRETCHES: usize = 20;

/// What one pairing lacks. It displays as "`a` against `b`: games 3, 7 to 9".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Missing {
    pairing: String,
    games: u64,
    stretches: Vec<Stretch>,
}

/// Evenly spaced games, such as those of one shard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stretch {
    first: u64,
    step: u64,
    count: u64,
}

impl Missing {
    /// How many games.
    pub fn games(&self) -> u64 {
        self.games
    }

    pub(super) fn all(roster: &Roster, present: &GameSet) -> impl Iterator<Item = Self> {
        let (shard, games) = (roster.run.shard, roster.run.games);
        roster.pairings().filter_map(move |pairing| {
            let mut unseen = present.len_of(pairing);
            let mut missing = Self {
                pairing: String::new(),
                games: shard.len(games) - unseen,
                stretches: Vec::new(),
            };
            if missing.games == 0 {
                return None;
            }
            missing.pairing = roster.describe_pairing(pairing);
            for (place, game) in (0..).zip(shard.games_from(1, games)) {
                if present.contains(GameId::new(pairing, game)) {
                    unseen -= 1;
                } else if unseen == 0 && shard.len(games) - place > 2 {
                    // The rest may be a thousand million games, which need not be counted out.
                    let count = shard.len(games) - place;
                    missing.stretches.push(Stretch {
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

    /// Returns whether there was room.
    fn add(&mut self, game: u64) -> bool {
        let has_room = self.stretches.len() < MOST_STRETCHES;
        match self.stretches.last_mut() {
            Some(last) if last.count == 1 => (last.step, last.count) = (game - last.first, 2),
            Some(last) if game == last.first + last.step * last.count => last.count += 1,
            _ if has_room => self.stretches.push(Stretch {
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
        let stretches: Vec<_> = self.stretches.iter().map(Stretch::to_string).collect();
        write!(f, "{}: game{plural} {}", self.pairing, stretches.join(", "))?;
        match self.games
            - self
                .stretches
                .iter()
                .map(|stretch| stretch.count)
                .sum::<u64>()
        {
            0 => Ok(()),
            more => write!(f, " and {more} more"),
        }
    }
}

impl fmt::Display for Stretch {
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
