//! One row of a games CSV, as a game.

use std::cmp::Ordering;

use arena2048_game::random::Deal;

use super::cells::{Cells, hash_of};
use super::deal_columns::DealColumns;
use super::error::{CellFault, SheetError};
use super::fields::Field;
use super::layout::Layout;
use crate::csv_input::{CsvRow, Sheet};
use crate::report::games::{Facts, grid_check};

/// The cells that name a row's pairing, and its detail, as they are written.
pub(super) const TEXT_FIELDS: [Field; 4] =
    [Field::Player, Field::Computer, Field::Rules, Field::Detail];

/// A game that outlives its row.
pub(super) struct HeldGame {
    pub facts: Facts,
    /// The cells of [`TEXT_FIELDS`].
    pub texts: [String; 4],
    pub line: u64,
}

pub(super) struct RowReader<'a> {
    layout: &'a Layout,
    delimiter: char,
    header_width: usize,
    first_row_width: Option<usize>,
    pub has_rounded_seeds: bool,
}

impl<'a> RowReader<'a> {
    pub fn new(sheet: &Sheet, layout: &'a Layout) -> Self {
        Self {
            layout,
            delimiter: sheet.delimiter().into(),
            header_width: sheet.header().width(),
            first_row_width: None,
            has_rounded_seeds: false,
        }
    }

    pub fn held_game(&mut self, row: CsvRow) -> Result<HeldGame, SheetError> {
        Ok(HeldGame {
            facts: self.facts(row)?,
            texts: TEXT_FIELDS.map(|field| self.layout.columns.cell(row, field).to_owned()),
            line: row.line,
        })
    }

    pub fn facts(&mut self, row: CsvRow) -> Result<Facts, SheetError> {
        self.check_width(row)?;
        let Layout {
            ref columns, mark, ..
        } = *self.layout;
        let cells = Cells { row, mark };
        let Some(score) = cells.whole(columns[Field::Score])? else {
            let fault = CellFault::expected("a score", row.cell(self.layout.score));
            return Err(fault.at(row, self.layout.score));
        };
        let (mut deal, mut deal_label) = (None, None);
        match self.layout.deals {
            DealColumns::Ours => {
                if let Some(seed) = cells.seed(columns[Field::Seed], &mut self.has_rounded_seeds)? {
                    deal = cells
                        .whole(columns[Field::Game])?
                        .map(|game| Deal::new(seed, game));
                }
            }
            DealColumns::Labels { seed, game } => {
                let label = [
                    cells.seed(seed, &mut self.has_rounded_seeds)?,
                    cells.seed(game, &mut false)?,
                ];
                deal_label = (label != [None; 2]).then(|| hash_of(&label));
            }
        }
        Ok(Facts {
            deal,
            deal_label,
            score,
            max_tile: cells.tile(columns[Field::MaxTile])?,
            moves: cells.whole(columns[Field::Moves])?,
            won: cells.flag(columns[Field::Won])?,
            outcome: cells.outcome(columns[Field::Outcome])?,
            player_micros: cells.time(columns[Field::PlayerMs])?,
            longest_micros: cells.time(columns[Field::MaxTurnMs])?,
            short_turns: cells.whole(columns[Field::ShortTurns])?.unwrap_or(0),
            grid: grid_check(columns.cell(row, Field::FinalGrid).as_bytes()),
        })
    }

    /// One cell too many or too few shifts the others, as an unquoted `1,234` does.
    fn check_width(&mut self, row: CsvRow) -> Result<(), SheetError> {
        let (found, header) = (row.width(), self.header_width);
        let first_row = *self.first_row_width.get_or_insert(found);
        // Some programs end every row with a delimiter, but not the header.
        let fits = if found.max(first_row) > header {
            found == first_row && row.cells().skip(header).all(str::is_empty)
        } else {
            found >= self.layout.columns.least_width
        };
        let too_few = |other, expected| CellFault::TooFewCells {
            other,
            expected,
            found,
        };
        let fault = match found.cmp(&header) {
            _ if fits => return Ok(()),
            Ordering::Less => too_few("the header", header),
            Ordering::Equal => too_few("the first row", first_row),
            Ordering::Greater => CellFault::TooManyCells {
                expected: header,
                found,
                delimiter: self.delimiter,
            },
        };
        Err(fault.at(row, found.min(header)))
    }
}
