//! A checked tournament, and the top level of its file.

use std::fmt;
use std::path::Path;

use arena2048_game::agent::{ByRole, Role};
use arena2048_game::options::{
    Entry, Options, Place, Problem, Value, Venue, lookalikes, same_word,
};
use arena2048_game::random::Digest;
use arena2048_game::referee::{ClockKind, TimeControl};
use arena2048_game::rules::Rules;
use arena2048_game::sys;

use super::entrants::EntrantReader;
use super::{Grading, KeptReplays, RunFile, class, rules, run_file, table, time};
use crate::bots::Isolated;
use crate::kinds::{Recipe, Registry};

pub(super) const KEYS: &[&str] = &["games", "seed", "jobs", "replays", "record_moves"];

pub(super) const MOST_GAMES: u64 = 1_000_000_000;
const MOST_JOBS: usize = 4096;
/// Spreadsheets keep 15 digits.
const RANDOM_SEED_LIMIT: u64 = 1_000_000_000_000_000;
/// A bot can try this many seeds against its own within a game or so.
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
    /// By [`Role`].
    #[doc(hidden)]
    pub entrants: ByRole<Vec<Entrant>>,
    /// One for each entrant, until they are taken to be prepared.
    pub(crate) recipes: ByRole<Vec<Recipe>>,
    #[doc(hidden)]
    pub venue: Venue,
    pub(crate) warnings: Vec<String>,
    /// The top-level keys and `[time]`, to be recorded.
    pub(super) settings: Vec<Entry>,
}

/// A named Player or Computer: a kind with its options.
#[derive(Clone, Debug)]
pub struct Entrant {
    pub(crate) name: String,
    pub(crate) role: Role,
    pub(crate) kind: String,
    /// Every key of its table but `kind` and `name`, defaults included.
    pub(crate) options: Vec<Entry>,
    pub(crate) fingerprint: Digest,
    #[doc(hidden)]
    pub time: TimeControl,
    #[doc(hidden)]
    pub picks_value: bool,
    /// For a compiled-in kind, how to run it in a process, if this program can.
    #[doc(hidden)]
    pub isolated: Option<Isolated>,
}

impl Entrant {
    /// The name in the results.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The side that it plays.
    pub fn role(&self) -> Role {
        self.role
    }

    /// The name of its kind.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// Whether its play depends on how much time passes.
    pub(crate) fn is_timed(&self) -> bool {
        let think_ms = table::find(&self.options, "think_ms").and_then(Value::as_number);
        self.time.turn.is_some() || think_ms > Some(0.0)
    }

    /// The table of a config that gives this entrant, whatever folder the config lies in.
    pub(super) fn table(&self) -> Vec<Entry> {
        let kind = Entry::new("kind", Value::text(&self.kind));
        let name = Entry::new("name", Value::text(&self.name));
        [&[kind, name], self.options.as_slice()].concat()
    }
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

    /// The entrants of one side, sweeps spelt out, in the order of the file.
    pub fn entrants(&self, role: Role) -> &[Entrant] {
        &self.entrants[role]
    }

    /// What is valid in the config, and yet may not be meant.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Whether a roster has this name, with no submission.
    pub(super) fn is_missing(&self, name: &str) -> bool {
        class::listed(&self.settings, "missing").any(|student| student.name == name)
    }

    /// The games of all pairings together.
    pub fn total_games(&self) -> u64 {
        self.games * (self.entrants.player.len() * self.entrants.computer.len()) as u64
    }

    /// Takes the seed that an earlier run drew.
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
        let expected_games = "a whole number from 1 to the limit of 10^9";
        let games = root.custom(
            "games",
            expected_games,
            Some(Value::Integer(100)),
            "",
            |value| {
                let games = u64::try_from(value.as_integer()?).ok()?;
                (1..=MOST_GAMES)
                    .contains(&games)
                    .then_some((games, Value::Integer(games as i64)))
            },
        );
        let (seed, seed_is_drawn) = read_seed(&mut root);
        let replays = KeptReplays::read(&mut root);
        let record_moves = root.flag("record_moves", false, "");
        let jobs = root.integer("jobs", sys::cores(), 1..=MOST_JOBS, "");
        // Nothing else in a newer format can be trusted to mean what it does today.
        run_file::check_format(&table::open(&mut root, "run")).map_err(|problem| vec![problem])?;

        let mut rules_table = table::open(&mut root, "rules");
        let rules = rules::read(&mut rules_table);
        table::close(rules_table, "[rules]", &mut problems);

        let mut time_table = table::open(&mut root, "time");
        let time = time::read(&mut time_table);
        let time_settings = table::close(time_table, "[time]", &mut problems).values();

        let mut reader = EntrantReader::new(registry, time, file);
        let [players, computers] = Role::BOTH.map(|role| reader.read_side(&mut root, role));
        let (players, player_recipes) = players.into_iter().unzip();
        let (computers, computer_recipes): (Vec<_>, _) = computers.into_iter().unzip();
        problems.append(&mut reader.problems);
        reader.missing.extend(class::read_missing(&mut root));
        let names: Vec<_> = computers.iter().map(Entrant::name).collect();
        let grading = Grading::read(&mut root, Some(&names), &mut problems);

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
            games: games.unwrap_or(100),
            seed,
            seed_is_drawn,
            jobs,
            replays,
            record_moves,
            warnings: Vec::from_iter(rules::warnings(&rules)),
            rules,
            time,
            entrants: ByRole {
                player: players,
                computer: computers,
            },
            recipes: ByRole {
                player: player_recipes,
                computer: computer_recipes,
            },
            venue: reader.venue,
            settings,
        };
        plan.warnings.append(&mut reader.warnings);
        plan.warnings.extend(plan.crowding_warning());
        plan.warnings.extend(
            Role::BOTH
                .map(|role| plan.lookalike_warning(role))
                .into_iter()
                .flatten(),
        );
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
        let missing = class::listed(&self.settings, "missing").filter(|_| role == Role::Player);
        let missing: Vec<_> = missing.map(|student| student.name).collect();
        let names = self.entrants(role).iter().map(Entrant::name);
        let [first, second] = lookalikes(names.chain(missing.iter().map(String::as_str)))?;
        Some(format!(
            "the {role}s {first:?} and {second:?} look alike, but are counted apart"
        ))
    }

    fn crowding_warning(&self) -> Option<String> {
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

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&RunFile::of(self).to_text())
    }
}

/// The name starts that of a folder, so it must be one that any system allows.
fn read_name(root: &mut Options) -> String {
    let name = root.text("name", "arena", "");
    let is_barred = |c: &char| c.is_control() || r#"/\:*?"<>|"#.contains(*c);
    if let Some(character) = name.chars().find(is_barred) {
        root.reject(
            "name",
            format!("it names a folder, so it cannot hold {character:?}"),
        );
    } else if name.trim().is_empty() || name.len() > 200 {
        root.reject("name", "expected from 1 to 200 bytes of text");
    }
    name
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
