//! A checked tournament, and the top level of its file.
#![warn(missing_docs)]

use std::path::Path;

use arena2048_game::agent::{ByRole, Role};
use arena2048_game::options::{
    Entry, Options, Place, Problem, ProcessContext, Value, lookalikes, same_word,
};
use arena2048_game::referee::{ClockKind, TimeControl};
use arena2048_game::rules::Rules;
use arena2048_game::sys;

use super::ConfigError;
use super::entrant_tables::EntrantReader;
use super::run_format::RepeatedRun;
use super::{Entrant, Grading, KeptReplays, Student, rules, run_format, student, table, time};
use crate::kinds::{Preparer, Registry};
use crate::report::words::counted;

const DEFAULT_GAMES: u64 = 100;
pub(super) const MOST_GAMES: u64 = 1_000_000_000;
const MOST_JOBS: usize = 4096;
/// Spreadsheets keep 15 digits.
const RANDOM_SEED_LIMIT: u64 = 1_000_000_000_000_000;
/// A bot can find a seed below this by brute force, in about the time of one game.
const GUESSABLE_SEEDS: u64 = 10_000_000_000;

/// A tournament with every key checked and every default filled in. Every Player meets every
/// Computer.
pub struct Plan {
    pub(crate) name: String,
    pub(crate) games: u64,
    pub(crate) seed: u64,
    /// Whether the config said `"random"`.
    pub(crate) seed_is_drawn: bool,
    pub(crate) jobs: usize,
    pub(crate) replays: KeptReplays,
    pub(crate) record_moves: bool,
    #[doc(hidden)]
    pub rules: Rules,
    pub(super) time: TimeControl,
    #[doc(hidden)]
    pub entrants: ByRole<Vec<Entrant>>,
    /// One for each entrant. The runner takes them out when it prepares the entrants.
    pub(crate) preparers: ByRole<Vec<Preparer>>,
    #[doc(hidden)]
    pub process_context: ProcessContext,
    pub(crate) warnings: Vec<String>,
    pub(crate) repeats: Option<RepeatedRun>,
    pub(super) grading: Option<Grading>,
    /// Everything that `run.toml` records but the entrants, with every default filled in.
    pub(super) settings: Vec<Entry>,
}

impl Plan {
    /// The tournament's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The games of each pairing.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The seed, which has been drawn by now if the config said `"random"`.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The rules of every game.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The entrants of one side, with sweeps expanded, in the order of the file.
    pub fn entrants(&self, role: Role) -> &[Entrant] {
        &self.entrants[role]
    }

    /// Warnings about settings that are valid but probably not intended.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The students who have no submission that can play.
    #[doc(hidden)]
    pub fn absent(&self) -> impl Iterator<Item = Student> {
        student::listed(&self.settings, "missing")
    }

    /// Its Players, and then those who are absent.
    pub(super) fn students(&self) -> Vec<Student> {
        let tables = self
            .entrants
            .player
            .iter()
            .map(|it| Value::Table(it.table()));
        let players = tables.flat_map(|table| student::student(&table, false));
        players.chain(self.absent()).collect()
    }

    /// The games of all pairings together.
    pub fn total_games(&self) -> u64 {
        self.games * (self.entrants.player.len() * self.entrants.computer.len()) as u64
    }

    /// The table of one of its entrants. `turn_ms` is left out where it equals that of `[time]`, so
    /// that `--set time.turn_ms` still works.
    pub(super) fn table_of(&self, entrant: &Entrant) -> Vec<Entry> {
        let mut table = entrant.table();
        table.retain(|entry| entry.key != "turn_ms" || entrant.time != self.time);
        table
    }

    /// Fails if `role` has more than `most` entrants, as `NAME@*` may give.
    #[doc(hidden)]
    pub fn check_at_most(&self, most: usize, role: Role) -> Result<(), ConfigError> {
        let names = Vec::from_iter(self.entrants(role).iter().map(Entrant::name));
        if names.len() <= most {
            return Ok(());
        }
        let (expected, found) = (counted(most as u64, &role.to_string()), names.join("`, `"));
        Err(ConfigError::plain(format!(
            "expected {expected}, and found `{found}`; name each by itself"
        )))
    }

    /// Replaces the seed with the one that an earlier run drew.
    pub(crate) fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
        for entry in self.settings.iter_mut().filter(|entry| entry.key == "seed") {
            entry.setting.value = Value::Integer(seed as i64);
        }
    }

    pub(super) fn read(
        entries: Vec<Entry>,
        file: Option<&Path>,
        registry: &Registry,
    ) -> Result<Self, Vec<Problem>> {
        let mut problems = Vec::new();
        let mut root = Options::new(entries, Place::default());
        let name = read_name(&mut root);
        let games = read_games(&mut root);
        let (seed, seed_is_drawn) = read_seed(&mut root);
        let replays = KeptReplays::read(&mut root);
        let record_moves = root.flag("record_moves", false, "");
        let jobs = root.integer("jobs", sys::cores(), 1..=MOST_JOBS, "");
        // Nothing else in a newer format can be trusted to mean what it does today.
        run_format::check(&table::open(&mut root, "run")).map_err(|problem| vec![problem])?;

        let mut rules_table =
            table::open(&mut root, "rules").in_folder(file.and_then(Path::parent));
        let rules = rules::read(&mut rules_table);
        table::close(rules_table, "[rules]", &mut problems);

        let mut time_table = table::open(&mut root, "time");
        let time = time::read(&mut time_table);
        let time_settings = table::close(time_table, "[time]", &mut problems).values();

        let mut reader = EntrantReader::new(registry, time, file);
        let [players, computers] = Role::BOTH.map(|role| reader.read_role(&mut root, role));
        let (players, player_preparers) = players.into_iter().unzip();
        let (computers, computer_preparers): (Vec<_>, _) = computers.into_iter().unzip();
        problems.append(&mut reader.problems);
        reader.missing.extend(student::read_missing(&mut root));
        let names: Vec<_> = computers.iter().map(Entrant::name).collect();
        let grading = Grading::read(
            &mut root,
            file.and_then(Path::parent),
            Some(&names),
            &mut problems,
        );

        let mut settings = table::close(root, "a tournament file", &mut problems).values();
        if !problems.is_empty() {
            return Err(problems);
        }
        settings.retain(|entry| !matches!(entry.setting.value, Value::Table(_) | Value::List(_)));
        settings.push(Entry::new("rules", Value::Table(rules::write(&rules))));
        settings.push(Entry::new("time", Value::Table(time_settings)));
        let (grading, grading_table) = grading.unzip();
        settings.extend(grading_table);
        if !reader.missing.is_empty() {
            settings.push(Entry::new("missing", Value::list(reader.missing)));
        }

        let mut plan = Self {
            name,
            games,
            seed,
            seed_is_drawn,
            jobs,
            replays,
            record_moves,
            warnings: Vec::from_iter(rules::warnings(&rules)),
            repeats: None,
            grading: grading.clone(),
            rules,
            time,
            entrants: ByRole {
                player: players,
                computer: computers,
            },
            preparers: ByRole {
                player: player_preparers,
                computer: computer_preparers,
            },
            process_context: reader.process_context,
            settings,
        };
        plan.warnings.append(&mut reader.warnings);
        plan.warnings.extend(plan.too_many_jobs_warning());
        for role in Role::BOTH {
            plan.warnings.extend(plan.lookalike_warning(role));
        }
        if (reader.has_sandbox || grading.is_some()) && !seed_is_drawn && seed < GUESSABLE_SEEDS {
            plan.warnings.push(format!(
                "a bot can guess the seed {seed}, and so know the tiles to come; use seed = \"random\""
            ));
        }
        plan.warnings
            .extend(grading.and_then(|grading| grading.warning(plan.games)));
        Ok(plan)
    }

    fn lookalike_warning(&self, role: Role) -> Option<String> {
        let missing = self.absent().filter(|_| role == Role::Player);
        let missing: Vec<_> = missing.map(|student| student.name).collect();
        let names = self.entrants(role).iter().map(Entrant::name);
        let [first, second] = lookalikes(names.chain(missing.iter().map(String::as_str)))?;
        Some(format!(
            "the {role}s {first:?} and {second:?} look alike, but are counted apart"
        ))
    }

    fn too_many_jobs_warning(&self) -> Option<String> {
        let (jobs, cores) = (self.jobs, sys::cores());
        let entrants = self.entrants.player.iter().chain(&self.entrants.computer);
        let mut times = entrants.map(|entrant| entrant.time);
        let on_wall_clock = times.any(|time| time.turn.is_some() && time.clock == ClockKind::Wall);
        (jobs > cores && on_wall_clock).then(|| {
            format!(
                "{jobs} jobs share {cores} cores, so agents are charged for time spent waiting; \
                 use --jobs {cores}, or --set time.clock=cpu"
            )
        })
    }
}

/// The name is the start of a folder's name, so it must be valid on every system.
fn read_name(root: &mut Options) -> String {
    let name = root.text("name", "arena", "");
    let is_forbidden = |c: &char| c.is_control() || r#"/\:*?"<>|"#.contains(*c);
    if let Some(character) = name.chars().find(is_forbidden) {
        root.reject(
            "name",
            format!("it names a folder, so it cannot hold {character:?}"),
        );
    } else if name.trim().is_empty() || name.len() > 200 {
        root.reject("name", "expected from 1 to 200 bytes of text");
    }
    name
}

fn read_games(root: &mut Options) -> u64 {
    let read = |value: &Value| {
        let games = u64::try_from(value.as_integer()?).ok()?;
        let is_in_range = (1..=MOST_GAMES).contains(&games);
        is_in_range.then_some((games, Value::Integer(games as i64)))
    };
    let expected = "a whole number from 1 to the limit of 10^9";
    let default = Value::Integer(DEFAULT_GAMES as i64);
    root.custom("games", expected, Some(default), "", read)
        .unwrap_or(DEFAULT_GAMES)
}

/// The seed, and whether it was drawn. A graded run draws one unless it is given one.
fn read_seed(root: &mut Options) -> (u64, bool) {
    let read = |value: &Value| match value.as_text() {
        Some(word) => same_word("random", word).then(|| (None, value.clone())),
        None => Some((Some(value.as_integer()?.try_into().ok()?), value.clone())),
    };
    let expected = "a whole number from 0 up, or \"random\"";
    let usual = root.given("grading").is_none().then_some(1);
    let fixed = root
        .custom("seed", expected, None, "", read)
        .unwrap_or(usual);
    let seed = fixed.map_or_else(|| getrandom::u64().map(|bits| bits % RANDOM_SEED_LIMIT), Ok);
    let seed = seed
        .map_err(|error| root.reject("seed", error))
        .unwrap_or(1);
    root.record("seed", Value::Integer(seed as i64));
    (seed, fixed.is_none())
}
