//! The learning curve: a CSV with a row for each stretch of training.

use std::fs::File;
use std::path::Path;
use std::{array, io};

use arena2048_ai::learn::TrainingStats;
use arena2048_tournament::csv_input::{CsvError, Sheet};
use serde::{Deserialize, Serialize, Serializer};

const FIRST_COLUMNS: &[&str] = &["games", "moves", "seconds", "mean_score"];

/// The `reach` columns are for the tiles from 16 to 131072.
const LOWEST_RANK: usize = 4;
const RANKS: usize = 14;

#[derive(Debug, Default)]
pub(crate) struct Curve {
    rows: Vec<CurveRow>,
}

#[derive(Debug, Deserialize, Serialize)]
struct CurveRow {
    games: u64,
    moves: u64,
    seconds: Rounded<3>,
    mean_score: Rounded<1>,
    /// The share of the stretch's games that reached each tile.
    reach: [Rounded<4>; RANKS],
}

/// Always written with this many decimals.
#[derive(Debug, Deserialize)]
#[serde(try_from = "f64")]
struct Rounded<const DECIMALS: usize>(f64);

impl<const DECIMALS: usize> Rounded<DECIMALS> {
    /// Rounds at once, so that a chart is the same before and after a resume.
    fn new(value: f64) -> Self {
        Self(format!("{value:.DECIMALS$}").parse().unwrap_or(value))
    }
}

impl<const DECIMALS: usize> TryFrom<f64> for Rounded<DECIMALS> {
    type Error = &'static str;

    fn try_from(value: f64) -> Result<Self, Self::Error> {
        let finite = value.is_finite().then_some(Self(value));
        finite.ok_or("expected a finite number")
    }
}

impl<const DECIMALS: usize> Serialize for Rounded<DECIMALS> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&format!("{:.DECIMALS$}", self.0))
    }
}

fn header() -> Vec<String> {
    let reach = (0..RANKS).map(|index| format!("reach_{}", 1 << (LOWEST_RANK + index)));
    let first = FIRST_COLUMNS.iter().map(|&title| title.to_owned());
    first.chain(reach).collect()
}

fn open(path: &Path) -> Result<Sheet, CsvError> {
    Sheet::open(File::open(path)?, FIRST_COLUMNS)
}

impl Curve {
    /// Whether the file at `path` is a learning curve and nothing more, and so may be replaced.
    pub fn is_saved_at(path: &Path) -> bool {
        open(path)
            .is_ok_and(|sheet| sheet.header().line == 1 && sheet.header().cells().eq(header()))
    }

    /// The saved rows, as far as a checkpoint of so many `games`. Empty if there is no file.
    pub fn load(path: &Path, games: u64) -> Result<Self, CsvError> {
        let mut curve = Self::default();
        let mut sheet = match open(path) {
            Err(CsvError::Io(error)) if error.kind() == io::ErrorKind::NotFound => {
                return Ok(curve);
            }
            opened => opened?,
        };
        while let Some(row) = sheet.next_row()? {
            curve.rows.push(row.deserialize_in_order()?);
        }
        curve.rows.retain(|row| row.games <= games);
        Ok(curve)
    }

    /// Adds a stretch of at least one game. The other figures are the totals at its end.
    pub fn push(&mut self, games: u64, moves: u64, seconds: f64, stretch: &TrainingStats) {
        self.rows.push(CurveRow {
            games,
            moves,
            seconds: Rounded::new(seconds),
            mean_score: Rounded::new(stretch.mean_score()),
            reach: array::from_fn(|index| Rounded::new(stretch.reach(LOWEST_RANK + index))),
        });
    }

    /// The time trained so far.
    pub fn seconds(&self) -> f64 {
        self.rows.last().map_or(0.0, |row| row.seconds.0)
    }

    /// Games, and the mean score.
    pub fn points(&self) -> Vec<(f64, f64)> {
        let point = |row: &CurveRow| (row.games as f64, row.mean_score.0);
        self.rows.iter().map(point).collect()
    }

    pub fn to_csv(&self) -> io::Result<Vec<u8>> {
        // The csv crate cannot name the columns of an array.
        let mut writer = (csv::WriterBuilder::new().has_headers(false)).from_writer(Vec::new());
        writer.write_record(header())?;
        self.rows.iter().try_for_each(|row| writer.serialize(row))?;
        writer.into_inner().map_err(csv::IntoInnerError::into_error)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::Curve;

    const SAVED: &str = "\
games,moves,seconds,mean_score,reach_16,reach_32,reach_64,reach_128,reach_256,reach_512,reach_1024,reach_2048,reach_4096,reach_8192,reach_16384,reach_32768,reach_65536,reach_131072
100,15000,0.250,1500.0,1.0000,1.0000,0.9500,0.6000,0.1000,0.0000,0.0000,0.0000,0.0000,0.0000,0.0000,0.0000,0.0000,0.0000
200,36000,0.501,2310.4,1.0000,1.0000,1.0000,0.8123,0.3000,0.0100,0.0000,0.0000,0.0000,0.0000,0.0000,0.0000,0.0000,0.0000
";

    #[test]
    fn a_curve_is_read_back_whole_or_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("net.csv");
        let load = |text: &str, games| {
            fs::write(&path, text).unwrap();
            assert!(Curve::is_saved_at(&path));
            Curve::load(&path, games)
        };
        let resaved = SAVED.replace(".0000", "").replace('\n', "\r\n");
        for text in [SAVED, resaved.trim_end()] {
            assert_eq!(load(text, 200).unwrap().to_csv().unwrap(), SAVED.as_bytes());
        }
        assert_eq!(load(SAVED, 199).unwrap().points(), [(100.0, 1500.0)]);
        for damage in ["x", "NaN"] {
            let error = load(&SAVED.replace("2310.4", damage), 200).unwrap_err();
            assert!(error.to_string().starts_with("line 3"), "{error}");
        }
    }
}
