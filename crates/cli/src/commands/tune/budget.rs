//! How long a tuning may take, and how the search and the final comparison share that.

use std::time::{Duration, Instant};
use std::{fmt, thread};

use arena2048_game::options::Cancel;
use arena2048_tournament::tuning::Tuner;
use clap::{Args, value_parser};

use crate::commands::Failure;
use crate::terminal::counted;

const DEFAULT_SECONDS: u64 = 60;

/// The comparison gets the rest, and often needs less.
const SEARCH_SHARE: f64 = 0.8;

const MOST_GAMES: u64 = 1_000_000_000;

const POLL_PERIOD: Duration = Duration::from_millis(10);

#[derive(Args, Clone, Copy)]
pub(super) struct Budget {
    /// Take at most this long [default: 60, unless --games is given]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
    seconds: Option<u64>,

    /// Play at most this many games in all; with --seed, the result then repeats
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
    games: Option<u64>,
}

impl Budget {
    fn time(self) -> Option<Duration> {
        let usual = self.games.is_none().then_some(DEFAULT_SECONDS);
        self.seconds.or(usual).map(Duration::from_secs)
    }

    /// What is left of it, after any earlier search.
    pub fn time_to_search(self, tuner: &Tuner) -> Option<Duration> {
        Some(
            self.time()?
                .mul_f64(SEARCH_SHARE)
                .saturating_sub(tuner.time_spent()),
        )
    }

    pub fn time_to_compare(self) -> Option<Duration> {
        Some(self.time()?.mul_f64(1.0 - SEARCH_SHARE))
    }

    fn games_to_search(self) -> f64 {
        SEARCH_SHARE * self.games.unwrap_or(MOST_GAMES) as f64
    }

    pub fn allows_next_round(self, tuner: &Tuner) -> bool {
        (tuner.games_played() + tuner.games_to_play()) as f64 <= self.games_to_search()
    }

    pub fn deals_to_compare(self, tuner: &Tuner) -> u64 {
        let games = self.games.unwrap_or(MOST_GAMES);
        (games.saturating_sub(tuner.games_played()) / 2).max(1)
    }

    /// Gives the share of the search that is done, from the games that have been played.
    pub fn meter(self, tuner: &Tuner) -> impl Fn(u64) -> f64 + use<> {
        let (started, before) = (Instant::now(), tuner.time_spent());
        move |games| {
            let by_time = |time: Duration| (before + started.elapsed()).div_duration_f64(time);
            let by_time = self.time().map_or(0.0, by_time) / SEARCH_SHARE;
            by_time.max(games as f64 / self.games_to_search())
        }
    }

    /// The error for a budget in which not one round was finished.
    pub fn too_small(self, tuner: &Tuner) -> Failure {
        let round = tuner.games_played() + tuner.games_to_play();
        let start = format!("the first round has {round} games, and does not fit in {self}");
        if self.allows_next_round(tuner) {
            Failure::failed(format_args!("{start}; add --resume, with more --seconds"))
        } else {
            Failure::bad_input(format_args!("{start}; give --games {} or more", 10 * round))
        }
    }
}

impl fmt::Display for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.time().map(|time| counted(time.as_secs(), "second"));
        let games = self.games.map(|games| counted(games, "game"));
        f.write_str(&Vec::from_iter(seconds.into_iter().chain(games)).join(" or "))
    }
}

/// Does `work`, with a `Cancel` that is raised when `time` is up, or when `interrupted` is raised.
pub(super) fn within<T>(
    time: Option<Duration>,
    interrupted: &Cancel,
    work: impl FnOnce(&Cancel) -> T,
) -> T {
    let (stop, interrupted, started) = (Cancel::new(), interrupted.clone(), Instant::now());
    let watched = stop.clone();
    let check = move || {
        if interrupted.is_cancelled() || time.is_some_and(|time| started.elapsed() >= time) {
            watched.cancel();
        }
        watched.is_cancelled()
    };
    check();
    thread::spawn(move || {
        while !check() {
            thread::sleep(POLL_PERIOD);
        }
    });
    let done = work(&stop);
    stop.cancel();
    done
}
