//! Adds the rows of games CSVs to the games of a report.

use std::collections::HashMap;
use std::fs::File;
use std::path::Path;

use arena2048_game::agent::Role;

use super::advice::{self, ANY_COLUMN};
use super::cells::text_of;
use super::columns::{header_rank, titled};
use super::error::{CellFault, SheetError};
use super::fields::{ColumnChoice, Field};
use super::first_rows::FirstRows;
use super::layout::Layout;
use super::row_reader::{RowReader, TEXT_FIELDS};
use super::totals::Totals;
use crate::csv_input::{CsvRow, Place, Sheet};
use crate::report::ReportError;
use crate::report::games::{Facts, Games, Source};

/// Reads one source after another.
pub(in crate::report) struct GamesReader<'a> {
    choices: &'a [ColumnChoice],
    /// The titles in `choices` that no file has had so far.
    unmatched: Vec<&'a str>,
    /// The columns of the last file that `choices` applied to, as a refusal lists them.
    last_columns: String,
    /// How rows were paired. Many files may be paired alike.
    pairing_notes: Vec<String>,
}

impl<'a> GamesReader<'a> {
    /// `choices` apply to every source but a run.
    pub fn new(choices: &'a [ColumnChoice]) -> Self {
        let titles = choices.iter().map(|choice| choice.title.as_str());
        Self {
            choices,
            unmatched: titles.filter(|title| !title.is_empty()).collect(),
            last_columns: "; --column does not apply to a run".to_owned(),
            pairing_notes: Vec::new(),
        }
    }

    /// Adds every game of source number `index` to `games`.
    pub fn read(&mut self, index: usize, games: &mut Games) -> Result<(), ReportError> {
        let source = &games.sources[index];
        let (file, own_name) = (source.games_file.clone(), player_named_after(source));
        let is_run = source.is_run;
        let mut adder = GameAdder {
            games,
            source: index,
            own_name,
            pairings: HashMap::new(),
            key: Vec::new(),
        };
        let read = if is_run {
            read_run(&file, &mut adder)
        } else {
            self.read_other_file(&file, &mut adder)
        };
        read.map_err(|error| error.in_file(&file))
    }

    /// Refuses a choice of a column that no file has.
    pub fn finish(self, games: &mut Games) -> Result<(), ReportError> {
        if let Some(title) = self.unmatched.first() {
            let source = games.sources.iter().rfind(|source| !source.is_run);
            let file = source
                .or(games.sources.last())
                .map(|source| &*source.games_file);
            let problem = format!(
                "there is no column {title:?} to choose{}",
                self.last_columns
            );
            return Err(ReportError::whole_file(
                file.unwrap_or(Path::new("")),
                problem,
            ));
        }
        if games.pairings.len() > 1 {
            games.notes.extend(self.pairing_notes);
        }
        Ok(())
    }

    fn read_other_file(&mut self, file: &Path, adder: &mut GameAdder) -> Result<(), SheetError> {
        let rank = |keys: &[&str]| header_rank(keys, self.choices);
        let mut sheet = Sheet::open_by_rank(File::open(file)?, &rank)?;
        let first_rows = FirstRows::of(&sheet);
        self.unmatched
            .retain(|title| matches!(titled(&sheet, title), Ok(None)));
        self.last_columns = advice::columns_and(&first_rows, ANY_COLUMN);

        let layout = Layout::of_other_file(&sheet, &first_rows, self.choices)?;
        let doubt = advice::doubt_about_players(&first_rows, &layout.columns, &adder.own_name);
        let mut warnings = Vec::from_iter(doubt);
        let mut reader = RowReader::new(&sheet, &layout);
        let mut totals = Totals::new(&first_rows, &layout.columns);
        let read_rows = || -> Result<(), SheetError> {
            while let Some(row) = sheet.next_row()? {
                if let Some(label) = totals.label(row) {
                    totals.hold(row, label, reader.held_game(row));
                    continue;
                }
                let facts = reader.facts(row)?;
                if totals.admits(row, facts.score) {
                    adder.add_row(row, &facts, &layout)?;
                }
            }
            for game in totals.finish(&mut |warning| warnings.push(warning))? {
                let place = |column| Place {
                    line: game.line,
                    ..sheet.header().place(column)
                };
                adder.add(
                    game.texts.each_ref().map(String::as_str),
                    &game.facts,
                    &layout,
                    &place,
                )?;
            }
            Ok(())
        };
        read_rows().map_err(|error| match error.column() {
            Some(column) => error.advised(layout.advice(&first_rows, column)),
            None => error,
        })?;

        let notes = &mut adder.games.notes;
        notes.extend(
            warnings
                .iter()
                .map(|text| format!("{}: {text}", file.display())),
        );
        note_spreadsheet_damage(file, &sheet, &reader, notes);
        if let Some(note) = layout
            .pairing_note
            .filter(|note| !self.pairing_notes.contains(note))
        {
            self.pairing_notes.push(note);
        }
        Ok(())
    }
}

fn read_run(file: &Path, adder: &mut GameAdder) -> Result<(), SheetError> {
    let mut sheet = Sheet::open(File::open(file)?, &["player", "score"])?;
    let layout = Layout::of_run(&sheet)?;
    let (mut reader, mut torn_line) = (RowReader::new(&sheet, &layout), None);
    while let Some(row) = sheet.next_whole_row(&mut torn_line)? {
        adder.add_row(row, &reader.facts(row)?, &layout)?;
    }
    let notes = &mut adder.games.notes;
    if let Some(line) = torn_line {
        let file = file.display();
        notes.push(format!(
            "{file} ends in half a row, on line {line}, which is left out"
        ));
    }
    note_spreadsheet_damage(file, &sheet, &reader, notes);
    Ok(())
}

fn note_spreadsheet_damage(
    file: &Path,
    sheet: &Sheet,
    reader: &RowReader,
    notes: &mut Vec<String>,
) {
    let file = file.display();
    notes.extend(sheet.guessed_encoding().map(|guess| guess.warning(&file)));
    if reader.has_rounded_seeds {
        notes.push(format!(
            "{file} has seeds that a spreadsheet rounded, so its deals match none in other files"
        ));
    }
}

/// The label of a source, which differs from those of the others, less the file's extension.
fn player_named_after(source: &Source) -> String {
    let extension = source.games_file.extension().unwrap_or_default();
    let stem = source
        .label
        .strip_suffix(&format!(".{}", extension.display()));
    stem.unwrap_or(&source.label).to_owned()
}

/// Adds the games of one source to their pairings.
struct GameAdder<'a> {
    games: &'a mut Games,
    source: usize,
    /// The name of the Player, if the file has no column for it.
    own_name: String,
    /// The index of each pairing, by the cells that name it, so that those are cleaned up once.
    pairings: HashMap<Vec<u8>, usize>,
    /// The current row's key to `pairings`.
    key: Vec<u8>,
}

impl GameAdder<'_> {
    fn add_row(&mut self, row: CsvRow, facts: &Facts, layout: &Layout) -> Result<(), SheetError> {
        let texts = TEXT_FIELDS.map(|field| layout.columns.cell(row, field));
        self.add(texts, facts, layout, &|column| row.place(column))
    }

    /// `place` gives the place of a column in the game's row.
    fn add(
        &mut self,
        [names @ .., detail]: [&str; 4],
        facts: &Facts,
        layout: &Layout,
        place: &dyn Fn(usize) -> Place,
    ) -> Result<(), SheetError> {
        self.key.clear();
        for name in names {
            self.key.extend_from_slice(name.as_bytes());
            // UTF-8 never has this byte.
            self.key.push(0xFF);
        }
        let pairing = match self.pairings.get(&self.key) {
            Some(&pairing) => pairing,
            None => self.new_pairing(names, layout).map_err(|(fault, field)| {
                fault.in_place(place(layout.columns[field].unwrap_or(layout.score)))
            })?,
        };
        self.games.add(pairing, facts, &text_of(detail));
        self.games.sources[self.source].rows += 1;
        Ok(())
    }

    fn new_pairing(
        &mut self,
        names: [&str; 3],
        layout: &Layout,
    ) -> Result<usize, (CellFault, Field)> {
        let [mut player, computer, rules] = names.map(text_of);
        if layout.columns[Field::Player].is_none() {
            player.clone_from(&self.own_name);
        } else if player.is_empty() {
            return Err((CellFault::NoName, Field::Player));
        }
        let pairing = self.games.pairing(self.source, &player, &computer, &rules);
        self.games.check_limits(self.source).map_err(|over| {
            let field = match over.role() {
                Role::Player => Field::Player,
                Role::Computer => Field::Computer,
            };
            (CellFault::OverLimit(over), field)
        })?;
        self.pairings.insert(self.key.clone(), pairing);
        Ok(pairing)
    }
}
