//! Live games, against what the referee does in a tournament.

use std::time::Duration;

use arena2048_game::agent::{Analysis, Placement, Player, Role, Turn};
use arena2048_game::options::Cancel;
use arena2048_game::random::Deal;
use arena2048_game::referee::{Offence, Outcome};
use arena2048_game::rules::{Cell, Direction, Tile};
use arena2048_tournament::config::Config;
use arena2048_tournament::kinds::{Kind, Registry};
use arena2048_tournament::results::{Pick, Replays};
use arena2048_tournament::runner::Tournament;

use super::setup::LiveSetup;
use super::step_error::StepError;
use super::{Advice, Contestant, Frame, LiveGame, Transcript};

const DEAL: Deal = Deal::new(5, 3);

fn hang() {
    loop {
        std::thread::park();
    }
}

#[derive(Clone, Copy)]
enum Quirk {
    Notes,
    Panics,
    Idles,
    Hangs,
    RatesByPoints,
}

impl Player for Quirk {
    fn choose_move(&mut self, turn: &mut Turn) -> Direction {
        let legal = turn.legal_moves();
        match self {
            Self::Notes => turn.note(format_args!("\x1b[31m{legal}\x07\nand more")),
            Self::Panics => panic!("out of ideas"),
            Self::Idles => return Direction::Left,
            Self::Hangs => hang(),
            Self::RatesByPoints => {}
        }
        turn.rng().pick(legal).unwrap()
    }

    fn rate_moves(&mut self, turn: &mut Turn) -> Option<Analysis> {
        let points = |direction| (direction, turn.grid().slide(direction).points() as f64);
        let values = turn.legal_moves().map(points);
        matches!(self, Self::RatesByPoints).then(|| Analysis::from_values(values))
    }
}

struct Arena {
    config: Config,
    setup: LiveSetup,
    transcript: Transcript,
}

impl Arena {
    fn new(settings: &str) -> Self {
        let quirks = [
            ("notes", Quirk::Notes),
            ("panics", Quirk::Panics),
            ("idles", Quirk::Idles),
            ("hangs", Quirk::Hangs),
            ("rates", Quirk::RatesByPoints),
        ];
        let add = |registry: Registry, (name, quirk): (&str, Quirk)| {
            registry.with(name, Kind::player("", move |_| move || quirk))
        };
        let text = format!(
            "seed = 5\ngames = 3\ntime = {{ turn_ms = 0, startup_ms = 600_000 }}\n\
             players = [{{ kind = 'random' }}]\n{settings}"
        );
        let config = Config::parse(&text).unwrap();
        let registry = quirks
            .into_iter()
            .fold(Registry::from(arena2048::Registry::builtin()), add);
        Self {
            setup: LiveSetup::new(config.clone(), &registry).unwrap(),
            config,
            transcript: Transcript::default(),
        }
    }

    fn enter(&self, role: Role, argument: Option<&str>) -> Contestant {
        let (rules, cancel) = (&self.setup.rules, Cancel::new());
        let prepared = self
            .setup
            .prepare(role, argument, rules, &cancel, &mut |_| {});
        prepared.unwrap()
    }

    fn player(&self, argument: &str) -> Contestant {
        self.enter(Role::Player, Some(argument))
    }

    fn game(&self, watched: Option<&Contestant>) -> LiveGame {
        let computer = self.enter(Role::Computer, None);
        LiveGame::new(DEAL, watched, &computer, &self.transcript)
    }
}

/// Every frame of `game`, as `advance` plays it to its end.
fn all_frames(game: &mut LiveGame, mut advance: impl FnMut(&mut LiveGame)) -> Vec<Frame> {
    let mut frames = vec![game.frame()];
    while game.end().is_none() {
        advance(game);
        frames.push(game.frame());
    }
    frames
}

fn first_move(game: &mut LiveGame) {
    assert!(game.slide(game.frame().grid.legal_moves().next().unwrap()));
}

#[test]
fn every_way_to_play_a_deal_gives_the_game_of_the_tournament() {
    for settings in [
        "",
        "rules = { preset = 'double', size = '3x5' }",
        "computers = [{ kind = 'adversarial', depth = 1, picks_value = true }]",
    ] {
        let (arena, folder) = (Arena::new(settings), tempfile::tempdir().unwrap());
        let tournament = Tournament::new(arena.config.check(&arena.setup.registry).unwrap());
        tournament.save_in(folder.path()).run().unwrap();
        let replays = Replays::open(folder.path()).unwrap();
        let stored = replays.find(None, None, Pick::Game(DEAL.game())).unwrap();
        let expected: Vec<_> = Frame::all_of(&stored).collect();
        assert_eq!(expected.len() as u64, stored.record().moves() + 1);

        let random = arena.player("random");
        let watched = all_frames(&mut arena.game(Some(&random)), |game| assert!(game.step()));
        assert_eq!(watched, expected);

        let taken_over = all_frames(&mut arena.game(None), |game| {
            let hint = game.hint(&random).unwrap();
            game.hand_over(&random).unwrap();
            assert_eq!(game.frame().direction, Some(hint.best));
        });
        assert_eq!(taken_over, expected);

        let next = |game: &LiveGame| expected[game.frame().moves as usize + 1];
        let by_hand = all_frames(&mut arena.game(None), |game| {
            assert!(game.slide(next(game).direction.unwrap()));
        });
        assert_eq!(by_hand, expected);

        let restored = all_frames(&mut arena.game(None), |game| {
            let frame = next(game);
            let tile = |cell| Placement::at(cell).with_tile(frame.grid.get(cell).unwrap());
            let tiles: Vec<_> = frame.placed.map(tile).collect();
            game.restore(frame.direction.unwrap(), &tiles).unwrap();
        });
        assert_eq!(restored, expected);
    }
}

#[test]
fn the_same_move_after_an_undo_brings_the_same_tile() {
    let mut game = Arena::new("").game(None);
    assert!(!game.undo());
    let frames = all_frames(&mut game, first_move);
    for earlier in frames.iter().rev().skip(1) {
        assert!(game.undo());
        assert_eq!((game.frame(), game.end()), (*earlier, None));
    }
    assert!(!game.can_undo());
    assert_eq!(all_frames(&mut game, first_move), frames);
}

#[test]
fn a_key_that_changes_nothing_is_ignored_even_where_idle_moves_are_allowed() {
    let mut game = Arena::new("rules = { preset = 'course', start = '2,0/4,0' }").game(None);
    let start = game.frame();
    assert!(!game.slide(Direction::Left));
    assert_eq!((game.frame(), game.can_undo()), (start, false));
}

#[test]
fn a_fault_forfeits_a_watched_game_and_spares_a_persons() {
    let arena = Arena::new("rules.start = '2,0/4,0'");
    for (name, offence, words) in [
        ("panics", Offence::Crash, "out of ideas"),
        ("idles", Offence::Illegal, "turn 1: left changes nothing"),
    ] {
        let (player, mut own) = (arena.player(name), arena.game(None));
        for error in [own.hint(&player).map(drop), own.hand_over(&player)] {
            assert!(error.unwrap_err().to_string().contains(words));
        }
        assert!(own.slide(Direction::Right));

        let mut watched = arena.game(Some(&player));
        assert!(watched.step() && !watched.step());
        let (outcome, reason) = watched.end().unwrap();
        assert_eq!(outcome, Some(Outcome::Forfeit(Role::Player, offence)));
        assert!(reason.contains(words), "{reason}");
    }
}

#[test]
fn a_player_that_hangs_is_given_up_on_and_not_asked_again() {
    let arena = Arena::new("");
    let hangs = arena.player("hangs");
    let hangs = hangs.with_time(|time| time.turn(Duration::from_millis(1)));
    let mut game = arena.game(None);
    let first = game.hint(&hangs).unwrap_err().to_string();
    assert!(
        first.contains("stuck: had not returned after 5051 ms"),
        "{first}"
    );
    let second = game.hint(&hangs).unwrap_err().to_string();
    assert!(second.contains("got stuck earlier"), "{second}");
    first_move(&mut game);
}

#[test]
fn a_view_outlives_a_player_that_hangs_when_dropped_even_with_no_time_limit() {
    struct HangsWhenDropped;
    impl Player for HangsWhenDropped {
        fn choose_move(&mut self, turn: &mut Turn) -> Direction {
            turn.legal_moves().next().unwrap()
        }
    }
    impl Drop for HangsWhenDropped {
        fn drop(&mut self) {
            hang();
        }
    }
    let mut arena = Arena::new("rules.max_moves = 1");
    let registry = Registry::from(arena2048::Registry::builtin())
        .with("hangs", Kind::player("", |_| || HangsWhenDropped));
    arena.setup = LiveSetup::new(arena.config.clone(), &registry).unwrap();
    let hangs = arena.player("hangs").with_time(|time| time.startup(None));
    let mut game = arena.game(Some(&hangs));
    game.step();
    assert_eq!(game.end().unwrap().0, Some(Outcome::MoveLimit));
    assert!(hangs.is_stuck());
}

#[test]
fn a_watched_player_that_hangs_forfeits_where_it_stood() {
    let arena = Arena::new("");
    let hangs = arena.player("hangs");
    let hangs = hangs.with_time(|time| time.turn(Duration::from_millis(1)));
    let mut game = arena.game(Some(&hangs));
    let start = game.frame();
    assert!(game.step() && !game.step());
    let (outcome, reason) = game.end().unwrap();
    assert_eq!(
        outcome,
        Some(Outcome::Forfeit(Role::Player, Offence::Timeout))
    );
    assert!(
        reason.contains("turn 1: stuck: had not returned"),
        "{reason}"
    );
    assert_eq!((game.frame(), hangs.is_stuck()), (start, true));
}

#[test]
fn notes_are_heard_with_their_turn_and_without_escapes() {
    let arena = Arena::new("rules.start = '2,0/0,0'");
    arena.game(Some(&arena.player("notes"))).step();
    let lines: Vec<_> = arena
        .transcript
        .take()
        .iter()
        .map(|line| line.to_string())
        .collect();
    assert_eq!(lines, ["1: down,right", "1: and more"]);
}

#[test]
fn a_transcript_keeps_only_the_latest_lines_and_the_start_of_each() {
    let transcript = Transcript::default();
    (0..3000).for_each(|number| transcript.add(None, &format!("{number:<900}")));
    let lines = transcript.take();
    assert_eq!((lines.len(), lines[0].text.len()), (1000, 500));
    assert_eq!(lines[999].text.trim(), "2999");
}

#[test]
fn advice_has_values_only_from_a_player_that_gives_them() {
    let arena = Arena::new("rules.start = '2,2,0/8,0,0/8,0,0'");
    let ask = |name| Advice::on_start(&arena.player(name), DEAL, &arena.transcript).unwrap();
    let rated = ask("rates");
    assert_eq!((rated.best, rated.depth()), (Direction::Up, None));
    let values: Vec<_> = rated
        .ranking()
        .iter()
        .map(|&way| rated.value(way))
        .collect();
    assert_eq!(values, [16.0, 16.0, 4.0, 4.0].map(Some));

    assert_eq!(ask("greedy").analysis, None);
    for search in ["expectimax:depth=2", "minimax:depth=2"] {
        assert_eq!(ask(search).depth(), Some(2));
    }
}

#[test]
fn a_move_that_is_sure_to_lose_is_shown_so() {
    let mut arena = Arena::new("rules.start = '8,16/32,0'");
    let flat = Kind::evaluation("", |_| |_: &arena2048_game::rules::Grid| 1.0);
    arena.setup.registry = arena.setup.registry.clone().with("flat", flat);
    let advice = Advice::on_start(&arena.player("flat:depth=2"), DEAL, &arena.transcript).unwrap();
    let words = crate::terminal::suggestion(&advice);
    assert!(words.contains("loses") && words.contains("100%"), "{words}");
    let first = &serde_json::to_value(&advice).unwrap()["moves"][0];
    assert!(first["value"].is_null() && first["risk"] == 1.0, "{first}");
}

#[test]
fn a_turn_that_breaks_the_rules_is_not_restored() {
    let mut game = Arena::new("rules.start = '2,0/4,0'").game(None);
    let (start, at) = (game.frame(), |column| Placement::at(Cell::new(0, column)));
    for (direction, tiles, reason) in [
        (Direction::Left, vec![at(1)], "left changes nothing"),
        (Direction::Right, vec![], "a tile is missing"),
        (Direction::Right, vec![at(1)], "already holds 2"),
        (
            Direction::Right,
            vec![at(0).with_tile(Tile::new(8).unwrap())],
            "not 8",
        ),
    ] {
        let error = game.restore(direction, &tiles).unwrap_err();
        assert!(matches!(
            error,
            StepError::IllegalTurn { turn: 1, .. } | StepError::MissingTile { turn: 1 }
        ));
        assert!(error.to_string().contains(reason), "{error}");
        assert_eq!(game.frame(), start);
    }
}
