//! Takes the move that scores most and leaves most room.

use arena2048::prelude::*;

pub fn kind() -> Kind {
    Kind::player("Takes points, and likes room", |options| {
        // Each option can be set or swept in arena.toml.
        let room = options.number("room", 8.0, .., "points that an empty cell is worth");
        move || Bot { room }
    })
}

/// Each game gets a new one.
struct Bot {
    room: f64,
}

impl Player for Bot {
    fn choose_move(&mut self, turn: &mut Turn) -> Direction {
        let worth = |direction| {
            let slide = turn.grid().slide(direction);
            slide.points() as f64 + self.room * slide.grid().empty_cells().len() as f64
        };
        let moves = turn.legal_moves();
        let best = moves.max_by(|&a, &b| worth(a).total_cmp(&worth(b)));
        best.expect("a Player has a legal move")
    }
}
