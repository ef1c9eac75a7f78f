//! `list`: the kinds and their options, and the saved versions.

use arena2048_game::agent::Role;
use arena2048_game::options::{same_word, suggestion};
use arena2048_tournament::config::Versions;
use arena2048_tournament::kinds::Registry;
use clap::Args;

use super::{Exit, Failure};
use crate::terminal::{self, Console};

/// List the kinds of Player and Computer, with their options, and the saved versions
#[derive(Args)]
#[command(after_help = "Examples:
  arena2048 list
  arena2048 list expectimax")]
pub(super) struct List {
    /// Show only this kind, or the versions of this bot
    kind: Option<String>,
}

impl List {
    pub fn execute(self, registry: &Registry, console: &mut Console) -> Result<Exit, Failure> {
        let is_wanted = |name: &str| self.kind.as_ref().is_none_or(|kind| same_word(name, kind));
        let mut sections = Vec::new();
        for role in Role::BOTH {
            let kinds: Vec<_> = registry
                .kinds(role)
                .filter(|(name, _)| is_wanted(name))
                .collect();
            sections.extend((!kinds.is_empty()).then(|| terminal::kinds(role, &kinds)));
        }
        match Versions::beside(None).list(self.kind.as_deref()) {
            Ok(found) if found.is_empty() => {}
            Ok(found) => sections.push(terminal::versions(&found)),
            Err(error) => Console::warn(error),
        }
        if let Some(kind) = self.kind.filter(|_| sections.is_empty()) {
            let all = Role::BOTH.into_iter().flat_map(|role| registry.kinds(role));
            let mut names: Vec<_> = all.map(|(name, _)| name).collect();
            names.sort_unstable();
            names.dedup();
            let help = suggestion(&kind, &names);
            return Err(Failure::bad_input(format_args!(
                "no kind is called {kind:?}; {help}"
            )));
        }
        console
            .print(&sections.join("\n"))
            .map_err(Failure::output)?;
        Ok(Exit::Done)
    }
}
