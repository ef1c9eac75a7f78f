//! Preparing a view's contestants from the config, and ending their processes.

use std::time::Duration;

use arena2048_game::agent::{ByRole, Role};
use arena2048_game::options::Cancel;
use arena2048_game::rules::Rules;
use arena2048_game::sys::Children;
use arena2048_tournament::config::{Config, ConfigError, Entrant};
use arena2048_tournament::kinds::Registry;
use arena2048_tournament::runner::{Progress, RunError, prepare_first};

use super::contestant::Contestant;

/// A config that has been checked. Dropping it ends every bot that it has prepared.
pub(crate) struct LiveSetup {
    pub registry: Registry,
    pub rules: Rules,
    pub seed: u64,
    pub children: Children,
    /// Narrowed to one entrant for each preparation, so that the others' files are read only once.
    config: Config,
    entrants: ByRole<Vec<Entrant>>,
}

/// Why a PLAYER or COMPUTER cannot play.
#[derive(Debug, thiserror::Error)]
pub(crate) enum EntryError {
    #[error(transparent)]
    Config(#[from] ConfigError),
    #[error(transparent)]
    Preparation(#[from] RunError),
}

impl LiveSetup {
    pub fn new(mut config: Config, registry: &Registry) -> Result<Self, ConfigError> {
        let plan = config.check_to_pick(registry)?;
        Ok(Self {
            registry: registry.clone(),
            rules: plan.rules().clone(),
            seed: plan.seed(),
            config,
            entrants: ByRole::from_fn(|role| plan.entrants(role).to_vec()),
            children: Children::default(),
        })
    }

    pub fn entrants(&self, role: Role) -> &[Entrant] {
        &self.entrants[role]
    }

    /// Prepares what `argument` stands for; with none, the first entrant of that side.
    pub fn prepare(
        &self,
        role: Role,
        argument: Option<&str>,
        rules: &Rules,
        cancel: &Cancel,
        on_progress: &mut (dyn FnMut(Progress) + Send),
    ) -> Result<Contestant, EntryError> {
        let mut config = self.config.clone();
        for side in Role::BOTH {
            // A plan needs somebody on the other side too, who is never prepared.
            let stand_in = self.registry.find(side, "random").map(|_| "random:");
            let chosen = if side == role { argument } else { stand_in };
            config = config.pick_among(self.entrants(side), &self.registry, chosen.as_slice())?;
        }
        let mut plan = config.check(&self.registry)?;
        plan.check_at_most(1, role)?;
        plan.rules = rules.clone();
        plan.process_context.children = self.children.clone();
        let (entrant, make_seat) = prepare_first(plan, role, cancel, on_progress)?;
        Ok(Contestant::new(entrant, rules.clone(), make_seat))
    }

    /// Kills every bot that is left, such as one still thinking, and returns when all are gone.
    pub fn clear(&self) {
        self.children.dismiss(Duration::ZERO);
    }
}

impl Drop for LiveSetup {
    fn drop(&mut self) {
        self.clear();
    }
}
