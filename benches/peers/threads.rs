//! One search on two threads against one, by wall time.

use std::time::Instant;

use arena2048::agent::Scenario;
use arena2048::search::{Expectimax, Limit, MinChance, Minimax, Shape, ShapeWeights};
use arena2048::{Grid, Player};

use crate::search::positions;
use crate::{Outcome, Rounds};

const ROUNDS: usize = 7;

/// A search that overflows the table takes a second here, and far longer on a more open board.
const LATE: &str = "16384,4096,1024,256/8,16,32,128/4,2,0,0/0,0,0,0";

pub fn two_against_one() -> Outcome {
    let grids: Vec<_> = positions()?.into_iter().map(|(_, grid)| grid).collect();
    let every = |step| Vec::from_iter(grids.iter().copied().step_by(step));
    let mut every_slide = ShapeWeights::default();
    every_slide.margin = 0.0;
    let [shape, steep, every_slide] =
        [ShapeWeights::default(), ShapeWeights::steep(), every_slide].map(Shape::new);
    let rare = MinChance::new(0.00001).ok_or("no chance")?;

    compare("expectimax:depth=4", &grids, Limit::depth(4), |limit| {
        Expectimax::new(shape.clone(), limit)
    });
    compare("expectimax:depth=auto", &grids, Limit::auto(), |limit| {
        Expectimax::new(steep.clone(), limit)
    });
    compare(
        "expectimax:depth=7,margin=0",
        &every(6),
        Limit::depth(7),
        |limit| Expectimax::new(every_slide.clone(), limit),
    );
    compare(
        "expectimax:depth=12,margin=0,min_chance=0.00001",
        &[LATE.parse()?],
        Limit::depth(12),
        |limit| Expectimax::new(every_slide.clone(), limit).min_chance(rare),
    );
    for (depth, step) in [(4, 1), (6, 1), (9, 15)] {
        let name = format!("minimax:depth={depth},evaluation=shape");
        compare(&name, &every(step), Limit::depth(depth), |limit| {
            Minimax::new(shape.clone(), limit)
        });
    }
    Ok(())
}

fn compare<P: Player>(name: &str, grids: &[Grid], limit: Limit, make: impl Fn(Limit) -> P) {
    let mut players = [1, 2].map(|threads| make(limit.threads(threads)));
    let [mut alone, mut gain]: [Rounds; 2] = Default::default();
    for _ in 0..ROUNDS {
        let [one, two] = players.each_mut().map(|player| {
            let start = Instant::now();
            for &grid in grids {
                Scenario::new(grid).ask(|turn| player.choose_move(turn));
            }
            start.elapsed().as_secs_f64() * 1e3 / grids.len() as f64
        });
        alone.push(one);
        gain.push(one / two);
    }
    let count = grids.len();
    println!(
        "threads, {name}, {count} positions: one takes {alone} ms; two are {gain} times as quick"
    );
}
