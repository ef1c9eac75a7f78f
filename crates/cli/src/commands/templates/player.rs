//! Takes the move that scores most, leaves most room, and keeps the tiles in order.

use arena2048::prelude::*;

pub fn kind() -> Kind {
    Kind::player("Takes points, and likes room and order", |options| {
        // Each option can be set, swept or tuned.
        let room = options.number("room", 8.0, .., "points that an empty cell is worth");
        let order = options.number("order", 0.0, .., "cost of a point of disorder");
        move || Bot { room, order }
    })
}

/// Each game gets a new one.
struct Bot {
    room: f64,
    order: f64,
}

impl Player for Bot {
    fn choose_move(&mut self, turn: &mut Turn) -> Direction {
        let best = self.rate_moves(turn).and_then(|values| values.best());
        best.expect("a Player has a legal move")
    }

    /// Optional. Hints and reviews show these values.
    fn rate_moves(&mut self, turn: &mut Turn) -> Option<Analysis> {
        let rate = |direction| {
            let slide = turn.grid().slide(direction);
            let room = self.room * slide.grid().empty_cells().len() as f64;
            let disorder = self.order * disorder(&slide.grid()) as f64;
            (direction, slide.points() as f64 + room - disorder)
        };
        Some(Analysis::from_values(turn.legal_moves().map(rate)))
    }
}

/// How far the tiles rise on the way to the right, and on the way down.
fn disorder(grid: &Grid) -> u64 {
    let value = |row, column| grid.get(Cell::new(row, column)).map_or(0, Tile::value);
    let rises = |(cell, tile): (Cell, Tile)| {
        let (row, column) = (cell.row(), cell.column());
        let left = column.checked_sub(1).map(|column| value(row, column));
        let above = row.checked_sub(1).map(|row| value(row, column));
        let before = left.into_iter().chain(above);
        before.map(move |before| tile.value().saturating_sub(before))
    };
    grid.tiles().flat_map(rises).sum()
}
