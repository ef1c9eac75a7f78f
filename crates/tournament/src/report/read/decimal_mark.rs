//! Whether a games CSV writes a point or a comma before decimals.

use std::collections::HashSet;

use arena2048_game::rules::Tile;

use super::columns::Columns;
use super::fields::Field;
use super::number::{DecimalMark, Number};
use crate::csv_input::Sheet;

/// The mark that the first rows show. With `None`, a cell like `1.250` is refused.
///
/// A cell that can be read with only one mark settles it: a time of `0,5`, or a tile of `2.048`.
/// Failing that, a cell must suggest a mark that the delimiter does not contradict.
pub(super) fn decimal_mark(sheet: &Sheet, columns: &Columns) -> Option<DecimalMark> {
    let usual = match sheet.delimiter() {
        b',' => Some(DecimalMark::Point),
        b';' => Some(DecimalMark::Comma),
        _ => None,
    };
    let computer_ms = sheet.column("computer_ms").ok().flatten();
    let times = [
        columns[Field::PlayerMs],
        columns[Field::MaxTurnMs],
        computer_ms,
    ];
    let if_number = |cell: &str| only_mark(cell, |_| true);
    let if_whole = |cell: &str| only_mark(cell, |number| number.whole.is_some());
    let is_tile = |number: Number| number.whole.and_then(Tile::new).is_some();

    let (mut rows, mut grouped) = (sheet.preview(), GroupedScores::default());
    let (mut by_time, mut by_moves) = (None, None);
    while let Ok(Some(row)) = rows.next_row() {
        let [player, score, moves, seed, game, tile] = [
            Field::Player,
            Field::Score,
            Field::Moves,
            Field::Seed,
            Field::Game,
            Field::MaxTile,
        ]
        .map(|field| columns.cell(row, field));
        let mut times = times.iter().flatten().map(|&column| row.cell(column));
        // Someone may have averaged the scores and the moves, so they need not be whole.
        let settled = (if_whole(seed).or(columns[Field::Seed].and(if_whole(game))))
            .or(only_mark(tile, is_tile))
            .or(times.clone().chain([score, moves]).find_map(if_number));
        if settled.is_some() {
            return settled;
        }
        grouped.add(player, score, if_whole(score));
        by_moves = by_moves.or(if_whole(moves));
        by_time = by_time.or(usual.filter(|mark| times.any(|time| time.contains(mark.as_char()))));
    }
    let point_if_usual = usual.filter(|&mark| mark == DecimalMark::Point);
    let Some(mark) = grouped.mark else {
        return by_moves.or(by_time).or(point_if_usual);
    };
    let is_usual = mark == usual.unwrap_or(DecimalMark::Point);
    if by_time.is_some() {
        by_time
    } else if is_usual || usual.is_none() || by_moves == Some(mark) {
        grouped.are_games(is_usual).then_some(mark)
    } else {
        point_if_usual
    }
}

/// The scores like `812.375`, which are either games with a thousands separator or means with
/// three decimals.
#[derive(Default)]
struct GroupedScores {
    /// The mark with which the first of them is whole.
    mark: Option<DecimalMark>,
    /// Their values with that mark.
    scores: Vec<u64>,
    players: HashSet<String>,
    rows: usize,
}

impl GroupedScores {
    fn add(&mut self, player: &str, score: &str, mark: Option<DecimalMark>) {
        self.rows += 1;
        if !self.players.contains(player) {
            self.players.insert(player.to_owned());
        }
        // `12.000` is whole with either mark, and so has none here.
        if let Some(mark) = mark {
            let number = Number::parse(score, *self.mark.get_or_insert(mark));
            self.scores.extend(number.and_then(|number| number.whole));
        }
    }

    /// A game's score is a multiple of 4, a Player has many games, and a mean is seldom below 100.
    /// Less is asked if the separator `is_usual` in a file with this delimiter.
    fn are_games(&self, is_usual: bool) -> bool {
        let is_small = |score: &u64| *score < 100_000;
        let is_possible = |score: &u64| score.is_multiple_of(4) || is_usual && is_small(score);
        let has_several_games = self.rows > self.players.len();
        let has_small = self.scores.iter().any(is_small);
        self.scores.iter().all(is_possible)
            && (has_small && (is_usual || has_several_games)
                || has_several_games && self.scores.len() > 3)
    }
}

/// The one mark with which `cell` is a number that `fits`.
fn only_mark(cell: &str, fits: fn(Number) -> bool) -> Option<DecimalMark> {
    if !cell.contains(['.', ',']) {
        return None;
    }
    match DecimalMark::BOTH.map(|mark| Number::parse(cell, mark).is_some_and(fits)) {
        [true, false] => Some(DecimalMark::Point),
        [false, true] => Some(DecimalMark::Comma),
        _ => None,
    }
}
