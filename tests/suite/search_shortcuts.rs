//! Expectimax's shortcuts: the tuned code for sums of lines, the margin, and threads.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock};
use std::thread::{self, ThreadId};
use std::time::Duration;

use arena2048::agent::{Analysis, Scenario};
use arena2048::prelude::*;
use arena2048::search::{
    Adversary, Expectimax, Limit, LineScore, MinChance, Minimax, Shape, ShapeWeights,
};
use arena2048::{Preset, Rules, Size};
use proptest::prelude::*;

use crate::support::{grid, seeded};

const LATE: &str = "16384,4096,1024,256/8,16,32,128/4,2,0,0/0,0,0,0";

static LOPSIDED: LazyLock<LineScore> = LazyLock::new(|| {
    LineScore::outer_and_inner(|ranks| [f64::from(ranks[0]).powi(2), -f64::from(ranks[1])])
});

/// An evaluation hidden from the search, which must then take its general path.
struct Disguised<E>(E);

impl<E: Evaluation> Evaluation for Disguised<E> {
    fn evaluate(&self, grid: &Grid) -> f64 {
        self.0.evaluate(grid)
    }

    fn lost_value(&self, grid: &Grid) -> Option<f64> {
        self.0.lost_value(grid)
    }
}

fn exact(evaluation: impl Evaluation, limit: Limit, scenario: &Scenario) -> Analysis {
    let mut search = Expectimax::new(evaluation, limit).min_chance(MinChance::new(0.0).unwrap());
    scenario.ask(|turn| search.analyse(turn))
}

fn assert_same_values(a: &Analysis, b: &Analysis, tolerance: f64) {
    for way in Direction::ALL {
        let is_close = match (a.value(way), b.value(way)) {
            (Some(a), Some(b)) => a == b || (a - b).abs() <= tolerance * a.abs().max(1e5),
            (a, b) => a == b,
        };
        assert!(is_close, "{way}: {a:?} {b:?}");
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    /// The lifts put tiles on both sides of 32768, where the tables end.
    #[test]
    fn the_tuned_code_for_lines_agrees_with_the_general_code(
        (rows, columns) in prop_oneof![3 => (2..=4_usize, 2..=4_usize), 1 => (2..=8_usize, 2..=8_usize)],
        ranks in prop::collection::vec(0..7_u8, 64),
        lift in prop::sample::select(vec![0, 0, 7, 9, 11]),
        (tiles, depth) in prop::sample::select(vec![(1, 2), (1, 3), (2, 2)]),
        four_chance in prop::sample::select(vec![0.0, 0.1, 0.7]),
    ) {
        let mut grid = Grid::empty(Size::new(rows, columns).unwrap());
        for (cell, rank) in grid.size().cells().zip(ranks) {
            grid.set(cell, Tile::new(1 << if rank > 2 { rank + lift } else { rank }));
        }
        let rules = Rules::builder(Preset::Classic).size(grid.size());
        let rules = rules.tiles_per_turn(tiles).four_chance(four_chance);
        let scenario = Scenario::new(grid).rules(rules.build().unwrap());
        let tuned = exact(Shape::default(), Limit::depth(depth), &scenario);
        let general = exact(Disguised(Shape::default()), Limit::depth(depth), &scenario);
        assert_same_values(&tuned, &general, 1e-4);

        // Only on 4x4 does a score that gives losses no value have tuned code.
        if grid.size() == Size::CLASSIC {
            let tuned = exact(LOPSIDED.clone(), Limit::depth(depth), &scenario);
            let general = exact(Disguised(LOPSIDED.clone()), Limit::depth(depth), &scenario);
            assert_same_values(&tuned, &general, 1e-9);
            for way in grid.legal_moves() {
                assert!((tuned.risk(way).unwrap() - general.risk(way).unwrap()).abs() < 1e-9);
            }
        }
    }
}

#[test]
fn a_line_is_read_from_the_left_or_the_top_and_scored_by_where_it_lies() {
    // The outer rows start with ranks 1 and 3, and the outer columns with 1 and 4. Second in the
    // inner row is 5, and in the inner columns 5 and 0.
    let expected = f64::from(1 + 9 + 1 + 16 - 5 - 5);
    assert_eq!(
        LOPSIDED.evaluate(&grid("2,0,0,16/0,32,0,0/8,0,0,0")),
        expected
    );
    assert_eq!(
        LOPSIDED.evaluate(&grid("2,0,0,16/0,32,0,0/8,0,0,65536")),
        expected
    );
}

#[test]
fn the_margin_saves_most_of_a_deep_search_and_keeps_its_move() {
    let analyse = |margin| {
        let mut weights = ShapeWeights::default();
        weights.margin = margin;
        let mut search = Expectimax::new(Shape::new(weights), Limit::depth(6));
        Scenario::new(grid(LATE)).ask(|turn| search.analyse(turn))
    };
    let (pruned, whole) = (analyse(ShapeWeights::default().margin), analyse(0.0));
    assert_eq!(pruned.best(), whole.best());
    assert!(pruned.nodes() < whole.nodes() / 3, "{pruned:?} {whole:?}");
}

#[test]
fn the_margin_widens_when_large_tiles_are_out_of_order() {
    let weights = ShapeWeights::steep();
    let margin = |text| Shape::new(weights).margin(&grid(text)).unwrap();
    assert_eq!(margin("8192,512,0/1024,4,0/0,0,0"), weights.margin);
    assert!(margin("2,8192,512/1024,4,0/0,0,0") > 10.0 * weights.margin);
    assert!(margin("2,1024,0/8192,4,0/512,0,0") > 10.0 * weights.margin);
}

/// Likes a full board, and so puts the slides that keep the game alive last.
struct Reckless(Option<f64>);

impl Evaluation for Reckless {
    fn evaluate(&self, grid: &Grid) -> f64 {
        -(grid.empty_cells().len() as f64)
    }

    fn margin(&self, _: &Grid) -> Option<f64> {
        self.0
    }
}

#[test]
fn a_slide_that_was_set_aside_is_followed_if_the_others_may_lose() {
    let analyse = |margin| {
        let search = Expectimax::new(Reckless(margin), Limit::depth(4));
        let mut search = search.min_chance(MinChance::new(1e-30).unwrap());
        Scenario::new(grid("8,16,32/4,2,64/2,4,0")).ask(|turn| search.analyse(turn))
    };
    let (pruned, whole) = (analyse(Some(0.0)), analyse(None));
    for way in [Direction::Down, Direction::Right] {
        assert!((pruned.risk(way).unwrap() - whole.risk(way).unwrap()).abs() < 1e-9);
    }
}

/// `shape`, which dawdles until a second thread has called it.
struct AwaitingHelp {
    shape: Shape,
    caller: ThreadId,
    is_helped: AtomicBool,
}

impl AwaitingHelp {
    fn new() -> Arc<Self> {
        Arc::new(Self {
            shape: Shape::default(),
            caller: thread::current().id(),
            is_helped: AtomicBool::new(false),
        })
    }
}

impl Evaluation for AwaitingHelp {
    fn evaluate(&self, grid: &Grid) -> f64 {
        if thread::current().id() != self.caller {
            self.is_helped.store(true, Relaxed);
        } else if !self.is_helped.load(Relaxed) {
            thread::sleep(Duration::from_micros(500));
        }
        self.shape.evaluate(grid)
    }

    fn lost_value(&self, grid: &Grid) -> Option<f64> {
        self.shape.lost_value(grid)
    }
}

#[test]
fn threads_change_no_exact_value() {
    let scenario = Scenario::new(grid(LATE));
    let (five, six) = (Limit::depth(5), Limit::depth(6));
    let expected = exact(Shape::default(), five, &scenario);
    let worst = scenario.ask(|turn| Minimax::new(Shape::default(), six).analyse(turn));
    for threads in [2, 5] {
        let tuned = exact(Shape::default(), five.threads(threads), &scenario);
        assert_same_values(&expected, &tuned, 1e-12);

        let evaluations = [(); 3].map(|()| AwaitingHelp::new());
        let [first, second, third] = evaluations.clone();
        let plain = exact(first, five.threads(threads), &scenario);
        assert_same_values(&expected, &plain, 1e-5);
        let mut minimax = Minimax::new(second, six.threads(threads));
        assert_same_values(&worst, &scenario.ask(|turn| minimax.analyse(turn)), 0.0);

        let mut adversary = Adversary::new(third, five.threads(threads));
        let placing = scenario.clone().tiles_to_place(1);
        let placement = placing.ask(|turn| adversary.choose_placement(turn));
        assert!(grid(LATE).empty_cells().contains(placement.cell()));
        assert!(evaluations.iter().all(|used| used.is_helped.load(Relaxed)));
    }
}

#[test]
fn a_panic_on_a_helper_reaches_the_caller() {
    let awaiting = AwaitingHelp::new();
    let evaluation = |grid: &Grid| {
        let value = awaiting.evaluate(grid);
        assert!(thread::current().id() == awaiting.caller, "on a helper");
        value
    };
    let search = || {
        exact(
            evaluation,
            Limit::depth(4).threads(2),
            &Scenario::new(grid(LATE)),
        )
    };
    let panic = std::panic::catch_unwind(search).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"on a helper"));
}
