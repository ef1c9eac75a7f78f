//! Perfect play on a board of up to 9 cells.
//!
//! Every position that a game can reach has been valued, backward from the ends of all games, so
//! the best move is looked up and not searched for.

use arena2048::Role;
use arena2048::exact::Solution;
use arena2048::prelude::*;

pub fn kind() -> Kind {
    Kind::prepared_player("Never errs, on boards of up to 9 cells", |options| {
        let solve = Solution::from_options(options, Role::Player);
        move |preparation: &Preparation| {
            let solution = solve(preparation)?;
            Ok(move || Perfect(solution.clone()))
        }
    })
}

struct Perfect(Solution);

impl Player for Perfect {
    fn choose_move(&mut self, turn: &mut Turn) -> Direction {
        let best = self.rate_moves(turn).and_then(|moves| moves.best());
        best.unwrap_or_else(|| {
            turn.note("no game under these rules reaches this grid, so the move is a guess");
            turn.legal_moves().next().expect("a Player has a move")
        })
    }

    fn rate_moves(&mut self, turn: &mut Turn) -> Option<Analysis> {
        self.0.moves(&turn.grid())
    }
}
