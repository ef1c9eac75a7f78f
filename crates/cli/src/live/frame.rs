//! What a view shows of a game between two turns.

use std::iter;

use arena2048_game::referee::{Event, Game, Observer, Offence, Outcome, Scoresheet};
use arena2048_game::rules::{Cells, Direction, Grid, Rules};
use arena2048_tournament::report::words::printable;
use arena2048_tournament::results::{Replay, Step};

/// A position, and the turn that led to it. As an [`Observer`], it keeps up with a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub grid: Grid,
    pub score: u64,
    pub moves: u64,
    /// `None` at the start.
    pub direction: Option<Direction>,
    /// The tiles that came after that slide.
    pub placed: Cells,
}

impl Frame {
    /// A grid that no turn has led to.
    pub fn of(grid: Grid) -> Self {
        Self {
            grid,
            score: 0,
            moves: 0,
            direction: None,
            placed: Cells::default(),
        }
    }

    /// A scoresheet that keeps a frame of `game` up to date.
    pub(super) fn scoresheet(game: Game) -> Scoresheet<Self> {
        let frame = Self::of(game.grid());
        Scoresheet::new(game, frame)
    }

    /// The start of a stored game, and then the position after each turn.
    pub fn all_of(replay: &Replay) -> impl Iterator<Item = Self> {
        let mut positions = replay.positions();
        let start = positions.next().map(|game| Self::of(game.grid()));
        let mut steps = replay.steps().iter().zip(positions).peekable();
        iter::successors(start, move |&(mut frame): &Self| {
            let mut step = Some(steps.next()?);
            while let Some((&made, game)) = step {
                match made {
                    Step::Slide { direction, .. } => frame.slid(direction),
                    Step::Place { cell, .. } => frame.placed = frame.placed.with(cell),
                }
                frame.follow(&game);
                step = steps.next_if(|(step, _)| matches!(step, Step::Place { .. }));
            }
            Some(frame)
        })
    }

    pub fn is_won(&self, rules: &Rules) -> bool {
        self.grid.max_tile() >= Some(rules.win_tile())
    }

    /// The winning tile, and after that always the next one up.
    pub fn target(&self, rules: &Rules) -> u64 {
        let largest = self.grid.max_tile().map_or(0, |tile| tile.value());
        rules.win_tile().value().max(2 * largest)
    }

    fn slid(&mut self, direction: Direction) {
        (self.direction, self.placed) = (Some(direction), Cells::default());
    }

    fn follow(&mut self, game: &Game) {
        (self.grid, self.score, self.moves) = (game.grid(), game.score(), game.moves());
    }
}

impl Observer for Frame {
    fn observe(&mut self, event: Event, game: &Game) {
        self.follow(game);
        match event {
            Event::Slid { direction, .. } => self.slid(direction),
            Event::Placed { cell, .. } => self.placed = self.placed.with(cell),
            _ => {}
        }
    }
}

/// How a game ended, in a sentence. `detail` is that of its record.
pub(crate) fn ending(outcome: Outcome, detail: &str) -> String {
    let (role, offence) = match outcome {
        Outcome::Won => return "The winning tile ends the game.".to_owned(),
        Outcome::MoveLimit => return "The limit of moves is reached.".to_owned(),
        Outcome::Forfeit(role, offence) => (role, offence),
        _ => return "No move is left.".to_owned(),
    };
    let how = match offence {
        Offence::Timeout => "on time",
        Offence::Illegal => "by an illegal reply",
        _ => "by a crash",
    };
    match detail {
        "" => format!("The {role} forfeits {how}."),
        _ => format!("The {role} forfeits {how}, {}", printable(detail)),
    }
}
