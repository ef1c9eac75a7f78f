//! The real tables take minutes, so these tests have small ones. The suite has the real ones.

use std::time::Duration;

use arena2048_game::agent::{Player, Scenario};
use arena2048_game::random::{Digest, Rng};
use arena2048_game::rules::{Cell, Direction, Grid, Preset, Rules, Size, Tile};

use super::effort::Effort;
use super::formations::FORMATIONS;
use super::knowledge::{VERSION, tables_suit};
use super::slope::Slope;
use super::{Champion, Knowledge};
use crate::exact::{Cache, Endgame, Formation};
use crate::learn::Network;
use crate::search::{Evaluation, Expectimax, Limit, MinChance};

const SIX_32: Formation = Formation {
    target: 5,
    room: 20_000,
    ..FORMATIONS[0]
};

fn champion(limit: Limit) -> (tempfile::TempDir, Champion) {
    let folder = tempfile::tempdir().unwrap();
    let endgames = Endgame::open_all(&[SIX_32], &Cache::at(folder.path()), &|_| Ok(())).unwrap();
    let network = Network::built_in();
    (
        folder,
        Champion::new(
            Knowledge {
                endgames,
                network,
                is_hostile: false,
            },
            limit,
        ),
    )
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
fn each_part_takes_its_own_positions() {
    let (_folder, mut champion) = champion(Limit::default());
    let mut analyse = |grid| Scenario::new(grid).ask(|turn| champion.analyse(turn));

    let in_formation = analyse(grid("4096,2048,128,4/1024,512,256,2/8,4,2,0/2,0,0,0"));
    assert_eq!(in_formation.nodes(), 0);
    let chance = in_formation.value(in_formation.best().unwrap()).unwrap();
    assert!((0.9..=1.0).contains(&chance), "{chance}");

    let sloping = analyse(grid("4096,2048,8,4/1024,512,4,2/8,4,2,0/2,0,0,0"));
    assert_eq!(sloping.depth(), 7);
    assert_eq!(analyse(grid("64,8,0,0/4,0,0,0/2,0,0,0/0,0,0,0")).depth(), 2);

    let off_corner = grid("2,4096,8,4/1024,512,4,2/8,4,2,0/2,0,0,0");
    let mut network = Expectimax::new(Network::built_in(), Limit::depth(3));
    let expected = Scenario::new(off_corner).ask(|turn| network.analyse(turn));
    assert_eq!(analyse(off_corner), expected);
}

#[test]
fn it_gives_up_its_corner_rather_than_the_game() {
    // Left keeps the corner, and any tile then ends the game.
    let cornered = grid("16384,8192,128,256/1024,2048,64,32/16,1024,8,512/0,128,64,256");
    let (_folder, mut champion) = champion(Limit::default());
    let mut tidy = Expectimax::new(Slope::of(&cornered), Limit::depth(2));
    let scenario = Scenario::new(cornered);
    assert_eq!(scenario.ask(|turn| tidy.choose_move(turn)), Direction::Left);
    assert_eq!(
        scenario.ask(|turn| champion.choose_move(turn)),
        Direction::Down
    );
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
    let hard = grid("4096,2048,8,4/1024,512,4,2/8,4,2,0/2,0,0,0");
    let depth = |effort: Effort| effort.for_slope(&hard).fixed_depth().unwrap();
    let thinking = |limit: Limit, micros| Effort::new(limit.think(Duration::from_micros(micros)));
    for (micros, deepest) in [(0, 7), (10, 7), (1000, 8), (2000, 9), (100_000, 14)] {
        let effort = thinking(Limit::default(), micros);
        assert_eq!((depth(effort), depth(effort.first_search())), (deepest, 7));
    }
    assert_eq!(depth(thinking(Limit::depth(5), 100_000)), 5);
    assert_eq!(depth(Effort::new(Limit::depth(9)).first_search()), 7);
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
        (1, "okrtktorrwrnvlqu"),
        "play has changed; if that is meant, raise `VERSION`, and renew both here"
    );
}
