//! The program with two more kinds, whose flaws and best options are known, to test `review --all`
//! and `tune` on.

use arena2048::Rng;
use arena2048::prelude::*;
use arena2048::search::{BuiltIn, Expectimax, Limit};

/// The best value of each option of `hill`, and how much it matters.
const TOP: [(&str, f64, f64); 6] = [
    ("a", 0.8, 1.0),
    ("b", 0.15, 1.0),
    ("c", 0.6, 0.5),
    ("d", 0.3, 0.5),
    ("e", 0.9, 0.2),
    ("f", 0.45, 0.2),
];

#[derive(Clone, Copy)]
enum Flaw {
    /// A random move, once it has this tile.
    Careless(u64),
    /// A move that takes the largest tile out of its corner, if there is one.
    Corner,
}

struct Flawed<P> {
    sound: P,
    flaw: Flaw,
    chance: f64,
    /// Changes which moves go wrong, and not how many.
    luck: u64,
}

impl<P: Player> Player for Flawed<P> {
    fn choose_move(&mut self, turn: &mut Turn) -> Direction {
        let (grid, mut rng) = (turn.grid(), Rng::new(turn.rng().next_u64() ^ self.luck));
        let is_wrong = |&direction: &Direction| match self.flaw {
            Flaw::Careless(tile) => grid.max_tile().map_or(0, Tile::value) >= tile,
            Flaw::Corner => holds_corner(&grid) && !holds_corner(&grid.slide(direction).grid()),
        };
        let wrong = rng
            .chance(self.chance)
            .then(|| rng.pick(Vec::from_iter(grid.legal_moves().filter(is_wrong))));
        wrong
            .flatten()
            .unwrap_or_else(|| self.sound.choose_move(turn))
    }
}

fn holds_corner(grid: &Grid) -> bool {
    let mut corners = [(0, 0), (0, 3), (3, 0), (3, 3)].into_iter();
    corners.any(|(row, column)| grid.get(Cell::new(row, column)) == grid.max_tile())
}

/// Expectimax, with the flaw and the chance of it that `read` gives.
fn kind(description: &str, read: fn(&mut Options) -> (Flaw, f64)) -> Kind {
    Kind::prepared_player(description, move |options| {
        let (limit, prepare) = (Limit::from_options(options), BuiltIn::from_options(options));
        let (flaw, chance) = read(options);
        let luck = options.integer("luck", 0, .., "has no effect on the mean score");
        move |preparation: &Preparation| {
            let evaluation = prepare(preparation)?;
            Ok(move || Flawed {
                sound: Expectimax::new(evaluation(), limit),
                flaw,
                chance,
                luck,
            })
        }
    })
}

fn main() -> std::process::ExitCode {
    let flawed = kind("Has one flaw", |options| {
        let from = options.integer("from", 1024, .., "the tile from which it is careless");
        let flaws = [("careless", Flaw::Careless(from)), ("corner", Flaw::Corner)];
        let flaw = options.choice("flaw", &flaws, "what it does wrong");
        (flaw, options.number("chance", 0.1, 0.0..=1.0, "how often"))
    });
    let hill = kind(
        "Is the more careless, the further its options are from the top",
        |options| {
            let squares = TOP.map(|(name, best, weight)| {
                weight
                    * (options.number(name, 1.0 - best, .., "best at a known value") - best).powi(2)
            });
            (Flaw::Careless(0), 0.25 * squares.iter().sum::<f64>())
        },
    );
    let registry = arena2048::Registry::builtin().with("flawed", flawed);
    arena2048::cli::run(registry.with("hill", hill))
}
