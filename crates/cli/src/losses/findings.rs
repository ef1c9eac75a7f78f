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

/// Chosen exits from the corner are a flaw if they make up this share of all that is lost. A weak
/// Player loses much elsewhere, so it is also enough that this share of its moves are bad exits.
const LEAST_SHARE_OF_LOSS: f64 = 0.07;
const LEAST_SHARE_OF_MOVES: f64 = 0.003;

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
    pub is_flaw: bool,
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
        self.ratio(stages, |loss| (loss.by_player, loss.by_chance))
    }

    fn ratio(&self, stages: &[Stage], parts: fn(Loss) -> (f64, f64)) -> Option<Estimate> {
        let all = self.games.iter().map(|game| parts(game.loss_in(stages)));
        let sums = Vec::from_iter(all.filter(|&(_, below)| below > 0.0));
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
        let (stages, of_exits) = (self.stages(), |loss: Loss| (loss.by_exits, loss.by_player));
        // Careless moves leave the corner too, and that is no second flaw.
        let decline = self.decline().map(|decline| decline.stage);
        let sound = stages.partition_point(|&stage| decline.is_none_or(|first| stage < first));
        let is_above = |least: f64, parts: fn(Loss) -> (f64, f64)| {
            (self.ratio(&stages[..sound], parts)).is_some_and(|it| it.interval().low >= least)
        };
        CornerFindings {
            ended_outside: exits.len() as u64,
            left_by_choice: exits
                .iter()
                .filter(|it| it.0 == CornerExit::ByChoice)
                .count() as u64,
            moves_before_end: median(exits.iter().map(|it| it.1).collect()),
            chosen_exits: self
                .games
                .iter()
                .map(|it| it.loss_in(&stages).chosen_exits)
                .sum(),
            share_of_loss: self.ratio(&stages, of_exits),
            is_flaw: is_above(LEAST_SHARE_OF_LOSS, of_exits)
                || is_above(LEAST_SHARE_OF_MOVES, |it| {
                    (it.bad_exits as f64, it.moves as f64)
                }),
        }
    }

    /// The median number of moves from the last safe position to the end.
    pub fn moves_from_last_chance(&self) -> Option<u64> {
        let distance = |game: &GameFindings| Some(game.moves + 1 - game.last_chance.as_ref()?.turn);
        median(self.games.iter().filter_map(distance).collect())
    }

    /// The lost games in which a bad move came within `moves` of the end, from a safe position.
    pub fn thrown_away_within(&self, moves: u64) -> u64 {
        let is_thrown_away = |game: &&GameFindings| {
            (game.last_chance.as_ref())
                .is_some_and(|it| it.is_mistake() && game.moves - it.turn < moves)
        };
        self.games.iter().filter(is_thrown_away).count() as u64
    }

    /// The costliest first.
    pub fn mistakes(&self) -> Vec<&KeyPosition> {
        let mut all = Vec::from_iter(self.games.iter().flat_map(|game| &game.mistakes));
        all.sort_by(|a, b| b.cost().total_cmp(&a.cost()));
        all
    }
}

fn median(mut numbers: Vec<u64>) -> Option<u64> {
    numbers.sort_unstable();
    numbers.get(numbers.len() / 2).copied()
}
