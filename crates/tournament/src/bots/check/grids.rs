//! Grids that a bot seldom meets in its author's tests.

use arena2048_game::rules::{Cell, Direction, Grid, Size, Tile};

pub(super) fn awkward(size: Size) -> Vec<Grid> {
    let filled = |lowest, is_empty: &dyn Fn(Cell) -> bool| filled(size, lowest, is_empty);
    let (top_left, bottom_right) = (
        Cell::new(0, 0),
        Cell::new(size.rows() - 1, size.columns() - 1),
    );
    let is_at_wall = |direction, cell: Cell| match direction {
        Direction::Up => cell.row() == 0,
        Direction::Down => cell.row() == bottom_right.row(),
        Direction::Left => cell.column() == 0,
        Direction::Right => cell.column() == bottom_right.column(),
    };
    let one_way = Direction::ALL.map(|direction| filled(0, &|cell| is_at_wall(direction, cell)));
    let mut grids = one_way.to_vec();
    grids.push(filled(0, &|cell| cell != top_left));
    // Every move loses.
    grids.push(filled(3, &|cell| cell == top_left));
    for neighbour in [Cell::new(0, 1), Cell::new(1, 0)] {
        let mut one_merge = filled(0, &|_| false);
        one_merge.set(top_left, tile(9));
        one_merge.set(neighbour, tile(9));
        grids.push(one_merge);
    }
    grids
}

/// Tiles past 32768, whose ranks do not fit in four bits.
pub(super) fn with_huge_tiles(size: Size) -> Grid {
    let bottom_right = Cell::new(size.rows() - 1, size.columns() - 1);
    filled(size, 12, &|cell| cell == bottom_right)
}

/// No two neighbours are equal.
fn filled(size: Size, lowest: usize, is_empty: &dyn Fn(Cell) -> bool) -> Grid {
    let mut grid = Grid::empty(size);
    for cell in size.cells().filter(|&cell| !is_empty(cell)) {
        grid.set(cell, tile(lowest + (2 * cell.row() + cell.column()) % 5));
    }
    grid
}

fn tile(rank: usize) -> Option<Tile> {
    Tile::new(2 << rank)
}
