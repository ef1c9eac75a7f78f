//! The games of `bench`. Together they cover every board layout and every search.

use std::time::Duration;

use arena2048_game::agent::{Computer, Placement, Player, Turn};
use arena2048_game::random::{Deal, Digest};
use arena2048_game::referee::{GameManager, TimeControl};
use arena2048_game::rules::{Direction, Preset, Rules};
use arena2048_game::sys::{Clock, HAS_CPU_CLOCK, Stopwatch};

use crate::search::{Adversary, Corner, Expectimax, Limit, Minimax, Shape, ShapeWeights};

/// The clock runs as in a tournament, but must never change a game.
const AMPLE_TIME: Duration = Duration::from_secs(86_400);

pub static WORKLOADS: [Workload; 10] = [
    Workload::new("random", Matchup::Random, 3000),
    Workload::new("random, 5x5", Matchup::Random, 100).size("5"),
    Workload::new("expectimax depth=3", Matchup::Expectimax(3), 3),
    Workload::new("expectimax depth=3, 3x3", Matchup::Expectimax(3), 25).size("3"),
    Workload::new("expectimax depth=3, 5x5", Matchup::Expectimax(3), 1)
        .size("5")
        .moves(1000),
    Workload::new("expectimax depth=6", Matchup::Expectimax(6), 1)
        .late_start()
        .moves(60),
    Workload::new("expectimax depth=auto", Matchup::Auto, 1)
        .late_start()
        .moves(15),
    Workload::new("expectimax depth=2, double", Matchup::Expectimax(2), 5).preset(Preset::Double),
    Workload::new("minimax depth=4, corner", Matchup::Minimax(4), 1).moves(500),
    Workload::new("random against adversarial", Matchup::Adversary(3), 20),
];

pub struct Workload {
    name: &'static str,
    matchup: Matchup,
    games: u64,
    preset: Preset,
    size: &'static str,
    start: Option<&'static str>,
    max_moves: u64,
}

/// Who searches, and how deep. The other side plays at random.
#[derive(Clone, Copy)]
enum Matchup {
    Random,
    Expectimax(u8),
    /// Expectimax, with `steep`.
    Auto,
    Minimax(u8),
    Adversary(u8),
}

pub struct Measurement {
    pub name: &'static str,
    pub moves: u64,
    /// `None` unless the Player searches.
    pub nodes: Option<u64>,
    pub time: Duration,
    /// A digest of how each game ended. It leaves out the work that the search did.
    pub games: Digest,
}

impl Measurement {
    pub fn per_second(&self, count: u64) -> u64 {
        (count as f64 / self.time.as_secs_f64()) as u64
    }
}

impl Workload {
    const fn new(name: &'static str, matchup: Matchup, games: u64) -> Self {
        Self {
            name,
            matchup,
            games,
            preset: Preset::Classic,
            size: "4",
            start: None,
            max_moves: 5000,
        }
    }

    const fn size(self, size: &'static str) -> Self {
        Self { size, ..self }
    }

    const fn preset(self, preset: Preset) -> Self {
        Self { preset, ..self }
    }

    const fn moves(self, max_moves: u64) -> Self {
        Self { max_moves, ..self }
    }

    const fn late_start(self) -> Self {
        let start = Some("16384,4096,1024,256/8,16,32,128/4,2,0,0/0,0,0,0");
        Self { start, ..self }
    }

    pub fn play(&self) -> Measurement {
        let time = match self.matchup {
            Matchup::Random => TimeControl::default().turn(AMPLE_TIME),
            // Under a time limit, the clock decides which shallower depths are searched first as
            // a fallback, so the count of nodes would vary.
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
            let record = match self.matchup {
                Matchup::Random => manager.play(deal, Random, Random),
                Matchup::Expectimax(depth) => {
                    let search = Expectimax::new(shape.clone(), Limit::depth(depth));
                    manager.play(deal, NodeCounter(search, nodes.get_or_insert(0)), Random)
                }
                Matchup::Auto => {
                    let search = Expectimax::new(steep.clone(), Limit::auto());
                    manager.play(deal, NodeCounter(search, nodes.get_or_insert(0)), Random)
                }
                Matchup::Minimax(depth) => {
                    let search = Minimax::new(Corner, Limit::depth(depth));
                    manager.play(deal, NodeCounter(search, nodes.get_or_insert(0)), Random)
                }
                Matchup::Adversary(depth) => manager.play(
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
        Measurement {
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
            .max_moves(self.max_moves)
            .build()
            .expect("the rules are valid")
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

/// Plays by a search, and counts the nodes that it visits.
struct NodeCounter<'a, P>(P, &'a mut u64);

impl<P: Player> Player for NodeCounter<'_, P> {
    fn choose_move(&mut self, turn: &mut Turn) -> Direction {
        let analysis = self.0.rate_moves(turn).expect("a search rates moves");
        *self.1 += analysis.nodes();
        analysis.best().expect("a Player has a legal move")
    }
}
