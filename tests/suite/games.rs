//! Single games under the referee: presets, deals, and agents that break the rules.

use arena2048::game::{Event, Game, IllegalStep, Offence, Phase};
use arena2048::prelude::*;
use arena2048::{Deal, GameManager, GameRecord, Outcome, Preset, Role, Rules, Size, TimeControl};
use proptest::prelude::*;

use crate::support::{With, any_cell, any_move, grid, seeded};

const DEAL: Deal = Deal::new(1, 1);

fn manager(rules: impl Into<Rules>) -> GameManager {
    GameManager::new(rules.into()).time(TimeControl::default().turn(None).startup(None))
}

fn starting(preset: Preset, start: &str) -> Rules {
    Rules::builder(preset)
        .starts([grid(start)])
        .build()
        .unwrap()
}

/// The start grid and the value of each new tile.
fn start_and_tiles(
    manager: &GameManager,
    deal: Deal,
    player: impl Player,
    computer: impl Computer,
) -> (Grid, Vec<Tile>) {
    let (mut start, mut tiles) = (None, Vec::new());
    manager.play_observed(deal, player, computer, |event, game: &Game| match event {
        Event::Started => start = Some(game.grid()),
        Event::Placed { tile, .. } => tiles.push(tile),
        _ => {}
    });
    (start.unwrap(), tiles)
}

#[track_caller]
fn assert_forfeit(record: &GameRecord, role: Role, offence: Offence, detail: &str) {
    assert_eq!(
        (record.outcome(), record.detail()),
        (Outcome::Forfeit(role, offence), detail)
    );
}

#[test]
fn no_tile_follows_a_move_that_changed_nothing() {
    let mut game = Game::new(&starting(Preset::Classic, "2,4/0,0"), DEAL);
    assert!(matches!(
        game.slide(Direction::Up),
        Err(IllegalStep::IdleMove(..))
    ));
    assert_eq!((game.phase(), game.moves()), (Phase::Slide, 0));
    assert_eq!(
        game.place(Placement::at(Cell::new(1, 0))),
        Err(IllegalStep::OutOfTurn)
    );
}

#[test]
fn under_course_rules_an_idle_move_is_accepted_while_a_cell_is_empty() {
    let mut game = Game::new(&starting(Preset::Course, "2,4/0,0"), DEAL);
    assert_eq!(
        (game.slide(Direction::Up), game.phase()),
        (Ok(0), Phase::Place)
    );

    let mut full = Game::new(&starting(Preset::Course, "2,2/8,16"), DEAL);
    assert!(matches!(
        full.slide(Direction::Up),
        Err(IllegalStep::IdleMove(..))
    ));
}

#[test]
fn the_computer_sees_the_cells_that_are_empty_after_the_move() {
    let rules = Rules::builder(Preset::Classic)
        .starts([grid("0,8/16,32")])
        .max_moves(1);
    let left = With(|_: &mut Turn| Direction::Left);
    let record = manager(rules.four_chance(0.0).build().unwrap()).play(DEAL, left, With(any_cell));
    assert_eq!(record.final_grid(), grid("8,2/16,32"));
}

#[test]
fn fours_appear_as_often_as_the_preset_says() {
    for (preset, chance) in [
        (Preset::Classic, 0.1),
        (Preset::Double, 0.25),
        (Preset::Even, 0.5),
    ] {
        let deals = (1..=300).map(|game| Deal::new(5, game));
        let tiles = deals.flat_map(|deal| {
            start_and_tiles(&manager(preset), deal, With(any_move), With(any_cell)).1
        });
        let tiles: Vec<_> = tiles.collect();
        let share =
            tiles.iter().filter(|&&tile| tile == Tile::FOUR).count() as f64 / tiles.len() as f64;
        assert!((share - chance).abs() < 0.015, "{preset}: {share}");
    }
}

#[test]
fn even_starts_with_two_twos_and_stops_at_2048() {
    for game in 1..=50 {
        let start = Game::new(&Preset::Even.into(), Deal::new(1, game)).grid();
        assert_eq!(
            start.tiles().map(|(_, tile)| tile).collect::<Vec<_>>(),
            [Tile::TWO; 2]
        );
    }
    let mut game = Game::new(&starting(Preset::Even, "1024,1024/0,0"), DEAL);
    game.slide(Direction::Left).unwrap();
    assert_eq!(
        (game.phase(), game.won()),
        (Phase::Over(Outcome::Won), true)
    );
}

#[test]
fn classic_plays_on_after_a_win() {
    let left = With(|turn: &mut Turn| {
        if turn.number() == 1 {
            Direction::Left
        } else {
            any_move(turn)
        }
    });
    let record =
        manager(starting(Preset::Classic, "1024,1024/0,0")).play(DEAL, left, With(any_cell));
    assert_eq!((record.outcome(), record.won()), (Outcome::NoMoves, true));
}

#[test]
fn double_places_two_tiles_or_one_if_only_one_fits() {
    for (start, tiles) in [("0,8/0,32", 2), ("0,8/16,32", 1)] {
        let mut game = Game::new(&starting(Preset::Double, start), DEAL);
        game.slide(Direction::Left).unwrap();
        assert_eq!(game.tiles_to_place(), tiles);
    }
}

#[test]
fn start_grids_are_dealt_in_turn_and_max_moves_ends_a_game() {
    let starts = [grid("2,0,0/0,0,0"), grid("0,0,4/0,0,0")];
    let rules = Rules::builder(Preset::Classic)
        .starts(starts)
        .max_moves(2)
        .build()
        .unwrap();
    let dealt = [1, 2, 3].map(|game| Game::new(&rules, Deal::new(1, game)).grid());
    assert_eq!(dealt, [starts[0], starts[1], starts[0]]);

    let record = manager(rules).play(DEAL, With(any_move), With(any_cell));
    assert_eq!((record.outcome(), record.moves()), (Outcome::MoveLimit, 2));
}

#[test]
fn a_deal_gives_every_pairing_the_same_start_and_values() {
    let classic = manager(Preset::Classic);
    let first_move = With(|turn: &mut Turn| turn.legal_moves().next().unwrap());
    let first_cell =
        With(|turn: &mut Turn| Placement::at(turn.grid().empty_cells().next().unwrap()));
    let (start, tiles) = start_and_tiles(&classic, DEAL, With(any_move), With(any_cell));
    let (other_start, other_tiles) = start_and_tiles(&classic, DEAL, first_move, first_cell);
    assert_eq!((start, &tiles[..50]), (other_start, &other_tiles[..50]));

    let (next_start, next_tiles) =
        start_and_tiles(&classic, Deal::new(1, 2), With(any_move), With(any_cell));
    assert_ne!((start, &tiles[..50]), (next_start, &next_tiles[..50]));
}

#[test]
fn editing_the_copy_changes_nothing() {
    let cheat = With(|turn: &mut Turn| {
        turn.grid().set(Cell::new(0, 0), Tile::new(2048));
        any_move(turn)
    });
    let cheated = manager(Preset::Classic).play(DEAL, cheat, With(any_cell));
    let honest = manager(Preset::Classic).play(DEAL, With(any_move), With(any_cell));
    assert_eq!(
        (cheated.final_grid(), cheated.score()),
        (honest.final_grid(), honest.score())
    );
}

#[test]
fn an_illegal_move_forfeits_and_keeps_the_score() {
    let rules = Rules::builder(Preset::Classic)
        .starts([grid("4,4/0,0")])
        .four_chance(0.0);
    let left = With(|_: &mut Turn| Direction::Left);
    let below = With(|_: &mut Turn| Placement::at(Cell::new(1, 0)));
    let record = manager(rules.build().unwrap()).play(DEAL, left, below);
    assert_forfeit(
        &record,
        Role::Player,
        Offence::Illegal,
        "turn 2: left changes nothing (legal: right)",
    );
    assert_eq!((record.score(), record.moves()), (8, 1));
}

#[test]
fn an_illegal_placement_forfeits() {
    let at = |row, column| Placement::at(Cell::new(row, column));
    for (placement, detail) in [
        (at(0, 0), "turn 1: r0c0 already holds 8"),
        (at(2, 0), "turn 1: r2c0 is off the 2x2 board"),
        (
            at(1, 1).with_tile(Tile::new(8).unwrap()),
            "turn 1: a new tile is a 2 or a 4, not 8",
        ),
    ] {
        let manager = manager(starting(Preset::Classic, "4,4/0,0")).picks_value(true);
        let left = With(|_: &mut Turn| Direction::Left);
        let record = manager.play(DEAL, left, With(|_: &mut Turn| placement));
        assert_forfeit(&record, Role::Computer, Offence::Illegal, detail);
    }
}

#[test]
fn a_value_counts_only_from_a_computer_that_picks_values() {
    let naming =
        |value| With(move |turn: &mut Turn| any_cell(turn).with_tile(Tile::new(value).unwrap()));
    let classic = manager(Preset::Classic);
    let drawn = start_and_tiles(&classic, DEAL, With(any_move), With(any_cell));
    assert_eq!(
        start_and_tiles(&classic, DEAL, With(any_move), naming(1024)),
        drawn
    );

    let (_, tiles) = start_and_tiles(&classic.picks_value(true), DEAL, With(any_move), naming(4));
    assert!(tiles.len() > 20 && tiles.iter().all(|&tile| tile == Tile::FOUR));
}

#[test]
fn a_panic_forfeits_with_its_place_and_its_message_on_one_line() {
    let line = line!() + 2;
    let panicking = With(|turn: &mut Turn| {
        assert!(turn.number() < 7, "out of\nideas \u{1b}[31m");
        any_move(turn)
    });
    let record = manager(Preset::Classic).play(DEAL, panicking, With(any_cell));
    let detail = format!("turn 7: panicked at {}:{line}: out of ideas [31m", file!());
    assert_forfeit(&record, Role::Player, Offence::Crash, &detail);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_score_follows_from_the_tiles_at_every_step(
        rows in 2..=8_usize,
        columns in 2..=8_usize,
        preset in prop::sample::select(&[Preset::Classic, Preset::Course, Preset::Double, Preset::Even][..]),
        seed: u64,
    ) {
        let rules = Rules::builder(preset).size(Size::new(rows, columns).unwrap()).max_moves(300);
        let mut fours = 0;
        let check = |event, game: &Game| {
            let grid = game.grid();
            match event {
                Event::Started => fours = grid.tiles().filter(|&(_, tile)| tile == Tile::FOUR).count() as u64,
                Event::Placed { tile: Tile::FOUR, .. } => fours += 1,
                _ => {}
            }
            let built: u64 = grid.tiles().map(|(_, tile)| tile.value() * (u64::from(tile.rank()) - 1)).sum();
            assert_eq!(game.score(), built - 4 * fours);
        };
        let record = manager(rules.build().unwrap()).play_observed(Deal::new(seed, 1), With(any_move), With(any_cell), check);
        let is_dead = record.final_grid().legal_moves().is_empty();
        prop_assert_eq!(record.outcome() == Outcome::NoMoves, is_dead);
    }
}
