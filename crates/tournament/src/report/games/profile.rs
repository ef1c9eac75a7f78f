//! What is known of an entrant.

use arena2048_game::agent::Role;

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

    pub fn option(&self, key: &str) -> Option<&str> {
        let found = self.options.iter().find(|(name, _)| name == key);
        found.map(|(_, value)| value.as_str())
    }
}
