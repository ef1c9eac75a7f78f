//! Finds the totals and averages that people put among their games.
//!
//! A label alone does not tell, since a bot may be named `max` or `average`. So a row with a label
//! is held back until the file ends, and is then judged with the others that have the same label.

use std::collections::{BTreeMap, HashSet};

use super::cells::is_missing;
use super::columns::Columns;
use super::error::SheetError;
use super::fields::Field;
use super::first_rows::FirstRows;
use super::row_reader::HeldGame;
use crate::csv_input::{CsvRow, TotalLabel, snake_case};
use crate::report::words;

pub(super) struct Totals {
    columns: Columns,
    /// The columns that start with a number or are empty, and so may hold a label in a later row.
    figure_columns: Vec<usize>,
    /// The column that numbers the games, if the first of them has a number.
    id_column: Option<usize>,
    /// The Players so far, as written and in snake case.
    names: HashSet<String>,
    keys: HashSet<String>,
    all: Scores,
    /// The games since the last total or change of Player, and that Player.
    block: Scores,
    block_name: String,
    is_block_closed: bool,
    last_line: u64,
    blank_lines: u64,
    held: BTreeMap<String, HeldRows>,
    /// The lines of the rows that were left out.
    left_out: Vec<u64>,
}

struct HeldRows {
    label: TotalLabel,
    rows: Vec<(u64, Result<HeldGame, SheetError>)>,
    /// Whether each row shows by more than its label that it is no game.
    are_all_totals: bool,
    /// Whether any has a number of its own, as a game has.
    has_id: bool,
}

#[derive(Clone, Copy, Default)]
struct Scores {
    count: u64,
    sum: u128,
    min: u64,
    max: u64,
}

impl Scores {
    fn add(&mut self, score: u64) {
        self.min = if self.count == 0 {
            score
        } else {
            self.min.min(score)
        };
        self.max = self.max.max(score);
        self.sum += u128::from(score);
        self.count += 1;
    }

    /// The mean may have been rounded either way.
    fn has_sum_or_mean(&self, figure: u64) -> bool {
        let (figure, count) = (u128::from(figure), u128::from(self.count));
        count > 0 && figure == self.sum || (figure * count).abs_diff(self.sum) < count
    }

    fn has_figure(&self, figure: u64) -> bool {
        self.has_sum_or_mean(figure)
            || self.count > 0 && [self.min, self.max, self.count].contains(&figure)
    }
}

impl Totals {
    pub fn new(rows: &FirstRows, columns: &Columns) -> Self {
        let first = |column| rows.cell(0, Some(column));
        let last = columns[Field::Score].unwrap_or(0);
        let may_hold_label = |&column: &usize| match columns.field_at(column) {
            Some(Field::Game | Field::Seed | Field::Score) => true,
            Some(_) => false,
            None => column < last && !first(column).starts_with(char::is_alphabetic),
        };
        let own_id = columns[Field::Game].or(columns[Field::Seed]);
        let id_column = own_id.or(Some(0).filter(|&column| columns.is_free(column)));
        Self {
            columns: columns.clone(),
            figure_columns: (0..rows.titles.len()).filter(may_hold_label).collect(),
            id_column: id_column.filter(|&column| !is_missing(first(column))),
            names: HashSet::new(),
            keys: HashSet::new(),
            all: Scores::default(),
            block: Scores::default(),
            block_name: String::new(),
            is_block_closed: false,
            last_line: 0,
            blank_lines: 0,
            held: BTreeMap::new(),
            left_out: Vec::new(),
        }
    }

    /// The label of a row that may be a total, with its column.
    pub fn label(&self, row: CsvRow) -> Option<(usize, TotalLabel)> {
        let has_letter = |&column: &usize| row.cell(column).starts_with(char::is_alphabetic);
        let is_new = |&column: &usize| {
            row.cell(column) != self.block_name && !self.names.contains(row.cell(column))
        };
        let figures = self.figure_columns.iter().copied().filter(has_letter);
        let mut candidates = figures.chain(self.columns[Field::Player].filter(is_new));
        let is_player = |key: &str| self.keys.contains(key);
        candidates.find_map(|at| Some((at, TotalLabel::of(row.cell(at), &is_player)?)))
    }

    /// Keeps a row that has a label until the end.
    pub fn hold(
        &mut self,
        row: CsvRow,
        (column, label): (usize, TotalLabel),
        game: Result<HeldGame, SheetError>,
    ) {
        let id = self
            .id_column
            .filter(|&id| id != column)
            .map(|id| row.cell(id));
        let is_total = match &game {
            Err(_) => true,
            Ok(game) => {
                let is_out_of_place = match self.columns.field_at(column) {
                    Some(Field::Player) => false,
                    Some(_) => true,
                    None => label == TotalLabel::Clear,
                };
                is_out_of_place
                    || id == Some("")
                    || [self.all, self.block]
                        .iter()
                        .any(|above| above.has_figure(game.facts.score))
            }
        };
        let held = self.held.entry(row.cell(column).to_owned());
        let held = held.or_insert_with(|| HeldRows {
            label,
            rows: Vec::new(),
            are_all_totals: true,
            has_id: false,
        });
        held.are_all_totals &= is_total;
        held.has_id |= id.is_some_and(|id| !id.is_empty());
        held.rows.push((row.line, game));
        self.is_block_closed = true;
        self.last_line = row.line;
    }

    /// Whether a row with no label is a game. It is not if it stands apart from the games above
    /// it, and has their sum or their mean.
    pub fn admits(&mut self, row: CsvRow, score: u64) -> bool {
        let follows_blank = self.last_line > 0 && row.line > self.last_line + 1;
        self.blank_lines += u64::from(follows_blank);
        self.last_line = row.line;
        let is_nameless = self.columns[Field::Player].is_none();
        let stands_apart = self.id_column.is_some_and(|id| row.cell(id).is_empty())
            || is_nameless && follows_blank && self.blank_lines == 1;
        let sums_up = |above: &Scores| above.count > 1 && above.has_sum_or_mean(score);
        if stands_apart && [self.all, self.block].iter().any(sums_up)
            || is_nameless
                && self.id_column.is_none()
                && self.all.count > 2
                && self.all.sum == score.into()
                && score > self.all.max
        {
            self.left_out.push(row.line);
            self.is_block_closed = true;
            return false;
        }

        let name = self.columns.cell(row, Field::Player);
        if self.is_block_closed || name != self.block_name {
            if !self.names.contains(name) {
                self.names.insert(name.to_owned());
                self.keys.insert(snake_case(name));
            }
            name.clone_into(&mut self.block_name);
            (self.block, self.is_block_closed) = (Scores::default(), false);
        }
        self.all.add(score);
        self.block.add(score);
        true
    }

    /// Returns the rows that were held back but are games. `warn` is told of the others.
    pub fn finish(mut self, warn: &mut dyn FnMut(String)) -> Result<Vec<HeldGame>, SheetError> {
        let mut games = Vec::new();
        for (name, held) in self.held {
            let is_clear = held.label == TotalLabel::Clear && !held.has_id;
            if self.all.count > 0 && (held.are_all_totals || is_clear && held.rows.len() == 1) {
                self.left_out.extend(held.rows.iter().map(|(line, _)| line));
                continue;
            } else if self.all.count > 0 && !held.has_id && (is_clear || held.rows.len() == 1) {
                let (name, line) = (words::name(&name), held.rows[0].0);
                warn(format!(
                    "the rows with `{name}` count as games; if they sum up others, delete them, from line {line} on"
                ));
            }
            for (_, game) in held.rows {
                games.push(game?);
            }
        }
        if let Some(first) = self.left_out.iter().min() {
            warn(match self.left_out.len() {
                1 => format!("line {first} is left out, since it sums up other rows"),
                count => format!(
                    "{count} rows are left out, since they sum up other rows; the first is on line {first}"
                ),
            });
        }
        Ok(games)
    }
}
