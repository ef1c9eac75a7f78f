//! The tables against a slow solver that knows only the referee's own `Game`.

use std::collections::HashMap;

use arena2048_game::agent::Placement;
use arena2048_game::random::{Deal, Rng};
use arena2048_game::referee::{Game, Phase};
use arena2048_game::rules::{Direction, Grid, Preset, Rules, RulesBuilder, Size, Tile};

use super::goal::{ComputerPicks, Goal, Objective};
use super::layer_positions::{grid_of, key_of};
use super::packed_grid::{GridOperations, PackedGrid};
use super::*;
use crate::exact::Cache;

fn tile(value: u64) -> Tile {
    Tile::new(value).unwrap()
}

fn on(size: &str, preset: Preset) -> RulesBuilder {
    Rules::builder(preset).size(size.parse().unwrap())
}

fn from(starts: &[&str]) -> RulesBuilder {
    Rules::builder(Preset::Classic).starts(starts.iter().map(|grid| grid.parse().unwrap()))
}

#[test]
fn packed_grids_slide_as_grids_do_and_come_back_from_their_keys() {
    let mut rng = Rng::new(1);
    for size in ["2x2", "2x3", "3x2", "2x4", "4x2", "3x3"] {
        let size: Size = size.parse().unwrap();
        let operations = GridOperations::new(size);
        for round in 0..2000 {
            let mut grid = Grid::empty(size);
            for cell in size.cells() {
                let rank = rng.pick(0..[4, 15][round % 2]).unwrap();
                grid.set(cell, Tile::from_rank(rank));
            }
            let packed = PackedGrid::of(&grid);
            let slides = Direction::ALL.map(|direction| grid.slide(direction));
            let expected = slides.map(|slide| (PackedGrid::of(&slide.grid()), slide.points()));
            assert_eq!(operations.slides(packed), expected, "{grid}");
            assert_eq!(grid_of(key_of(packed), packed.sum()), packed, "{grid}");
        }
    }
}

/// Expectimax to the end of the game, with no symmetries and no layers.
struct SlowSolver {
    goal: Goal,
    seen: HashMap<(Grid, usize), f64>,
}

impl SlowSolver {
    fn value(&mut self, game: &Game) -> f64 {
        let position = (game.grid(), game.tiles_to_place());
        if let Some(&value) = self.seen.get(&position) {
            return value;
        }
        let largest = game.grid().max_tile().unwrap();
        let value = match (game.phase(), self.goal.objective) {
            (Phase::Slide, _) => {
                let values = Direction::ALL.map(|direction| self.of_slide(game, direction));
                values.into_iter().flatten().fold(0.0, f64::max)
            }
            (Phase::Place, _) => self.of_placing(game),
            (Phase::Over(_), Objective::Score) => 0.0,
            (Phase::Over(_), Objective::Tile(tile)) => f64::from(largest >= tile),
            (Phase::Over(_), Objective::Largest) => largest.value() as f64,
        };
        self.seen.insert(position, value);
        value
    }

    fn of_slide(&mut self, game: &Game, direction: Direction) -> Option<f64> {
        let mut game = game.clone();
        let points = game.slide(direction).ok()? as f64;
        Some(self.value(&game) + points * f64::from(self.goal.objective == Objective::Score))
    }

    fn of_placing(&mut self, game: &Game) -> f64 {
        let cells = game.grid().empty_cells();
        let values: Vec<_> = cells
            .map(|cell| self.of_placement(game, Placement::at(cell)))
            .collect();
        match self.goal.picks {
            ComputerPicks::Nothing => values.iter().sum::<f64>() / values.len() as f64,
            _ => values.into_iter().fold(f64::INFINITY, f64::min),
        }
    }

    fn of_placement(&mut self, game: &Game, placement: Placement) -> f64 {
        let [two, four] = [Tile::TWO, Tile::FOUR].map(|tile| {
            let mut game = game.clone();
            let tile = placement.tile().unwrap_or(tile);
            game.place(placement.with_tile(tile)).unwrap();
            self.value(&game)
        });
        let four_chance = game.rules().four_chance();
        match self.goal.picks {
            ComputerPicks::CellAndValue => two.min(four),
            _ => two * (1.0 - four_chance) + four * four_chance,
        }
    }

    /// Plays a game at random, and compares every value on the way.
    fn compare(&mut self, solution: &Solution, mut game: Game, rng: &mut Rng) {
        let label = format!("{} {:?}", game.rules(), self.goal);
        let assert_close = |found: f64, slow: f64| {
            assert!((found - slow).abs() < 1e-9, "{label}: {found}, not {slow}");
        };
        loop {
            let grid = game.grid();
            match game.phase() {
                Phase::Slide => {
                    let analysis = solution.moves(&grid).unwrap();
                    for direction in Direction::ALL {
                        let slow = self.of_slide(&game, direction).unwrap_or(-1.0);
                        assert_close(analysis.value(direction).unwrap_or(-1.0), slow);
                    }
                    while game.slide(rng.pick(Direction::ALL).unwrap()).is_err() {}
                }
                Phase::Place => {
                    let rated = solution.placements(&grid, game.tiles_to_place()).unwrap();
                    for &(placement, value) in &rated {
                        assert_close(value, self.of_placement(&game, placement));
                    }
                    game.place(rng.pick(rated).unwrap().0).unwrap();
                }
                Phase::Over(_) => return,
            }
        }
    }
}

#[test]
fn every_value_agrees_with_the_slow_solver_under_any_rules() {
    let variants = [
        on("2x2", Preset::Classic),
        on("2x2", Preset::Course).four_chance(0.0),
        on("2x2", Preset::Classic).tiles_per_turn(4).start_tiles(4),
        on("2x2", Preset::Double)
            .stop_at_win(true)
            .win_tile(tile(4))
            .start_tiles(1),
        on("3x2", Preset::Even).win_tile(tile(16)),
        on("2x3", Preset::Double)
            .tiles_per_turn(3)
            .stop_at_win(true)
            .win_tile(tile(16)),
        on("2x4", Preset::Classic)
            .stop_at_win(true)
            .win_tile(tile(8)),
        from(&["2,2/0,4", "8,4/0,0"]),
        from(&["128,128/0,4", "2,4/4,2"]),
        from(&["8192,0,4096/2,1024,4/512,16384,256"]),
    ];
    let goals = [
        (Objective::Score, ComputerPicks::Nothing),
        (Objective::Score, ComputerPicks::Cell),
        (Objective::Tile(tile(16)), ComputerPicks::Nothing),
        (Objective::Largest, ComputerPicks::Cell),
        (Objective::Largest, ComputerPicks::CellAndValue),
    ];
    let (folder, mut rng) = (tempfile::tempdir().unwrap(), Rng::new(2));
    for rules in variants.map(|rules| rules.build().unwrap()) {
        for goal in goals.map(|(objective, picks)| Goal { objective, picks }) {
            let cache = || Ok(Cache::at(folder.path()));
            let solution = Solution::open(&rules, goal, cache, &|_| Ok(())).unwrap();
            let seen = HashMap::new();
            let mut slow = SlowSolver { goal, seen };
            for game in 1..=20 {
                slow.compare(&solution, Game::new(&rules, Deal::new(1, game)), &mut rng);
            }
        }
    }
}

#[test]
fn start_grids_count_alike_and_share_the_ordinary_tables_where_they_can() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::at(folder.path());
    let solve = |rules: RulesBuilder| {
        let answers = Answers::of(&rules.build().unwrap(), Some(tile(32)), &cache, &|_| Ok(()));
        (answers.unwrap(), folder.path().read_dir().unwrap().count())
    };
    let (_, ordinary_tables) = solve(on("2x2", Preset::Classic));
    let (one, tables) = solve(from(&["8,4/2,0"]));
    assert_eq!(tables, ordinary_tables);
    let (two, _) = solve(from(&["8,4/2,0", "2,4/4,2"]));
    assert_eq!((two.best_mean, two.forced_tile), (one.best_mean / 2.0, 4));

    // No game gets a 16 and a 32 with nothing else.
    let (own, tables) = solve(from(&["32,16/0,0"]));
    assert_eq!((own.chances[0].1, tables), (1.0, 2 * ordinary_tables));
}
