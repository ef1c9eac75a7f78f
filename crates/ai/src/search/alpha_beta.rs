//! Alpha-beta search of a Player against a hostile Computer, which serves both sides.
//!
//! TileChoice are the Player's, and `depth` is the number of slides still to look at. A result outside
//! its window is only a bound on the true value.

mod entry;
mod placements;

use arena2048_game::rules::{Cell, Direction, Tile};
use entry::TableEntry;
use placements::UntriedPlacements;
pub(super) use placements::{PackedPlacement, TileChoice};

use super::Evaluation;
use super::board::Board;
use super::claims::{Claim, Claims};
use super::deepening::{Deepening, OutOfTime};
use super::model::{GameModel, LARGEST_VALUE};
use super::transposition::{TableMemory, TranspositionTables};

/// The size of a win or a loss, beyond every evaluation.
pub(super) const DECIDED: f64 = 1000.0 * LARGEST_VALUE;

/// The values that can still change the choice at the root.
#[derive(Clone, Copy)]
pub(super) struct Window {
    /// The Player is sure of this much already.
    pub alpha: f64,
    /// The Computer can hold the Player to this much already.
    pub beta: f64,
}

impl Window {
    pub const OPEN: Self = Self {
        alpha: f64::NEG_INFINITY,
        beta: f64::INFINITY,
    };

    /// The window on `x` that matches this one on `offset + share * x`.
    #[inline]
    fn on_part(self, offset: f64, share: f64) -> Self {
        Self {
            alpha: (self.alpha - offset) / share,
            beta: (self.beta - offset) / share,
        }
    }
}

/// What a search has learnt, besides its table, about which moves to try first.
#[derive(Clone, Copy)]
struct Hints {
    /// By depth, the placement that last refuted a slide. It often refutes the next one too.
    killers: [Option<PackedPlacement>; 256],
    /// The last slide that was best at the end of a line, which often answers the next tile too.
    last_reply: Direction,
}

pub(super) struct AlphaBeta<'a, 'p, E> {
    model: &'a GameModel<'a, E>,
    tile_choice: TileChoice,
    tables: TranspositionTables<'a>,
    deepening: &'a mut Deepening<'p>,
    hints: Hints,
}

/// Searches one depth after another, and returns what `search` found at the last that it finished.
/// It is given the depth, and what it found at the one before.
pub(super) fn deepen<E: Evaluation, T: Copy + Sync>(
    model: &GameModel<E>,
    tile_choice: TileChoice,
    memory: &mut TableMemory,
    deepening: &mut Deepening,
    search: impl Fn(&mut AlphaBeta<E>, u8, Option<T>) -> Result<T, OutOfTime> + Sync,
) -> Option<T> {
    let tables = memory.empty_tables(deepening.last_depth(), TableEntry::WORDS);
    let mut deepest = None;
    let mut hints = Hints {
        killers: [None; 256],
        last_reply: Direction::Up,
    };
    while let Some(depth) = deepening.deepen() {
        let run = |deepening: &mut Deepening| {
            let mut tree = AlphaBeta {
                model,
                tile_choice,
                tables,
                deepening,
                hints,
            };
            Ok((search(&mut tree, depth, deepest)?, tree.hints))
        };
        match deepening.with_helpers(|deepening| _ = run(deepening), run) {
            Ok((found, learnt)) => (deepest, hints) = (Some(found), learnt),
            Err(OutOfTime) => break,
        }
    }
    deepest
}

impl<E: Evaluation> AlphaBeta<'_, '_, E> {
    /// The value of a slide that scored `points` and left `after`. `depth` includes that slide.
    pub fn slide_value(
        &mut self,
        after: impl Board,
        points: u64,
        depth: u8,
        window: Window,
    ) -> Result<f64, OutOfTime> {
        if self.model.slide_wins(after, points) {
            return Ok(decided(depth));
        }
        let reward = self.model.reward(points);
        if depth == 1 {
            self.deepening.reached_horizon = true;
            return Ok(reward + self.model.value(after));
        }
        let tiles = self.model.tiles_per_turn.min(after.empty_cells().len());
        let (value, _) =
            self.worst_placement(after, tiles, depth - 1, window.on_part(reward, 1.0))?;
        Ok(reward + value)
    }

    /// The Computer's node: the lowest value that it can force with `tiles` tiles, and how.
    pub fn worst_placement(
        &mut self,
        board: impl Board,
        tiles: usize,
        depth: u8,
        window: Window,
    ) -> Result<(f64, PackedPlacement), OutOfTime> {
        let (table, key) = (self.tables.at(depth, self.deepening), board.key());
        let known = TableEntry::get(&table, key);
        // Only the same depth will do, so that the table saves time and changes no value.
        if let Some(entry) =
            known.filter(|entry| (entry.depth, entry.tiles) == (depth, tiles as u8))
        {
            let [lower, upper] = entry.bounds;
            if lower == upper || lower >= window.beta || upper <= window.alpha {
                self.deepening.reached_horizon |= entry.reached_horizon;
                let value = if upper <= window.alpha { upper } else { lower };
                return Ok((value, entry.choice));
            }
        }

        let reached_before = std::mem::take(&mut self.deepening.reached_horizon);
        let remembered = known.map(|entry| entry.choice);
        let hints = [remembered, self.hints.killers[usize::from(depth)]];
        let mut worst = (f64::INFINITY, PackedPlacement::from_code(0));
        let mut choices = self.tile_choice.placements(board.empty_cells(), hints);
        // The first placement often settles the node, so threads split up only after it.
        let mut next = choices.next().map(|choice| (choice, Claim::NONE));
        while let Some((choice, claim)) = next {
            let narrowed = Window {
                beta: window.beta.min(worst.0),
                ..window
            };
            let value = match choice.tile() {
                Some(tile) => {
                    self.after_tile(board, choice.cell(), tile, tiles, depth, narrowed)?
                }
                None => self.after_draw(board, choice.cell(), tiles, depth, narrowed)?,
            };
            if value < worst.0 {
                worst = (value, choice);
            }
            if value <= window.alpha {
                self.hints.killers[usize::from(depth)] = Some(choice);
                break;
            }
            drop(claim);
            next = match self.deepening.claims(depth) {
                Some(claims) => claim_placement(claims, board, &mut choices),
                None => choices.next().map(|choice| (choice, Claim::NONE)),
            };
        }

        let (value, choice) = worst;
        let lower = if value > window.alpha {
            value
        } else {
            f64::NEG_INFINITY
        };
        let upper = if value < window.beta {
            value
        } else {
            f64::INFINITY
        };
        let entry = TableEntry {
            depth,
            tiles: tiles as u8,
            choice,
            reached_horizon: self.deepening.reached_horizon,
            bounds: [lower, upper],
        };
        entry.put(&table, key);
        self.deepening.reached_horizon |= reached_before;
        Ok(worst)
    }

    /// The mean over the value that the referee draws for `cell`. The 4 is searched in full, and
    /// that leaves a window for the 2.
    #[inline(never)]
    fn after_draw(
        &mut self,
        board: impl Board,
        cell: Cell,
        tiles: usize,
        depth: u8,
        window: Window,
    ) -> Result<f64, OutOfTime> {
        let (four_chance, two_chance) = (self.model.four_chance, 1.0 - self.model.four_chance);
        let four =
            four_chance * self.after_tile(board, cell, Tile::FOUR, tiles, depth, Window::OPEN)?;
        let window = window.on_part(four, two_chance);
        Ok(four + two_chance * self.after_tile(board, cell, Tile::TWO, tiles, depth, window)?)
    }

    #[inline(always)]
    fn after_tile(
        &mut self,
        board: impl Board,
        cell: Cell,
        tile: Tile,
        tiles: usize,
        depth: u8,
        window: Window,
    ) -> Result<f64, OutOfTime> {
        self.deepening.visit(1)?;
        let board = board.with_tile(cell, tile);
        if self.model.tile_wins(tile) {
            Ok(decided(depth))
        } else if tiles > 1 {
            Ok(self.worst_placement(board, tiles - 1, depth, window)?.0)
        } else if depth == 1 {
            Ok(self.last_slide(board, window))
        } else {
            self.best_slide(board, depth, window)
        }
    }

    /// The Player's node at the end of a line.
    #[inline(always)]
    fn last_slide(&mut self, board: impl Board, window: Window) -> f64 {
        let (after, points) = board.slide(self.hints.last_reply);
        if after != board {
            let value = self.model.reward(points) + self.model.value(after);
            if value >= window.beta {
                self.deepening.reached_horizon = true;
                return value;
            }
        }
        let mut best = f64::NEG_INFINITY;
        for (direction, (after, points)) in Direction::ALL.into_iter().zip(board.slides()) {
            if after == board {
                continue;
            }
            if self.model.slide_wins(after, points) {
                return decided(1);
            }
            let value = self.model.reward(points) + self.model.value(after);
            if value > best {
                (best, self.hints.last_reply) = (value, direction);
            }
        }
        if best == f64::NEG_INFINITY {
            return self.lost(board, 1);
        }
        self.deepening.reached_horizon = true;
        best
    }

    /// The Player's node. Slides are tried in the order of how good they look at once.
    #[inline(never)]
    fn best_slide(
        &mut self,
        board: impl Board,
        depth: u8,
        mut window: Window,
    ) -> Result<f64, OutOfTime> {
        let mut slides = [(f64::NEG_INFINITY, board, 0); 4];
        let mut count = 0;
        for (after, points) in board.slides() {
            if after == board {
                continue;
            }
            if self.model.slide_wins(after, points) {
                return Ok(decided(depth));
            }
            // Each is put in its place as it comes, which is quicker than sorting so few.
            let (look, mut place) = (self.model.reward(points) + self.model.value(after), count);
            while place > 0 && slides[place - 1].0 < look {
                slides[place] = slides[place - 1];
                place -= 1;
            }
            slides[place] = (look, after, points);
            count += 1;
        }
        if count == 0 {
            return Ok(self.lost(board, depth));
        }

        let mut best = f64::NEG_INFINITY;
        for tried in 0..count {
            let claims = self.deepening.claims(depth - 1).filter(|_| tried > 0);
            let _claim = claims.map(|claims| claim_slide(claims, &mut slides[tried..count]));
            let (_, after, points) = slides[tried];
            best = best.max(self.slide_value(after, points, depth, window)?);
            if best >= window.beta {
                break;
            }
            window.alpha = window.alpha.max(best);
        }
        Ok(best)
    }

    /// A sooner loss is worse, since a real Computer may miss a later one. If the evaluation values
    /// a loss, what it takes off is charged again for each further slide that the loss cuts off.
    #[cold]
    fn lost(&self, board: impl Board, depth: u8) -> f64 {
        let Some(value) = self.model.lost_value(board) else {
            return -decided(depth);
        };
        let penalty = (self.model.value(board) - value).max(0.0);
        value - penalty * f64::from(depth - 1)
    }
}

/// Takes from `choices` the first that no other thread is trying.
fn claim_placement<'c>(
    claims: &'c Claims,
    board: impl Board,
    choices: &mut UntriedPlacements,
) -> Option<(PackedPlacement, Claim<'c>)> {
    let key = |choice: PackedPlacement| {
        board
            .with_tile(choice.cell(), choice.tile().unwrap_or(Tile::TWO))
            .key()
    };
    let picked = (!choices.is_empty()).then(|| claims.pick(*choices, key))?;
    choices.remove(picked.0);
    Some(picked)
}

/// Brings to the front the first of `slides` that no other thread is trying.
fn claim_slide<'c>(claims: &'c Claims, slides: &mut [(f64, impl Board, u64)]) -> Claim<'c> {
    let (index, claim) = claims.pick(0..slides.len(), |index| slides[index].1.key());
    slides[..=index].rotate_right(1);
    claim
}

/// The size of a win or a loss with `depth` slides to spare: the sooner, the larger.
fn decided(depth: u8) -> f64 {
    DECIDED * f64::from(depth)
}
