//! Who is who across runs: one name with two fingerprints is two entrants.

use std::collections::HashMap;

use arena2048_game::agent::Role;

use super::read::Source;

/// What a run says of one entrant. A bare CSV gives only the name.
#[derive(Clone, Debug)]
pub struct Profile {
    pub role: Role,
    pub name: String,
    pub kind: String,
    pub fingerprint: String,
    pub options: Vec<(String, String)>,
}

impl Profile {
    pub(super) fn bare(role: Role, name: &str) -> Self {
        Self {
            role,
            name: name.to_owned(),
            kind: String::new(),
            fingerprint: String::new(),
            options: Vec::new(),
        }
    }

    pub fn option(&self, key: &str) -> Option<&str> {
        let found = self.options.iter().find(|(name, _)| name == key);
        found.map(|(_, value)| value.as_str())
    }
}

/// The entrants of all sources, numbered in the order that they were listed or met.
#[derive(Debug, Default)]
pub(super) struct Roster {
    /// Each with the first source that has it.
    entrants: Vec<(Profile, usize)>,
    /// How many of them a run lists.
    pub listed: usize,
    namesakes: HashMap<(Role, String), Vec<usize>>,
    by_source: HashMap<(usize, Role, String), usize>,
}

impl Roster {
    /// Also returns what a reader should know of entrants that are pooled.
    pub fn new(sources: &[Source]) -> (Self, Vec<String>) {
        let (mut roster, mut retimed) = (Self::default(), Vec::new());
        for (index, source) in sources.iter().enumerate() {
            for profile in &source.profiles {
                let is_same = |known: &Profile| known.fingerprint == profile.fingerprint;
                let entrant = roster.enrol(index, profile, |known, _| is_same(known));
                if roster.profile(entrant).option("turn_ms") != profile.option("turn_ms") {
                    retimed.push(&profile.name);
                }
            }
        }
        roster.listed = roster.entrants.len();
        let note = retimed.first().map(|name| {
            let name = super::words::name(name);
            format!("games under different time limits are pooled, such as those of `{name}`")
        });
        (roster, Vec::from_iter(note))
    }

    /// The entrant that a source means by `name`.
    pub fn find(&mut self, source: usize, role: Role, name: &str) -> usize {
        match self.by_source.get(&(source, role, name.to_owned())) {
            Some(&entrant) => entrant,
            // With no fingerprint to go by, it is the one of that name, if there is only one.
            None => self.enrol(source, &Profile::bare(role, name), |known, namesakes| {
                namesakes == 1 || known.fingerprint.is_empty()
            }),
        }
    }

    fn enrol(
        &mut self,
        source: usize,
        profile: &Profile,
        is_same: impl Fn(&Profile, usize) -> bool,
    ) -> usize {
        let (role, name) = (profile.role, profile.name.clone());
        let namesakes = self.namesakes.entry((role, name.clone())).or_default();
        let mut known = namesakes.iter().copied();
        let found = known.find(|&entrant| is_same(&self.entrants[entrant].0, namesakes.len()));
        let entrant = found.unwrap_or_else(|| {
            namesakes.push(self.entrants.len());
            self.entrants.push((profile.clone(), source));
            self.entrants.len() - 1
        });
        self.by_source.insert((source, role, name), entrant);
        entrant
    }

    pub fn profile(&self, entrant: usize) -> &Profile {
        &self.entrants[entrant].0
    }

    /// The name, and the run too if the name is not enough.
    pub fn label(&self, entrant: usize, sources: &[Source]) -> String {
        let (Profile { role, name, .. }, source) = &self.entrants[entrant];
        match self.namesakes[&(*role, name.clone())].len() {
            1 => name.clone(),
            _ => format!("{name} ({})", sources[*source].label),
        }
    }
}
