//! Whether a move takes the largest tile out of its corner.

use arena2048_game::rules::{Direction, Grid};

/// A smaller tile is soon overtaken, so it does not matter where it is.
const SMALLEST_TILE: u64 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CornerExit {
    /// Every legal move would have done so.
    Forced,
    ByChoice,
}

pub(super) fn has_largest_in_corner(grid: &Grid) -> bool {
    let (size, largest) = (grid.size(), grid.max_tile());
    grid.tiles().any(|(cell, tile)| {
        Some(tile) == largest
            && [0, size.rows() - 1].contains(&cell.row())
            && [0, size.columns() - 1].contains(&cell.column())
    })
}

pub(super) fn exit_by(grid: &Grid, played: Direction) -> Option<CornerExit> {
    let stays = |direction| {
        let after = grid.slide(direction).grid();
        // A new largest tile has not left anywhere.
        after.max_tile() > grid.max_tile() || has_largest_in_corner(&after)
    };
    if grid.max_tile()?.value() < SMALLEST_TILE || !has_largest_in_corner(grid) || stays(played) {
        None
    } else if grid.legal_moves().any(stays) {
        Some(CornerExit::ByChoice)
    } else {
        Some(CornerExit::Forced)
    }
}

#[cfg(test)]
mod tests {
    use Direction::{Down, Left, Right};

    use super::*;

    #[test]
    fn an_exit_is_by_choice_if_another_move_keeps_the_corner() {
        for (grid, played, expected) in [
            ("64,2,0/2,0,0/0,0,4", Right, Some(CornerExit::ByChoice)),
            ("64,2,0/2,4,0/0,0,0", Right, Some(CornerExit::Forced)),
            ("64,0,0/2,0,0/0,0,0", Right, None),
            ("32,2,0/2,4,0/0,0,0", Down, None),
            ("2,64,0/0,2,0/0,0,0", Left, None),
        ] {
            assert_eq!(exit_by(&grid.parse().unwrap(), played), expected, "{grid}");
        }
    }
}
