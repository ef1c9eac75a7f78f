//! What the champion has before a game starts.

use std::sync::{Arc, LazyLock};

use super::formations::FORMATIONS;
use super::slope::Slope;
use crate::exact::{Cache, Endgame, Formation, Progress, TableError};
use crate::learn::Network;
use crate::random::Digest;
use crate::registry::{Options, Preparation, PrepareError};
use crate::rules::{Rules, Size};

/// What decides how it plays, for fingerprints.
static SOURCE: LazyLock<Digest> = LazyLock::new(|| {
    Digest::of_source(&[
        include_str!("effort.rs"),
        include_str!("formations.rs"),
        include_str!("mod.rs"),
        include_str!("slope.rs"),
        include_str!("../exact/formation/chances.rs"),
        include_str!("../exact/formation/endgame.rs"),
        include_str!("../exact/formation/mod.rs"),
        include_str!("../exact/formation/puzzle.rs"),
        include_str!("../exact/formation/rows.rs"),
        include_str!("../exact/formation/space.rs"),
        include_str!("../exact/formation/symmetry.rs"),
    ])
});

/// A game that stops at a smaller tile is over before a table has much to say.
const SMALLEST_GOAL_FOR_TABLES: u64 = 8192;

/// The endgame tables and the network that a [`Champion`](super::Champion) plays by. Clones share
/// them.
#[derive(Clone, Debug)]
pub struct Knowledge {
    /// Empty if the network plays alone.
    pub(super) endgames: Vec<Arc<Endgame>>,
    pub(super) network: Network,
}

impl Knowledge {
    /// Declares and reads `weights`, and returns the work of a
    /// [prepared](crate::Kind::prepared_player) kind: to open the tables in the user's cache, and
    /// first build those that are missing. That fails at once on a board other than 4x4.
    pub fn from_options(
        options: &mut Options,
    ) -> impl FnOnce(&Preparation) -> Result<Self, PrepareError> + Send + use<> {
        options.depend_on(*SOURCE);
        Cache::reject_sandbox(options);
        let load_network = Network::from_options(options);
        move |preparation| {
            let rules = preparation.rules();
            if rules.size() != Size::CLASSIC {
                let size = rules.size();
                return Err(format!("champion plays only on 4x4, and this board is {size}").into());
            }
            let network = load_network(preparation)?;
            let endgames = match tables_suit(rules) {
                true => open_tables(&Cache::of_user()?, &|share| preparation.progress(share))?,
                false => Vec::new(),
            };
            Slope::build_tables();
            Ok(Self { endgames, network })
        }
    }
}

/// Whether the tables are right under `rules`, and worth building.
pub(super) fn tables_suit(rules: &Rules) -> bool {
    rules.tiles_per_turn() == 1
        && rules.four_chance() == Formation::FOUR_CHANCE
        && !(rules.stop_at_win() && rules.win_tile().value() < SMALLEST_GOAL_FOR_TABLES)
}

pub(crate) fn open_tables(
    cache: &Cache,
    progress: Progress,
) -> Result<Vec<Arc<Endgame>>, TableError> {
    Endgame::open_all(&FORMATIONS, cache, progress)
}
