//! The state of a game, stepped one slide or one tile at a time.
#![warn(missing_docs)]

use super::outcome::Outcome;
use crate::agent::{Placement, Role};
use crate::random::{Deal, Rng, Stream};
use crate::rules::{Cell, Direction, Directions, Grid, Rules, Size, Tile};

/// A game in progress. It knows the rules and the deal, but no agent and no clock.
///
/// ```
/// use arena2048::game::{Game, Phase};
/// use arena2048::{Deal, Placement, Rules};
///
/// let mut game = Game::new(&Rules::default(), Deal::new(7, 1));
/// loop {
///     let grid = game.grid();
///     match game.phase() {
///         Phase::Slide => _ = game.slide(grid.legal_moves().next().unwrap())?,
///         Phase::Place => _ = game.place(Placement::at(grid.empty_cells().next().unwrap()))?,
///         Phase::Over(_) => break,
///     }
/// }
/// assert!(game.score() > 0);
/// # Ok::<(), arena2048::game::IllegalStep>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    rules: Rules,
    deal: Deal,
    grid: Grid,
    score: u64,
    moves: u64,
    won: bool,
    phase: Phase,
    tiles_to_place: usize,
    tile_values: Rng,
}

/// What a game waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The Player's slide.
    Slide,
    /// The Computer's placement.
    Place,
    /// Nothing.
    Over(Outcome),
}

/// A slide or placement that the rules forbid. The game is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalStep {
    /// The slide changes nothing. Holds the slide, then the legal ones.
    #[error("{0} changes nothing (legal: {1})")]
    IdleMove(Direction, Directions),
    /// The cell is not on the board.
    #[error("{0} is off the {1} board")]
    OffBoard(Cell, Size),
    /// The cell holds a tile.
    #[error("{0} already holds {1}")]
    Occupied(Cell, Tile),
    /// The value is neither 2 nor 4.
    #[error("a new tile is a 2 or a 4, not {0}")]
    WrongValue(Tile),
    /// The game waits for the other side, or is over.
    #[error("it is not this side's turn")]
    OutOfTurn,
}

impl Game {
    /// Sets up the start grid of `deal`.
    pub fn new(rules: &Rules, deal: Deal) -> Self {
        let mut rng = deal.rng(Stream::Referee);
        let grid = start_grid(rules, deal, &mut rng);
        let mut game = Self {
            rules: rules.clone(),
            deal,
            grid,
            score: 0,
            moves: 0,
            won: grid.max_tile() >= Some(rules.win_tile()),
            phase: Phase::Slide,
            tiles_to_place: 0,
            tile_values: rng,
        };
        game.update_phase();
        game
    }

    /// Jumps to turn number `turn` on `grid`, with one step of `role` due, even if the rules would
    /// have ended the game by then.
    pub(super) fn moved_to(self, grid: Grid, role: Role, turn: u64) -> Self {
        let (phase, moves, tiles_to_place) = match role {
            Role::Player => (Phase::Slide, turn - 1, 0),
            Role::Computer => (Phase::Place, turn, 1),
        };
        Self {
            grid,
            moves,
            phase,
            tiles_to_place,
            ..self
        }
    }

    /// Jumps to a position with the Player to move, unless the rules end the game there.
    #[doc(hidden)]
    pub fn resumed_at(self, grid: Grid, score: u64, moves: u64, tile_values: Rng) -> Self {
        let mut game = Self {
            won: grid.max_tile() >= Some(self.rules.win_tile()),
            tiles_to_place: 0,
            grid,
            score,
            moves,
            tile_values,
            ..self
        };
        game.update_phase();
        game
    }

    /// The stream that the coming tiles are drawn from.
    #[doc(hidden)]
    pub fn tile_values(&self) -> &Rng {
        &self.tile_values
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The deal being played.
    pub fn deal(&self) -> Deal {
        self.deal
    }

    /// A copy of the grid.
    #[inline]
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The grid, for a loop that is quicker for not copying it.
    #[doc(hidden)]
    #[inline]
    pub fn grid_in_place(&self) -> &Grid {
        &self.grid
    }

    /// The points scored so far.
    pub fn score(&self) -> u64 {
        self.score
    }

    /// The slides made so far, idle ones included.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// Whether the grid holds the winning tile or a larger one.
    pub fn won(&self) -> bool {
        self.won
    }

    /// What comes next.
    #[inline]
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The side that the game waits for, if any.
    #[inline]
    pub(super) fn side_to_move(&self) -> Option<Role> {
        match self.phase {
            Phase::Slide => Some(Role::Player),
            Phase::Place => Some(Role::Computer),
            Phase::Over(_) => None,
        }
    }

    /// Counts from 1. A placement belongs to the turn of the slide before it.
    #[inline]
    pub(super) fn turn_number(&self) -> u64 {
        self.moves + u64::from(self.phase != Phase::Place)
    }

    /// The tiles due before the next slide, as far as there are empty cells for them.
    pub fn tiles_to_place(&self) -> usize {
        self.tiles_to_place
    }

    /// Makes the Player's move, and returns its points.
    #[inline(always)]
    pub fn slide(&mut self, direction: Direction) -> Result<u64, IllegalStep> {
        if self.phase != Phase::Slide {
            return Err(IllegalStep::OutOfTurn);
        }
        let slid = self.grid.slide_in_place(direction);
        let tiles = match self.rules.tiles_per_turn() {
            // A slide that changes anything leaves a cell empty, so there is no need to count.
            1 if slid.is_some() => 1,
            due => due.min(self.grid.empty_cells().len()),
        };
        if slid.is_none() && (tiles == 0 || !self.rules.allow_idle_moves()) {
            return Err(IllegalStep::IdleMove(direction, self.grid.legal_moves()));
        }

        let points = slid.unwrap_or(0);
        self.score += points;
        self.moves += 1;
        self.tiles_to_place = tiles;
        let win_tile = self.rules.win_tile();
        if !self.won && points >= win_tile.value() {
            self.won = self.grid.max_tile() >= Some(win_tile);
        }
        self.update_phase();
        Ok(points)
    }

    /// Places one tile, and returns it. Its value is the deal's unless the placement names one.
    #[inline(always)]
    pub fn place(&mut self, placement: Placement) -> Result<Tile, IllegalStep> {
        let cell = placement.cell();
        if self.phase != Phase::Place {
            return Err(IllegalStep::OutOfTurn);
        }
        if !self.grid.size().contains(cell) {
            return Err(IllegalStep::OffBoard(cell, self.grid.size()));
        }
        if let Some(tile) = self.grid.get(cell) {
            return Err(IllegalStep::Occupied(cell, tile));
        }
        if let Some(tile) = placement.tile().filter(|&tile| tile > Tile::FOUR) {
            return Err(IllegalStep::WrongValue(tile));
        }

        // Drawn even if it goes unused, so that the Nth tile of a deal always has the same value.
        let drawn = draw_tile(&mut self.tile_values, self.rules.four_chance());
        let tile = placement.tile().unwrap_or(drawn);
        self.grid.set(cell, tile);
        self.won |= tile >= self.rules.win_tile();
        self.tiles_to_place -= 1;
        self.update_phase();
        Ok(tile)
    }

    #[inline(always)]
    fn update_phase(&mut self) {
        self.phase = if self.won && self.rules.stop_at_win() {
            self.tiles_to_place = 0;
            Phase::Over(Outcome::Won)
        } else if self.tiles_to_place > 0 {
            Phase::Place
        } else if self.grid.is_dead() {
            Phase::Over(Outcome::NoMoves)
        } else if self.moves >= self.rules.max_moves() {
            Phase::Over(Outcome::MoveLimit)
        } else {
            Phase::Slide
        };
    }
}

fn start_grid(rules: &Rules, deal: Deal, rng: &mut Rng) -> Grid {
    let starts = rules.starts();
    if let Some(index) = deal
        .game()
        .saturating_sub(1)
        .checked_rem(starts.len() as u64)
    {
        return starts[index as usize];
    }
    let mut grid = Grid::empty(rules.size());
    for _ in 0..rules.start_tiles() {
        if let Some(cell) = rng.pick(grid.empty_cells()) {
            grid.set(cell, draw_tile(rng, rules.start_four_chance()));
        }
    }
    grid
}

#[inline]
fn draw_tile(rng: &mut Rng, four_chance: f64) -> Tile {
    if rng.chance(four_chance) {
        Tile::FOUR
    } else {
        Tile::TWO
    }
}
