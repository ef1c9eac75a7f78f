//! The games of `bench`. Between them they take every board layout and every search.

use std::time::Duration;

use arena2048_ai::search::{Adversary, Corner, Expectimax, Limit, Minimax, Shape, ShapeWeights};
use arena2048_game::agent::{Computer, Placement, Player, Turn};
use arena2048_game::random::{Deal, Digest};
use arena2048_game::referee::{GameManager, TimeControl};
use arena2048_game::rules::{Direction, Preset, Rules};
use arena2048_game::sys::{Clock, HAS_CPU_CLOCK, Stopwatch};

/// The clock runs as in a tournament, but must never change a game.
const AMPLE_TIME: Duration = Duration::from_secs(86_400);

pub(super) static WORK: [Work; 10] = [
    Work::new("random", Sides::Random, 3000),
    Work::new("random, 5x5", Sides::Random, 100).size("5"),
    Work::new("expectimax depth=3", Sides::Expectimax(3), 3),
    Work::new("expectimax depth=3, 3x3", Sides::Expectimax(3), 25).size("3"),
    Work::new("expectimax depth=3, 5x5", Sides::Expectimax(3), 1)
        .size("5")
        .moves(1000),
    Work::new("expectimax depth=6", Sides::Expectimax(6), 1)
        .late()
        .moves(60),
    Work::new("expectimax depth=auto", Sides::Auto, 1)
        .late()
        .moves(15),
    Work::new("expectimax depth=2, double", Sides::Expectimax(2), 5).preset(Preset::Double),
    Work::new("minimax depth=4, corner", Sides::Minimax(4), 1).moves(500),
    Work::new("random against adversarial", Sides::Adversary(3), 20),
];

pub(super) struct Work {
    name: &'static str,
    sides: Sides,
    games: u64,
    preset: Preset,
    size: &'static str,
    start: Option<&'static str>,
    most_moves: u64,
}

/// Who searches, and how deep. The other side plays at random.
#[derive(Clone, Copy)]
enum Sides {
    Random,
    Expectimax(u8),
    /// Expectimax, with `steep`.
    Auto,
    Minimax(u8),
    Adversary(u8),
}

pub(super) struct Done {
    pub name: &'static str,
    pub moves: u64,
    /// Where the Player searches.
    pub nodes: Option<u64>,
    pub time: Duration,
    /// Covers how each game ended, and not the work that it took.
    pub games: Digest,
}

impl Done {
    pub fn per_second(&self, count: u64) -> u64 {
        (count as f64 / self.time.as_secs_f64()) as u64
    }
}

impl Work {
    const fn new(name: &'static str, sides: Sides, games: u64) -> Self {
        Self {
            name,
            sides,
            games,
            preset: Preset::Classic,
            size: "4",
            start: None,
            most_moves: 5000,
        }
    }

    const fn size(self, size: &'static str) -> Self {
        Self { size, ..self }
    }

    const fn preset(self, preset: Preset) -> Self {
        Self { preset, ..self }
    }

    const fn moves(self, most_moves: u64) -> Self {
        Self { most_moves, ..self }
    }

    const fn late(self) -> Self {
        let start = Some("16384,4096,1024,256/8,16,32,128/4,2,0,0/0,0,0,0");
        Self { start, ..self }
    }

    pub fn play(&self) -> Done {
        let time = match self.sides {
            Sides::Random => TimeControl::default().turn(AMPLE_TIME),
            // Under a limit, the shallower depths that a search falls back on go by the clock.
            _ => TimeControl::default().turn(None),
        };
        let manager = GameManager::new(self.rules()).time(time);
        let (shape, steep) = (Shape::default(), Shape::new(ShapeWeights::steep()));
        let (mut moves, mut nodes, mut endings) = (0, None, Vec::new());
        let stopwatch = if HAS_CPU_CLOCK {
            Stopwatch::cpu(&Clock::System)
        } else {
            Stopwatch::wall(&Clock::System)
        };
        for deal in (1..=self.games).map(|game| Deal::new(2048, game)) {
            let record = match self.sides {
                Sides::Random => manager.play(deal, Random, Random),
                Sides::Expectimax(depth) => {
                    let search = Expectimax::new(shape.clone(), Limit::depth(depth));
                    manager.play(deal, Counted(search, nodes.get_or_insert(0)), Random)
                }
                Sides::Auto => {
                    let search = Expectimax::new(steep.clone(), Limit::auto());
                    manager.play(deal, Counted(search, nodes.get_or_insert(0)), Random)
                }
                Sides::Minimax(depth) => {
                    let search = Minimax::new(Corner, Limit::depth(depth));
                    manager.play(deal, Counted(search, nodes.get_or_insert(0)), Random)
                }
                Sides::Adversary(depth) => manager.play(
                    deal,
                    Random,
                    Adversary::new(shape.clone(), Limit::depth(depth)),
                ),
            };
            moves += record.moves();
            endings.push((record.score(), record.moves(), record.final_grid()));
        }
        let time = stopwatch.charged();
        let words = |(score, moves, grid)| format!("{score} {moves} {grid}");
        Done {
            name: self.name,
            moves,
            nodes,
            time,
            games: Digest::of(endings.into_iter().map(words)),
        }
    }

    fn rules(&self) -> Rules {
        let start = self.start.map(|grid| grid.parse().expect("it is a grid"));
        Rules::builder(self.preset)
            .size(self.size.parse().expect("it is a size"))
            .starts(start)
            .max_moves(self.most_moves)
            .build()
            .expect("the rules agree")
    }
}

struct Random;

impl Player for Random {
    fn choose_move(&mut self, turn: &mut Turn) -> Direction {
        let legal = turn.legal_moves();
        turn.rng().pick(legal).expect("a Player has a legal move")
    }
}

impl Computer for Random {
    fn choose_placement(&mut self, turn: &mut Turn) -> Placement {
        let empty = turn.grid().empty_cells();
        Placement::at(turn.rng().pick(empty).expect("a Computer has a cell"))
    }
}

/// A search, and the nodes that it has visited.
struct Counted<'a, P>(P, &'a mut u64);

impl<P: Player> Player for Counted<'_, P> {
    fn choose_move(&mut self, turn: &mut Turn) -> Direction {
        let analysis = self.0.rate_moves(turn).expect("a search rates moves");
        *self.1 += analysis.nodes();
        analysis.best().expect("a Player has a legal move")
    }
}
