//! A CSV of positions, which games can start from and `check` can ask about.

use std::fs::File;
use std::path::{Path, PathBuf};

use arena2048_game::rules::{Direction, Grid};

use crate::csv_input::{CsvError, CsvRow, Sheet};

const MOST_POSITIONS: usize = 100_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    /// In its file, from 1.
    pub line: u64,
    pub grid: Grid,
    /// The moves that count as right, from the column `good`, or else `better` as a review has it.
    pub good: Vec<Direction>,
}

#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct PositionsError {
    path: PathBuf,
    fault: Fault,
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error(transparent)]
    Csv(#[from] CsvError),
    #[error("{0}: {1}")]
    Cell(String, String),
    #[error("it has no positions; expected a grid like 2,2/0,4 on each row")]
    Empty,
    #[error("it is over the limit of 100,000 positions")]
    TooMany,
}

/// Every grid has the size of the first.
pub fn read_positions(path: &Path) -> Result<Vec<Position>, PositionsError> {
    read(path).map_err(|fault| PositionsError {
        path: path.to_owned(),
        fault,
    })
}

fn read(path: &Path) -> Result<Vec<Position>, Fault> {
    let mut sheet = Sheet::open(File::open(path).map_err(CsvError::Io)?, &["grid"])?;
    let grids = sheet.column("grid")?.expect("the header has it");
    let moves = sheet.column("good")?.or(sheet.column("better")?);
    let mut positions: Vec<Position> = Vec::new();
    while let Some(row) = sheet.next_row()? {
        let grid = Grid::from_typed(row.cell(grids)).map_err(|error| in_cell(row, grids, error))?;
        if let Some(first) = positions.first().filter(|it| it.grid.size() != grid.size()) {
            let what = format!(
                "this grid is {}, and the first is {}",
                grid.size(),
                first.grid.size()
            );
            return Err(in_cell(row, grids, what));
        }
        if positions.len() == MOST_POSITIONS {
            return Err(Fault::TooMany);
        }
        let good = moves
            .map(|column| read_moves(row, column, grid))
            .transpose()?;
        positions.push(Position {
            line: row.line,
            grid,
            good: good.unwrap_or_default(),
        });
    }
    if positions.is_empty() {
        return Err(Fault::Empty);
    }
    Ok(positions)
}

fn read_moves(row: CsvRow, column: usize, grid: Grid) -> Result<Vec<Direction>, Fault> {
    let (legal, words) = (
        grid.legal_moves(),
        row.cell(column).split([' ', ',', ';', '\u{A0}']),
    );
    let read = |word: &str| {
        let direction = word.parse().ok().filter(|&it| legal.contains(it));
        let expected = || format!("expected moves that are legal there ({legal}), found {word:?}");
        direction.ok_or_else(|| in_cell(row, column, expected()))
    };
    words.filter(|word| !word.is_empty()).map(read).collect()
}

fn in_cell(row: CsvRow, column: usize, what: impl ToString) -> Fault {
    Fault::Cell(row.place(column).to_string(), what.to_string())
}
