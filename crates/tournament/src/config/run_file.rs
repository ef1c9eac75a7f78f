//! `run.toml`: a config with every default filled in, under a `[run]` table that tells its past.

use std::collections::HashMap;
use std::path::Path;

use arena2048_game::agent::Role;
use arena2048_game::options::{Entry, Options, Place, Problem, Setting, Value};
use arena2048_game::referee::TimeControl;
use arena2048_game::rules::Rules;
use arena2048_game::sys::Machine;

use super::{Config, ConfigError, KeptReplays, Plan, Shard, rules, table, time, toml_text};

/// The file in a run's folder that records its plan, and is itself a config.
pub const RUN_FILE: &str = "run.toml";

/// The version of a run's folder: its files, their columns, and the deals of a seed.
const FORMAT: i64 = 1;

/// What a folder's games were played under. Unlike a [`Plan`], it needs none of the kinds that
/// played, so any build can read any run.
#[derive(Clone, Debug)]
pub struct RunFile {
    pub games: u64,
    pub seed: u64,
    pub rules: Rules,
    pub replays: KeptReplays,
    pub record_moves: bool,
    pub shard: Shard,
    /// Each sort of machine that played, the first one first.
    machines: Vec<Machine>,
    /// `[time]`, which an entrant may override.
    pub(super) time: TimeControl,
    /// By [`Role`].
    entrants: [Vec<Listed>; 2],
    /// All of the file but `[run]`.
    config: Vec<Entry>,
}

/// An entrant as the file lists it.
#[derive(Clone, Debug)]
pub struct Listed {
    pub name: String,
    pub fingerprint: String,
    pub time: TimeControl,
    pub picks_value: bool,
}

impl RunFile {
    /// The record of `plan`, played whole on this machine.
    pub fn of(plan: &Plan) -> Self {
        let mut config = plan.settings.clone();
        for role in Role::BOTH {
            let tables = plan.entrants(role).iter().map(|entrant| {
                let mut table = entrant.table();
                // Left to [time] where it can be, so that overriding it there still works.
                table.retain(|entry| entry.key != "turn_ms" || entrant.time != plan.time);
                Value::Table(table)
            });
            config.push(Entry::new(role.key(), Value::list(tables)));
        }
        let listed = |entrant: &super::Entrant| Listed {
            name: entrant.name.clone(),
            fingerprint: entrant.fingerprint.to_string(),
            time: entrant.time,
            picks_value: entrant.picks_value,
        };
        Self {
            games: plan.games,
            seed: plan.seed,
            rules: plan.rules.clone(),
            replays: plan.replays,
            record_moves: plan.record_moves,
            shard: Shard::WHOLE,
            machines: vec![Machine::current()],
            time: plan.time,
            entrants: Role::BOTH.map(|role| plan.entrants(role).iter().map(listed).collect()),
            config,
        }
    }

    pub fn entrants(&self, role: Role) -> &[Listed] {
        &self.entrants[role as usize]
    }

    /// Notes the machines of a run whose games join this one's. The cores that a job was given
    /// do not make another sort of machine.
    pub fn add_machines(&mut self, other: &Self) {
        for machine in &other.machines {
            let is_alike =
                |known: &Machine| (&known.system, &known.cpu) == (&machine.system, &machine.cpu);
            if !self.machines.iter().any(is_alike) {
                self.machines.push(machine.clone());
            }
        }
    }

    /// Like [`add_machines`](Self::add_machines), with the other's first.
    pub fn add_earlier_machines(&mut self, earlier: &Self) {
        let later = self.clone();
        self.machines.clone_from(&earlier.machines);
        self.add_machines(&later);
    }

    pub fn machines_warning(&self) -> Option<String> {
        let is_limited = self
            .entrants
            .iter()
            .flatten()
            .any(|listed| listed.time.turn.is_some());
        let root = Options::new(self.config.clone(), Place::default());
        let thinks = |role: Role| {
            tables(&root, role.key()).any(|entrant| {
                entrant
                    .given("think_ms")
                    .is_some_and(|time| time.value.as_number() > Some(0.0))
            })
        };
        let describe = |machine: &Machine| match &machine.cpu {
            Some(cpu) => format!("{cpu}, {}", machine.system),
            None => machine.system.clone(),
        };
        let machines: Vec<_> = self.machines.iter().map(describe).collect();
        (machines.len() > 1 && (is_limited || Role::BOTH.into_iter().any(thinks))).then(|| {
            format!("the games come from different machines ({}), where an agent gets more or less done in its time", machines.join("; "))
        })
    }

    /// For a run that was stopped early, and is whole as it stands.
    pub fn cut_to(&mut self, games: u64) {
        self.games = games;
        for entry in self.config.iter_mut().filter(|entry| entry.key == "games") {
            entry.setting.value = Value::Integer(games as i64);
        }
    }

    pub fn to_text(&self) -> String {
        let mut about = vec![
            Entry::new("format", Value::Integer(FORMAT)),
            Entry::new("version", Value::text(env!("CARGO_PKG_VERSION"))),
        ];
        if self.shard != Shard::WHOLE {
            about.push(Entry::new("shard", Value::Text(self.shard.to_string())));
        }
        let mut machines = self.machines.iter().map(write_machine);
        about.extend(machines.next().unwrap_or_default());
        if machines.len() > 0 {
            let others = Value::list(machines.map(Value::Table));
            about.push(Entry::new("other_machines", others));
        }
        let fingerprints = Role::BOTH.map(|role| {
            let entry =
                |listed: &Listed| Entry::new(&listed.name, Value::text(&listed.fingerprint));
            let entries = self.entrants(role).iter().map(entry);
            Entry::new(role.key(), Value::Table(entries.collect()))
        });
        about.push(Entry::new(
            "fingerprints",
            Value::Table(fingerprints.into()),
        ));

        let entries = [&[Entry::new("run", Value::Table(about))], &self.config[..]].concat();
        let heading = "# The record of a run. `arena2048 run` on this file repeats it.\n";
        format!("{heading}{}", toml_text::write_document(&entries))
    }

    /// Reads the file in `folder`.
    pub fn load(folder: &Path) -> Result<Self, ConfigError> {
        let config = Config::load(folder.join(RUN_FILE))?;
        Self::read(config.entries).map_err(|problems| ConfigError::new(&config.sources, problems))
    }

    fn read(mut config: Vec<Entry>) -> Result<Self, Vec<Problem>> {
        let mut root = Options::new(config.clone(), Place::default());
        config.retain(|entry| entry.key != "run");
        let mut about = table::open(&mut root, "run");
        check_format(&about).map_err(|problem| vec![problem])?;
        let mut problems = Vec::new();
        problems.extend(missing(&about, "format"));
        problems.extend(["games", "seed"].iter().flat_map(|key| missing(&root, key)));

        let read_shard = |value: &Value| Some((value.as_text()?.parse().ok()?, value.clone()));
        let shard = about.custom("shard", "a shard like \"2/7\"", None, "", read_shard);
        let mut machines = vec![read_machine(&mut about)];
        machines.extend(tables(&about, "other_machines").map(|mut other| read_machine(&mut other)));

        let [mut rules_table, mut time_table] =
            ["rules", "time"].map(|key| table::open(&mut root, key));
        let time = time::read(&mut time_table);
        let mut fingerprints = table::open(&mut about, "fingerprints");
        let entrants = Role::BOTH.map(|role| {
            let fingerprints = table::open(&mut fingerprints, role.key());
            read_side(&root, role, fingerprints, time, &mut problems)
        });
        let file = Self {
            games: root.integer("games", 1, 1..=super::plan::MOST_GAMES, ""),
            seed: root.integer("seed", 1, 0.., ""),
            rules: rules::read(&mut rules_table),
            replays: KeptReplays::read(&mut root),
            record_moves: root.flag("record_moves", false, ""),
            shard: shard.unwrap_or(Shard::WHOLE),
            machines,
            time,
            entrants,
            config,
        };
        table::close(rules_table, "[rules]", &mut problems);
        for options in [root, about, time_table] {
            problems.append(&mut options.finish().problems);
        }
        if problems.is_empty() {
            Ok(file)
        } else {
            Err(problems)
        }
    }
}

fn missing(options: &Options, key: &str) -> Option<Problem> {
    let problem = || {
        Problem::new(
            &Place::default(),
            format!("this is not the record of a run: it has no `{key}`"),
        )
    };
    options.given(key).is_none().then(problem)
}

/// Each table in the list `key`.
fn tables(parent: &Options, key: &str) -> impl Iterator<Item = Options> {
    let items = match parent.given(key) {
        Some(Setting {
            value: Value::List(items),
            ..
        }) => items.as_slice(),
        _ => &[],
    };
    items.iter().filter_map(|item| match &item.value {
        Value::Table(entries) => Some(Options::new(entries.clone(), item.place.clone())),
        _ => None,
    })
}

fn read_side(
    root: &Options,
    role: Role,
    fingerprints: Options,
    time: TimeControl,
    problems: &mut Vec<Problem>,
) -> Vec<Listed> {
    let by_name = |entry: Entry| (entry.key, entry.setting.value.to_string());
    let mut fingerprints: HashMap<_, _> = fingerprints
        .finish()
        .unread
        .into_iter()
        .map(by_name)
        .collect();
    problems.extend(missing(root, role.key()));
    let read = |mut options: Options| {
        let name = options.text("name", "", "");
        let fingerprint = fingerprints.remove(&name).unwrap_or_else(|| {
            options.reject(
                "name",
                format!("[run] has no fingerprint for the {role} `{name}`"),
            );
            String::new()
        });
        let listed = Listed {
            name,
            fingerprint,
            time: time.turn(time::read_turn(&mut options, &time)),
            picks_value: options.flag("picks_value", false, ""),
        };
        problems.append(&mut options.finish().problems);
        listed
    };
    tables(root, role.key()).map(read).collect()
}

fn write_machine(machine: &Machine) -> Vec<Entry> {
    let mut entries = vec![
        Entry::new("system", Value::text(&machine.system)),
        Entry::new("cores", Value::Integer(machine.cores as i64)),
    ];
    entries.extend((machine.cpu.iter()).map(|cpu| Entry::new("cpu", Value::text(cpu))));
    entries
}

fn read_machine(options: &mut Options) -> Machine {
    Machine {
        system: options.text("system", "", ""),
        cores: options.integer("cores", 1, 1.., ""),
        cpu: Some(options.text("cpu", "", "")).filter(|cpu| !cpu.is_empty()),
    }
}

/// The other keys of `[run]` describe the past, and bind no new run.
pub(super) fn check_format(run: &Options) -> Result<(), Problem> {
    let Some(format) = run.given("format") else {
        return Ok(());
    };
    match format.value.as_integer() {
        Some(1..=FORMAT) => Ok(()),
        Some(newer) if newer > FORMAT => {
            let message =
                format!("this run is in format {newer}, newer than this program's {FORMAT}");
            Err(Problem::new(&format.place, message).help("upgrade arena2048"))
        }
        _ => Err(table::mismatch("format", "a version from 1 up", format)),
    }
}
