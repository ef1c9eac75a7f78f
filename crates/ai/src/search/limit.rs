//! How far a search is asked to go: `depth` and `think_ms`, and on how many `threads`.
#![warn(missing_docs)]

use std::time::Duration;

use arena2048_game::agent::{Role, Turn};
use arena2048_game::options::{Options, Value, Version, same_word};
use arena2048_game::rules::{Bitboard, Grid, Layout, Tile};

const DEEPEST: u8 = 64;
const MOST_THREADS: u16 = 256;
const LONGEST_THINK_MS: f64 = 1e9;

/// The most lines of play that a default search follows: a few milliseconds' worth on any board.
pub(super) const QUICK_LINES: u64 = 20_000;

/// Of the searches and the built-in evaluations.
const VERSION: Version = Version {
    number: 1,
    id: 0x69fa2f5929e130d045a2d8dd6fe5e8c4,
};

/// How far to search. Whatever it says, a search stops before the turn's time is up, and falls back
/// on the deepest one that it finished.
///
/// The default is a depth that is quick under the rules in force: on 4x4 with one tile a turn, 3
/// for a Player and 2 for a Computer, and less where there are many more ways to place tiles.
///
/// ```
/// use std::time::Duration;
/// use arena2048::search::Limit;
///
/// let up_to_six = Limit::depth(6).think(Duration::from_millis(10));
/// assert_eq!(up_to_six.think(Duration::ZERO), Limit::depth(6));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Limit {
    depth: Option<Depth>,
    think: Option<Duration>,
    /// Threads besides the agent's own.
    helpers: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Depth {
    Fixed(u8),
    Auto,
    /// `auto`, for a search whose cost grows slowly with its depth.
    NarrowAuto,
}

impl Limit {
    /// Looks at this many of the agent's own moves, from 1 (no look-ahead) to 64. A number outside
    /// that range counts as the nearer end.
    pub fn depth(moves: u8) -> Self {
        let depth = Some(Depth::Fixed(moves.clamp(1, DEEPEST)));
        Self {
            depth,
            ..Self::default()
        }
    }

    /// Starts at the default depth, and looks deeper as the board fills with different tiles.
    pub fn auto() -> Self {
        let depth = Some(Depth::Auto);
        Self {
            depth,
            ..Self::default()
        }
    }

    /// Looks deeper and deeper for this long; zero turns that off. A depth that was asked for
    /// becomes a cap, so `Limit::default().think(time)` has none.
    pub fn think(self, time: Duration) -> Self {
        let think = (!time.is_zero()).then_some(time);
        Self { think, ..self }
    }

    /// Splits a long search among this many threads, from 1 to 256. That suits one game at a time:
    /// a tournament gains more from `jobs`. With more than one, the same position may get another move.
    pub fn threads(self, threads: usize) -> Self {
        let helpers = threads.clamp(1, MOST_THREADS.into()) as u16 - 1;
        Self { helpers, ..self }
    }

    /// Declares and reads `depth`, `think_ms` and `threads`. It also makes the entrant's fingerprint
    /// cover the version of the searches and of the built-in evaluations.
    pub fn from_options(options: &mut Options) -> Self {
        options.depend_on(VERSION.digest());
        let depth = options.custom(
            "depth",
            &format!("a whole number from 1 to {DEEPEST}, or \"auto\""),
            // A default that was written down would cap `think_ms` when the run is repeated.
            None,
            "own moves to look at; the default suits the board",
            read_depth,
        );
        let help = "deepen for this long instead, up to `depth` if given; 0 is off";
        let think_ms = options.number("think_ms", 0.0, 0.0..=LONGEST_THINK_MS, help);
        let think = Duration::from_nanos((think_ms * 1e6).ceil() as u64);
        let help = "threads for one search; with more than 1, games may not repeat";
        let threads = options.integer("threads", 1, 1..=MOST_THREADS, help);
        Self {
            depth,
            ..Self::default()
        }
        .think(think)
        .threads(threads.into())
    }

    /// `None` if the depth was left out, or is `auto`.
    pub(crate) fn fixed_depth(self) -> Option<u8> {
        match self.depth {
            Some(Depth::Fixed(moves)) => Some(moves),
            _ => None,
        }
    }

    pub(crate) fn with_depth(self, moves: u8) -> Self {
        let depth = Self::depth(moves).depth;
        Self { depth, ..self }
    }

    pub(super) fn is_auto(self) -> bool {
        self.depth == Some(Depth::Auto)
    }

    /// The same limit, for a search that follows few of the slides and none of the unlikely lines.
    pub(super) fn for_narrow_search(mut self) -> Self {
        if self.is_auto() {
            self.depth = Some(Depth::NarrowAuto);
        }
        self
    }

    pub(super) fn thread_count(self) -> usize {
        usize::from(self.helpers) + 1
    }

    pub(crate) fn think_time(self) -> Option<Duration> {
        self.think
    }

    /// No tile within a Player's search is above this: the sum of all that could be on the board.
    pub(super) fn largest_in_sight(self, turn: &Turn) -> u64 {
        let turns = u64::from(self.last_depth(turn, Role::Player));
        turn.grid().total_of_tiles()
            + turns * turn.rules().tiles_per_turn() as u64 * Tile::FOUR.value()
    }

    /// The turn's grid in one word, unless it is not 4x4 or a tile could outgrow that in a search.
    pub(super) fn bitboard(self, turn: &Turn) -> Option<Bitboard> {
        let Layout::FourByFour(board) = *turn.grid().layout() else {
            return None;
        };
        let due = turn.tiles_to_place().min(turn.grid().size().area()) as u64 * Tile::FOUR.value();
        board
            .bitboard()
            .filter(|_| self.largest_in_sight(turn) + due < 1 << 16)
    }

    /// The depth at which this turn's search is done.
    pub(super) fn last_depth(self, turn: &Turn, role: Role) -> u8 {
        let (grid, tiles) = (turn.grid(), turn.rules().tiles_per_turn());
        let quick = || quick_depth(grid.size().area(), tiles, role);
        match self.depth {
            Some(Depth::Fixed(depth)) => depth,
            Some(Depth::Auto) => quick() + (cells_short_of(10, &grid) / 2 / tiles) as u8,
            Some(Depth::NarrowAuto) => quick() + (cells_short_of(12, &grid) / tiles) as u8,
            None if self.think.is_some() => DEEPEST,
            None => quick(),
        }
    }
}

fn read_depth(value: &Value) -> Option<(Depth, Value)> {
    if value.as_text().is_some_and(|word| same_word("auto", word)) {
        return Some((Depth::Auto, Value::text("auto")));
    }
    let moves = u8::try_from(value.as_integer()?).ok()?;
    let is_allowed = (1..=DEEPEST).contains(&moves);
    is_allowed.then_some((Depth::Fixed(moves), Value::Integer(moves.into())))
}

/// Fits as many rounds of tiles and a slide as [`QUICK_LINES`] allows, up to two.
fn quick_depth(area: usize, tiles: usize, role: Role) -> u8 {
    let placements = (2 * area as u64).saturating_pow(tiles as u32);
    let lines_per_round = placements.saturating_mul(4);
    let fits = |rounds: &u32| lines_per_round.saturating_pow(*rounds) <= QUICK_LINES;
    let rounds = (1..=2).take_while(fits).count() as u8;
    match role {
        Role::Player => rounds + 1,
        Role::Computer => rounds.max(1),
    }
}

/// Each different tile ties up a cell for long. The fewer are left over, the further a search must
/// look.
fn cells_short_of(plenty: usize, grid: &Grid) -> usize {
    let values = grid.tiles().map(|(_, tile)| tile.value());
    let different = values.fold(0, |seen, value| seen | value).count_ones() as usize;
    (plenty + different).saturating_sub(grid.size().area())
}
