//! The `[run]` table of `run.toml`: what played the games. The rest of that file is a config.

use std::num::NonZeroUsize;

use arena2048_game::agent::Role;
use arena2048_game::options::{Place, Problem};
use arena2048_game::sys::Machine;
use serde::{Deserialize, Serialize};

use super::Shard;
use super::identity::Identity;
use super::run_format::FORMAT;

/// The fields are the keys, in the order that they are written. Unknown keys are ignored.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct RunTable {
    /// Checked by [`run_format::check`](super::run_format::check), before the rest is read.
    #[serde(skip_deserializing)]
    format: i64,
    /// The version of the program that wrote the file. It is only for people to read.
    #[serde(skip_deserializing)]
    version: &'static str,
    /// Left out for a whole run.
    shard: Option<Shard>,
    /// With `cores` and `cpu`, the first machine that played.
    system: String,
    cores: Option<NonZeroUsize>,
    cpu: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    other_machines: Vec<MachineTable>,
    fingerprints: ByEntrant,
    /// Of the entrants to which release 0.1 gave another.
    #[serde(skip_serializing_if = "ByEntrant::is_empty")]
    fingerprints_in_0_1: ByEntrant,
    /// The name of each entrant's copy in the folder `kept-code`.
    #[serde(skip_serializing_if = "ByEntrant::is_empty")]
    kept_code: ByEntrant,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, expecting = "a table with `system`, `cores` and `cpu`")]
struct MachineTable {
    system: String,
    cores: Option<NonZeroUsize>,
    cpu: Option<String>,
}

/// A text for some entrants by their names, in the order of the config.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, expecting = "a table with `players` and `computers`")]
struct ByEntrant {
    #[serde(skip_serializing_if = "toml::Table::is_empty")]
    players: toml::Table,
    #[serde(skip_serializing_if = "toml::Table::is_empty")]
    computers: toml::Table,
}

impl ByEntrant {
    fn is_empty(&self) -> bool {
        self.players.is_empty() && self.computers.is_empty()
    }

    fn get(&self, role: Role, name: &str) -> Option<String> {
        let by_name = match role {
            Role::Player => &self.players,
            Role::Computer => &self.computers,
        };
        by_name.get(name)?.as_str().map(str::to_owned)
    }

    fn set(&mut self, role: Role, name: &str, text: Option<&String>) {
        let by_name = match role {
            Role::Player => &mut self.players,
            Role::Computer => &mut self.computers,
        };
        by_name.extend(text.map(|text| (name.to_owned(), text.as_str().into())));
    }
}

impl RunTable {
    pub fn new(shard: Shard, machines: &[Machine]) -> Self {
        let mut machines = machines.iter().map(|machine| MachineTable {
            system: machine.system.clone(),
            cores: NonZeroUsize::new(machine.cores),
            cpu: machine.cpu.clone(),
        });
        let MachineTable { system, cores, cpu } = machines.next().unwrap_or_default();
        Self {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION"),
            shard: (shard != Shard::WHOLE).then_some(shard),
            system,
            cores,
            cpu,
            other_machines: machines.collect(),
            ..Self::default()
        }
    }

    pub fn add_entrant(&mut self, role: Role, name: &str, identity: &Identity) {
        (self.fingerprints).set(role, name, Some(&identity.fingerprint));
        (self.fingerprints_in_0_1).set(role, name, identity.fingerprint_in_0_1.as_ref());
        self.kept_code.set(role, name, identity.kept_code.as_ref());
    }

    /// Reads the table from the text of a whole `run.toml`.
    pub fn parse(text: &str) -> Result<Self, Problem> {
        #[derive(Deserialize)]
        struct Document {
            run: RunTable,
        }
        match toml::from_str(text) {
            Ok(Document { run }) => Ok(run),
            Err(error) => {
                let place = Place::new(0, error.span().unwrap_or_default());
                let message = format!("[run] is damaged: {}", error.message());
                let help = "arena2048 writes this table; undo any edit to it";
                Err(Problem::new(&place, message).help(help))
            }
        }
    }

    pub fn to_toml(&self) -> toml::Value {
        toml::Value::try_from(self).expect("TOML can hold every field")
    }

    pub fn shard(&self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }

    /// In the order that they played.
    pub fn machines(&self) -> Vec<Machine> {
        let first = (&self.system, self.cores, &self.cpu);
        let others = self.other_machines.iter();
        let others = others.map(|other| (&other.system, other.cores, &other.cpu));
        let all = std::iter::once(first).chain(others);
        all.map(|(system, cores, cpu)| Machine {
            system: system.clone(),
            cores: cores.map_or(1, NonZeroUsize::get),
            cpu: cpu.clone().filter(|cpu| !cpu.is_empty()),
        })
        .collect()
    }

    /// `None` if the table has no fingerprint for this entrant.
    pub fn identity(&self, role: Role, name: &str) -> Option<Identity> {
        Some(Identity {
            fingerprint: self.fingerprints.get(role, name)?,
            fingerprint_in_0_1: self.fingerprints_in_0_1.get(role, name),
            kept_code: self.kept_code.get(role, name),
            files: None,
        })
    }
}
