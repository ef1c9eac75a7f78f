//! A path that holds games, and what stands beside them if they are a run's.

use std::fs;
use std::path::{Path, PathBuf};

use arena2048_game::agent::Role;
use arena2048_game::rules::Rules;

use super::sheet::Sheet;
use crate::config::{RUN_FILE, RunFile, Shard};
use crate::report::ReportError;
use crate::report::roster::Profile;
use crate::report::save::COMPARE_FILE;
use crate::results::{ENTRANTS_FILE, GAMES_FILE, SET_ASIDE, unguarded};

/// A run's folder, or a bare CSV.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// The name of the folder or the file.
    pub label: String,
    pub games_file: PathBuf,
    /// Whether a run wrote the games, and so may be writing them still.
    pub is_run: bool,
    pub profiles: Vec<Profile>,
    /// The text of `run.toml`.
    pub config: Option<String>,
    /// Those of `run.toml`.
    pub rules: Option<Rules>,
    /// Whether `compare` chose when to stop by looking at the scores.
    pub is_sequential: bool,
    /// The games that the run set out to play, unless this is only a part of it.
    pub planned: Option<u64>,
    /// The rows that were read.
    pub rows: u64,
}

impl Source {
    pub(in crate::report) fn open(path: &Path) -> Result<Self, ReportError> {
        let games_file = match path {
            _ if path.is_dir() => path.join(GAMES_FILE),
            _ if path.ends_with(RUN_FILE) => path.with_file_name(GAMES_FILE),
            _ => path.to_owned(),
        };
        if path.is_dir() && !games_file.exists() {
            let problem = format!("this folder has no {GAMES_FILE}; name a run's folder, or a CSV");
            return Err(ReportError::whole_file(path, problem));
        }
        let whole_path = games_file
            .canonicalize()
            .unwrap_or_else(|_| games_file.clone());
        let is_usual = games_file.ends_with(GAMES_FILE);
        let beside =
            |name| Some(games_file.with_file_name(name)).filter(|file| is_usual && file.is_file());

        // First, since this refuses a run in a newer format.
        let run = beside(RUN_FILE).map(|file| RunFile::load(file.parent().unwrap_or(&file)));
        let run = run.transpose()?;
        let config = beside(RUN_FILE).map(|file| read_text(&file)).transpose()?;
        let profiles = beside(ENTRANTS_FILE).map(|file| read_profiles(&file));
        let named = whole_path
            .parent()
            .filter(|_| config.is_some() || path.is_dir());
        let name = named.unwrap_or(path).file_name().unwrap_or_default();
        let is_set_aside = named
            .and_then(Path::parent)
            .is_some_and(|up| up.ends_with(SET_ASIDE));
        let profiles = profiles.transpose()?.unwrap_or_default();
        Ok(Self {
            label: name.to_string_lossy().into_owned(),
            is_run: config.is_some(),
            profiles,
            planned: run
                .as_ref()
                .and_then(planned_games)
                .filter(|_| !is_set_aside),
            rules: run.map(|run| run.rules),
            rows: 0,
            config,
            is_sequential: beside(COMPARE_FILE).is_some(),
            games_file,
        })
    }

    /// The path to tell it by, where two have one label.
    pub(in crate::report) fn long_label(&self) -> String {
        let folder = self.games_file.parent().filter(|_| self.is_run);
        folder.unwrap_or(&self.games_file).display().to_string()
    }
}

fn read_text(file: &Path) -> Result<String, ReportError> {
    let bytes = fs::read(file).map_err(ReportError::reading(file))?;
    Ok(crate::text::decode(&bytes).text)
}

fn planned_games(run: &RunFile) -> Option<u64> {
    let [players, computers] = Role::BOTH.map(|role| run.entrants(role).len() as u64);
    (run.shard == Shard::WHOLE).then_some(run.games * players * computers)
}

fn read_profiles(file: &Path) -> Result<Vec<Profile>, ReportError> {
    let mut sheet = Sheet::open(file, &["name", "role"])?;
    let mut profiles = Vec::new();
    while sheet
        .records
        .next_row()
        .map_err(|flaw| sheet.explain(flaw))?
    {
        let mut profile = Profile::bare(Role::Player, "");
        for (column, title) in sheet.titles.iter().enumerate() {
            let text = unguarded(&sheet.text(column)?).to_owned();
            match title.to_lowercase().as_str() {
                "name" => profile.name = text,
                "role" if text.eq_ignore_ascii_case("player") => profile.role = Role::Player,
                "role" if text.eq_ignore_ascii_case("computer") => profile.role = Role::Computer,
                "role" => return Err(sheet.error(column, "expected player or computer")),
                "kind" => profile.kind = text,
                "fingerprint" => profile.fingerprint = text,
                _ if text.is_empty() => {}
                _ => profile.options.push((title.clone(), text)),
            }
        }
        profiles.push(profile);
    }
    Ok(profiles)
}
