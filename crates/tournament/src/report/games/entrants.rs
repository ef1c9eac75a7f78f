//! Matching entrants across runs. One name with two fingerprints is two entrants.

use std::collections::HashMap;
use std::sync::Arc;

use arena2048_game::agent::{ByRole, Role};

use super::profile::Profile;
use super::source::Source;
use crate::report::words;

/// The entrants of all sources, numbered in the order that they were first seen.
#[derive(Debug, Default)]
pub(crate) struct EntrantIndex {
    /// Each with the first source that has it.
    entrants: Vec<(Arc<Profile>, usize)>,
    /// How many come from an `entrants.csv`. These have the lowest numbers.
    pub listed: usize,
    /// How many are known only from the rows of games.
    pub unlisted: ByRole<usize>,
    same_name: HashMap<(Role, String), Vec<usize>>,
    by_source: HashMap<(usize, Role, String), usize>,
}

impl EntrantIndex {
    /// Also returns a warning if an entrant's games were played under different time limits.
    pub fn new(sources: &[Source]) -> (Self, Vec<String>) {
        let (mut known_entrants, mut with_other_limits) = (Self::default(), Vec::new());
        for (index, source) in sources.iter().enumerate() {
            for profile in &source.profiles {
                let is_same = |known: &Profile| known.fingerprint == profile.fingerprint;
                let entrant = known_entrants.add_entrant(index, profile, |known, _| is_same(known));
                if known_entrants.profile(entrant).option("turn_ms") != profile.option("turn_ms") {
                    with_other_limits.push(&profile.name);
                }
            }
        }
        known_entrants.listed = known_entrants.entrants.len();
        let note = with_other_limits.first().map(|name| {
            let name = words::name(name);
            format!("games under different time limits are pooled, such as those of `{name}`")
        });
        (known_entrants, Vec::from_iter(note))
    }

    /// The entrant that a source means by `name`.
    pub fn find(&mut self, source: usize, role: Role, name: &str) -> usize {
        if let Some(&entrant) = self.by_source.get(&(source, role, name.to_owned())) {
            return entrant;
        }
        let known_before = self.entrants.len();
        // With no fingerprint to go by, it is the one of that name, if there is only one.
        let entrant = self.add_entrant(source, &Profile::bare(role, name), |known, same_name| {
            same_name == 1 || known.fingerprint.is_empty()
        });
        self.unlisted[role] += self.entrants.len() - known_before;
        entrant
    }

    fn add_entrant(
        &mut self,
        source: usize,
        profile: &Profile,
        is_same: impl Fn(&Profile, usize) -> bool,
    ) -> usize {
        let (role, name) = (profile.role, profile.name.clone());
        let same_name = self.same_name.entry((role, name.clone())).or_default();
        let mut known = same_name.iter().copied();
        let found = known.find(|&entrant| is_same(&self.entrants[entrant].0, same_name.len()));
        let entrant = found.unwrap_or_else(|| {
            same_name.push(self.entrants.len());
            self.entrants.push((Arc::new(profile.clone()), source));
            self.entrants.len() - 1
        });
        self.by_source.insert((source, role, name), entrant);
        entrant
    }

    /// Each source's number, with the role, the name and the number of each of its entrants.
    pub fn by_source(&self) -> impl Iterator<Item = (&(usize, Role, String), usize)> {
        self.by_source.iter().map(|(key, &entrant)| (key, entrant))
    }

    pub fn profile(&self, entrant: usize) -> &Arc<Profile> {
        &self.entrants[entrant].0
    }

    /// The name, and the run too if the name is not enough.
    pub fn label(&self, entrant: usize, sources: &[Source]) -> String {
        let (profile, source) = &self.entrants[entrant];
        let Profile { role, name, .. } = &**profile;
        match self.same_name[&(*role, name.clone())].len() {
            1 => name.clone(),
            _ => format!("{name} ({})", sources[*source].label),
        }
    }
}
