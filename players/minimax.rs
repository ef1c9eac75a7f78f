//! Plays safe. The value of a grid is
//!
//! - with the Player to move, that of the best slide;
//! - with a tile due, that of the worst cell and value;
//! - once `depth` slides have been made, whatever the evaluation says.
//!
//! Alpha-beta pruning drops a slide as soon as one tile shows it to be worse than another slide.
//!
//! **To learn the algorithm, read `textbook/minimax.rs`**, which has it on one page. This file only
//! gives options to the tuned code in `crates/ai/src/search/minimax.rs`.

use arena2048::prelude::*;
use arena2048::search::{BuiltIn, Limit, Minimax};

pub fn kind() -> Kind {
    Kind::prepared_player("Looks ahead, and expects the worst tiles", |options| {
        let limit = Limit::from_options(options);
        let prepare = BuiltIn::from_options(options);
        move |preparation: &Preparation| {
            let evaluation = prepare(preparation)?;
            Ok(move || Minimax::new(evaluation(), limit))
        }
    })
}
