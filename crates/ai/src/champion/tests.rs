//! The real tables take minutes, so these tests have small ones. The suite has the real ones.

use std::time::Duration;

use arena2048_game::agent::{Player, Scenario};
use arena2048_game::random::{Digest, Rng};
use arena2048_game::rules::{Cell, Direction, Grid, Preset, Rules, Size, Tile};

use super::effort::Effort;
use super::formations::FORMATIONS;
use super::knowledge::{Source, VERSION, tables_suit};
use super::slope::Slope;
use super::{Champion, Knowledge};
use crate::exact::{Cache, Endgame, Formation};
use crate::search::{Evaluation, Expectimax, Limit, MinChance};

const SIX_32: Formation = Formation {
    target: 5,
    smallest_wall: 5,
    largest_free: 4,
    room: 20_000,
    ..FORMATIONS[1]
};

fn champion(limit: Limit) -> (tempfile::TempDir, Champion) {
    let folder = tempfile::tempdir().unwrap();
    let endgames = Endgame::open_all(&[SIX_32], &Cache::at(folder.path()), &|_| Ok(())).unwrap();
    let knowledge = Knowledge(Source::Tables(endgames));
    (folder, Champion::new(knowledge, limit))
}

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

/// One that has a move.
fn random_grid(rng: &mut Rng, highest_rank: usize) -> Grid {
    let mut grid = Grid::empty(Size::CLASSIC);
    for cell in Size::CLASSIC.cells() {
        let ranks = if rng.chance(0.4) { highest_rank + 1 } else { 4 };
        grid.set(cell, Tile::from_rank(rng.below(ranks) as u8));
    }
    grid.set(Cell::new(rng.below(4), rng.below(4)), None);
    grid
}

#[test]
fn it_rates_the_move_that_it_plays_highest_and_every_move_from_0_to_1() {
    let (_folder, mut champion) = champion(Limit::depth(3));
    let mut rng = Rng::new(5);
    let mut in_formation = grid("4096,2048,128,4/1024,512,256,2/8,4,2,0/2,0,0,0");
    for round in 0..200 {
        for cell in Size::CLASSIC.cells().filter(|cell| cell.row() > 1) {
            in_formation.set(cell, Tile::from_rank(rng.below(4) as u8));
        }
        let grid = [in_formation, random_grid(&mut rng, 18)][round % 2];
        let scenario = Scenario::new(grid);
        let analysis = scenario.ask(|turn| champion.analyse(turn));
        let played = scenario.ask(|turn| champion.choose_move(turn));
        assert_eq!(analysis.best(), Some(played), "{grid}");
        for direction in grid.legal_moves() {
            let [value, best] = [direction, played].map(|it| analysis.value(it).unwrap());
            assert!(0.0 <= value && value <= best && best <= 1.0, "{grid}");
        }
    }
}

#[test]
fn a_value_means_the_same_in_a_table_and_out_of_one() {
    let (_folder, mut champion) = champion(Limit::default());
    let mut analyse = |text| Scenario::new(grid(text)).ask(|turn| champion.analyse(turn));
    let in_formation = "4096,2048,512,4/1024,256,128,2/4,2,0,0/2,2,0,0";
    for safe in [
        in_formation,
        "4096,2048,8,4/1024,512,4,2/8,4,2,2/2,0,0,0",
        "64,8,0,0/4,0,0,0/2,2,0,0/0,0,0,0",
    ] {
        let analysis = analyse(safe);
        assert!(
            analysis.value(analysis.best().unwrap()) > Some(0.95),
            "{safe}: {analysis:?}"
        );
    }
    let mut value = |text, direction| analyse(text).value(direction).unwrap();
    // This moves the walls.
    assert!((0.1..0.9).contains(&value(in_formation, Direction::Down)));
    assert_eq!(value(CORNERED, Direction::Left), 0.0);
}

/// Left keeps the corner, and any tile then ends the game.
const CORNERED: &str = "16384,8192,128,256/1024,2048,64,32/16,1024,8,512/0,128,64,256";

#[test]
fn it_gives_up_its_corner_rather_than_the_game() {
    let (_folder, mut champion) = champion(Limit::default());
    let chosen = Scenario::new(grid(CORNERED)).ask(|turn| champion.choose_move(turn));
    assert_eq!(chosen, Direction::Down);
}

#[test]
fn equal_neighbours_of_any_size_are_better_merged() {
    for rank in 1..20 {
        let [tile, merged] = [rank, rank + 1].map(|rank| 1_u64 << rank);
        let [pair, merged] = [[tile, tile], [merged, 0]]
            .map(|[one, other]| grid(&format!("{one},{other},0,0/0,0,0,0/0,0,0,0/0,0,0,0")))
            .map(|grid| Slope::default().evaluate(&grid));
        assert!(merged > pair, "{tile}");
    }
}

#[test]
fn the_search_is_wider_when_the_block_is_out_of_order() {
    let margin = |text| Slope::of(&grid(text)).margin(&grid(text)).unwrap();
    let tidy = margin("4096,2048,512,4/1024,8,4,2/8,4,2,0/2,0,0,0");
    for untidy in [
        "4096,2048,512,4/512,8,4,2/8,4,2,0/2,0,0,0",
        "4096,2048,512,4/8,1024,4,2/8,4,2,0/2,0,0,0",
    ] {
        assert!(margin(untidy) > 100.0 * tidy, "{untidy}");
    }
}

#[test]
fn no_tile_is_so_large_that_it_would_rather_die_than_move_it() {
    let (_folder, mut champion) = champion(Limit::default());
    for text in [
        "65536,256,512,0/8,16,256,32/16,8,64,128/8,32,16,8",
        "1073741824,256,512,0/8,16,256,32/16,8,64,128/8,32,16,8",
    ] {
        let chosen = Scenario::new(grid(text)).ask(|turn| champion.choose_move(turn));
        assert_eq!(chosen, Direction::Right, "{text}");
    }
}

#[test]
fn its_move_is_legal_on_any_grid_at_any_effort() {
    let mut rng = Rng::new(1);
    let thinking = Limit::default().think(Duration::from_millis(1));
    for limit in [Limit::depth(1), Limit::depth(4), thinking] {
        let (_folder, mut champion) = champion(limit);
        for highest_rank in [6, 12, 15, 18, 30].repeat(10) {
            let grid = random_grid(&mut rng, highest_rank);
            let chosen = Scenario::new(grid).ask(|turn| champion.choose_move(turn));
            assert!(grid.legal_moves().contains(chosen), "{grid}");
        }
    }
}

#[test]
fn the_tables_of_the_slope_agree_with_its_formula() {
    let mut rng = Rng::new(2);
    for _ in 0..500 {
        let grid = random_grid(&mut rng, 15);
        let slope = Slope::of(&random_grid(&mut rng, 15));
        assert_eq!(slope.evaluate(&grid), slope.of_any(&grid), "{grid}");
    }
}

#[test]
fn the_tuned_search_agrees_with_the_plain_one() {
    let mut rng = Rng::new(3);
    for _ in 0..100 {
        let scenario = Scenario::new(random_grid(&mut rng, 12));
        let slope = scenario.ask(|turn| Slope::of(&turn.grid()));
        let exact = MinChance::new(0.0).unwrap();
        let mut search = Expectimax::new(slope, Limit::depth(3)).min_chance(exact);
        let plain = scenario.ask(|turn| search.analyse(turn));
        let tuned = scenario.ask(|turn| search.analyse_by_lines(turn));
        for direction in Direction::ALL {
            let [plain, tuned] = [&plain, &tuned].map(|it| it.value(direction).unwrap_or(0.0));
            assert!((plain - tuned).abs() < 1e-3, "{plain} and {tuned}");
        }
    }
}

#[test]
fn the_slope_is_the_same_toward_every_corner() {
    let values = [
        "512,64,4,0/128,8,0,0/2,16,0,0/0,0,0,0",
        "0,4,64,512/0,0,8,128/0,0,16,2/0,0,0,0",
        "0,0,0,0/2,16,0,0/128,8,0,0/512,64,4,0",
        "0,0,0,0/0,0,0,4/0,16,8,64/0,2,128,512",
    ]
    .map(|text| Slope::of(&grid(text)).evaluate(&grid(text)));
    assert_eq!(values, [values[0]; 4]);
}

#[test]
fn time_to_think_buys_depth_unless_a_depth_is_given() {
    let depth = |limit: Limit, millis| {
        let effort = Effort::new(limit.think(Duration::from_millis(millis)));
        effort.for_slope().fixed_depth().unwrap()
    };
    for (millis, deepest) in [(0, 7), (1, 7), (4, 8), (8, 9), (100, 12)] {
        assert_eq!(depth(Limit::default(), millis), deepest);
    }
    assert_eq!(depth(Limit::depth(5), 100), 5);
}

#[test]
fn the_tables_serve_only_the_tiles_that_they_were_solved_for() {
    let suited = [
        Preset::Classic,
        Preset::Course,
        Preset::Double,
        Preset::Even,
    ]
    .map(|preset| tables_suit(&Rules::from(preset)));
    assert_eq!(suited, [true, true, false, false]);
}

/// The twin of `tests/suite/versions.rs`, for play with tables.
#[test]
fn it_plays_as_its_version_does() {
    let (_folder, mut champion) = champion(Limit::depth(3));
    let mut rng = Rng::new(4);
    let mut record = vec![format!("{FORMATIONS:?}")];
    for start in [
        "4096,2048,128,4/1024,512,256,2/8,4,2,0/2,0,0,0",
        "2,4096,8,4/1024,512,4,2/8,4,2,0/2,0,0,0",
        "2,0,0,0/0,0,0,0/0,0,2,0/0,0,0,0",
    ] {
        let mut grid = grid(start);
        for _ in 0..100 {
            let analysis = Scenario::new(grid).ask(|turn| champion.analyse(turn));
            let Some(best) = analysis.best() else { break };
            grid = grid.slide(best).grid();
            grid.set(rng.pick(grid.empty_cells()).unwrap(), Tile::TWO);
            record.push(format!("{best} {:?}", analysis.value(best)));
        }
    }
    assert_eq!(
        (VERSION.number, Digest::of(record).to_string().as_str()),
        (2, "nwkoqrtqnnopyoxn"),
        "play has changed; if that is meant, raise `VERSION`, and renew both here"
    );
}
