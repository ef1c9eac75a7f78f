//! Plays the odds. The value of a grid is
//!
//! - with the Player to move, that of the best slide;
//! - with a tile due, the mean over every empty cell and both values, by their chances;
//! - once `depth` slides have been made, or the line is less likely than `min_chance`, whatever the
//!   evaluation says.
//!
//! **To learn the algorithm, read `textbook/expectimax.rs`**, which has it on one page. This file
//! only gives options to the tuned code in `crates/ai/src/search/expectimax.rs`.

use arena2048::prelude::*;
use arena2048::search::{BuiltIn, Expectimax, Limit, MinChance};

pub fn kind() -> Kind {
    Kind::prepared_player("Looks ahead, and expects random tiles", |options| {
        let limit = Limit::from_options(options);
        let min_chance = MinChance::from_options(options);
        let prepare = BuiltIn::for_expectimax(options, limit);
        move |preparation: &Preparation| {
            let evaluation = prepare(preparation)?;
            Ok(move || Expectimax::new(evaluation(), limit).min_chance(min_chance))
        }
    })
}
