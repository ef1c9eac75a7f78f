//! Monte Carlo play, which knows nothing of the game but its rules. It follows each legal move with
//! games of random moves, and takes the move whose games score most.

use std::time::Duration;

use arena2048::prelude::*;
use arena2048::{Rng, Rules};

/// Random play lasts for ever on a large board, and by this many moves the first one is forgotten.
const LONGEST_ROLLOUT: usize = 300;

pub fn kind() -> Kind {
    Kind::player("Tries each move in random games", |options| {
        let rollouts = options.integer("rollouts", 100, 1.., "random games for each legal move");
        let help = "play random games for this long instead; 0 is off";
        let think_ms = options.number("think_ms", 0.0, 0.0..=1e9, help);
        let think = (think_ms > 0.0).then(|| Duration::from_secs_f64(think_ms / 1e3));
        move || Rollout { rollouts, think }
    })
}

struct Rollout {
    rollouts: u64,
    think: Option<Duration>,
}

impl Player for Rollout {
    fn choose_move(&mut self, turn: &mut Turn) -> Direction {
        let mut legal = turn.legal_moves();
        let best = match legal.len() {
            1 => legal.next(),
            _ => self.rate_moves(turn).and_then(|analysis| analysis.best()),
        };
        best.expect("a Player has a legal move")
    }

    fn rate_moves(&mut self, turn: &mut Turn) -> Option<Analysis> {
        // A tenth of the turn is left unused, to be safe.
        let last_moment = turn.time_left().map(|left| turn.elapsed() + left * 9 / 10);
        let deadline = last_moment.into_iter().chain(self.think).min();

        let mut totals = [0.0; 4];
        let mut rounds = 0;
        while self.think.is_some() || rounds < self.rollouts {
            if rounds > 0 && deadline.is_some_and(|end| turn.elapsed() >= end) {
                if self.think.is_none() {
                    turn.mark_cut_short();
                }
                break;
            }
            // Every move gets the same luck, so that less of the difference between them is chance.
            let luck = Rng::new(turn.rng().next_u64());
            for direction in turn.legal_moves() {
                let points = play_out(turn.grid(), direction, turn.rules(), luck.clone());
                totals[direction.index()] += points as f64;
            }
            rounds += 1;
        }
        let mean = |direction: Direction| (direction, totals[direction.index()] / rounds as f64);
        Some(Analysis::from_values(turn.legal_moves().map(mean)))
    }
}

/// The points of a game that opens with `direction`, and goes on at random.
fn play_out(mut grid: Grid, mut direction: Direction, rules: &Rules, mut rng: Rng) -> u64 {
    let mut points = 0;
    for _ in 0..LONGEST_ROLLOUT {
        let slide = grid.slide(direction);
        points += slide.points();
        grid = slide.grid();
        for _ in 0..rules.tiles_per_turn() {
            if let Some(cell) = rng.pick(grid.empty_cells()) {
                let is_four = rng.chance(rules.four_chance());
                grid.set(cell, if is_four { Tile::FOUR } else { Tile::TWO });
            }
        }
        match rng.pick(grid.legal_moves()) {
            Some(next) => direction = next,
            None => break,
        }
    }
    points
}
