//! What the findings in a Player's games add up to.

use std::collections::BTreeSet;

use arena2048_game::referee::Outcome;
use arena2048_tournament::stats::{Endings, Estimate, Stage, ratio_of_sums};

use super::corner::CornerExit;
use super::game::{GameFindings, KeyPosition, Loss};

/// Play counts as worse from a stage on if its looseness rises by both of these, beyond doubt.
const LEAST_FACTOR: f64 = 1.5;
const LEAST_RISE: f64 = 0.05;

/// With fewer games in a stage, its interval cannot be trusted.
const FEWEST_GAMES: usize = 10;

/// Chosen exits from the corner are a flaw if they make up this share of all that is lost.
const LEAST_SHARE_OF_EXITS: f64 = 0.15;

pub(crate) struct Findings {
    /// In the order of their numbers.
    pub games: Vec<GameFindings>,
    pub endings: Endings,
}

/// The stage from which on a Player's moves are much worse.
pub(crate) struct Decline {
    pub stage: Stage,
    /// The looseness of the two stages before it, and of this one and the next.
    pub before: f64,
    pub after: f64,
}

pub(crate) struct CornerFindings {
    /// The games that ended with the largest tile out of its corner, and those of them in which it
    /// had left by choice.
    pub ended_outside: u64,
    pub left_by_choice: u64,
    /// The median number of moves from that exit to the end.
    pub moves_before_end: Option<u64>,
    /// In all games, at any time.
    pub chosen_exits: u64,
    /// Their share of all the value that the Player's moves lost.
    pub share_of_loss: Option<Estimate>,
}

impl Findings {
    pub fn new(mut games: Vec<GameFindings>) -> Self {
        games.sort_by_key(|game| game.number);
        let mut endings = Endings::default();
        for game in &games {
            endings.add(game.last_stage, Some(game.outcome));
        }
        Self { games, endings }
    }

    /// The games that ended with no move left.
    pub fn lost_games(&self) -> impl Iterator<Item = &GameFindings> {
        self.games
            .iter()
            .filter(|it| it.outcome == Outcome::NoMoves)
    }

    /// Every stage in which a move was made.
    pub fn stages(&self) -> Vec<Stage> {
        let all = self
            .games
            .iter()
            .flat_map(|game| game.losses.keys().copied());
        BTreeSet::from_iter(all).into_iter().collect()
    }

    /// What the moves in `stages` lost, as a share of what random moves would have lost in their
    /// place. That does not depend on the judge's scale, which grows with the tiles.
    pub fn looseness(&self, stages: &[Stage]) -> Option<Estimate> {
        let in_stages = self.games.iter().map(|game| {
            let mut sum = Loss::default();
            (stages.iter().filter_map(|stage| game.losses.get(stage))).for_each(|&it| sum += it);
            (sum.by_player, sum.by_chance)
        });
        let sums = Vec::from_iter(in_stages.filter(|&(_, by_chance)| by_chance > 0.0));
        ratio_of_sums(&sums).filter(|_| sums.len() >= FEWEST_GAMES)
    }

    /// The largest, if there is any.
    pub fn decline(&self) -> Option<Decline> {
        let stages = self.stages();
        let at = |index: usize| {
            let after = self.looseness(&stages[index..stages.len().min(index + 2)])?;
            let before = self.looseness(&stages[index - 2..index])?;
            let (least, most) = (after.interval().low, before.interval().high);
            // The step between the two stages that touch tells where it starts.
            let step = self.looseness(&stages[index..=index])?.value
                - self.looseness(&stages[index - 1..index])?.value;
            let decline = Decline {
                stage: stages[index],
                before: before.value,
                after: after.value,
            };
            (least >= LEAST_FACTOR * most && least >= most + LEAST_RISE).then_some((step, decline))
        };
        let all = (2..stages.len()).filter_map(at);
        Some(all.max_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }

    pub fn corner(&self) -> CornerFindings {
        let exits = Vec::from_iter(self.lost_games().filter_map(|game| {
            let (exit, turn) = game.last_exit?;
            Some((exit, game.moves - turn))
        }));
        let all_lost = |game: &GameFindings| game.losses.values().map(|it| it.by_player).sum();
        let sums = self
            .games
            .iter()
            .map(|it| (it.chosen_exits.by_player, all_lost(it)));
        CornerFindings {
            ended_outside: exits.len() as u64,
            left_by_choice: exits
                .iter()
                .filter(|it| it.0 == CornerExit::ByChoice)
                .count() as u64,
            moves_before_end: median(exits.iter().map(|it| it.1).collect()),
            chosen_exits: self.games.iter().map(|game| game.chosen_exits.moves).sum(),
            share_of_loss: ratio_of_sums(&Vec::from_iter(sums))
                .filter(|_| self.games.len() >= FEWEST_GAMES),
        }
    }

    /// The median number of moves from the last safe position to the end.
    pub fn moves_from_last_chance(&self) -> Option<u64> {
        let distance = |game: &GameFindings| Some(game.moves + 1 - game.last_chance.as_ref()?.turn);
        median(self.games.iter().filter_map(distance).collect())
    }

    /// The costliest first.
    pub fn mistakes(&self) -> Vec<&KeyPosition> {
        let mut all = Vec::from_iter(self.games.iter().flat_map(|game| &game.mistakes));
        all.sort_by(|a, b| b.cost().total_cmp(&a.cost()));
        all
    }
}

impl CornerFindings {
    pub fn is_flaw(&self) -> bool {
        self.share_of_loss
            .is_some_and(|it| it.interval().low >= LEAST_SHARE_OF_EXITS)
    }
}

fn median(mut numbers: Vec<u64>) -> Option<u64> {
    numbers.sort_unstable();
    numbers.get(numbers.len() / 2).copied()
}
