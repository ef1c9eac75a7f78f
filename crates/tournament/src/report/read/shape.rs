//! Tells a table of games from two things that look like one: a log with a row for each move, and
//! a table of means.

use std::collections::{HashMap, HashSet};

use arena2048_game::rules::Direction;

use super::columns::Columns;
use super::fields::Field;
use super::first_rows::FirstRows;
use super::number::Number;

const DIRECTION_TITLES: &str = "move action direction dir key";
const TURN_TITLES: &str = "move step turn ply t move_number move_num move_no move_index move_idx \
    step_number step_num turn_number timestep time_step";
/// These are as likely to hold the length of a whole game.
const LENGTH_TITLES: &str = "moves steps turns num_moves n_moves move_count";

const GAME_COUNT_TITLES: &str = "games n_games num_games number_of_games games_played total_games \
    episodes n_episodes num_episodes";
/// These show a table of means only if each Player has one row.
const COUNT_TITLES: &str = "n count runs trials";
const SUMMARY_TITLES: &str = "std sd stdev stddev std_score score_std sd_score win_rate";

/// A first move makes no more points than this, on the usual board.
const FIRST_POINTS: u64 = 16;

#[derive(Debug, thiserror::Error)]
pub(super) enum NotGames {
    #[error(
        "this is a log with a row for each move, to judge by `{}`, and a report needs a row for \
         each game; keep only the last row of each game, with its final score",
        .0.escape_debug()
    )]
    MoveLog(String),
    #[error(
        "each row sums up several games, to judge by `{}`, and a report needs a row for each \
         game; use the file that these figures were worked out from",
        .0.escape_debug()
    )]
    Summary(String),
}

pub(super) fn check(rows: &FirstRows, columns: &Columns) -> Result<(), NotGames> {
    if let Some(column) = sign_of_summary(rows, columns) {
        Err(NotGames::Summary(rows.titles[column].clone()))
    } else if let Some(column) = sign_of_move_log(rows, columns) {
        Err(NotGames::MoveLog(rows.titles[column].clone()))
    } else {
        Ok(())
    }
}

/// The column that shows each row to stand for several games.
fn sign_of_summary(rows: &FirstRows, columns: &Columns) -> Option<usize> {
    let has_word = |column: usize, words: &[&str]| {
        (rows.keys[column].split('_')).any(|word| words.contains(&word))
    };
    let is_mean = |&column: &usize| has_word(column, &["mean", "avg", "average", "median"]);
    let Some(score) = columns[Field::Score] else {
        let is_score = |&column: &usize| has_word(column, &["score", "scores"]);
        return (0..rows.keys.len()).filter(is_score).find(is_mean);
    };
    if is_mean(&score) {
        return Some(score);
    } else if columns[Field::Game].is_some() || rows.count() == 0 {
        return None;
    }
    let pairing = |row| [Field::Player, Field::Computer].map(|f| rows.cell(row, columns[f]));
    let pairings = (0..rows.count()).map(pairing).collect::<HashSet<_>>().len();
    let rows_each = rows.count().div_ceil(pairings) as u64;
    // A table of games may say how many there are in all, but then has that many rows.
    let counts_more =
        |&column: &usize| rows.holds(column, &|cell| Number::wholes(cell).any(|n| n > rows_each));
    let for_single_rows = (rows.titled(COUNT_TITLES).filter(counts_more))
        .chain(rows.titled(SUMMARY_TITLES))
        .filter(|_| rows_each == 1 && columns[Field::Seed].is_none());
    (rows.titled(GAME_COUNT_TITLES).filter(counts_more))
        .chain(for_single_rows)
        .find(|&column| rows.is_whole_file && columns.is_free(column))
}

/// The column that shows most rows to be moves that continue the game of an earlier row.
fn sign_of_move_log(rows: &FirstRows, columns: &Columns) -> Option<usize> {
    let whole = |row, column| Number::wholes(rows.cell(row, Some(column))).next();
    let score = columns[Field::Score]?;

    // Each row, and the last one before it with the same Player and game.
    let identity = [
        Field::Player,
        Field::Computer,
        Field::Rules,
        Field::Seed,
        Field::Game,
    ];
    let mut last_rows = HashMap::new();
    let with_earlier = |row| {
        let key = identity.map(|field| rows.cell(row, columns[field]));
        Some([last_rows.insert(key, row)?, row])
    };
    let steps: Vec<_> = (0..rows.count()).filter_map(with_earlier).collect();
    if steps.len() < 2 || 2 * steps.len() < rows.count() {
        return None;
    }
    let count = |column: usize, holds: fn(u64, u64) -> bool| {
        let values = steps.iter().map(|step| step.map(|row| whole(row, column)));
        (values.filter(|[before, after]| before.zip(*after).is_some_and(|(a, b)| holds(a, b))))
            .count()
    };
    let mostly = |column, holds| 2 * count(column, holds) > steps.len();

    let starts_low = whole(steps[0][0], score).is_some_and(|first| first <= FIRST_POINTS);
    // The column may hold the score so far, or the points of each move.
    let could_be_moves = mostly(score, |before, after| before <= after)
        || mostly(score, |_, points| points <= 2 * FIRST_POINTS);
    let counts_up = |&column: &usize| mostly(column, |before, after| after == before + 1);
    let has_directions = |&column: &usize| {
        let directions: Vec<_> = rows
            .column(column)
            .filter(|cell| is_direction(cell))
            .collect();
        2 * directions.len() > rows.count() && directions.iter().any(|d| *d != directions[0])
    };
    let by_title = (rows.titled(DIRECTION_TITLES).filter(has_directions))
        .chain(rows.titled(TURN_TITLES).filter(counts_up))
        .chain(
            rows.titled(LENGTH_TITLES)
                .filter(|_| starts_low)
                .filter(counts_up),
        )
        .find(|&column| could_be_moves && columns[Field::Player] != Some(column));

    // With no such column, every row must go on from the last by one move, or start a game.
    let is_next = |before: u64, after: u64| {
        let goes_on = (before..=2 * (before + FIRST_POINTS)).contains(&after);
        after.is_multiple_of(4) && (goes_on || after <= FIRST_POINTS)
    };
    let rises = count(score, |before, after| before < after);
    // Sorted games rise too, but moves often score nothing.
    let has_idle_move = || count(score, |before, after| before == after) > 0;
    let is_telling = match columns[Field::Game] {
        Some(_) => rises > 1,
        None => rises > 3 && has_idle_move(),
    };
    let is_log = is_telling
        && starts_low
        && columns[Field::Outcome].is_none()
        && count(score, is_next) == steps.len();
    by_title.or(is_log.then_some(score))
}

/// A word or its first letter, one of the keys WASD, or a number from 0 to 3.
fn is_direction(cell: &str) -> bool {
    // Programs also write `Direction.UP` and `MOVE_UP`.
    let word = cell.rsplit(['.', '_', ':']).next().unwrap_or_default();
    word.parse::<Direction>().is_ok()
        || ["w", "a", "s", "W", "A", "S", "0", "1", "2", "3"].contains(&cell)
}
