//! The networks for 4x4 that come with the arena, and what stands in for them on other boards.

use std::sync::OnceLock;

use arena2048_game::options::{Cancel, PrepareError, Version};
use arena2048_game::rules::Rules;

use super::error::{BuiltInError, FileProblem};
use super::file::WeightsFile;
use super::{Network, RoundLimits, Trainer, TrainingSettings, Tuples};

/// The version of how the fallback network is trained.
pub(super) const TRAINING_VERSION: Version = Version {
    number: 1,
    id: 0x4b889f449432f0f3f7edac56fb45eb60,
};

/// The moves that train the fallback network, for boards other than 4x4. They take about a second.
const FALLBACK_MOVES: u64 = 500_000;

/// docs/guide/training.md has the commands that make each.
pub(super) struct ShippedNetwork {
    pub packed: &'static [u8],
    unpacked: OnceLock<Result<Network, FileProblem>>,
    has_adversary: bool,
}

pub(super) static BUILT_IN: ShippedNetwork = ShippedNetwork {
    packed: include_bytes!("built_in.ntuple"),
    unpacked: OnceLock::new(),
    has_adversary: false,
};

pub(super) static DUEL: ShippedNetwork = ShippedNetwork {
    packed: include_bytes!("duel.ntuple"),
    unpacked: OnceLock::new(),
    has_adversary: true,
};

impl ShippedNetwork {
    pub fn unpack(&'static self) -> Result<Network, BuiltInError> {
        let unpack = || Network::in_memory(self.packed, WeightsFile::check(self.packed)?);
        let unpacked = self.unpacked.get_or_init(unpack);
        unpacked.as_ref().cloned().map_err(BuiltInError)
    }

    /// Trains a small network to stand in for it on another board. It ignores any start grids,
    /// since one may have no move to learn from, and an entrant in its own process is not told them.
    pub fn train_fallback(&self, rules: &Rules) -> Result<Network, PrepareError> {
        let settings = TrainingSettings {
            has_adversary: self.has_adversary,
            ..TrainingSettings::new(Tuples::parse("small", rules.size())?)
        };
        let mut trainer = Trainer::new(&rules.without_starts(), settings)?;
        // The adversary tries every cell, at every move.
        let cost = if self.has_adversary {
            rules.size().area()
        } else {
            1
        };
        let moves = FALLBACK_MOVES / cost as u64;
        let limits = RoundLimits {
            moves,
            ..RoundLimits::ENDLESS
        };
        trainer.train(limits, 1, &Cancel::new())?;
        Ok(Network::of_trainer(&trainer)?)
    }
}
