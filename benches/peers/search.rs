//! The time of one decision.

use arena2048::agent::Scenario;
use arena2048::game::Phase;
use arena2048::results::{Pick, Replays};
use arena2048::search::{Corner, Expectimax, Limit, Minimax, Shape, ShapeWeights};
use arena2048::{Grid, Player};
use rustix::time::{ClockId, clock_gettime};

use crate::nneonneo::Peer;
use crate::{Outcome, Rounds};

/// The peer takes a fifth of a second on each.
const POSITIONS_FROM_GAMES: usize = 200;

fn cpu_ms<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let now = || {
        let time = clock_gettime(ClockId::ThreadCPUTime);
        time.tv_sec as f64 * 1e3 + time.tv_nsec as f64 / 1e6
    };
    let (start, result) = (now(), work());
    (now() - start, result)
}

fn decision_ms(player: &mut impl Player, grid: Grid) -> f64 {
    cpu_ms(|| Scenario::new(grid).ask(|turn| player.choose_move(turn))).0
}

fn peer_ms(peer: &Peer, grid: Grid) -> Outcome<f64> {
    let (time, outcome) = cpu_ms(|| peer.decide(&grid));
    outcome.map(|()| time)
}

/// Each with its stage of the game.
pub fn positions() -> Outcome<Vec<(&'static str, Grid)>> {
    let read = |line: &'static str| {
        let (stage, grid) = line.split_once(' ').ok_or(line)?;
        Ok((stage, grid.parse()?))
    };
    let lines = include_str!("positions.txt").lines();
    lines
        .filter(|line| !line.starts_with('#'))
        .map(read)
        .collect()
}

pub fn fixed_positions(library: &str) -> Outcome {
    let peer = Peer::load(library)?;
    let mut every_slide = ShapeWeights::default();
    every_slide.margin = 0.0;
    let shapes = [Shape::default(), Shape::new(every_slide)];
    let mut by_stage = Vec::new();
    for stage in positions()?.chunk_by(|a, b| a.0 == b.0) {
        let times = stage.iter().map(|&(_, grid)| {
            let limit = Limit::depth(Peer::depth(&grid));
            let ours =
                |shape: &Shape| decision_ms(&mut Expectimax::new(shape.clone(), limit), grid);
            Ok([peer_ms(&peer, grid)?, ours(&shapes[0]), ours(&shapes[1])])
        });
        by_stage.push((stage[0].0, times.collect::<Outcome<Vec<_>>>()?));
    }
    let all = by_stage
        .iter()
        .flat_map(|(_, times)| times.clone())
        .collect();
    for (stage, times) in by_stage.into_iter().chain([("all", all)]) {
        let mean =
            |who: usize| times.iter().map(|time| time[who]).sum::<f64>() / times.len() as f64;
        let [theirs, ours, unpruned] = [0, 1, 2].map(mean);
        println!(
            "search, {stage}: peer {theirs:.1} ms; ours {ours:.2} ms, {:.1}x; with margin=0 {unpruned:.1} ms, {:.1}x",
            theirs / ours,
            theirs / unpruned,
        );
    }
    Ok(())
}

pub fn whole_games(library: &str, folder: &str) -> Outcome {
    let (peer, replays) = (Peer::load(library)?, Replays::open(folder)?);
    let (mut scores, mut grids, mut game_ms) = (Vec::new(), Vec::new(), 0.0);
    for game in 1..=replays.games() {
        let replay = replays.find(None, None, Pick::Game(game))?;
        scores.push(replay.record().score());
        game_ms += replay.record().player_time().as_secs_f64() * 1e3;
        let turns = replay
            .positions()
            .filter(|game| game.phase() == Phase::Slide);
        grids.extend(turns.map(|game| game.grid()));
    }
    scores.sort_unstable();
    let count = scores.len();
    let (median, outside) = (
        (scores[(count - 1) / 2] + scores[count / 2]) / 2,
        outside_interval(count),
    );
    let (low, high) = (scores[outside], scores[count - 1 - outside]);
    println!(
        "games: median {median} ({low} to {high}) of {count}; {:.2} ms a move",
        game_ms / grids.len() as f64
    );

    let mut search = Expectimax::new(Shape::new(ShapeWeights::steep()), Limit::auto());
    let (mut theirs, mut ours) = (0.0, 0.0);
    for index in 0..POSITIONS_FROM_GAMES {
        let grid = grids[(2 * index + 1) * grids.len() / (2 * POSITIONS_FROM_GAMES)];
        theirs += peer_ms(&peer, grid)? / POSITIONS_FROM_GAMES as f64;
        ours += decision_ms(&mut search, grid) / POSITIONS_FROM_GAMES as f64;
    }
    println!(
        "games, sampled positions: peer {theirs:.1} ms; ours {ours:.2} ms, {:.1}x",
        theirs / ours
    );
    Ok(())
}

/// How many of `count` scores lie beyond each end of a 95% interval for their median.
fn outside_interval(count: usize) -> usize {
    let (mut log_chance, mut tail) = (count as f64 * 0.5_f64.ln(), 0.0);
    let is_within_tail = |below: &usize| {
        tail += log_chance.exp();
        log_chance += ((count - below) as f64 / (below + 1) as f64).ln();
        tail <= 0.025
    };
    (0..count)
        .take_while(is_within_tail)
        .count()
        .saturating_sub(1)
}

pub fn minimax() -> Outcome {
    let (positions, mut search) = (positions()?, Minimax::new(Corner, Limit::depth(4)));
    let (mut means, mut longest) = (Rounds::default(), Rounds::default());
    for _ in 0..25 {
        let times: Vec<_> = positions
            .iter()
            .map(|&(_, grid)| decision_ms(&mut search, grid))
            .collect();
        means.push(times.iter().sum::<f64>() / times.len() as f64);
        longest.push(times.into_iter().fold(0.0, f64::max));
    }
    println!("minimax: {means:.3} ms a decision; the slowest position {longest:.3} ms");
    Ok(())
}
