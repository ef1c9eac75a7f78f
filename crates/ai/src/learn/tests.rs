//! The parts that the suite cannot reach from outside.

use std::fs;

use arena2048_game::options::Cancel;
use arena2048_game::rules::{Cell, Grid, Preset, Rules, Size, Tile, images};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

use super::features::Features;
use super::learner::Learner;
use super::value_function::{self, STAGES};
use super::*;

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

fn tuples(text: &str, size: &str) -> Tuples {
    Tuples::parse(text, size.parse().unwrap()).unwrap()
}

fn of_ranks(size: Size, ranks: &[u8]) -> Grid {
    let mut grid = Grid::empty(size);
    for (cell, &rank) in size.cells().zip(ranks) {
        grid.set(cell, Tile::from_rank(rank));
    }
    grid
}

fn features(tuples: &Tuples, grid: &Grid) -> Features {
    let mut features = Features::default();
    value_function::indexer(tuples).read(grid, &mut features);
    features
}

fn value(learner: &Learner, grid: &Grid) -> f32 {
    value_function::growth(&learner.weights, &features(&learner.tuples, grid))
}

fn play_until(trainer: &mut Trainer, games: u64) -> TrainingStats {
    let limits = RoundLimits {
        games,
        ..RoundLimits::ENDLESS
    };
    let mut stats = TrainingStats::default();
    while trainer.games() < games {
        stats.add(&trainer.train(limits, 1, &Cancel::new()).unwrap());
    }
    stats
}

fn three_by_three() -> Rules {
    Rules::classic_on(Size::new(3, 3).unwrap())
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(2048),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn the_vector_features_equal_the_portable_ones(
        ranks in (1..20_u8).prop_flat_map(|end| prop::collection::vec(0..end, 16))
    ) {
        let (tuples, grid) = (tuples("huge", "4"), of_ranks(Size::CLASSIC, &ranks));
        let mut plain = Features::default();
        value_function::indexer(&tuples).read_portably(&grid, &mut plain);
        prop_assert_eq!(features(&tuples, &grid), plain);
    }

    #[test]
    fn every_image_of_a_grid_selects_the_same_weights_within_the_tables(
        (rows, columns) in (2..=8_usize, 2..=8_usize),
        ranks in prop::collection::vec(0..=40_u8, 64),
        symmetry in 0..8_usize,
    ) {
        let size = Size::new(rows, columns).unwrap();
        let tuples = Tuples::parse("large", size).unwrap();
        let selected = |ranks: &[u8]| {
            let mut indices = features(&tuples, &of_ranks(size, ranks)).rows().concat();
            indices.sort_unstable();
            indices
        };
        let image: Vec<_> = (0..size.area()).map(|cell| ranks[images(cell, size)[symmetry]]).collect();
        prop_assert_eq!(selected(&image), selected(&ranks));
        let tables = STAGES as u64..value_function::weight_count(&tuples);
        prop_assert!(selected(&ranks).iter().all(|&index| tables.contains(&index.into())));
    }
}

#[test]
fn named_tuples_see_every_cell_of_every_board() {
    for (rows, columns) in (2..=5).flat_map(|rows| (2..=5).map(move |columns| (rows, columns))) {
        let size = Size::new(rows, columns).unwrap();
        for name in ["small", "medium", "large", "huge"] {
            let tuples = Tuples::parse(name, size).unwrap();
            let seen: Vec<_> = tuples
                .iter()
                .flatten()
                .flat_map(|&cell| images(cell, size))
                .collect();
            assert!(
                (0..size.area()).all(|cell| seen.contains(&cell)),
                "{name} on {size}"
            );
            assert_eq!(Tuples::parse(&tuples.to_string(), size), Ok(tuples));
        }
    }
}

#[test]
fn large_tiles_past_the_first_gap_count_only_by_their_order() {
    let rows = |text| {
        features(&tuples("0,1,2,3", "4"), &grid(text))
            .rows()
            .to_vec()
    };
    let early = rows("1024,512,256,64/2,0,0,0/0,0,0,0/0,0,0,0");
    assert_eq!(early, rows("8192,2048,512,64/2,0,0,0/0,0,0,0/0,0,0,0"));
    assert_eq!(early, rows("1048576,65536,512,64/2,0,0,0/0,0,0,0/0,0,0,0"));
    assert_ne!(early, rows("1024,512,128,64/2,0,0,0/0,0,0,0/0,0,0,0"));
    assert_ne!(early, rows("1024,512,512,64/2,0,0,0/0,0,0,0/0,0,0,0"));
}

#[test]
fn an_unseen_stage_borrows_from_the_same_game_with_a_smaller_top_tile() {
    let mut weights = vec![[0; 4]; STAGES];
    weights[value_function::stage(4096 + 320)] = 7_f32.to_le_bytes();
    for top in [4096, 8192, 1 << 20, 1 << 48] {
        assert_eq!(
            value_function::stage_weight(&weights, value_function::stage(top + 320)),
            7.0
        );
    }
    assert_eq!(
        value_function::stage_weight(&weights, value_function::stage(8192)),
        0.0
    );
}

#[test]
fn returns_are_mixed_by_lambda() {
    // No weight is selected twice, so an update at rate 1/2 moves a value by a known amount.
    let game = ["2,4,8/16,32,64/128,256,0", "4,16,32/8,0,2/64,128,512"].map(grid);
    let learnt = |lambda| {
        let learner = Learner::new(tuples("0,1", "3")).unwrap();
        let method = LearningMethod {
            rate: 0.5,
            coherence: false,
            lambda,
            restart: 0.0,
        };
        learner.learn(&game, (766 + 4, 96.0), &method);
        game.map(|grid| value(&learner, &grid))
    };
    // The sums are 510 and 766, and the stage adds a twentieth to each step.
    let (share, gain) = (0.5 * 1.05, 256.0);
    for (lambda, next) in [(0.0, 52.5), (0.5, 76.25), (1.0, 100.0)] {
        let [first, last] = learnt(lambda);
        assert!((last - share * 100.0).abs() < 1e-3, "{last}");
        assert!((first - share * (gain + next)).abs() < 1e-3, "{first}");
    }
}

#[test]
fn growing_changes_no_value() {
    let full = tuples("0,1,2,3/1,4", "3");
    let learner = Learner::new(full.shortened(2)).unwrap();
    for (index, weight) in learner.weights.iter().enumerate() {
        weight.set((index % 97) as f32);
    }
    let grown = learner.grown(full, 1).unwrap();
    for text in ["2,4,8/16,32,64/128,256,0", "0,0,2/4,4,0/0,8,0"] {
        assert_eq!(value(&grown, &grid(text)), value(&learner, &grid(text)));
    }
}

#[test]
fn a_game_cut_off_by_max_moves_is_not_learnt_as_a_loss() {
    let rules = Rules::builder(Preset::Classic)
        .max_moves(5)
        .build()
        .unwrap();
    let settings = TrainingSettings {
        optimism: 1000.0,
        ..TrainingSettings::new(tuples("0,1", "4"))
    };
    let mut trainer = Trainer::new(&rules, settings).unwrap();
    play_until(&mut trainer, 200);
    assert_eq!(trainer.moves(), 1000);
    let mut start = Grid::empty(Size::CLASSIC);
    start.set(Cell::new(0, 0), Tile::FOUR);
    assert!(Network::of_trainer(&trainer).unwrap().final_sum(&start) > 900.0);
}

#[test]
fn resuming_gives_the_bytes_of_uninterrupted_training_before_and_after_growth() {
    let folder = TempDir::new().unwrap();
    let (whole, parts) = (folder.path().join("whole"), folder.path().join("parts"));
    let rules = three_by_three();
    let mut settings = TrainingSettings {
        grow_after: 3000,
        ..TrainingSettings::new(tuples("0,1,2,3,4,5", "3"))
    };
    settings.method.restart = 0.5;

    let mut trainer = Trainer::new(&rules, settings.clone()).unwrap();
    play_until(&mut trainer, 300);
    trainer.save(&whole).unwrap();

    let mut trainer = Trainer::new(&rules, settings).unwrap();
    for (games, is_grown) in [(10, false), (200, true), (300, true)] {
        play_until(&mut trainer, games);
        trainer.save(&parts).unwrap();
        assert_eq!(parts.metadata().unwrap().len() > 60_000_000, is_grown);
        trainer = Trainer::resume(&rules, &parts).unwrap();
    }
    assert!(fs::read(whole).unwrap() == fs::read(parts).unwrap());
}

#[test]
fn a_packed_file_fits_its_limit_and_is_more_accurate_with_a_larger_one() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("packed");
    let rules = three_by_three();
    let mut environment = Environment::new(&rules, 5);
    let mut grids = Vec::new();
    while let Some(direction) = environment.legal_moves().next() {
        grids.push(environment.step(direction).unwrap().after_state());
    }

    for (coherence, rate) in [(true, 1.0), (false, 0.1)] {
        let mut settings = TrainingSettings::new(tuples("0,1,3,4/0,1,2", "3"));
        (settings.method.coherence, settings.method.rate) = (coherence, rate);
        let mut trainer = Trainer::new(&rules, settings).unwrap();
        play_until(&mut trainer, 2000);
        let exact = Network::of_trainer(&trainer).unwrap();
        assert!(exact.final_sum(&grids[0]) > 100.0);

        let [large, small] = [100_000, 2500].map(|most_bytes| {
            trainer.save_packed(&path, most_bytes).unwrap();
            assert!(path.metadata().unwrap().len() <= most_bytes);
            let packed = Network::open(&path).unwrap();
            assert!(packed.shares_weights_with(&Network::open(&path).unwrap()));
            let error = |grid| (packed.final_sum(grid) - exact.final_sum(grid)).abs();
            grids.iter().map(error).sum::<f64>() / grids.len() as f64
        });
        assert!(
            large < 0.1 && large < small && small < 20.0,
            "{large} {small}"
        );
        assert!(trainer.save_packed(&path, 100).is_err());
    }
}

#[test]
fn no_damaged_byte_and_no_cut_goes_unnoticed() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("net");
    let mut trainer =
        Trainer::new(&three_by_three(), TrainingSettings::new(tuples("0,1", "3"))).unwrap();
    play_until(&mut trainer, 20);
    trainer.save_packed(&path, 100_000).unwrap();
    let good = fs::read(&path).unwrap();
    Network::open(&path).unwrap();
    for at in 0..good.len() {
        let mut bad = good.clone();
        bad[at] ^= 1 << (at % 8);
        for bytes in [&bad, &good[..at]] {
            assert!(file::WeightsFile::check(bytes).is_err(), "byte {at}");
        }
    }
}
