//! Grids and moves as NumPy arrays.

use arena2048_game::rules::{Direction, Directions, Grid, Size};
use numpy::ndarray::{Array, IntoDimension};
use numpy::{Element, IntoPyArray, PyReadonlyArray3, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::setup::value_error;

pub type AnyArray<'py> = Bound<'py, PyAny>;

/// `values` has an item for each place in `shape`.
pub fn array<T: Element>(
    py: Python<'_>,
    shape: impl IntoDimension,
    values: Vec<T>,
) -> AnyArray<'_> {
    let array = Array::from_shape_vec(shape, values).expect("the shape is that of the values");
    array.into_pyarray(py).into_any()
}

/// The exponents of `grids`, with the shape (N, rows, columns).
pub fn grids_array(
    py: Python<'_>,
    size: Size,
    grids: impl ExactSizeIterator<Item = Grid>,
) -> AnyArray<'_> {
    let count = grids.len();
    let mut ranks = vec![0; count * size.area()];
    for (grid, ranks) in grids.zip(ranks.chunks_exact_mut(size.area())) {
        grid.write_ranks(ranks);
    }
    array(py, (count, size.rows(), size.columns()), ranks)
}

/// A flag for each action.
#[inline]
pub fn mask<T: From<bool>>(legal: Directions) -> [T; 4] {
    Direction::ALL.map(|direction| legal.contains(direction).into())
}

pub fn direction(action: i64) -> Option<Direction> {
    Direction::ALL.get(usize::try_from(action).ok()?).copied()
}

pub fn read_grids(grids: &PyReadonlyArray3<u8>) -> PyResult<(Size, Vec<Grid>)> {
    let size = Size::new(grids.shape()[1], grids.shape()[2]).map_err(value_error)?;
    let each = grids.as_slice()?.chunks_exact(size.area());
    let read: Result<_, _> = each.map(|ranks| Grid::from_ranks(size, ranks)).collect();
    let refuse = |rank| value_error(format_args!("no tile has the exponent {rank}"));
    Ok((size, read.map_err(refuse)?))
}

/// The grid after each slide, its points, and whether it is legal.
#[pyfunction]
pub fn afterstates<'py>(
    py: Python<'py>,
    grids: PyReadonlyArray3<u8>,
) -> PyResult<(AnyArray<'py>, AnyArray<'py>, AnyArray<'py>)> {
    let (size, grids) = read_grids(&grids)?;
    let count = grids.len();
    let mut after = vec![0; count * 4 * size.area()];
    let (mut points, mut legal) = (Vec::with_capacity(4 * count), Vec::with_capacity(4 * count));
    py.detach(|| {
        for (grid, after) in grids.iter().zip(after.chunks_exact_mut(4 * size.area())) {
            for (direction, after) in Direction::ALL
                .into_iter()
                .zip(after.chunks_exact_mut(size.area()))
            {
                let slide = grid.slide(direction);
                slide.grid().write_ranks(after);
                points.push(slide.points() as i64);
            }
            legal.extend(mask::<bool>(grid.legal_moves()));
        }
    });
    Ok((
        array(py, (count, 4, size.rows(), size.columns()), after),
        array(py, (count, 4), points),
        array(py, (count, 4), legal),
    ))
}
