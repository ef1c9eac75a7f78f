//! A user's program, written against the public items and the flags that version 0.2 added.
//!
//! **Never edit this file.** If it stops compiling or passing, the library has broken its users:
//! mend the library. Items of a later version get a file of their own.

// New lints and deprecations must not call for an edit either.
#![allow(warnings, clippy::all)]

use std::fmt::Debug;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use arena2048::results::ReadError;
use arena2048::search::{Expectimax, Limit, LineScore};
use arena2048::{Computer, Deal, Direction, Evaluation, GameManager, Grid, Placement, Player};
use arena2048::{Rules, Size, TimeControl, Turn};

const _: () = {
    const fn check<T: Evaluation + Clone + Debug + Send + Sync>() {}
    check::<LineScore>();
};

const _: fn(&Turn<'static>) -> Duration = Turn::bank;
const _: fn(&mut Turn<'static>, &str, f64) = Turn::report;
const _: fn(TimeControl, Duration) -> TimeControl = TimeControl::bank;
const _: fn(fn(&[u8]) -> f64) -> LineScore = LineScore::new;
const _: fn(fn(&[u8]) -> [f64; 2]) -> LineScore = LineScore::outer_and_inner;
const _: fn(LineScore, fn(&Grid) -> f64) -> LineScore = LineScore::with_loss_cost;
const _: fn(LineScore, fn(&Grid) -> f64) -> LineScore = LineScore::with_margin;
const _: fn(LineScore, Size) -> LineScore = LineScore::prepared_for;

fn fields_that_users_read(read: ReadError) {
    if let ReadError::Newer { path, format, .. } = read {
        _ = (path as PathBuf, format + 0_u64);
    }
}

struct Banker<'a>(Expectimax<LineScore>, &'a mut Duration);

impl Player for Banker<'_> {
    fn choose_move(&mut self, turn: &mut Turn) -> Direction {
        *self.1 = turn.bank();
        turn.report("ideas", 1.0);
        self.0.choose_move(turn)
    }
}

struct FirstCell;

impl Computer for FirstCell {
    fn choose_placement(&mut self, turn: &mut Turn) -> Placement {
        Placement::at(turn.grid().empty_cells().next().unwrap())
    }
}

#[test]
fn a_line_score_plays_with_a_bank() {
    let empty = |ranks: &[u8]| ranks.iter().filter(|&&rank| rank == 0).count() as f64;
    let room = LineScore::new(empty).with_loss_cost(|_| 100.0);
    assert_eq!(room.evaluate(&"2,0,0/4,8,0".parse().unwrap()), 6.0);

    let (hour, mut told) = (Duration::from_secs(3600), Duration::ZERO);
    let time = TimeControl::default().turn(hour).bank(hour);
    let player = Banker(Expectimax::new(room, Limit::depth(1)), &mut told);
    let manager = GameManager::new(Rules::default()).time(time);
    manager.play(Deal::new(1, 1), player, FirstCell);
    assert_eq!(told, hour);
}

#[test]
fn each_command_has_its_flags_and_the_champion_its_options() {
    for (arguments, words) in [
        ("run --help", "--only --redo-forfeits --dry-run"),
        ("new --help", "--enter --library"),
        ("check --help", "--positions"),
        ("report --help", "--column --pool --table"),
        ("save --help", "--config --set"),
        (
            "tune --help",
            "--seconds --games --seed --computer --config --set",
        ),
        ("tune --help", "--jobs --out --resume --json --quiet"),
        ("play --help", "--keys"),
        ("train --help", "--adversary"),
        ("solve --help", "--cache --clear-cache"),
        ("review --help", "--all --positions --stage"),
        ("list champion", "hostile tables"),
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_arena2048"));
        let output = command.args(arguments.split(' ')).output().unwrap();
        assert!(output.status.success(), "{arguments}");
        let help = String::from_utf8(output.stdout).unwrap();
        // A line that describes one starts with it, or with its short form and then it.
        let starts = Vec::from_iter(
            help.lines()
                .filter_map(|line| line.split_whitespace().find(|word| !word.ends_with(','))),
        );
        for word in words.split(' ') {
            assert!(starts.contains(&word), "{arguments}: {word}");
        }
    }
}
