//! Each search against a slow, obvious twin that knows only `Grid`.

use arena2048::agent::Scenario;
use arena2048::prelude::*;
use arena2048::search::{Adversary, Expectimax, Limit, MinChance, Minimax};
use arena2048::{Preset, Rules, Size};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// What a twin makes of a win or a loss that has no value, for each slide to spare.
const DECIDED: f64 = 1e200;
const LOSS_PENALTY: f64 = 500.0;

/// Uneven, so that moves seldom tie, and with every optional method of the trait to switch on.
#[derive(Clone, Copy, Debug)]
struct Uneven {
    adds_points: bool,
    values_losses: bool,
}

impl Evaluation for Uneven {
    fn evaluate(&self, grid: &Grid) -> f64 {
        let worth = |(cell, tile): (Cell, Tile)| {
            let place = 8 * cell.row() + cell.column() + 1;
            (place * place * usize::from(tile.rank()) * 37 % 101) as f64 - 60.0
        };
        grid.tiles().map(worth).sum()
    }

    fn adds_points(&self) -> bool {
        self.adds_points
    }

    fn lost_value(&self, grid: &Grid) -> Option<f64> {
        self.values_losses
            .then(|| self.evaluate(grid) - LOSS_PENALTY)
    }
}

#[derive(Clone, Debug)]
struct Case {
    grid: Grid,
    rules: Rules,
    evaluation: Uneven,
    depth: u8,
}

/// The Computer's say in the value of a tile.
#[derive(Clone, Copy)]
enum Foe {
    PicksAny,
    PicksPossible,
    Draws,
}

fn with(mut grid: Grid, cell: Cell, tile: Tile) -> Grid {
    grid.set(cell, tile);
    grid
}

fn highest(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(f64::NEG_INFINITY, f64::max)
}

fn lowest(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(f64::INFINITY, f64::min)
}

fn is_close(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() <= 1e-9 * a.abs().min(b.abs()).max(1.0)
}

impl Case {
    fn scenario(&self) -> Scenario {
        Scenario::new(self.grid).rules(self.rules.clone())
    }

    fn is_won(&self, grid: Grid) -> bool {
        self.rules.stop_at_win() && grid.max_tile() >= Some(self.rules.win_tile())
    }

    fn draws(&self) -> impl Iterator<Item = (Tile, f64)> {
        let four = self.rules.four_chance();
        let both = [(Tile::TWO, 1.0 - four), (Tile::FOUR, four)];
        both.into_iter().filter(|&(_, chance)| chance > 0.0)
    }

    fn slide(&self, grid: Grid, direction: Direction) -> (Grid, f64) {
        let slide = grid.slide(direction);
        let reward = slide.points() * u64::from(self.evaluation.adds_points);
        (slide.grid(), reward as f64)
    }

    /// The risk of a slide, and its value times the chance of not losing.
    fn expected_slide(&self, grid: Grid, way: Direction, depth: u8) -> (f64, f64) {
        let (after, reward) = self.slide(grid, way);
        let (risk, value) = match depth {
            1 => (0.0, self.evaluation.evaluate(&after)),
            _ => self.expected(after, self.rules.tiles_per_turn(), depth - 1),
        };
        (risk, value + reward * (1.0 - risk))
    }

    fn expected(&self, grid: Grid, tiles: usize, depth: u8) -> (f64, f64) {
        let (empty, legal) = (grid.empty_cells(), grid.legal_moves());
        if self.is_won(grid) {
            return (0.0, self.evaluation.evaluate(&grid));
        }
        if tiles > 0 && !empty.is_empty() {
            let mut mean = (0.0, 0.0);
            for cell in empty {
                for (tile, chance) in self.draws() {
                    let (risk, value) = self.expected(with(grid, cell, tile), tiles - 1, depth);
                    let share = chance / empty.len() as f64;
                    mean = (mean.0 + share * risk, mean.1 + share * value);
                }
            }
            return mean;
        }
        let mut winning = legal.filter(|&way| self.is_won(grid.slide(way).grid()));
        if let Some(way) = winning.next() {
            return self.expected_slide(grid, way, 1);
        }
        let outlooks = legal.map(|way| self.expected_slide(grid, way, depth));
        let best = outlooks.max_by(|a, b| {
            if is_close(a.0, b.0) {
                a.1.total_cmp(&b.1)
            } else {
                b.0.total_cmp(&a.0)
            }
        });
        let lost = self.evaluation.lost_value(&grid);
        best.unwrap_or(lost.map_or((1.0, 0.0), |value| (0.0, value)))
    }

    fn worst_slide(&self, grid: Grid, way: Direction, depth: u8, foe: Foe) -> f64 {
        let (after, reward) = self.slide(grid, way);
        match depth {
            _ if self.is_won(after) => DECIDED * f64::from(depth),
            1 => reward + self.evaluation.evaluate(&after),
            _ => reward + self.worst(after, self.rules.tiles_per_turn(), depth - 1, foe),
        }
    }

    fn worst(&self, grid: Grid, tiles: usize, depth: u8, foe: Foe) -> f64 {
        let (empty, legal) = (grid.empty_cells(), grid.legal_moves());
        if self.is_won(grid) {
            DECIDED * f64::from(depth)
        } else if tiles > 0 && !empty.is_empty() {
            lowest(empty.map(|cell| self.worst_on(grid, cell, tiles, depth, foe)))
        } else if !legal.is_empty() {
            highest(legal.map(|way| self.worst_slide(grid, way, depth, foe)))
        } else if self.evaluation.values_losses {
            self.evaluation.evaluate(&grid) - LOSS_PENALTY * f64::from(depth)
        } else {
            -DECIDED * f64::from(depth)
        }
    }

    fn worst_on(&self, grid: Grid, cell: Cell, tiles: usize, depth: u8, foe: Foe) -> f64 {
        let after = |tile| self.worst(with(grid, cell, tile), tiles - 1, depth, foe);
        match foe {
            Foe::PicksAny => after(Tile::TWO).min(after(Tile::FOUR)),
            Foe::PicksPossible => lowest(self.draws().map(|(tile, _)| after(tile))),
            Foe::Draws => self
                .draws()
                .map(|(tile, chance)| chance * after(tile))
                .sum(),
        }
    }
}

/// Crowded, so that losses are near, and with tiles on both sides of the packed board's 32768.
fn grids() -> impl Strategy<Value = Grid> {
    let sizes = prop::sample::select(vec!["4", "4", "4", "2", "3", "2x5", "5x3"]);
    let ranks = prop::array::uniform16(prop_oneof![1 => Just(0), 9 => 1..7_u8]);
    let lift = prop::sample::select(vec![0, 0, 9, 11]);
    (sizes, ranks, lift).prop_map(|(size, ranks, lift)| {
        let mut grid = Grid::empty(size.parse::<Size>().unwrap());
        for (cell, rank) in grid.size().cells().zip(ranks) {
            let lifted = if rank > 2 { rank + lift } else { rank };
            grid.set(cell, Tile::new(1 << lifted));
        }
        grid
    })
}

fn cases() -> impl Strategy<Value = Case> {
    let four_chances = prop::sample::select(vec![0.0, 0.1, 0.5, 1.0]);
    let tiles_and_depths = prop::sample::select(vec![(1, 1), (1, 2), (1, 3), (2, 2), (3, 2)]);
    let cases = (grids(), four_chances, tiles_and_depths, any::<[bool; 3]>());
    cases.prop_filter_map("no move", |(grid, four_chance, (tiles, depth), flags)| {
        let [stop_at_win, adds_points, values_losses] = flags;
        let rules = Rules::builder(Preset::Classic)
            .size(grid.size())
            .four_chance(four_chance)
            .tiles_per_turn(tiles)
            .win_tile(Tile::new(2 * grid.max_tile()?.value())?)
            .stop_at_win(stop_at_win);
        let (rules, evaluation) = (
            rules.build().ok()?,
            Uneven {
                adds_points,
                values_losses,
            },
        );
        let case = Case {
            grid,
            rules,
            evaluation,
            depth,
        };
        (!grid.legal_moves().is_empty()).then_some(case)
    })
}

fn check_expectimax(case: &Case) {
    let search = Expectimax::new(case.evaluation, Limit::depth(case.depth));
    let mut search = search.min_chance(MinChance::new(0.0).unwrap());
    let found = case.scenario().ask(|turn| search.analyse(turn));
    let best = found.best().unwrap();
    assert_eq!(case.scenario().ask(|turn| search.choose_move(turn)), best);

    for way in case.grid.legal_moves() {
        let (risk, value) = match case.expected_slide(case.grid, way, case.depth) {
            _ if case.is_won(case.grid.slide(way).grid()) => (0.0, f64::INFINITY),
            (risk, _) if is_close(risk, 1.0) => (1.0, f64::NEG_INFINITY),
            (risk, value) => (risk, value / (1.0 - risk)),
        };
        assert!(is_close(found.risk(way).unwrap(), risk), "{found:?}");
        assert!(is_close(found.value(way).unwrap(), value), "{found:?}");
        if is_close(found.risk(best).unwrap(), risk) {
            assert!(found.value(best) >= Some(value - 1e-6))
        } else {
            assert!(found.risk(best) < Some(risk))
        }
    }
}

fn check_minimax(case: &Case) {
    let mut search = Minimax::new(case.evaluation, Limit::depth(case.depth));
    let analysis = case.scenario().ask(|turn| search.analyse(turn));
    let chosen = case.scenario().ask(|turn| search.choose_move(turn));
    assert_eq!(Some(chosen), analysis.best());

    // The search stops early once every line has ended, and the depth scales a loss.
    let twin = |way| case.worst_slide(case.grid, way, analysis.depth(), Foe::PicksPossible);
    let at_full_depth = |way| case.worst_slide(case.grid, way, case.depth, Foe::PicksPossible);
    assert_eq!(
        at_full_depth(chosen),
        highest(case.grid.legal_moves().map(at_full_depth))
    );
    for way in case.grid.legal_moves() {
        let value = match twin(way) {
            value if value.abs() >= DECIDED => value * f64::INFINITY,
            value => value,
        };
        assert_eq!(analysis.value(way), Some(value), "{way}");
    }
}

fn check_adversary(case: &Case, picks_value: bool) {
    let way = case.grid.legal_moves().next().unwrap();
    let grid = case.grid.slide(way).grid();
    let tiles = case.rules.tiles_per_turn().min(grid.empty_cells().len());
    let depth = (case.depth - 1).max(1);
    if case.is_won(grid) {
        return;
    }
    let scenario = Scenario::new(grid).rules(case.rules.clone());
    let scenario = scenario.tiles_to_place(tiles).picks_value(picks_value);
    let mut search = Adversary::new(case.evaluation, Limit::depth(depth));
    let placement = scenario.ask(|turn| search.choose_placement(turn));

    let foe = if picks_value {
        Foe::PicksAny
    } else {
        Foe::Draws
    };
    let reached = match placement.tile().filter(|_| picks_value) {
        Some(tile) => case.worst(with(grid, placement.cell(), tile), tiles - 1, depth, foe),
        None => case.worst_on(grid, placement.cell(), tiles, depth, Foe::Draws),
    };
    let best = case.worst(grid, tiles, depth, foe);
    assert!(grid.empty_cells().contains(placement.cell()));
    assert!(is_close(reached, best), "{reached} is not {best}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(2048),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn expectimax_agrees_with_its_twin(case in cases()) {
        check_expectimax(&case);
    }

    #[test]
    fn minimax_agrees_with_its_twin(case in cases()) {
        check_minimax(&case);
    }

    #[test]
    fn the_adversary_agrees_with_its_twin(case in cases(), picks_value: bool) {
        check_adversary(&case, picks_value);
    }
}

/// Only deep searches meet a board again at another depth or in another window.
#[test]
fn deep_searches_agree_with_their_twins() {
    for (grid, depth) in [
        ("2,0/0,4", 7),
        ("2,4,8/16,2,0", 6),
        ("2,8,32/4,16,64/0,2,128", 5),
    ] {
        for flags in 0..4 {
            let grid: Grid = grid.parse().unwrap();
            let rules = Rules::builder(Preset::Classic)
                .size(grid.size())
                .build()
                .unwrap();
            let evaluation = Uneven {
                adds_points: flags & 1 == 1,
                values_losses: flags > 1,
            };
            let case = Case {
                grid,
                rules,
                evaluation,
                depth,
            };
            check_expectimax(&case);
            check_minimax(&case);
            check_adversary(&case, false);
            check_adversary(&case, true);
        }
    }
}
