//! The searches against a fake clock, and their options.

use std::time::Duration;

use arena2048_game::agent::{Analysis, Computer, Player, Scenario};
use arena2048_game::options::{CheckedOptions, Entry, Options, Place, Preparation, Value};
use arena2048_game::rules::Grid;
use arena2048_game::sys::{Clock, FakeClock};

use super::{Adversary, BuiltIn, Evaluation, Expectimax, Limit, Minimax, Shape, ShapeWeights};

const MIDGAME: &str = "256,64,16,4/8,32,4,2/2,4,0,0/0,2,0,0";

fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// Time passes only while grids are being evaluated.
#[derive(Clone)]
struct Slow {
    clock: FakeClock,
    cost: Duration,
    shape: Shape,
}

impl Evaluation for Slow {
    fn evaluate(&self, grid: &Grid) -> f64 {
        self.clock.work(self.cost);
        self.shape.evaluate(grid)
    }
}

fn slow_turn(grid: &str, cost: Duration, turn: Option<Duration>) -> (Slow, Scenario) {
    let (clock, shape) = (FakeClock::new(), Shape::default());
    let scenario = Scenario::new(grid.parse().unwrap()).clock(Clock::Fake(clock.clone()));
    let scenario = turn.into_iter().fold(scenario, Scenario::time_limit);
    (Slow { clock, cost, shape }, scenario)
}

struct Timed {
    analysis: Analysis,
    took: Duration,
    cut_short: bool,
}

/// What expectimax and minimax each do.
fn timed(grid: &str, limit: Limit, cost: Duration, turn: Option<Duration>) -> [Timed; 2] {
    let (slow, scenario) = slow_turn(grid, cost, turn);
    [true, false].map(|is_expectimax| {
        scenario.ask(|turn| Timed {
            analysis: if is_expectimax {
                Expectimax::new(slow.clone(), limit).analyse(turn)
            } else {
                Minimax::new(slow.clone(), limit).analyse(turn)
            },
            took: turn.elapsed(),
            cut_short: turn.was_cut_short(),
        })
    })
}

const MICROSECOND: Duration = Duration::from_micros(1);

#[test]
fn a_depth_that_does_not_fit_falls_back_on_the_deepest_that_does() {
    for cost in [Duration::from_micros(2), ms(1)] {
        let searches = timed(MIDGAME, Limit::depth(30), cost, Some(ms(100)));
        for (index, cut) in searches.into_iter().enumerate() {
            assert!(
                cut.cut_short && (ms(80)..ms(100)).contains(&cut.took),
                "{:?}",
                cut.took
            );
            let limit = Limit::depth(cut.analysis.depth());
            let whole = &timed(MIDGAME, limit, cost, None)[index];
            assert_eq!(cut.analysis.values, whole.analysis.values);
            assert!(cut.analysis.depth() > 1 || cost == ms(1));
        }
    }
}

#[test]
fn with_no_time_at_all_there_is_still_a_move_and_a_placement() {
    for search in timed(MIDGAME, Limit::auto(), MICROSECOND, Some(Duration::ZERO)) {
        assert!(search.cut_short && search.analysis.best().is_some());
        assert_eq!(search.analysis.depth(), 1);
    }
    let (slow, scenario) = slow_turn(MIDGAME, MICROSECOND, Some(Duration::ZERO));
    scenario.tiles_to_place(1).ask(|turn| {
        let placement = Adversary::new(slow, Limit::default()).choose_placement(turn);
        assert!(turn.grid().empty_cells().contains(placement.cell()) && turn.was_cut_short());
    });
}

#[test]
fn thinking_takes_its_time_and_is_never_cut_short() {
    let think = |time| Limit::default().think(time);
    for turn in [None, Some(ms(300))] {
        for search in timed(MIDGAME, think(ms(20)), MICROSECOND, turn) {
            assert!((ms(20)..ms(21)).contains(&search.took), "{:?}", search.took);
            assert!(search.analysis.depth() >= 3 && !search.cut_short);
        }
    }
    for search in timed(MIDGAME, think(ms(500)), MICROSECOND, Some(ms(30))) {
        assert!(search.took < ms(30) && !search.cut_short);
    }
}

#[test]
fn thinking_stops_at_a_given_depth_or_at_the_end_of_the_game() {
    for search in timed(MIDGAME, Limit::depth(2).think(ms(500)), MICROSECOND, None) {
        assert!(search.analysis.depth() == 2 && search.took < ms(5));
    }
    for search in timed(
        "16,8/2,0",
        Limit::default().think(ms(500)),
        MICROSECOND,
        None,
    ) {
        assert!(search.analysis.depth() < 20 && search.took < ms(50));
    }
}

#[test]
fn the_adversary_keeps_to_the_clock() {
    for (limit, most, is_cut) in [
        (Limit::depth(30), ms(50), true),
        (Limit::default().think(ms(10)), ms(11), false),
    ] {
        let (slow, scenario) = slow_turn(MIDGAME, MICROSECOND, Some(ms(50)));
        scenario.tiles_to_place(1).ask(|turn| {
            Adversary::new(slow, limit).choose_placement(turn);
            assert!((most * 4 / 5..most).contains(&turn.elapsed()));
            assert_eq!(turn.was_cut_short(), is_cut);
        });
    }
}

#[test]
fn a_finished_depth_does_not_depend_on_the_time_limit() {
    let run = |turn| timed(MIDGAME, Limit::depth(5), Duration::from_nanos(100), turn);
    let untimed = run(None);
    // With the first limit expectimax searches every depth, and with the second it skips one.
    for turn in [ms(400), ms(1_000_000)] {
        for (timed, untimed) in run(Some(turn)).iter().zip(&untimed) {
            assert!(!timed.cut_short);
            assert_eq!(timed.analysis.values, untimed.analysis.values);
            assert_eq!(timed.analysis.best(), untimed.analysis.best());
        }
    }
}

#[test]
fn a_search_does_not_depend_on_earlier_ones() {
    let [earlier, later] = ["256,64,16,4/8,32,4,2/2,2,0,0/0,2,0,0", MIDGAME]
        .map(|grid| Scenario::new(grid.parse().unwrap()));
    let mut expectimax = Expectimax::new(Shape::default(), Limit::depth(5));
    let mut minimax = Minimax::new(Shape::default(), Limit::depth(5));
    let mut both = |scenario: &Scenario| {
        scenario.ask(|turn| [expectimax.analyse(turn), minimax.analyse(turn)])
    };
    let fresh = both(&later);
    both(&earlier);
    assert_eq!(both(&later), fresh);
}

#[test]
fn a_forced_move_takes_no_time() {
    let (slow, scenario) = slow_turn("2,4/0,0", ms(1), None);
    scenario.ask(|turn| {
        Expectimax::new(slow.clone(), Limit::depth(9)).choose_move(turn);
        Minimax::new(slow, Limit::depth(9)).choose_move(turn);
        assert_eq!(turn.elapsed(), Duration::ZERO);
    });
}

fn read<T>(given: &[(&str, Value)], read: impl FnOnce(&mut Options) -> T) -> (T, CheckedOptions) {
    let entries = given
        .iter()
        .map(|(key, value)| Entry::new(*key, value.clone()));
    let mut options = Options::new(entries.collect(), Place::default());
    (read(&mut options), options.finish())
}

#[test]
fn depth_and_think_ms_are_read() {
    let limit = |given| read(given, Limit::from_options).0;
    let given = [
        ("depth", Value::Integer(4)),
        ("think_ms", Value::Number(0.25)),
    ];
    assert_eq!(limit(&given), Limit::depth(4).think(250 * MICROSECOND));
    assert_eq!(
        limit(&given[1..]),
        Limit::default().think(250 * MICROSECOND)
    );
    let auto = [
        ("depth", Value::text("AUTO")),
        ("think_ms", Value::Integer(0)),
    ];
    assert_eq!(limit(&auto), Limit::auto());

    let (_, reading) = read(&[], Limit::from_options);
    assert!(reading.values().iter().all(|entry| entry.key != "depth"));
    assert_eq!(reading.dependencies.len(), 1);

    for bad in [
        Value::Integer(0),
        Value::Integer(65),
        Value::Integer(257),
        Value::Number(2.5),
        Value::text("deep"),
    ] {
        let (_, reading) = read(&[("depth", bad)], Limit::from_options);
        assert!(
            reading.problems[0]
                .message
                .contains("from 1 to 64, or \"auto\"")
        );
    }
}

#[test]
fn only_shape_takes_weights() {
    let unread = |name| {
        let given = [
            ("evaluation", Value::text(name)),
            ("empty_weight", Value::Integer(1)),
        ];
        read(&given, BuiltIn::from_options).1.unread.len()
    };
    assert_eq!((unread("shape"), unread("corner")), (0, 1));
}

#[test]
fn expectimax_at_auto_rates_by_steep_unless_told_otherwise() {
    let grid = "64,2,8,0/4,0,0,0/0,0,0,0/0,0,0,0".parse().unwrap();
    let value = |given: &[(&str, Value)], limit| {
        let (prepare, _) = read(given, |options| BuiltIn::for_expectimax(options, limit));
        let (rules, process_context, cancel) = Default::default();
        let make = prepare(&Preparation::new(
            &rules,
            &process_context,
            &cancel,
            &|_| {},
        ))
        .unwrap();
        make().evaluate(&grid)
    };
    let [shape, steep] = [ShapeWeights::default(), ShapeWeights::steep()]
        .map(|weights| Shape::new(weights).evaluate(&grid));
    let named = |name| [("evaluation", Value::text(name))];
    assert_ne!(shape, steep);
    assert_eq!(value(&[], Limit::depth(9)), shape);
    assert_eq!(value(&[], Limit::auto()), steep);
    assert_eq!(value(&named("shape"), Limit::auto()), shape);
    assert_eq!(value(&named("steep"), Limit::depth(9)), steep);
}

#[test]
fn a_negative_margin_is_refused() {
    let (_, reading) = read(&[("margin", Value::Integer(-1))], BuiltIn::from_options);
    assert!(reading.problems[0].message.starts_with("`margin`"));
}

#[test]
fn a_weight_that_could_overflow_is_refused() {
    let (_, reading) = read(
        &[("mass_weight", Value::Number(-1e30))],
        BuiltIn::from_options,
    );
    let message = "`mass_weight`: expected a number from -1e9 to 1e9, found -1e30";
    assert_eq!(reading.problems[0].message, message);
}
