//! Which columns tell that two Players had the same deal.

use std::collections::HashSet;

use super::cells::is_missing;
use super::columns::Columns;
use super::fields::Field;
use super::first_rows::FirstRows;

/// Where a Player has several rows for one deal, fewer deals than this are too few to pair by. The
/// column then holds something like the seed of a whole experiment.
const FEWEST_REPEATED_DEALS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DealColumns {
    /// `seed` and `game`, as a run writes them. They name one game, so a row can repeat another.
    Ours,
    /// Rows that agree in these columns are paired, and each is a game of its own.
    Labels {
        seed: Option<usize>,
        game: Option<usize>,
    },
}

impl DealColumns {
    /// Also returns a note that says how rows are paired, if the file has other columns than ours.
    pub fn choose(rows: &FirstRows, columns: &Columns) -> (Self, Option<String>) {
        let [seed, game] = [Field::Seed, Field::Game].map(|field| columns[field]);
        let is_ours = |field: Field| columns[field].is_some_and(|at| rows.keys[at] == field.key());
        let has_values = |&column: &usize| rows.holds(column, &|_| true);
        let [seed, mut game] = [seed, game].map(|column| column.filter(has_values));

        let mut found = Labels::count(rows, columns, [seed, game]);
        if seed.is_some() && game.is_some() {
            // Where games are numbered through the whole file, only their seeds are shared.
            let seeds = Labels::count(rows, columns, [seed, None]);
            if found.shared() == 0 && seeds.shared() > 1 && seeds.repeats() == 0 {
                (game, found) = (None, seeds);
            } else if is_ours(Field::Seed) && is_ours(Field::Game) {
                return (Self::Ours, None);
            }
        }

        let used = [(Field::Seed, seed), (Field::Game, game)];
        let used = used
            .iter()
            .filter_map(|&(field, column)| Some((field, column?)));
        let (titles, flags): (Vec<_>, Vec<_>) = used
            .map(|(field, at)| {
                (
                    format!("`{}`", rows.titles[at].escape_debug()),
                    field.flag(""),
                )
            })
            .unzip();
        let (titles, flags) = (titles.join(" and "), flags.join(" "));
        if found.repeats() > 0 && found.labels < FEWEST_REPEATED_DEALS {
            let note = format!(
                "rows are not paired by {titles}, since a Player's rows repeat a few values; each row counts as a game"
            );
            let (seed, game) = (None, None);
            return (Self::Labels { seed, game }, Some(note));
        }
        let repeats = if found.repeats() > 0 {
            ", and a Player's several rows for one deal each count as a game"
        } else {
            ""
        };
        let note = format!(
            "rows with the same {titles} are paired as one deal{repeats}; to compare them unpaired, add {flags}"
        );
        (
            Self::Labels { seed, game },
            (!titles.is_empty()).then_some(note),
        )
    }
}

/// The values in the columns that label deals.
struct Labels {
    /// The rows that have one.
    rows: usize,
    /// The different ones, counted anew for each pairing.
    by_pairing: usize,
    /// The different ones in the whole file.
    labels: usize,
}

impl Labels {
    fn count(rows: &FirstRows, columns: &Columns, label: [Option<usize>; 2]) -> Self {
        let (mut count, mut by_pairing, mut labels) = (0, HashSet::new(), HashSet::new());
        let pairing = [Field::Player, Field::Computer, Field::Rules];
        for row in 0..rows.count() {
            let label = label.map(|column| rows.cell(row, column));
            if !label.into_iter().all(is_missing) {
                count += 1;
                by_pairing.insert((pairing.map(|field| rows.cell(row, columns[field])), label));
                labels.insert(label);
            }
        }
        Self {
            rows: count,
            by_pairing: by_pairing.len(),
            labels: labels.len(),
        }
    }

    fn repeats(&self) -> usize {
        self.rows - self.by_pairing
    }

    fn shared(&self) -> usize {
        self.by_pairing - self.labels
    }
}
