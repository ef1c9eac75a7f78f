//! The slow methods of a bot's `Grid`, whose rows are tuples of tile values.
//!
//! Each returns `None` for rows that are no grid of the arena's, which the plain method then handles.

use arena2048_game::rules::{Cell, Direction, Grid, Size, Tile};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

fn read(rows: &Bound<PyAny>) -> Option<Grid> {
    let rows = rows.cast::<PyTuple>().ok()?;
    let columns = rows
        .get_borrowed_item(0)
        .ok()?
        .cast::<PyTuple>()
        .ok()?
        .len();
    let mut grid = Grid::empty(Size::new(rows.len(), columns).ok()?);
    for (row, line) in rows.iter_borrowed().enumerate() {
        let line = line
            .cast::<PyTuple>()
            .ok()
            .filter(|line| line.len() == columns)?;
        for (column, value) in line.iter_borrowed().enumerate() {
            match value.extract().ok()? {
                0 => {}
                value => grid.set(Cell::new(row, column), Tile::new(value)?),
            }
        }
    }
    Some(grid)
}

pub fn rows_of<'py>(py: Python<'py>, grid: &Grid) -> PyResult<Bound<'py, PyTuple>> {
    let line = |row| {
        let value = |column| grid.get(Cell::new(row, column)).map_or(0, Tile::value);
        PyTuple::new(py, (0..grid.size().columns()).map(value))
    };
    PyTuple::new(
        py,
        (0..grid.size().rows())
            .map(line)
            .collect::<PyResult<Vec<_>>>()?,
    )
}

pub fn names_of_legal_moves<'py>(py: Python<'py>, grid: &Grid) -> PyResult<Bound<'py, PyList>> {
    PyList::new(py, grid.legal_moves().map(Direction::as_str))
}

#[pyfunction]
pub fn slide<'py>(
    rows: &Bound<'py, PyAny>,
    direction: &Bound<PyAny>,
) -> PyResult<Option<(Bound<'py, PyTuple>, u64)>> {
    let name = direction
        .cast::<PyString>()
        .ok()
        .and_then(|name| name.to_str().ok());
    let direction = Direction::ALL
        .into_iter()
        .find(|way| Some(way.as_str()) == name);
    let slide = read(rows)
        .zip(direction)
        .map(|(grid, direction)| grid.slide(direction));
    (slide.map(|slide| Ok((rows_of(rows.py(), &slide.grid())?, slide.points())))).transpose()
}

#[pyfunction]
pub fn legal_moves<'py>(rows: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyList>>> {
    read(rows)
        .map(|grid| names_of_legal_moves(rows.py(), &grid))
        .transpose()
}
