//! Why a board is not solved.

use arena2048_game::rules::{Grid, Size};

use super::packed_grid::{MOST_CELLS, SUM_LIMIT};
use crate::exact::TableError;
use crate::learn::format_bytes;

#[derive(Debug, thiserror::Error)]
pub enum SolveError {
    #[error(
        "a {0} board is too large to solve: its tables would need roughly {disk}, and the limit is {MOST_CELLS} cells",
        disk = disk_for(*.0)
    )]
    TooLarge(Size),
    #[error("the start grid {0} cannot be solved: its tiles must add up to less than {SUM_LIMIT}")]
    LargeStart(Grid),
    #[error(
        "`max_moves` = {limit} could end a game early, which the solver does not allow for; raise it to {longest} or more"
    )]
    MoveLimit { limit: u64, longest: u64 },
    #[error(transparent)]
    Table(#[from] TableError),
}

/// Estimates the disk for a board that is too large. A cell has one of `cells + 2` contents, and on
/// 3x3 the tables take about a byte for each grid, counting symmetric grids once.
fn disk_for(size: Size) -> String {
    let (cells, is_square) = (size.area() as f64, size.rows() == size.columns());
    match (cells + 2.0).powf(cells) / if is_square { 8.0 } else { 4.0 } {
        bytes @ 1e15.. => format!("10^{:.0} bytes", bytes.log10()),
        bytes @ 1e12.. => format!("{:.0} TB", bytes / 1e12),
        bytes => format_bytes(bytes as u64),
    }
}
