//! Against values from SciPy and statsmodels.

use super::*;

const SCORES: [f64; 10] = [
    576., 1264., 980., 2312., 1420., 668., 5336., 1108., 860., 3020.,
];

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!(
        (found - expected).abs() <= 1e-7 * expected.abs(),
        "{found} is not {expected}"
    );
}

#[track_caller]
fn assert_interval(found: Option<Interval>, low: f64, high: f64) {
    assert_close(found.unwrap().low, low);
    assert_close(found.unwrap().high, high);
}

fn moments(values: &[f64]) -> Moments {
    Moments::of(values.iter().copied())
}

#[test]
fn students_interval_and_test() {
    let scores = moments(&SCORES);
    assert_close(scores.deviation().unwrap(), 1_471.175_131_201_811);
    assert_interval(
        scores.estimate().map(|mean| mean.interval()),
        701.984_710_002_485,
        2_806.815_289_997_515,
    );
    assert_close(
        moments(&SCORES.map(|score| score - 1000.0))
            .estimate()
            .map(|mean| mean.p_value())
            .unwrap(),
        0.139_344_229_804_822,
    );
}

#[test]
fn the_critical_value_holds_from_two_games_to_a_million() {
    for (count, t) in [
        (2, 12.706_204_736),
        (1001, 1.962_339_081),
        (1002, 1.962_336_705),
        (1_000_000, 1.959_966_357),
    ] {
        let sample = Moments::of((0..count).map(|index| f64::from(index % 2)));
        let error = sample.deviation().unwrap() / f64::from(count).sqrt();
        assert_close(
            (sample.estimate().map(|mean| mean.interval()).unwrap().high - sample.mean) / error,
            t,
        );
    }
}

/// The expected ends come from solving Hall's cubic numerically, where we use its closed inverse.
#[test]
fn the_skewed_interval_leans_toward_the_long_tail() {
    assert_interval(
        moments(&SCORES).skewed_interval(),
        1_011.766_969_830_097,
        5_813.138_974_186_536,
    );
    let symmetric = moments(&[1.0, 2.0, 3.0]);
    assert_eq!(
        symmetric.skewed_interval(),
        symmetric.estimate().map(|mean| mean.interval())
    );
}

#[test]
fn too_little_data_gives_no_figure_and_never_nan() {
    assert!(Moments::of([].into_iter()).mean().is_none());
    let single = moments(&[5.0]);
    assert_eq!(
        (
            single.deviation(),
            single.skewed_interval(),
            single.estimate().map(|mean| mean.p_value())
        ),
        (None, None, None)
    );
    let identical = moments(&[5.0; 4]);
    assert_interval(identical.skewed_interval(), 5.0, 5.0);
    assert_eq!(
        (
            identical.estimate().map(|mean| mean.p_value()),
            moments(&[0.0; 4]).estimate().map(|mean| mean.p_value())
        ),
        (Some(0.125), Some(1.0))
    );
    assert_eq!(wilson_interval(0, 0), None);
}

#[test]
fn wilsons_interval() {
    assert_interval(
        wilson_interval(8, 10),
        0.490_162_471_536_641,
        0.943_317_848_545_624,
    );
    assert_interval(wilson_interval(0, 100), 0.0, 0.036_993_498_206_985);
}

#[test]
fn holms_correction() {
    let adjusted = holm(&[
        Some(0.01),
        Some(0.04),
        None,
        Some(0.03),
        Some(0.005),
        Some(0.6),
    ]);
    assert_eq!(adjusted[2], None);
    for (found, expected) in adjusted
        .into_iter()
        .flatten()
        .zip([0.04, 0.09, 0.09, 0.025, 0.6])
    {
        assert_close(found, expected);
    }
}

#[test]
fn welchs_interval_and_test() {
    let others = moments(&[700., 420., 1312., 988., 640., 1500., 812.]);
    let difference = Estimate::unpaired(&moments(&SCORES), &others).unwrap();
    assert_close(difference.p_value(), 0.111_956_838_258_187);
    assert_interval(
        Some(difference.interval()),
        -232.311_837_568_817,
        1_920.540_408_997_389,
    );
}

/// The expected counts are statsmodels' exact ones, rounded up.
#[test]
fn the_games_that_would_find_a_gap() {
    for (gap, alpha, games) in [
        (10.0, 0.05, 787.0),
        (-50.0, 0.05, 34.0),
        (30.0, 0.001, 196.0),
    ] {
        assert_eq!(games_to_detect(gap, 100.0, 0.0, alpha), Some(games));
    }
    assert_eq!(games_to_detect(0.0, 100.0, 0.0, 0.05), None);
    // 2.8016 * 1000 / 10 + 1.96^2 / 2
    assert_eq!(games_to_detect(-10.0, 0.0, 1000.0, 0.05), Some(283.0));
}

#[test]
fn few_distinct_games_widen_the_interval_and_leave_the_deviation() {
    let same = moments(&[2000.0; 10]).with_distinct(1);
    // 2.262157163 * 2000 / sqrt(9 * 10)
    assert_interval(same.skewed_interval(), 1_523.095_396, 2_476.904_604);
    assert_eq!((same.mean(), same.deviation()), (Some(2000.0), Some(0.0)));

    for (games, distinct, is_widened) in [
        (10, 10, false),
        (10, 9, true),
        (30, 28, false),
        (5000, 99, true),
        (5000, 100, false),
    ] {
        let sample = moments(&vec![8.0; games]).with_distinct(distinct);
        assert_eq!(
            sample.has_few_distinct(),
            is_widened,
            "{distinct} of {games}"
        );
    }
}

/// The expected values come from integrating SciPy's noncentral t over the effects that are bet on.
#[test]
fn the_sequential_interval_and_test() {
    let mut values = Moments::default();
    for index in 0..40 {
        let has_interval = Sequential::of(&values).interval().is_some();
        assert_eq!(has_interval, index >= 10, "{index}");
        values.add(f64::from(index * 37 % 101) * 10.0 - 300.0);
    }
    let test = Sequential::of(&values);
    assert_close(test.p_value().unwrap(), 0.007_190_021_961_109);
    assert_interval(test.interval(), 43.577_758_985_737, 353.422_241_014_263);
}

#[test]
fn adding_values_one_by_one_gives_the_same_moments() {
    let mut running = Moments::default();
    SCORES.into_iter().for_each(|score| running.add(score));
    let whole = moments(&SCORES).skewed_interval().unwrap();
    assert_interval(running.skewed_interval(), whole.low, whole.high);
}

/// The expected values come from a regression on a constant, with errors clustered by group.
#[test]
fn an_interval_clustered_by_group() {
    let (mean, mut pulls) = (moments(&SCORES).mean().unwrap(), [0.0; GROUPS]);
    for (score, group) in SCORES.into_iter().zip([0, 0, 1, 1, 1, 2, 3, 3, 3, 3]) {
        pulls[group] += (score - mean) / 10.0;
    }
    let interval = clustered(mean, &pulls, 4).map(|mean| mean.interval());
    assert_interval(interval, 321.650_524_224_906, 3_187.149_475_775_094);
}

fn rate(count: usize, results: &[(usize, usize, f64, f64)]) -> Vec<Rating> {
    let encounter = |&(a, b, games, wins): &(usize, usize, f64, f64)| {
        Encounter::new(
            a,
            b,
            [games, wins].map(|total| [total / GROUPS as f64; GROUPS]),
        )
    };
    ratings(count, &results.iter().map(encounter).collect::<Vec<_>>())
}

/// The expected values come from a binomial GLM, with a row for each imaginary draw.
#[test]
fn bradley_terry_ratings() {
    let found = rate(
        3,
        &[(0, 1, 100., 64.5), (0, 2, 100., 91.), (1, 2, 80., 60.)],
    );
    for (rating, elo) in found
        .iter()
        .zip([1_657.415_426_99, 1_532.840_683_62, 1_309.743_889_39])
    {
        assert_close(rating.elo, elo);
    }
}

#[test]
fn winning_every_game_gives_a_finite_rating_with_a_wide_interval() {
    let winner = rate(2, &[(0, 1, 100., 100.)])[0];
    assert_close(winner.elo, 1_971.361_499_965);
    assert!((100.0..500.0).contains(&(winner.interval.unwrap().high - winner.elo)));

    let ladder: Vec<_> = (0..50)
        .flat_map(|a| (a + 1..50).map(move |b| (a, b, 1e7, 1e7)))
        .collect();
    let found = rate(50, &ladder);
    assert!(found.is_sorted_by(|a, b| a.elo > b.elo));
    assert!(
        found
            .iter()
            .all(|rating| rating.interval.unwrap().high.is_finite())
    );
}
