//! Takes whatever looks best right now.

use std::cmp::Reverse;

use arena2048::prelude::*;

/// Most moves tie. Always breaking a tie the same way moves the tiles into a corner, which scores
/// far more than breaking it at random.
const PREFERENCE: [Direction; 4] = [
    Direction::Left,
    Direction::Up,
    Direction::Right,
    Direction::Down,
];

pub fn kind() -> Kind {
    Kind::player("Takes the best move with no look-ahead", |options| {
        let goals = [("points", Goal::Points), ("empty", Goal::EmptyCells)];
        let goal = options.choice("goal", &goals, "most points, or most empty cells");
        move || Greedy { goal }
    })
}

#[derive(Clone, Copy)]
enum Goal {
    Points,
    EmptyCells,
}

struct Greedy {
    goal: Goal,
}

impl Player for Greedy {
    fn choose_move(&mut self, turn: &mut Turn) -> Direction {
        let grid = turn.grid();
        let gain = |direction| {
            let slide = grid.slide(direction);
            match self.goal {
                Goal::Points => slide.points(),
                Goal::EmptyCells => slide.grid().empty_cells().len() as u64,
            }
        };
        let legal = PREFERENCE
            .into_iter()
            .filter(|&direction| turn.legal_moves().contains(direction));
        // Of equal moves, `min_by_key` takes the first.
        let best = legal.min_by_key(|&direction| Reverse(gain(direction)));
        best.expect("a Player has a legal move")
    }
}
