//! Whole runs of the program, timed from outside.
#![allow(unsafe_code)]

use std::path::Path;
use std::process::Command;
use std::thread;
use std::time::Instant;

use crate::{Outcome, Rounds};

const ARENA: &str = env!("CARGO_BIN_EXE_arena2048");
const RANDOM: &str = "players = [{ kind = 'random' }]";
const ROUNDS: usize = 5;

/// The mean length of a game of random moves, which both programs play.
const MOVES_PER_GAME: f64 = 118.37;

pub struct Timed {
    wall: f64,
    /// Of all its threads.
    cpu: f64,
    pub stdout: Vec<u8>,
}

pub fn timed(command: &mut Command) -> Outcome<Timed> {
    let (cpu, start) = (children_cpu(), Instant::now());
    let output = command
        .output()
        .map_err(|error| format!("{command:?}: {error}"))?;
    let wall = start.elapsed().as_secs_f64();
    if !output.status.success() {
        return Err(format!("{command:?}: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(Timed {
        wall,
        cpu: children_cpu() - cpu,
        stdout: output.stdout,
    })
}

fn children_cpu() -> f64 {
    // SAFETY: zeros are a valid `rusage`, and the call only fills it in.
    let usage = unsafe {
        let mut usage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
        usage
    };
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    seconds(usage.ru_utime) + seconds(usage.ru_stime)
}

fn tournament(config: &str, games: u32, jobs: u32) -> Outcome<Timed> {
    play(tempfile::tempdir()?.path(), config, games, jobs)
}

/// With the default clock, and every file written.
pub fn play(folder: &Path, config: &str, games: u32, jobs: u32) -> Outcome<Timed> {
    let config = format!("games = {games}\njobs = {jobs}\n{config}");
    std::fs::write(folder.join("arena.toml"), config)?;
    timed(
        Command::new(ARENA)
            .args(["run", "--quiet"])
            .current_dir(folder),
    )
}

pub fn referee(peer: &str) -> Outcome {
    const GAMES: u32 = 50_000;
    let [mut peer_rate, mut our_rate, mut by_cpu, mut by_wall]: [Rounds; 4] = Default::default();
    for _ in 0..ROUNDS {
        let theirs = timed(Command::new(peer).arg(format!("--total={GAMES}")))?;
        let ours = tournament(RANDOM, GAMES, 1)?;
        let millions = f64::from(GAMES) * MOVES_PER_GAME / 1e6;
        peer_rate.push(millions / theirs.cpu);
        our_rate.push(millions / ours.cpu);
        by_cpu.push(theirs.cpu / ours.cpu);
        by_wall.push(theirs.wall / ours.wall);
    }
    println!("referee, million moves a CPU second: peer {peer_rate}; ours {our_rate}");
    println!("referee, ratio: by CPU time {by_cpu}; by wall time {by_wall}");
    Ok(())
}

pub fn jobs() -> Outcome {
    let long = "players = [{ kind = 'expectimax', depth = 3 }]";
    for (name, config, games) in [("short", RANDOM, 150_000), ("long", long, 120)] {
        let [mut gain, mut control, mut cores]: [Rounds; 3] = Default::default();
        for _ in 0..ROUNDS {
            let (one, two) = (tournament(config, games, 1)?, tournament(config, games, 2)?);
            gain.push(one.wall / two.wall);
            control.push(2.0 * one.wall / side_by_side(config, games)?);
            cores.push(one.cpu / one.wall);
        }
        println!(
            "jobs, {name} games: two are {gain} times as quick as one, which keeps {cores} cores busy; two runs side by side {control}"
        );
    }
    Ok(())
}

/// The mean wall time of two runs of one job each that share nothing but the machine.
fn side_by_side(config: &str, games: u32) -> Outcome<f64> {
    let run = || {
        tournament(config, games, 1)
            .map(|run| run.wall)
            .map_err(|error| error.to_string())
    };
    thread::scope(|scope| {
        let (other, own) = (scope.spawn(run), run()?);
        Ok((own + other.join().map_err(|_| "a run panicked")??) / 2.0)
    })
}

pub fn sizes() -> Outcome {
    let [mut small, mut large]: [Rounds; 2] = Default::default();
    for _ in 0..ROUNDS {
        let bench = timed(Command::new(ARENA).args(["bench", "--json", "--rounds", "2"]))?;
        let bench: serde_json::Value = serde_json::from_slice(&bench.stdout)?;
        let rate = |suffix| {
            let mut rows = bench["work"].as_array()?.iter();
            rows.find(|row| row["name"] == format!("expectimax depth=3{suffix}"))?["nodes_per_second"].as_f64()
        };
        let share = |suffix| Some(rate(suffix)? / rate("")?);
        small.push(share(", 3x3").ok_or("`bench` has no row for 3x3")?);
        large.push(share(", 5x5").ok_or("`bench` has no row for 5x5")?);
    }
    println!("sizes, nodes a second as a share of 4x4's: 3x3 {small}; 5x5 {large}");
    Ok(())
}

pub fn start_up() -> Outcome {
    let one_move = "rules.max_moves = 1\nplayers = [{ kind = 'expectimax' }]";
    let [mut help, mut random, mut search]: [Rounds; 3] = Default::default();
    for _ in 0..21 {
        help.push(1e3 * timed(Command::new(ARENA).arg("--help"))?.wall);
        random.push(1e3 * tournament(RANDOM, 1, 1)?.wall);
        search.push(1e3 * tournament(one_move, 1, 1)?.wall);
    }
    println!(
        "start, ms: --help {help:.1}; a game of random {random:.1}; a move of expectimax {search:.1}"
    );
    Ok(())
}
