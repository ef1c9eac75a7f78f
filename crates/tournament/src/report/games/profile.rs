//! What is known of an entrant.

use arena2048_game::agent::Role;

use crate::kinds::{BATCH_SIZE, PYTHON_KIND};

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
    pub(crate) fn bare(role: Role, name: &str) -> Self {
        Self {
            role,
            name: name.to_owned(),
            kind: String::new(),
            fingerprint: String::new(),
            options: Vec::new(),
        }
    }

    /// For a pool of which this is a member. It keeps only how its time was charged.
    pub(crate) fn of_pool(&self, name: &str) -> Self {
        let options = self.options.iter().filter(|(key, _)| key == BATCH_SIZE);
        Self {
            kind: self.kind.clone(),
            options: options.cloned().collect(),
            ..Self::bare(self.role, name)
        }
    }

    /// Whether it was asked about many games in one call.
    pub(crate) fn is_batched(&self) -> bool {
        self.kind == PYTHON_KIND && self.option(BATCH_SIZE).is_some_and(|size| size != "1")
    }

    pub fn option(&self, key: &str) -> Option<&str> {
        let found = self.options.iter().find(|(name, _)| name == key);
        found.map(|(_, value)| value.as_str())
    }
}
