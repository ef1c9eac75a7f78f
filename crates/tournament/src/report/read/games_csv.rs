//! The rows of a games CSV, as games.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::fs::File;

use arena2048_game::agent::Role;
use arena2048_game::random::Deal;

use super::cells::{Cells, text_of};
use super::columns::{Columns, REQUIRED};
use super::error::{CellFault, SheetError};
use super::number::{DecimalMark, Number};
use crate::csv_input::{CsvRow, Sheet};
use crate::report::ReportError;
use crate::report::games::{Facts, Games, Source, grid_check};

struct GameReader {
    columns: Columns,
    mark: Option<DecimalMark>,
    delimiter: char,
    header_width: usize,
    first_row_width: Option<usize>,
    has_rounded_seeds: bool,
    /// The index of each pairing, by the cells that name it, so that those are cleaned up once.
    pairings: HashMap<Vec<u8>, usize>,
    /// The current row's key to `pairings`.
    key: Vec<u8>,
}

/// Adds every row of source number `index` to `games`.
pub(in crate::report) fn read_games(
    source: &Source,
    index: usize,
    games: &mut Games,
) -> Result<(), ReportError> {
    read(source, index, games).map_err(|error| error.in_file(&source.games_file))
}

fn read(source: &Source, index: usize, games: &mut Games) -> Result<(), SheetError> {
    let mut sheet = Sheet::open(File::open(&source.games_file)?, REQUIRED)?;
    let columns = Columns::find(&sheet)?;
    refuse_games_above_header(&sheet, &columns)?;
    let mut reader = GameReader {
        mark: columns.decimal_mark(&sheet),
        columns,
        delimiter: sheet.delimiter().into(),
        header_width: sheet.header().width(),
        first_row_width: None,
        has_rounded_seeds: false,
        pairings: HashMap::new(),
        key: Vec::new(),
    };

    let mut torn_line = None;
    loop {
        let row = if source.is_run {
            sheet.next_whole_row(&mut torn_line)?
        } else {
            sheet.next_row()?
        };
        let Some(row) = row else { break };
        reader.check_width(row)?;
        let facts = reader.facts(row)?;
        let pairing = reader.pairing(row, index, games)?;
        let detail = reader.columns.detail.map_or("", |column| row.cell(column));
        games.add(pairing, &facts, &text_of(detail));
        games.sources[index].rows += 1;
    }

    let (file, notes) = (source.games_file.display(), &mut games.notes);
    if let Some(line) = torn_line {
        notes.push(format!(
            "{file} ends in half a row, on line {line}, which is left out"
        ));
    }
    notes.extend(sheet.guessed_encoding().map(|guess| guess.warning(&file)));
    if reader.has_rounded_seeds {
        notes.push(format!(
            "{file} has seeds that a spreadsheet rounded, so its deals match none in other files"
        ));
    }
    Ok(())
}

/// Sorting a sheet can move its header down among the games, which would then pass for a title.
fn refuse_games_above_header(sheet: &Sheet, columns: &Columns) -> Result<(), SheetError> {
    let mut rows = sheet.rows_above_header();
    while let Ok(Some(row)) = rows.next_row() {
        let (player, score) = (row.cell(columns.player), row.cell(columns.score));
        let has_score = |mark| Number::parse(score, mark).is_some();
        let has_name = !player.is_empty() && !player.ends_with(':');
        if row.width() >= columns.least_width
            && has_name
            && DecimalMark::BOTH.into_iter().any(has_score)
        {
            return Err(CellFault::AboveHeader(sheet.header().line).at(row, columns.score));
        }
    }
    Ok(())
}

impl GameReader {
    /// One cell too many or too few shifts the others, as an unquoted `1,234` does.
    fn check_width(&mut self, row: CsvRow) -> Result<(), SheetError> {
        let (found, header) = (row.width(), self.header_width);
        let first_row = *self.first_row_width.get_or_insert(found);
        // Some programs end every row with a delimiter, but not the header.
        let fits = if found.max(first_row) > header {
            found == first_row && row.cells().skip(header).all(str::is_empty)
        } else {
            found >= self.columns.least_width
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

    fn facts(&mut self, row: CsvRow) -> Result<Facts, SheetError> {
        let (columns, mark) = (&self.columns, self.mark);
        let cells = Cells { row, mark };
        let Some(score) = cells.whole(Some(columns.score))? else {
            let fault = CellFault::expected("a score", row.cell(columns.score));
            return Err(fault.at(row, columns.score));
        };
        let deal = match cells.seed(columns.seed, &mut self.has_rounded_seeds)? {
            Some(seed) => cells.whole(columns.game)?.map(|game| Deal::new(seed, game)),
            None => None,
        };
        let grid = columns.final_grid.map(|column| row.cell(column));
        Ok(Facts {
            deal,
            score,
            max_tile: cells.tile(columns.max_tile)?,
            moves: cells.whole(columns.moves)?,
            won: cells.flag(columns.won)?,
            outcome: cells.outcome(columns.outcome)?,
            player_micros: cells.time(columns.player_ms)?,
            longest_micros: cells.time(columns.max_turn_ms)?,
            short_turns: cells.whole(columns.short_turns)?.unwrap_or(0),
            grid: grid.and_then(|text| grid_check(text.as_bytes())),
        })
    }

    fn pairing(
        &mut self,
        row: CsvRow,
        source: usize,
        games: &mut Games,
    ) -> Result<usize, SheetError> {
        let columns = &self.columns;
        let cells = [Some(columns.player), columns.computer, columns.rules]
            .map(|column| column.map_or("", |column| row.cell(column)));
        self.key.clear();
        for cell in cells {
            self.key.extend_from_slice(cell.as_bytes());
            // UTF-8 never has this byte.
            self.key.push(0xFF);
        }
        if let Some(&pairing) = self.pairings.get(&self.key) {
            return Ok(pairing);
        }
        let [player, computer, rules] = cells.map(text_of);
        if player.is_empty() {
            return Err(CellFault::NoName.at(row, columns.player));
        }
        let pairing = games.pairing(source, &player, &computer, &rules);
        games.check_limits(source).map_err(|over| {
            let column = columns.computer.filter(|_| over.role() == Role::Computer);
            CellFault::OverLimit(over).at(row, column.unwrap_or(columns.player))
        })?;
        self.pairings.insert(self.key.clone(), pairing);
        Ok(pairing)
    }
}
