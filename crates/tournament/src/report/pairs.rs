//! Two Players against one Computer: a row of `pairs.csv`.

use super::Standing;
use super::duel::Duel;
use crate::results::{Field, Table};
use crate::stats::{self, ALPHA};

/// Two Players of a board, by their places on it. `a` has the higher mean.
#[derive(Clone, Debug)]
pub struct Pair {
    pub a: usize,
    pub b: usize,
    pub duel: Duel,
    pub p_adjusted: Option<f64>,
    /// For a tied pair, the games each that would likely part them, if the gap is what it seems.
    pub games_needed: Option<u64>,
}

impl Pair {
    /// The better and the worse, if the games show which is which.
    pub fn verdict(&self) -> Option<(usize, usize)> {
        let is_ahead = self.duel.mean? > 0.0;
        (self.p_adjusted? < ALPHA).then_some(if is_ahead {
            (self.a, self.b)
        } else {
            (self.b, self.a)
        })
    }

    /// Corrects the pairs of one board for being tested together.
    pub(super) fn correct(pairs: &mut [Self]) {
        let p_values: Vec<_> = pairs.iter().map(|pair| pair.duel.p_value).collect();
        for (pair, adjusted) in pairs.iter_mut().zip(stats::holm(&p_values)) {
            pair.p_adjusted = adjusted;
        }
        let mut tied: Vec<_> = pairs
            .iter_mut()
            .filter(|pair| pair.verdict().is_none())
            .collect();
        // Holm's method tests the next pair at this level.
        let level = ALPHA / tied.len() as f64;
        for pair in &mut tied {
            pair.games_needed = pair.duel.games_to_part(level);
        }
    }
}

type Column<'a> = (&'static str, fn(&Row<'a>) -> Field<'a>);

struct Row<'a> {
    a: &'a Standing,
    b: &'a Standing,
    pair: &'a Pair,
}

impl<'a> Row<'a> {
    #[rustfmt::skip]
    const COLUMNS: [Column<'a>; 15] = [
        ("computer", |row| Field::Text(row.a.computer())),
        ("player_a", |row| Field::Text(row.a.player())),
        ("player_b", |row| Field::Text(row.b.player())),
        ("games", |row| Field::Count(row.pair.duel.games)),
        ("mean_diff", |row| Field::real(row.pair.duel.mean)),
        ("diff_low", |row| Field::real(row.pair.duel.interval.map(|interval| interval.low))),
        ("diff_high", |row| Field::real(row.pair.duel.interval.map(|interval| interval.high))),
        ("p_value", |row| Field::real(row.pair.duel.p_value)),
        ("p_adjusted", |row| Field::real(row.pair.p_adjusted)),
        ("a_wins", |row| Field::count(row.pair.duel.wins.map(|[a, _]| a))),
        ("b_wins", |row| Field::count(row.pair.duel.wins.map(|[_, b]| b))),
        ("ties", |row| Field::count(row.pair.duel.wins.map(|[a, b]| row.pair.duel.games - a - b))),
        ("method", |row| Field::Text(row.pair.duel.method.as_str())),
        ("games_needed", |row| Field::count(row.pair.games_needed)),
        ("rules", |row| Field::Text(row.a.rules())),
    ];
}

pub(super) fn table(boards: &[super::Board]) -> Table<'_> {
    let rows = boards.iter().flat_map(|board| {
        board.pairs.iter().map(|pair| {
            let (a, b) = (&board.standings[pair.a], &board.standings[pair.b]);
            let row = Row { a, b, pair };
            Row::COLUMNS.iter().map(|(_, field)| field(&row)).collect()
        })
    });
    Table {
        header: Row::COLUMNS
            .iter()
            .map(|&(name, _)| name.to_owned())
            .collect(),
        rows: rows.collect(),
    }
}
