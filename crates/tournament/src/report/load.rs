//! Where the games come from: files, or a tournament under way.

use std::path::Path;

use arena2048_game::agent::Role;
use arena2048_game::options::lookalikes;

use super::error::ReportError;
use super::games::{Games, PairingGames, Profile, Source};
use super::read::{ColumnChoice, GamesReader};
use crate::config::{Class, Config, Plan, RunFile};

impl Games {
    /// Reads run folders and games CSVs.
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self, ReportError> {
        let paths: Vec<_> = paths.iter().map(AsRef::as_ref).collect();
        Self::read_with(&paths, &[])
    }

    /// As `read`, with the user's choice of columns for the CSVs that no run wrote.
    pub fn read_with(paths: &[&Path], choices: &[ColumnChoice]) -> Result<Self, ReportError> {
        let opened = paths.iter().map(|path| Source::open(path));
        let mut sources = opened.collect::<Result<Vec<_>, _>>()?;
        let labels: Vec<_> = sources.iter().map(|source| source.label.clone()).collect();
        for source in &mut sources {
            if labels
                .iter()
                .filter(|&label| *label == source.label)
                .count()
                > 1
            {
                source.label = source.long_label();
            }
        }
        let mut games = Self::new(sources.clone());
        let mut reader = GamesReader::new(choices);
        for (index, source) in sources.iter().enumerate() {
            reader.read(index, &mut games)?;
            if let Some(folder) = source.games_file.parent().filter(|_| source.is_run) {
                games.class.join(Class::of_run(folder)?);
            }
        }
        reader.finish(&mut games)?;
        games.sort_and_drop_repeats();
        // A single run had its warning when it was played.
        if sources.len() > 1 || sources.iter().any(|source| !source.is_run) {
            games.note_lookalikes();
        }
        Ok(games)
    }

    /// Warns of names that look alike, since a typo in a spreadsheet or a config splits an entrant
    /// in two.
    fn note_lookalikes(&mut self) {
        let names_of = |pairing: &PairingGames| {
            let [player, computer] = [pairing.player, pairing.computer].map(|e| self.label(e));
            [player, computer, pairing.rules.clone()]
        };
        let rows: Vec<_> = self.pairings.iter().map(names_of).collect();
        let in_column = |column: usize| lookalikes(rows.iter().map(|row| row[column].as_str()));
        if let Some([first, second]) = (0..3).find_map(in_column) {
            let note = format!("{first:?} and {second:?} look alike, but are counted apart");
            self.notes.push(note);
        }
    }

    /// No games yet, for a tournament that saves none.
    pub(crate) fn of_plan(plan: &Plan) -> Result<Self, ReportError> {
        let entrants = Role::BOTH.iter().flat_map(|&role| plan.entrants(role));
        let profiles = entrants.map(|entrant| Profile {
            kind: entrant.kind.clone(),
            options: (entrant.options.iter())
                .map(|option| (option.key.clone(), option.setting.value.to_string()))
                .collect(),
            ..Profile::bare(entrant.role, &entrant.name)
        });
        let record = RunFile::of(plan).to_text();
        let class = Class::of(&Config::parse(&record)?)?;
        let mut games = Self::new(vec![Source {
            label: plan.name().to_owned(),
            profiles: profiles.collect(),
            config: Some(record),
            rules: Some(plan.rules().clone()),
            ..Source::default()
        }]);
        games.class = class;
        Ok(games)
    }
}
