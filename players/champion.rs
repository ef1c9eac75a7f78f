//! The strongest Player here, for 4x4: tables while the large tiles lie still in a corner, and a
//! search that leads back there. docs/internals/algorithms.md tells how it works.

use arena2048::champion::{Champion, Knowledge};
use arena2048::prelude::*;
use arena2048::search::Limit;

pub fn kind() -> Kind {
    Kind::prepared_player(
        "The strongest on 4x4: search and endgame tables",
        |options| {
            let limit = Limit::from_options(options);
            let load = Knowledge::from_options(options);
            move |preparation: &Preparation| {
                let knowledge = load(preparation)?;
                Ok(move || Champion::new(knowledge.clone(), limit))
            }
        },
    )
}
