//! A path that holds games, and the other files of their run, if a run wrote them.

use std::fs;
use std::path::Path;

use arena2048_game::agent::Role;

use super::entrants_csv::read_profiles;
use crate::config::{RUN_FILE, RunFile, Shard};
use crate::report::ReportError;
use crate::report::file_names::COMPARE_FILE;
use crate::report::games::Source;
use crate::results::{ENTRANTS_FILE, GAMES_FILE, SET_ASIDE};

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
        let has_usual_name = games_file.ends_with(GAMES_FILE);
        let beside = |name| {
            Some(games_file.with_file_name(name)).filter(|file| has_usual_name && file.is_file())
        };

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

    /// The whole path, for when two sources have the same label.
    pub(in crate::report) fn long_label(&self) -> String {
        let folder = self.games_file.parent().filter(|_| self.is_run);
        folder.unwrap_or(&self.games_file).display().to_string()
    }
}

fn read_text(file: &Path) -> Result<String, ReportError> {
    let bytes = fs::read(file).map_err(ReportError::reading(file))?;
    let read = crate::text::from_bytes(&bytes);
    let read = read.map_err(|error| ReportError::whole_file(file, error.to_string()))?;
    Ok(read.text)
}

fn planned_games(run: &RunFile) -> Option<u64> {
    let [players, computers] = Role::BOTH.map(|role| run.entrants(role).len() as u64);
    (run.shard == Shard::WHOLE).then_some(run.games * players * computers)
}
