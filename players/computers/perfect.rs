//! The worst Computer that there can be, on a board of up to 9 cells.
//!
//! It looks up what each placement leaves to a Player who never errs, and takes the least. Without
//! `picks_value`, a cell is worth the mean over the value that the referee then draws.

use arena2048::Role;
use arena2048::exact::Solution;
use arena2048::prelude::*;

pub fn kind() -> Kind {
    Kind::prepared_computer(
        "Places the worst tile, on boards of up to 9 cells",
        |options| {
            let solve = Solution::from_options(options, Role::Computer);
            move |preparation: &Preparation| {
                let solution = solve(preparation)?;
                Ok(move || Perfect(solution.clone()))
            }
        },
    )
}

struct Perfect(Solution);

impl Computer for Perfect {
    fn choose_placement(&mut self, turn: &mut Turn) -> Placement {
        let rated = self.0.placements(&turn.grid(), turn.tiles_to_place());
        let Some(rated) = rated else {
            turn.note("no game under these rules reaches this grid, so the cell is a guess");
            let cell = turn.grid().empty_cells().next();
            return Placement::at(cell.expect("a Computer has an empty cell"));
        };
        let worst = rated.into_iter().min_by(|a, b| a.1.total_cmp(&b.1));
        worst.expect("a Computer has an empty cell").0
    }
}
