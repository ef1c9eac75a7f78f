//! What to tell the user about the columns of another program's CSV.

use super::cells::flag_of;
use super::columns::Columns;
use super::fields::Field;
use super::first_rows::FirstRows;
use super::number::Number;
use crate::report::words;

const MOST_TITLES_SHOWN: usize = 30;

/// Words in the title of a column that may hold scores.
const SCORE_WORDS: [&str; 8] = [
    "score", "scores", "points", "pts", "result", "reward", "return", "punkte",
];

fn quoted(title: &str) -> String {
    format!("`{}`", words::shortened(title, 40))
}

/// The last line of a refusal: the file's columns, and then `way_on`.
pub(super) fn columns_and(rows: &FirstRows, way_on: &str) -> String {
    let mut titles = rows.titles.iter().filter(|title| !title.is_empty());
    let shown = titles.by_ref().take(MOST_TITLES_SHOWN);
    let shown: Vec<_> = shown.map(|title| quoted(title)).collect();
    let more = match titles.count() {
        0 => String::new(),
        count => format!(" and {count} more"),
    };
    format!("\nIts columns are {}{more}. {way_on}", shown.join(", "))
}

/// For when no one column is likelier than the others.
pub(super) const ANY_COLUMN: &str =
    "Say which holds what with flags like --column score=TITLE --column player=TITLE";

/// The unused columns that a flag can name.
fn free_columns(rows: &FirstRows, columns: &Columns) -> Vec<usize> {
    let keys = &rows.keys[..rows.keys.len().min(1000)];
    let is_unique = |key: &String| keys.iter().filter(|other| *other == key).count() == 1;
    let is_free = |&at: &usize| !keys[at].is_empty() && columns.is_free(at) && is_unique(&keys[at]);
    (0..keys.len()).filter(is_free).collect()
}

/// The column that most likely holds the scores, in a file where none has a usual title.
pub(super) fn likely_score(rows: &FirstRows, columns: &Columns) -> Option<usize> {
    let holds =
        |column, fits: fn(u64) -> bool| rows.holds(column, &|cell| Number::wholes(cell).any(fits));
    let has_word = |at: usize| rows.keys[at].split('_').any(|w| SCORE_WORDS.contains(&w));
    // Scores are multiples of 4, but so are tiles.
    let are_scores =
        |at| holds(at, |n| n.is_multiple_of(4)) && !holds(at, |n| n == 0 || n.is_power_of_two());
    let is_titled = |&at: &usize| rows.keys[at].contains(char::is_alphabetic);
    let free = free_columns(rows, columns).into_iter().filter(is_titled);
    let ranked = free
        .filter(|&at| holds(at, |_| true))
        .map(|at| ((are_scores(at), has_word(at)), at));
    let best = ranked.rev().max_by_key(|&(rank, _)| rank);
    best.filter(|&(rank, _)| rank != (false, false))
        .map(|(_, at)| at)
}

/// An unused column that may name the Players, in a file with no `player` column.
pub(super) fn likely_player(rows: &FirstRows, columns: &Columns) -> Option<usize> {
    let current = columns[Field::Player];
    if columns.chosen.contains(&Field::Player)
        || current.is_some_and(|at| rows.keys[at] == "player")
    {
        return None;
    }
    let varies = |&at: &usize| rows.column(at).any(|cell| cell != rows.cell(0, Some(at)));
    let is_usual = |&at: &usize| Field::Player.titles().any(|title| title == rows.keys[at]);
    let is_name = |cell: &str| cell.contains(char::is_alphabetic) && !is_figure(cell);
    let has_names = |&at: &usize| current.is_none() && rows.column(at).all(is_name);
    let mut free = free_columns(rows, columns).into_iter().filter(varies);
    free.find(|at| is_usual(at) || has_names(at))
}

/// Whether a cell with letters in it is no name, like `true`, `1e-5` or `2024-05-01T12:00`.
fn is_figure(cell: &str) -> bool {
    flag_of(cell).is_some() && cell.len() > 1
        || cell.parse::<f64>().is_ok()
        || cell.bytes().filter(u8::is_ascii_digit).count() > 3 * cell.len() / 5
}

/// A warning if rows that count as one Player's may be those of several.
pub(super) fn doubt_about_players(
    rows: &FirstRows,
    columns: &Columns,
    own_name: &str,
) -> Option<String> {
    let other = &rows.titles[likely_player(rows, columns)?];
    let taken = match columns[Field::Player] {
        Some(column) => format!(
            "its Players are taken from {}",
            quoted(&rows.titles[column])
        ),
        None => format!("all its games count for one Player, {}", quoted(own_name)),
    };
    let flag = Field::Player.flag(other);
    Some(format!(
        "{taken}; if {} names the Players, add {flag}",
        quoted(other)
    ))
}
