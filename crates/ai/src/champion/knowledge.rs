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
    number: 1,
    id: 0x78d5b009d2effd988dfba8660dcd9df4,
};

/// A game that stops at a smaller tile is over before a table has much to say.
const SMALLEST_GOAL_FOR_TABLES: u64 = 8192;

/// The endgame tables and the network that a [`Champion`](super::Champion) plays by. Clones share
/// them.
#[derive(Clone, Debug)]
pub struct Knowledge {
    /// Empty if the network plays alone.
    pub(super) endgames: Vec<Arc<Endgame>>,
    pub(super) network: Network,
    /// Whether the Computer is taken to place the worst tiles.
    pub(super) is_hostile: bool,
}

impl Knowledge {
    /// Declares and reads `hostile` and `weights`, and returns the work of a
    /// prepared kind: to open the tables in the user's cache, and
    /// first build those that are missing. That fails at once on a board other than 4x4.
    pub fn from_options(
        options: &mut Options,
    ) -> impl FnOnce(&Preparation) -> Result<Self, PrepareError> + Send + use<> {
        options.depend_on(VERSION.digest());
        let help = "expect the worst tiles, and play by minimax over `duel`; off by default";
        let is_hostile = options.optional_flag("hostile", help).unwrap_or(false);
        if !is_hostile {
            Cache::reject_sandbox(options);
        }
        let load_network = Network::for_game(is_hostile, options);
        move |preparation| {
            let rules = preparation.rules();
            if rules.size() != Size::CLASSIC {
                let size = rules.size();
                return Err(format!("champion plays only on 4x4, and this board is {size}").into());
            }
            let network = load_network(preparation)?;
            let endgames = if tables_suit(rules) && !is_hostile {
                open_tables(&Cache::of_user()?, &|share| preparation.progress(share))?
            } else {
                Vec::new()
            };
            Slope::build_tables();
            Ok(Self {
                endgames,
                network,
                is_hostile,
            })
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
