//! The rows of docs/figures.md, each a ratio from one run. The peers are built elsewhere.
//!
//! ```sh
//! cargo bench --bench peers -- referee PATH/2048 search PATH/2048.so jobs
//! ```

mod bot;
mod champion;
mod nneonneo;
mod processes;
mod search;
mod threads;

use std::error::Error;
use std::fmt;
use std::process::ExitCode;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const USAGE: &str = "name one or more of
  referee PROGRAM       against a build of moporgic/2048-Framework
  search LIBRARY        against the 2048.so of nneonneo/2048-ai
  games LIBRARY FOLDER  the same, on positions from a run of docs/figures/auto.toml
  champion PROGRAM      against a build of macroxue/2048-ai, with its tables beside it
  minimax, bot, jobs, threads, sizes, start
With no argument it runs those that need no peer.";

fn main() -> ExitCode {
    let mut words: Vec<_> = std::env::args().skip(1).collect();
    words.retain(|word| word != "--bench");
    if words.is_empty() {
        words.extend(["minimax", "bot", "jobs", "threads", "sizes", "start"].map(String::from));
    }
    match run(words.into_iter()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(mut words: impl Iterator<Item = String>) -> Outcome {
    while let Some(row) = words.next() {
        let mut path = || words.next().ok_or(format!("`{row}` needs a path; {USAGE}"));
        match row.as_str() {
            "referee" => processes::referee(&path()?)?,
            "search" => search::fixed_positions(&path()?)?,
            "games" => search::whole_games(&path()?, &path()?)?,
            "champion" => champion::time_per_move(&path()?)?,
            "minimax" => search::minimax()?,
            "bot" => bot::round_trip()?,
            "jobs" => processes::jobs()?,
            "threads" => threads::two_against_one()?,
            "sizes" => processes::sizes()?,
            "start" => processes::start_up()?,
            bot::BE_THE_BOT => bot::answer_at_once()?,
            _ => return Err(format!("found `{row}`; {USAGE}").into()),
        }
    }
    Ok(())
}

/// One figure from several rounds. It shows as the median, and then the range.
#[derive(Default)]
struct Rounds(Vec<f64>);

impl Rounds {
    fn push(&mut self, figure: f64) {
        self.0.push(figure);
        self.0.sort_by(f64::total_cmp);
    }
}

impl fmt::Display for Rounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (count, digits) = (self.0.len(), f.precision().unwrap_or(2));
        let [low, median, high] = [0, count / 2, count - 1].map(|index| self.0[index]);
        write!(f, "{median:.digits$} ({low:.digits$} to {high:.digits$})")
    }
}
