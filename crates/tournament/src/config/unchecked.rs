//! A tournament file that has been read, and not yet checked.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use arena2048_game::agent::Role;
use arena2048_game::options::{Entry, Options, Place, Problem, ProcessContext, Value};
use arena2048_game::rules::Rules;

use super::error::{ConfigError, ConfigText};
use super::run_format::{RUN_FILE, RepeatedRun};
use super::{Grading, Plan, Versions, overrides, rules, table, toml_text};
use crate::kinds::Registry;
use crate::text;

const MIB: u64 = 1 << 20;

/// A tournament file that has been read, and not yet checked. `arena2048::Config` wraps it.
#[derive(Clone, Debug)]
pub struct Config {
    /// The file, then each override.
    pub(super) sources: Vec<ConfigText>,
    /// Absolute. Without one, paths are relative to the current folder.
    pub(super) file: Option<PathBuf>,
    pub(super) entries: Vec<Entry>,
    warnings: Vec<String>,
    /// The files of entrants that `pick` removed, which a sandbox must still hide.
    pub(super) hidden: ProcessContext,
}

impl Config {
    /// Reads a file in UTF-8 or UTF-16, with any line ends.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ConfigError> {
        let path = path.as_ref();
        let name = path.display().to_string();
        // `run.toml` lists every entrant of every sweep, so it can be much larger than its config.
        let limit = if path.ends_with(RUN_FILE) { 64 } else { 1 } * MIB;

        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
            .map_err(|error| ConfigError::plain(format!("cannot read {name}: {error}")))?;
        if bytes.len() as u64 > limit {
            let message = format!("{name} is over the limit of {} MiB", limit / MIB);
            return Err(ConfigError::plain(message));
        }

        let decoded = text::from_bytes(&bytes).map_err(|error| {
            let place = Place::new(0, error.offset..error.offset);
            let problem = Problem::new(&place, "these bytes are not text");
            let problem = problem.help("save the file as UTF-8");
            ConfigError::new(&[ConfigText::new(&name, error.text)], vec![problem])
        })?;
        let mut config = Self::from_source(ConfigText::new(&name, decoded.text))?;
        config.file = std::path::absolute(path).ok();
        let warning = decoded.guessed_encoding.map(|guess| guess.warning(&name));
        config.warnings.extend(warning);
        Ok(config)
    }

    /// Reads the text of a tournament file.
    pub fn parse(text: &str) -> Result<Self, ConfigError> {
        Self::from_source(ConfigText::new("config", text))
    }

    fn from_source(source: ConfigText) -> Result<Self, ConfigError> {
        let sources = vec![source];
        let mut entries = toml_text::parse_document(&sources[0].text)
            .map_err(|problem| ConfigError::new(&sources, vec![problem]))?;
        // Filled in now, so that an override can name it.
        if !entries.iter().any(|entry| entry.key == "computers") {
            let random = Value::Table(vec![Entry::new("kind", Value::text("random"))]);
            entries.push(Entry::new("computers", Value::list([random])));
        }
        Ok(Self {
            sources,
            file: None,
            entries,
            warnings: Vec::new(),
            hidden: ProcessContext::default(),
        })
    }

    /// Overrides one key, as `--set` does: `games=10`, `rules.size=3x4`, `players.deep.depth=3`.
    pub fn set(self, assignment: &str) -> Result<Self, ConfigError> {
        self.set_from("--set", assignment)
    }

    /// Like [`set`](Self::set), with the flag that errors should name.
    pub fn set_from(mut self, flag: &str, assignment: &str) -> Result<Self, ConfigError> {
        let source = self.sources.len();
        self.sources.push(ConfigText::new(flag, assignment));
        overrides::apply(&mut self.entries, assignment, source)
            .map_err(|problem| self.error(problem))?;
        Ok(self)
    }

    /// Checks every key and every entrant's options, and reports all that is wrong at once.
    pub fn check(&self, registry: &Registry) -> Result<Plan, ConfigError> {
        let mut plan = Plan::read(self.entries.clone(), self.file.as_deref(), registry)
            .map_err(|problems| ConfigError::new(&self.sources, problems))?;
        plan.warnings.extend_from_slice(&self.warnings);
        plan.process_context.also_hide(&self.hidden);
        if let Some(grading) = &plan.grading {
            plan.process_context
                .secrets
                .extend(grading.gradebook_file());
            let warnings = grading.check_gradebook(&self.entries, plan.students());
            plan.warnings.extend(warnings.map_err(|it| self.error(it))?);
        }
        let record = self.file.as_deref().filter(|file| file.ends_with(RUN_FILE));
        let sets_entrant = |source: &ConfigText| {
            (Role::BOTH.iter()).any(|role| source.text.trim_start().starts_with(role.key()))
        };
        plan.repeats = record.and_then(Path::parent).map(|folder| RepeatedRun {
            folder: folder.to_owned(),
            has_other_options: self.sources[1..].iter().any(sets_entrant),
        });
        Ok(plan)
    }

    pub fn versions(&self) -> Versions {
        Versions::beside(self.file.as_deref())
    }

    /// Checks the rules alone, so an entrant may name a file that does not exist yet.
    pub fn check_rules(&self) -> Result<Rules, ConfigError> {
        let folder = self.file.as_deref().and_then(Path::parent);
        self.check_part(|root, problems| {
            let mut rules_table = table::open(root, "rules").in_folder(folder);
            let rules = rules::read(&mut rules_table);
            table::close(rules_table, "[rules]", problems);
            rules
        })
    }

    /// Checks `[grading]` alone. `None` if there is no such table.
    pub(super) fn check_grading(&self) -> Result<Option<Grading>, ConfigError> {
        let folder = self.file.as_deref().and_then(Path::parent);
        self.check_part(|root, problems| Some(Grading::read(root, folder, None, problems)?.0))
    }

    /// Checks the keys that `read` asks for, and ignores the others.
    pub(super) fn check_part<T>(
        &self,
        read: impl FnOnce(&mut Options, &mut Vec<Problem>) -> T,
    ) -> Result<T, ConfigError> {
        let mut root = Options::new(self.entries.clone(), Place::default());
        let mut problems = Vec::new();
        let part = read(&mut root, &mut problems);
        problems.append(&mut root.finish().problems);
        if problems.is_empty() {
            Ok(part)
        } else {
            Err(ConfigError::new(&self.sources, problems))
        }
    }

    /// The text of the file, without any overrides.
    pub(super) fn text(&self) -> &str {
        &self.sources[0].text
    }

    /// An error that shows `problem` beside the text that has it.
    pub(super) fn error(&self, problem: Problem) -> ConfigError {
        ConfigError::new(&self.sources, vec![problem])
    }
}
