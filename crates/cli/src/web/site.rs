//! The state that all requests share.

use std::path::PathBuf;

use super::catalog::Catalog;
use super::open_games::OpenGames;
use super::reviewer::Reviewer;
use super::runs::Runs;

pub(crate) struct Site {
    pub(super) catalog: Catalog,
    pub(super) games: OpenGames,
    pub(super) runs: Runs,
    pub(super) reviewer: Reviewer,
}

impl Site {
    /// `results` is the folder that holds the runs.
    pub fn new(catalog: Catalog, results: PathBuf) -> Self {
        Self {
            catalog,
            games: OpenGames::default(),
            runs: Runs::new(results),
            reviewer: Reviewer::default(),
        }
    }

    /// Tells idle bots to quit, and kills the rest.
    pub(super) fn close(&self) {
        self.games.close_all();
        self.catalog.kill_bots();
    }
}
