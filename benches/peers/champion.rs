//! The time that `champion` takes for a move, beside that of macroxue/2048-ai at `-d3`.

use std::path::Path;
use std::process::Command;

use crate::processes::{play, timed};
use crate::{Outcome, Rounds};

const ROUNDS: u32 = 3;
const GAMES_PER_ROUND: u32 = 10;
/// The peer fills gaps in its tables as it plays, so its first games are slow, and are not counted.
const WARM_UP_GAMES: u32 = 5;

/// Whole games, as timed by the program that plays them, so that loading tables counts for neither.
#[derive(Clone, Copy, Default)]
struct Games {
    moves: f64,
    seconds: f64,
}

impl Games {
    fn add(&mut self, moves: f64, seconds: f64) {
        self.moves += moves;
        self.seconds += seconds;
    }

    fn micros_per_move(self) -> f64 {
        1e6 * self.seconds / self.moves
    }
}

pub fn time_per_move(peer: &str) -> Outcome {
    let peer = Path::new(peer).canonicalize()?;
    let [mut peer_time, mut our_time, mut ratio]: [Rounds; 3] = Default::default();
    for round in 1..=ROUNDS {
        let theirs = peer_games(&peer, 100 * round)?.micros_per_move();
        let ours = our_games(round)?.micros_per_move();
        peer_time.push(theirs);
        our_time.push(ours);
        ratio.push(ours / theirs);
    }
    println!("champion, µs a move: peer {peer_time:.1}; ours {our_time:.1}; ratio {ratio}");
    Ok(())
}

/// The peer keeps its tables in the folder that it runs in. A game's line reads
/// `game# N moves M seconds S moves/s R`.
fn peer_games(peer: &Path, first_seed: u32) -> Outcome<Games> {
    let mut command = Command::new(peer);
    command.current_dir(peer.parent().ok_or("the peer is no file")?);
    let count = format!("-i{}", WARM_UP_GAMES + GAMES_PER_ROUND);
    command.args(["-d3", &count, &first_seed.to_string()]);
    let output = timed(&mut command)?.stdout;
    let output = String::from_utf8_lossy(&output);
    let lines = output.lines().filter(|line| line.starts_with("game#"));
    let mut games = Games::default();
    for line in lines.skip(WARM_UP_GAMES as usize) {
        let [_, _, "moves", moves, .., "moves/s", rate] = Vec::from_iter(line.split(' '))[..]
        else {
            return Err(format!("the peer printed `{line}`").into());
        };
        let moves: f64 = moves.parse()?;
        games.add(moves, moves / rate.parse::<f64>()?);
    }
    if games.moves > 0.0 {
        Ok(games)
    } else {
        Err("the peer reported no game".into())
    }
}

fn our_games(seed: u32) -> Outcome<Games> {
    let folder = tempfile::tempdir()?;
    let config = format!("seed = {seed}\nplayers = [{{ kind = 'champion' }}]");
    play(folder.path(), &config, GAMES_PER_ROUND, 1)?;
    let mut rows = csv::Reader::from_path(folder.path().join("results/arena-001/games.csv"))?;
    let mut games = Games::default();
    let headers = rows.headers()?.clone();
    for row in rows.records() {
        let row = row?;
        let number = |column: &str| -> Outcome<f64> {
            let cell = headers.iter().zip(&row).find(|&(name, _)| name == column);
            Ok(cell.ok_or(format!("no column {column}"))?.1.parse()?)
        };
        games.add(number("moves")?, number("player_ms")? / 1e3);
    }
    Ok(games)
}
