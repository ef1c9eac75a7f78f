//! The files of a tuning: `tune.toml`, which says what is tuned, `trials.csv` and `trials.svg`.

use std::fs::{self, File};
use std::path::Path;

use arena2048_game::sys;
use serde::{Deserialize, Serialize};

use super::{Range, Trial, TuneError};
use crate::csv_input::{CsvError, Sheet, snake_case};
use crate::report::{SearchedOption, tuning_chart};
use crate::results::cells::{float_cell, guarded, unguarded};
use crate::results::{Destination, FolderError, RunFolder, WriteError};

const RECORD_FILE: &str = "tune.toml";
const TRIALS_FILE: &str = "trials.csv";
const CHART_FILE: &str = "trials.svg";
pub(super) const FORMAT: u32 = 1;

const HEADING: &str = "# The record of a tuning. The same command with --resume continues it.\n";

/// A column for each option follows these.
const COLUMNS: [&str; 6] = [
    "round",
    "trial",
    "games",
    "mean_score",
    "forfeits",
    "detail",
];

/// The fields are the keys of `tune.toml`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Record {
    pub format: u32,
    pub seed: u64,
    /// The time that the search has taken.
    pub seconds: f64,
    /// All that must stay the same, in words.
    pub conditions: toml::Table,
}

pub(super) struct TuneFolder(RunFolder);

impl TuneFolder {
    /// With `resumes`, a numbered destination means the newest tuning there, if there is one.
    pub fn claim(destination: &Destination, resumes: bool) -> Result<Self, TuneError> {
        let claim = if resumes {
            RunFolder::reclaim
        } else {
            RunFolder::claim
        };
        let folder = claim(destination, "tune")?;
        folder.check_empty()?;
        let has = |name| folder.path().join(name).exists();
        if !(resumes && has(RECORD_FILE)) && [RECORD_FILE, TRIALS_FILE].into_iter().any(has) {
            return Err(TuneError::Taken(folder.path().to_owned()));
        }
        Ok(Self(folder))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn cannot_resume(&self, reason: String) -> TuneError {
        TuneError::CannotResume(self.path().to_owned(), reason)
    }

    /// `None` if nothing has been saved here.
    pub fn read_record(&self) -> Result<Option<Record>, TuneError> {
        let path = self.path().join(RECORD_FILE);
        if !path.exists() {
            return Ok(None);
        }
        let damaged = |what: &dyn ToString| {
            self.cannot_resume(format!("cannot read {RECORD_FILE}: {}", what.to_string()))
        };
        let text = fs::read_to_string(path).map_err(|error| damaged(&error))?;
        let record: Record = toml::from_str(&text).map_err(|error| damaged(&error.message()))?;
        if record.format > FORMAT {
            return Err(damaged(&"a newer arena2048 wrote it"));
        }
        Ok(Some(record))
    }

    pub fn read_trials(&self, ranges: &[Range]) -> Result<Vec<Trial>, TuneError> {
        let path = self.path().join(TRIALS_FILE);
        let read = path
            .exists()
            .then(|| read_trials(&path, ranges.len()))
            .transpose();
        let read = read.map_err(|error| self.cannot_resume(format!("{TRIALS_FILE}: {error}")));
        Ok(read?.unwrap_or_default())
    }

    pub fn save(
        &mut self,
        record: &Record,
        ranges: &[Range],
        trials: &[Trial],
    ) -> Result<(), TuneError> {
        let text = toml::to_string(record).expect("TOML can hold every field");
        self.write(RECORD_FILE, format!("{HEADING}{text}").as_bytes())?;
        self.0.keep();
        self.write(TRIALS_FILE, &trials_csv(ranges, trials))
    }

    pub fn save_chart(
        &self,
        ranges: &[Range],
        trials: &[Trial],
        best: &[String],
    ) -> Result<(), TuneError> {
        let option = |(index, range): (usize, &Range)| {
            let with_share = |value: &String| (range.share_of(value), value.clone());
            SearchedOption {
                key: range.key.clone(),
                labels: range.extremes().iter().map(with_share).collect(),
                best: with_share(&best[index]),
                shares: trials
                    .iter()
                    .map(|it| range.share_of(&it.values[index]))
                    .collect(),
            }
        };
        let scores = Vec::from_iter(trials.iter().map(|it| (it.round, it.mean_score)));
        let options = Vec::from_iter(ranges.iter().enumerate().map(option));
        self.write(CHART_FILE, tuning_chart(&scores, &options).as_bytes())
    }

    fn write(&self, name: &str, contents: &[u8]) -> Result<(), TuneError> {
        let path = self.path().join(name);
        let written = sys::replace_file(&path, contents).map_err(WriteError::at(&path));
        Ok(written.map_err(FolderError::from)?)
    }
}

fn trials_csv(ranges: &[Range], trials: &[Trial]) -> Vec<u8> {
    let title = |range: &Range| {
        let is_taken = COLUMNS.contains(&snake_case(&range.key).as_str());
        format!(
            "{}{}",
            if is_taken { "option." } else { "" },
            guarded(&range.key)
        )
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    let mut write = |own: [String; 6], options: Vec<String>| {
        let written = writer.write_record(own.into_iter().chain(options));
        written.expect("every row has the same columns");
    };
    write(
        COLUMNS.map(str::to_owned),
        ranges.iter().map(title).collect(),
    );
    for trial in trials {
        let own = [
            trial.round.to_string(),
            trial.number.to_string(),
            trial.games.to_string(),
            float_cell(trial.mean_score),
            trial.forfeits.to_string(),
            guarded(&trial.detail).into_owned(),
        ];
        write(
            own,
            trial
                .values
                .iter()
                .map(|it| guarded(it).into_owned())
                .collect(),
        );
    }
    writer.into_inner().expect("it writes to memory")
}

fn read_trials(path: &Path, options: usize) -> Result<Vec<Trial>, CsvError> {
    #[derive(Deserialize)]
    struct TrialRow<'a> {
        round: u64,
        trial: u64,
        games: u64,
        mean_score: f64,
        forfeits: u64,
        detail: &'a str,
    }
    let (mut sheet, mut trials) = (Sheet::open(File::open(path)?, &COLUMNS)?, Vec::new());
    let first_option = sheet.column("detail")?.map_or(0, |column| column + 1);
    while let Some(cells) = sheet.next_row()? {
        let row: TrialRow = cells.deserialize()?;
        let value = |index| unguarded(cells.cell(first_option + index)).into_owned();
        trials.push(Trial {
            round: row.round,
            number: row.trial,
            values: (0..options).map(value).collect(),
            games: row.games,
            mean_score: row.mean_score,
            forfeits: row.forfeits,
            detail: unguarded(row.detail).into_owned(),
        });
    }
    Ok(trials)
}
