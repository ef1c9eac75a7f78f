//! The stages of a game, and the chance that a game ends in each.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use arena2048_game::agent::Role;
use arena2048_game::referee::Outcome;
use arena2048_game::rules::{Grid, Tile};

use super::{Interval, wilson_interval};

/// How far a game has come: its largest tile, and whether another is at least half of that. No move
/// takes a game back to an earlier stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stage {
    pub largest: Tile,
    pub has_half: bool,
}

/// The largest and the next, where 0 stands for none.
pub(crate) fn two_largest(tiles: impl Iterator<Item = u64>) -> [u64; 2] {
    tiles.fold([0, 0], |[first, second], tile| {
        [first.max(tile), second.max(tile.min(first))]
    })
}

impl Stage {
    pub fn of(grid: &Grid) -> Self {
        let [first, second] = two_largest(grid.tiles().map(|(_, tile)| tile.value()));
        Self {
            largest: grid.max_tile().unwrap_or(Tile::TWO),
            has_half: 2 * second >= first,
        }
    }

    /// Every stage from this one on.
    pub fn onward(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |stage| {
            Some(Self {
                largest: Tile::from_rank(stage.largest.rank() + u8::from(stage.has_half))?,
                has_half: !stage.has_half,
            })
        })
    }
}

/// `1024`, or `1024+512`.
impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let largest = self.largest.value();
        if self.has_half {
            write!(f, "{largest}+{}", largest / 2)
        } else {
            write!(f, "{largest}")
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("expected a tile, like 1024, or a tile and its half, like 1024+512")]
pub struct ParseStageError;

impl FromStr for Stage {
    type Err = ParseStageError;

    fn from_str(text: &str) -> Result<Self, ParseStageError> {
        let text = text.replace(' ', "");
        let first = text.split('+').next().and_then(|it| it.parse().ok());
        let stage = first.and_then(Tile::new).map(|largest| Self {
            largest,
            has_half: text.contains('+'),
        });
        (stage.filter(|stage| stage.to_string() == text)).ok_or(ParseStageError)
    }
}

/// How many games stopped in each stage.
#[derive(Clone, Debug, Default)]
pub struct Endings(BTreeMap<Stage, StoppedGames>);

#[derive(Clone, Copy, Debug, Default)]
struct StoppedGames {
    /// With no move left, or by the Player's forfeit.
    lost: u64,
    /// By a win, the limit on moves or the Computer's forfeit. The Player might have played on.
    others: u64,
}

/// The games that came to a stage, and those of them that were lost there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StageRisk {
    pub reached: u64,
    pub lost: u64,
}

impl Endings {
    /// A game whose outcome is not known counts as lost.
    pub fn add(&mut self, stage: Stage, outcome: Option<Outcome>) {
        let games = self.0.entry(stage).or_default();
        let is_loss =
            |it: Outcome| it == Outcome::NoMoves || it.forfeited_by() == Some(Role::Player);
        if outcome.is_none_or(is_loss) {
            games.lost += 1;
        } else {
            games.others += 1;
        }
    }

    /// Each stage from the first in which a game was lost to the last.
    pub fn stages(&self) -> impl Iterator<Item = Stage> {
        let mut with_losses = self.0.iter().filter(|(_, games)| games.lost > 0);
        let first = with_losses.next().map(|(&stage, _)| stage);
        let last = with_losses.next_back().map(|(&stage, _)| stage).or(first);
        let from_first = first.into_iter().flat_map(Stage::onward);
        from_first.take_while(move |&stage| Some(stage) <= last)
    }

    /// `None` if no game came so far. One that was stopped in `stage` is left out, since nobody
    /// knows whether it would have got through.
    pub fn risk(&self, stage: Stage) -> Option<StageRisk> {
        let here = self.0.get(&stage).copied().unwrap_or_default();
        let all = self.0.range(stage..).map(|(_, it)| it.lost + it.others);
        let (reached, lost) = (all.sum::<u64>() - here.others, here.lost);
        (reached > 0).then_some(StageRisk { reached, lost })
    }
}

impl StageRisk {
    pub fn chance(self) -> f64 {
        self.lost as f64 / self.reached as f64
    }

    pub fn interval(self) -> Interval {
        wilson_interval(self.lost, self.reached).expect("some game has reached it")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stage(text: &str) -> Stage {
        text.parse().unwrap()
    }

    #[test]
    fn a_grid_is_in_the_stage_of_its_two_largest_tiles() {
        for (grid, expected) in [
            ("64,16/16,16", "64"),
            ("2,32/64,4", "64+32"),
            ("64,0/0,64", "64+32"),
            ("0,0/0,8", "8"),
        ] {
            assert_eq!(Stage::of(&grid.parse().unwrap()), stage(expected));
        }
        for text in ["", "1000", "64+16", "64+", "64+32+16", "+64", "1"] {
            assert!(text.parse::<Stage>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_risk_counts_the_games_that_came_so_far_and_were_not_stopped_there() {
        let mut endings = Endings::default();
        for (text, outcome) in [
            ("64", Outcome::NoMoves),
            ("128", Outcome::NoMoves),
            ("128", Outcome::MoveLimit),
            ("256", Outcome::Won),
        ] {
            endings.add(stage(text), Some(outcome));
        }
        let counts = |stage| endings.risk(stage).map(|it| (it.lost, it.reached));
        let all = Vec::from_iter(endings.stages().flat_map(counts));
        assert_eq!(all, [(1, 4), (0, 3), (1, 2)]);
        assert_eq!(counts(stage("256")), None);
    }
}
