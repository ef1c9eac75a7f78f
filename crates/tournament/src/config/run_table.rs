//! The `[run]` table of `run.toml`: what played the games. The rest of that file is a config.

use std::num::NonZeroUsize;

use arena2048_game::agent::{ByRole, Role};
use arena2048_game::options::{Place, Problem};
use arena2048_game::sys::Machine;
use serde::{Deserialize, Serialize};

use super::Shard;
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
    fingerprints: Fingerprints,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, expecting = "a table with `system`, `cores` and `cpu`")]
struct MachineTable {
    system: String,
    cores: Option<NonZeroUsize>,
    cpu: Option<String>,
}

/// Each entrant's fingerprint by its name, in the order of the config.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, expecting = "a table with `players` and `computers`")]
struct Fingerprints {
    players: toml::Table,
    computers: toml::Table,
}

impl RunTable {
    pub fn new(shard: Shard, machines: &[Machine], fingerprints: ByRole<toml::Table>) -> Self {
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
            fingerprints: Fingerprints {
                players: fingerprints.player,
                computers: fingerprints.computer,
            },
        }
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

    pub fn fingerprint(&self, role: Role, name: &str) -> Option<&str> {
        let by_name = match role {
            Role::Player => &self.fingerprints.players,
            Role::Computer => &self.fingerprints.computers,
        };
        by_name.get(name)?.as_str()
    }
}
