//! What the champion has before a game starts.
#![warn(missing_docs)]

use std::sync::Arc;

use arena2048_game::options::{Options, Preparation, PrepareError, Version};
use arena2048_game::rules::{Rules, Size};

use super::formations::FORMATIONS;
use super::slope::Slope;
use crate::exact::{Cache, Endgame, Formation, OnProgress, TableError};
use crate::learn::Network;

/// Of the champion and its endgame tables.
pub(super) const VERSION: Version = Version {
    number: 2,
    id: 0x78d5b009d2effd988dfba8660dcd9df4,
};

/// A game that stops at a smaller tile is over before a table has much to say.
const SMALLEST_GOAL_FOR_TABLES: u64 = 8192;

/// The endgame tables, or the network, that a [`Champion`](super::Champion) plays by. Clones share
/// them.
#[derive(Clone, Debug)]
pub struct Knowledge(pub(super) Source);

#[derive(Clone, Debug)]
pub(super) enum Source {
    Tables(Vec<Arc<Endgame>>),
    /// One that has learnt against random tiles.
    Network(Network),
    /// One that has learnt against the worst tiles.
    Duel(Network),
}

impl Knowledge {
    /// Declares and reads `hostile`, `tables` and `weights`, and returns the work of a
    /// prepared kind: to open the tables in the user's cache, and
    /// first build those that are missing. That fails at once on a board other than 4x4.
    pub fn from_options(
        options: &mut Options,
    ) -> impl FnOnce(&Preparation) -> Result<Self, PrepareError> + Send + use<> {
        options.depend_on(VERSION.digest());
        let help = "expect the worst tiles, and play by minimax over `duel`; off by default";
        let is_hostile = options.optional_flag("hostile", help).unwrap_or(false);
        let help = "if false, build nothing and play by the network alone; on by default";
        let wants_tables = options.optional_flag("tables", help).unwrap_or(true) && !is_hostile;
        if wants_tables {
            Cache::reject_sandbox(options);
        }
        let load_network = Network::for_game(is_hostile, options);
        move |preparation| {
            let rules = preparation.rules();
            if rules.size() != Size::CLASSIC {
                let size = rules.size();
                return Err(format!("champion plays only on 4x4, and this board is {size}").into());
            }
            Ok(Self(if wants_tables && tables_suit(rules) {
                Slope::build_tables();
                let progress = |share| preparation.progress(share);
                Source::Tables(open_tables(&Cache::of_user()?, &progress)?)
            } else if is_hostile {
                Source::Duel(load_network(preparation)?)
            } else {
                Source::Network(load_network(preparation)?)
            }))
        }
    }
}

/// Whether the tables are right under `rules`, and worth building.
pub(super) fn tables_suit(rules: &Rules) -> bool {
    rules.tiles_per_turn() == 1
        && rules.four_chance() == Formation::FOUR_CHANCE
        && !(rules.stop_at_win() && rules.win_tile().value() < SMALLEST_GOAL_FOR_TABLES)
}

/// Opens the champion's tables, and first builds those that `cache` lacks.
pub fn open_tables(cache: &Cache, progress: OnProgress) -> Result<Vec<Arc<Endgame>>, TableError> {
    Endgame::open_all(&FORMATIONS, cache, progress)
}
