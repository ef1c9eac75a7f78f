//! `run.toml`: a config with every default filled in, and a `[run]` table that says what played it.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use arena2048_game::agent::{ByRole, Role};
use arena2048_game::options::{Entry, Options, Place, Problem, Value};
use arena2048_game::referee::TimeControl;
use arena2048_game::rules::Rules;
use arena2048_game::sys::Machine;

use super::entrant::{self, Entrant};
use super::identity::Identity;
use super::plan::{MOST_GAMES, Plan};
use super::run_format::{self, RUN_FILE};
use super::run_table::RunTable;
use super::{Config, ConfigError, KeptReplays, Shard, rules, table, time, toml_text};
use crate::code::KeptCode;

const HEADING: &str = "# The record of a run. `arena2048 run` on this file repeats it.\n";

/// The settings that a folder's games were played under. Unlike a [`Plan`], it does not need the
/// kinds that played, so any build can read any run.
#[derive(Clone, Debug)]
pub struct RunFile {
    pub games: u64,
    pub seed: u64,
    pub rules: Rules,
    pub replays: KeptReplays,
    pub record_moves: bool,
    pub shard: Shard,
    /// Each different machine that played, the earliest first.
    machines: Vec<Machine>,
    /// `[time]`, which an entrant may override.
    pub(super) time: TimeControl,
    pub(crate) entrants: ByRole<Vec<RecordedEntrant>>,
    /// All of the file but `[run]`.
    pub(super) config: Vec<Entry>,
}

/// An entrant as the file lists it.
#[derive(Clone, Debug)]
pub struct RecordedEntrant {
    pub name: String,
    pub(crate) identity: Identity,
    pub time: TimeControl,
    pub picks_value: bool,
    /// Whether its play depends on how much time passes.
    is_timed: bool,
}

impl RunFile {
    /// The record of `plan`, played on this machine with no sharding.
    pub fn of(plan: &Plan) -> Self {
        let mut config = plan.settings.clone();
        for role in Role::BOTH {
            let tables = plan.entrants(role).iter();
            let tables = tables.map(|entrant| Value::Table(plan.table_of(entrant)));
            config.push(Entry::new(role.key(), Value::list(tables)));
        }
        // The entrants of a sweep have the same files, and share one copy of them.
        let mut copies = HashMap::new();
        let mut identify = |entrant: &Entrant| {
            let files = Some(entrant.code.list()).filter(|files| !files.is_empty());
            let copy = files.map(|files| {
                let first = copies.entry(files.digest()).or_insert_with(|| {
                    (KeptCode::name_for(&entrant.name, &files), Arc::new(files))
                });
                first.clone()
            });
            let (kept_code, files) = copy.unzip();
            Identity {
                fingerprint: entrant.fingerprint.to_string(),
                fingerprint_in_0_1: entrant.fingerprint_parts.in_0_1().map(|it| it.to_string()),
                kept_code,
                files,
            }
        };
        let mut record = |entrant: &Entrant| RecordedEntrant {
            name: entrant.name.clone(),
            identity: identify(entrant),
            time: entrant.time,
            picks_value: entrant.picks_value,
            is_timed: entrant.is_timed(),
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
            entrants: ByRole::from_fn(|role| plan.entrants(role).iter().map(&mut record).collect()),
            config,
        }
    }

    pub fn entrants(&self, role: Role) -> &[RecordedEntrant] {
        &self.entrants[role]
    }

    /// Adds the machines of a run whose games join this one's. Machines that differ only in their
    /// number of cores count as the same.
    pub(crate) fn add_machines(&mut self, other: &Self) {
        for machine in &other.machines {
            let is_alike =
                |known: &Machine| (&known.system, &known.cpu) == (&machine.system, &machine.cpu);
            if !self.machines.iter().any(is_alike) {
                self.machines.push(machine.clone());
            }
        }
    }

    /// Like [`add_machines`](Self::add_machines), but puts the earlier run's machines first.
    pub(crate) fn add_earlier_machines(&mut self, earlier: &Self) {
        let later = self.clone();
        self.machines.clone_from(&earlier.machines);
        self.add_machines(&later);
    }

    /// A warning if the games come from different machines, and some entrant plays against a clock.
    pub(crate) fn machines_warning(&self) -> Option<String> {
        let mut entrants = self.entrants.player.iter().chain(&self.entrants.computer);
        if self.machines.len() < 2 || !entrants.any(|entrant| entrant.is_timed) {
            return None;
        }
        let describe = |machine: &Machine| match &machine.cpu {
            Some(cpu) => format!("{cpu}, {}", machine.system),
            None => machine.system.clone(),
        };
        let machines: Vec<_> = self.machines.iter().map(describe).collect();
        Some(format!(
            "the games come from different machines ({}), where an agent gets more or less done \
             in its time",
            machines.join("; ")
        ))
    }

    /// Lowers `games`, so that a run that stopped early counts as complete.
    pub(crate) fn cut_to(&mut self, games: u64) {
        self.games = games;
        for entry in self.config.iter_mut().filter(|entry| entry.key == "games") {
            entry.setting.value = Value::Integer(games as i64);
        }
    }

    pub(crate) fn to_text(&self) -> String {
        let mut run = RunTable::new(self.shard, &self.machines);
        for role in Role::BOTH {
            for entrant in self.entrants(role) {
                run.add_entrant(role, &entrant.name, &entrant.identity);
            }
        }
        let mut document = toml::Table::new();
        document.insert("run".to_owned(), run.to_toml());
        document.extend(toml_text::to_table(&self.config));
        format!("{HEADING}{document}")
    }

    /// Reads the file in `folder`.
    pub fn load(folder: &Path) -> Result<Self, ConfigError> {
        let config = Config::load(folder.join(RUN_FILE))?;
        // Nothing else in a newer format can be trusted to mean what it does today.
        config.check_part(|root, problems| {
            let run = table::open(root, "run");
            problems.extend(missing(&run, "format"));
            problems.extend(run_format::check(&run).err());
        })?;
        let run = RunTable::parse(config.text()).map_err(|problem| config.error(problem))?;
        let mut entries = config.entries.clone();
        table::remove(&mut entries, &["run"]);
        config.check_part(|root, problems| Self::read(root, &run, entries, problems))
    }

    /// Reads the lists of its entrants' files from the run's `folder`, to compare them.
    pub(crate) fn with_file_lists(mut self, folder: &Path) -> Self {
        let mut lists = HashMap::new();
        for entrant in (self.entrants.player.iter_mut()).chain(&mut self.entrants.computer) {
            let identity = &mut entrant.identity;
            let read = || identity.kept_in(folder)?.list().map(Arc::new);
            identity.files = (lists.entry(identity.kept_code.clone()).or_insert_with(read)).clone();
        }
        self
    }

    /// Prepares this record of `plan` to be compared with `earlier`, the record in `folder`, and to
    /// take its place. An entrant that is the same program keeps the copy of its code.
    pub(crate) fn recognise_entrants_of(&mut self, earlier: &Self, folder: &Path, plan: &Plan) {
        for role in Role::BOTH {
            let identities = earlier
                .entrants(role)
                .iter()
                .map(|it| (&it.name, &it.identity));
            let identities: HashMap<_, _> = identities.collect();
            for (own, entrant) in self.entrants[role].iter_mut().zip(plan.entrants(role)) {
                if let Some(before) = identities.get(&own.name) {
                    (own.identity).recognise(before, folder, &entrant.fingerprint_parts);
                }
            }
        }
    }

    /// Reads the keys of the config that no kind is needed for, as a [`Plan`] reads them.
    fn read(
        root: &mut Options,
        run: &RunTable,
        config: Vec<Entry>,
        problems: &mut Vec<Problem>,
    ) -> Self {
        let required = ["games", "seed", "players", "computers"];
        problems.extend(required.iter().flat_map(|key| missing(root, key)));

        let mut rules_table = table::open(root, "rules");
        let rules = rules::read(&mut rules_table);
        table::close(rules_table, "[rules]", problems);

        let mut time_table = table::open(root, "time");
        let time = time::read(&mut time_table);
        problems.append(&mut time_table.finish().problems);

        Self {
            games: root.integer("games", 1, 1..=MOST_GAMES, ""),
            seed: root.integer("seed", 1, 0.., ""),
            rules,
            replays: KeptReplays::read(root),
            record_moves: root.flag("record_moves", false, ""),
            shard: run.shard(),
            machines: run.machines(),
            time,
            entrants: ByRole::from_fn(|role| read_entrants(&config, role, run, time, problems)),
            config,
        }
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&RunFile::of(self).to_text())
    }
}

fn missing(options: &Options, key: &str) -> Option<Problem> {
    options.given(key).is_none().then(|| {
        let message = format!("this is not the record of a run: it has no `{key}`");
        Problem::new(&Place::default(), message)
    })
}

fn read_entrants(
    config: &[Entry],
    role: Role,
    run: &RunTable,
    usual_time: TimeControl,
    problems: &mut Vec<Problem>,
) -> Vec<RecordedEntrant> {
    let (mut entrants, mut names) = (Vec::new(), HashSet::new());
    for item in table::find(config, role.key()).map_or(&[][..], Value::items) {
        let Value::Table(entries) = &item.value else {
            continue;
        };
        let mut options = Options::new(entries.clone(), item.place.clone());
        let name = options.text("name", "", "");
        let identity = run.identity(role, &name);
        if identity.is_none() {
            let reason = format!("[run] has no fingerprint for the {role} `{name}`");
            options.reject("name", reason);
        } else if !names.insert(name.clone()) {
            options.reject("name", format!("two {role}s are named `{name}`"));
        }
        let time = usual_time.turn(time::read_turn(&mut options, &usual_time));
        entrants.push(RecordedEntrant {
            name,
            identity: identity.unwrap_or_default(),
            time,
            picks_value: options.flag("picks_value", false, ""),
            is_timed: entrant::is_timed(time, entries),
        });
        problems.append(&mut options.finish().problems);
    }
    entrants
}
