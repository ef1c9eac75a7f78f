//! The learning curve: a row for each stretch of training.

use std::ops::RangeInclusive;

use arena2048_ai::learn::Tally;

/// The tiles from 16 to 131072.
const RANKS: RangeInclusive<usize> = 4..=17;

const FIRST_COLUMNS: &str = "games,moves,seconds,mean_score";

#[derive(Debug, Default)]
pub(crate) struct Curve {
    rows: Vec<Row>,
}

#[derive(Debug)]
struct Row {
    games: u64,
    seconds: f64,
    mean_score: f64,
    text: String,
}

impl Curve {
    /// Whether `csv` is a learning curve.
    pub fn wrote(csv: &str) -> bool {
        csv.starts_with(FIRST_COLUMNS)
    }

    /// The rows of an earlier `csv`, as far as a checkpoint of so many `games`.
    pub fn resume(csv: &str, games: u64) -> Self {
        let rows = csv.lines().filter_map(Row::parse);
        let rows = rows.filter(|row| row.games <= games).collect();
        Self { rows }
    }

    /// Adds a stretch that had games, and ended with these totals.
    pub fn push(&mut self, games: u64, moves: u64, seconds: f64, stretch: &Tally) {
        let mut text = format!("{games},{moves},{seconds:.3},{:.1}", stretch.mean_score());
        text.extend(RANKS.map(|rank| format!(",{:.4}", stretch.reach(rank))));
        self.rows.extend(Row::parse(&text));
    }

    /// The time trained so far.
    pub fn seconds(&self) -> f64 {
        self.rows.last().map_or(0.0, |row| row.seconds)
    }

    /// Games, and the mean score.
    pub fn points(&self) -> Vec<(f64, f64)> {
        let point = |row: &Row| (row.games as f64, row.mean_score);
        self.rows.iter().map(point).collect()
    }

    pub fn to_csv(&self) -> String {
        let mut csv = FIRST_COLUMNS.to_owned();
        csv.extend(RANKS.map(|rank| format!(",reach_{}", 1 << rank)));
        csv.extend(self.rows.iter().flat_map(|row| ["\n", &row.text]));
        csv + "\n"
    }
}

impl Row {
    fn parse(text: &str) -> Option<Self> {
        let fields: Vec<_> = text.split(',').collect();
        let number = |index: usize| {
            fields
                .get(index)?
                .parse()
                .ok()
                .filter(|n: &f64| n.is_finite())
        };
        Some(Self {
            games: fields[0].parse().ok()?,
            seconds: number(2)?,
            mean_score: number(3)?,
            text: text.to_owned(),
        })
    }
}
