//! What a judge finds in one game.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use arena2048_game::agent::Analysis;
use arena2048_game::referee::{Game, Outcome};
use arena2048_game::rules::{Direction, Grid};
use arena2048_tournament::results::Replay;
use arena2048_tournament::stats::Stage;

use super::corner::{self, CornerExit};
use super::judge::Judge;
use crate::live::JudgeError;

/// How often the judge plays on from each move of a position.
const TRIES: u32 = 32;

/// A move is bad if it is survived in this many fewer tries than the best. A position is safe if it
/// is lost in no more than this many.
const TRIES_THAT_MATTER: u32 = TRIES / 4;

/// Only this many of a game's moves, those that the judge rates worst, are played out.
const SUSPECTS: usize = 3;

/// How far back from the end a safe position is looked for.
const LONGEST_LOOK_BACK: usize = 100;

pub(crate) struct GameFindings {
    pub number: u64,
    pub score: u64,
    pub moves: u64,
    pub outcome: Outcome,
    pub last_stage: Stage,
    pub(super) losses: BTreeMap<Stage, Loss>,
    /// If the game ended with its largest tile out of a corner that it had held: how it left, and
    /// the number of that move.
    pub(super) last_exit: Option<(CornerExit, u64)>,
    /// In a game with no move left, the last position that was safe for the judge.
    pub last_chance: Option<KeyPosition>,
    /// The bad moves that were found, the last chance included.
    pub mistakes: Vec<KeyPosition>,
}

/// What some moves lost against the judge's best, on the scale of its values.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Loss {
    pub moves: u64,
    pub by_player: f64,
    /// What random moves would have lost in their place.
    pub by_chance: f64,
    /// The moves that took the largest tile out of its corner by choice, and what they lost.
    pub chosen_exits: u64,
    pub by_exits: f64,
    /// Those of them that lost more than a random move.
    pub bad_exits: u64,
}

/// A position in which every move has been played out.
#[derive(Clone, Debug)]
pub(crate) struct KeyPosition {
    pub game: u64,
    pub turn: u64,
    pub grid: Grid,
    pub played: Direction,
    /// The tries that each move survived, the most first.
    survived: Vec<(Direction, u32)>,
}

struct RatedMove {
    before: Game,
    played: Direction,
    best: Direction,
    /// The risk that it added, and the value that it lost.
    cost: (f64, f64),
}

impl GameFindings {
    pub fn of(replay: &Replay, judge: &mut Judge) -> Result<Self, JudgeError> {
        let record = replay.record();
        let mut findings = Self {
            number: record.deal().game(),
            score: record.score(),
            moves: record.moves(),
            outcome: record.outcome(),
            last_stage: Stage::of(&record.final_grid()),
            losses: BTreeMap::new(),
            last_exit: None,
            last_chance: None,
            mistakes: Vec::new(),
        };
        judge.in_game(&Game::new(replay.rules(), record.deal()), |judge| {
            let mut moves = Vec::new();
            for (before, played) in replay.moves() {
                let analysis = judge.rate(&before)?;
                moves.push(findings.add_move(before, played, &analysis));
            }
            if record.outcome() == Outcome::NoMoves {
                findings.last_chance = last_chance(&moves, judge)?;
            }
            findings.find_mistakes(moves, judge)
        })?;
        findings
            .last_exit
            .take_if(|_| corner::has_largest_in_corner(&record.final_grid()));
        Ok(findings)
    }

    pub(super) fn loss_in(&self, stages: &[Stage]) -> Loss {
        let mut sum = Loss::default();
        for stage in stages {
            sum += self.losses.get(stage).copied().unwrap_or_default();
        }
        sum
    }

    fn add_move(&mut self, before: Game, played: Direction, analysis: &Analysis) -> RatedMove {
        let (grid, best) = (before.grid(), analysis.best().unwrap_or(played));
        let lost = |direction| Some((analysis.value(best)? - analysis.value(direction)?).max(0.0));
        let legal = grid.legal_moves();
        let all: Option<f64> = legal.map(lost).sum();
        let mut loss = Loss {
            moves: 1,
            ..Loss::default()
        };
        if let Some((own, all)) = lost(played)
            .zip(all)
            .filter(|(own, all)| (own + all).is_finite())
        {
            (loss.by_player, loss.by_chance) = (own, all / legal.len() as f64);
        }

        if let Some(exit) = corner::exit_by(&grid, played) {
            self.last_exit = Some((exit, before.moves() + 1));
            if exit == CornerExit::ByChoice {
                (loss.chosen_exits, loss.by_exits) = (1, loss.by_player);
                loss.bad_exits = u64::from(loss.by_player > loss.by_chance);
            }
        } else if corner::has_largest_in_corner(&grid) {
            self.last_exit = None;
        }
        *self.losses.entry(Stage::of(&grid)).or_default() += loss;

        let added_risk = analysis
            .risk(played)
            .zip(analysis.risk(best))
            .map(|(own, best)| own - best);
        let cost = (added_risk.unwrap_or(0.0), lost(played).unwrap_or(0.0));
        RatedMove {
            before,
            played,
            best,
            cost,
        }
    }

    fn find_mistakes(
        &mut self,
        mut moves: Vec<RatedMove>,
        judge: &mut Judge,
    ) -> Result<(), JudgeError> {
        let known = self.last_chance.as_ref().map(|position| position.turn);
        moves.retain(|it| it.played != it.best && Some(it.before.moves() + 1) != known);
        moves.sort_by(|a, b| (b.cost.0.total_cmp(&a.cost.0)).then(b.cost.1.total_cmp(&a.cost.1)));
        self.mistakes.extend(self.last_chance.clone());
        for suspect in moves.iter().take(SUSPECTS) {
            // Most turn out to be harmless, and a few tries show that.
            if !is_survived(suspect, suspect.played, 8, 0, judge)? {
                self.mistakes.push(KeyPosition::play_out(suspect, judge)?);
            }
        }
        self.mistakes.retain(KeyPosition::is_mistake);
        Ok(())
    }
}

fn last_chance(moves: &[RatedMove], judge: &mut Judge) -> Result<Option<KeyPosition>, JudgeError> {
    for position in moves.iter().rev().take(LONGEST_LOOK_BACK) {
        if is_survived(position, position.best, TRIES, TRIES_THAT_MATTER, judge)? {
            return KeyPosition::play_out(position, judge).map(Some);
        }
    }
    Ok(None)
}

/// Whether no more than `most_lost` of the tries that start with `first` are lost.
fn is_survived(
    position: &RatedMove,
    first: Direction,
    tries: u32,
    most_lost: u32,
    judge: &mut Judge,
) -> Result<bool, JudgeError> {
    let mut lost = 0;
    for number in 0..tries {
        lost += u32::from(!judge.survives(&position.before, first, number)?);
        if lost > most_lost {
            return Ok(false);
        }
    }
    Ok(true)
}

impl KeyPosition {
    fn play_out(position: &RatedMove, judge: &mut Judge) -> Result<Self, JudgeError> {
        let RatedMove {
            before,
            played,
            best,
            ..
        } = position;
        let legal = before.grid().legal_moves();
        let mut survived = Vec::new();
        // The move played may be an idle one.
        for direction in Direction::ALL
            .into_iter()
            .filter(|it| legal.contains(*it) || it == played)
        {
            // These are other tries than those that picked the position, which were partly lucky.
            let tries = (TRIES..2 * TRIES).map(|number| judge.survives(before, direction, number));
            let count = tries.map(|it| it.map(u32::from)).sum::<Result<u32, _>>()?;
            survived.push((direction, count));
        }
        survived.sort_by_key(|&(direction, count)| (TRIES - count, direction != *best));
        Ok(Self {
            game: before.deal().game(),
            turn: before.moves() + 1,
            grid: before.grid(),
            played: *played,
            survived,
        })
    }

    pub fn best(&self) -> Direction {
        self.survived[0].0
    }

    /// The share of tries that were survived. `None` if the move is not legal.
    pub fn chance(&self, direction: Direction) -> Option<f64> {
        let (_, count) = self.survived.iter().find(|it| it.0 == direction)?;
        Some(f64::from(*count) / f64::from(TRIES))
    }

    /// The chance that the move played gave away.
    pub fn cost(&self) -> f64 {
        let chance = |direction| self.chance(direction).unwrap_or(0.0);
        chance(self.best()) - chance(self.played)
    }

    /// The best first.
    pub fn good_moves(&self) -> impl Iterator<Item = Direction> {
        let is_good = |it: &&(_, u32)| it.1 + TRIES_THAT_MATTER > self.survived[0].1;
        self.survived.iter().filter(is_good).map(|it| it.0)
    }

    pub fn is_mistake(&self) -> bool {
        self.good_moves().all(|direction| direction != self.played)
    }
}

impl AddAssign for Loss {
    fn add_assign(&mut self, other: Self) {
        self.moves += other.moves;
        self.by_player += other.by_player;
        self.by_chance += other.by_chance;
        self.chosen_exits += other.chosen_exits;
        self.by_exits += other.by_exits;
        self.bad_exits += other.bad_exits;
    }
}
