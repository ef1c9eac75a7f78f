//! The rows of a games CSV, as games.

use std::cell::Cell;
use std::collections::HashMap;

use arena2048_game::random::Deal;

use super::Source;
use super::cells::{Cells, expected};
use super::columns::Columns;
use super::sheet::Sheet;
use crate::csv_input::Flaw;
use crate::report::ReportError;
use crate::report::games::Games;
use crate::report::row::{Facts, grid_check};
use crate::results::unguarded;

struct Reader<'a> {
    cells: Cells<'a>,
    columns: Columns,
    /// The number of cells in the first row.
    first_length: Option<usize>,
    /// Pairings by the bytes of their names and rules, so that each is decoded once.
    pairings: HashMap<Vec<u8>, usize>,
    key: Vec<u8>,
}

/// Adds every row of source number `index` to `games`.
pub(in crate::report) fn read_games(
    source: &Source,
    index: usize,
    games: &mut Games,
) -> Result<(), ReportError> {
    let sheet = Sheet::open(&source.games_file, &["player", "score"])?;
    let columns = Columns::find(&sheet)?;
    columns.refuse_games_above_header(&sheet)?;
    let mut reader = Reader {
        cells: Cells {
            mark: columns.mark(&sheet),
            sheet,
            met_rounded_seed: Cell::new(false),
        },
        columns,
        first_length: None,
        pairings: HashMap::new(),
        key: Vec::new(),
    };
    let note = |games: &mut Games, text: &str| {
        games
            .notes
            .push(format!("{} {text}", source.games_file.display()));
    };

    loop {
        let sheet = &mut reader.cells.sheet;
        let next = sheet.records.next_row();
        let is_torn = match next {
            Ok(true) => !sheet.records.is_terminated && sheet.records.len() < sheet.titles.len(),
            // Only the last cell, `detail`, may span lines.
            Err(Flaw::UnclosedQuote(column)) => {
                let rest = sheet.records.rest();
                !rest.contains(&b'\n') || column + 1 == sheet.titles.len() && !rest.ends_with(b"\n")
            }
            _ => false,
        };
        if is_torn && source.is_run {
            let line = sheet.records.line;
            note(
                games,
                &format!("ends in half a row, on line {line}, which is left out"),
            );
            break;
        }
        if !next.map_err(|flaw| sheet.explain(flaw))? {
            break;
        }
        match reader.add_row(index, games) {
            Err(_) if reader.cells.sheet.repeats_header() => {}
            added => games.sources[index].rows += added.map(|()| 1)?,
        }
    }

    if reader.cells.sheet.met_windows_1252.get() {
        note(
            games,
            "is not UTF-8 and was read as Windows-1252; if names look wrong, save it as UTF-8",
        );
    }
    if reader.cells.met_rounded_seed.get() {
        note(
            games,
            "has seeds that a spreadsheet rounded, so its deals match none in other files",
        );
    }
    Ok(())
}

impl Reader<'_> {
    fn add_row(&mut self, source: usize, games: &mut Games) -> Result<(), ReportError> {
        self.check_length()?;
        let facts = self.facts()?;
        let pairing = self.pairing(source, games)?;
        let sheet = &self.cells.sheet;
        let detail = self
            .columns
            .detail
            .filter(|&at| !sheet.records.cell(at).is_empty());
        let detail = detail.map(|at| sheet.text(at)).transpose()?;
        games.add(pairing, &facts, unguarded(&detail.unwrap_or_default()));
        Ok(())
    }

    /// A cell too many or too few shifts the others, as an unquoted `1,234` does.
    fn check_length(&mut self) -> Result<(), ReportError> {
        let sheet = &self.cells.sheet;
        let (length, width) = (sheet.records.len(), sheet.titles.len());
        let first_length = *self.first_length.get_or_insert(length);
        let is_empty = |column| sheet.records.cell(column).is_empty();
        // Some programs end every row with a delimiter.
        let fits = if length.max(first_length) > width {
            length == first_length && (width..length).all(is_empty)
        } else {
            length >= self.columns.needed
        };
        if fits {
            return Ok(());
        }
        let (other, its_length) = if length == width {
            ("the first row", first_length)
        } else {
            ("the header", width)
        };
        let mut problem = format!("{other} has {its_length} cells, but this row has {length}");
        if length > width {
            let delimiter = char::from(sheet.delimiter);
            problem += &format!("; a cell that holds {delimiter:?} needs quotes around it");
        }
        Err(sheet.error(length.min(width), problem))
    }

    fn facts(&self) -> Result<Facts, ReportError> {
        let (cells, columns) = (&self.cells, &self.columns);
        let Some(score) = cells.whole(Some(columns.score))? else {
            let problem = expected("a score", &cells.sheet.text(columns.score)?);
            return Err(cells.sheet.error(columns.score, problem));
        };
        let deal = match cells.seed(columns.seed)? {
            Some(seed) => cells.whole(columns.game)?.map(|game| Deal::new(seed, game)),
            None => None,
        };
        let grid = columns.final_grid.map(|at| cells.sheet.records.cell(at));
        Ok(Facts {
            deal,
            score,
            max_tile: cells.tile(columns.max_tile)?,
            moves: cells.whole(columns.moves)?,
            won: cells.flag(columns.won)?,
            outcome: cells.outcome(columns.outcome)?,
            player_micros: cells.microseconds(columns.player_ms)?,
            longest_micros: cells.microseconds(columns.max_turn_ms)?,
            short_turns: cells.whole(columns.short_turns)?.unwrap_or(0),
            grid: grid.and_then(|text| grid_check(&text)),
        })
    }

    fn pairing(&mut self, source: usize, games: &mut Games) -> Result<usize, ReportError> {
        let (sheet, columns) = (&self.cells.sheet, &self.columns);
        let named = [Some(columns.player), columns.computer, columns.rules];
        self.key.clear();
        for column in named.into_iter().flatten() {
            let cell = sheet.records.cell(column);
            self.key.extend((cell.len() as u32).to_le_bytes());
            self.key.extend_from_slice(&cell);
        }
        if let Some(&pairing) = self.pairings.get(&self.key) {
            return Ok(pairing);
        }
        let [player, computer, rules] = named.map(|column| match column {
            Some(column) => sheet.text(column).map(|text| unguarded(&text).to_owned()),
            None => Ok(String::new()),
        });
        let player = player?;
        if player.is_empty() {
            return Err(sheet.error(columns.player, "expected a name, found an empty cell"));
        }
        let pairing = games.pairing(source, &player, &computer?, &rules?);
        self.pairings.insert(self.key.clone(), pairing);
        Ok(pairing)
    }
}
