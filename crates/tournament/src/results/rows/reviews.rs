//! `reviews/`: a CSV for each game that was reviewed, with a row for each of its costliest moves.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use arena2048_game::sys;
use serde::{Deserialize, Serialize};

use super::cells::{TextCell, float_cell, rounded};
use super::csv_output::{RowWriter, header};
use crate::csv_input::{CsvError, Sheet};
use crate::results::error::{ReadError, WriteError};
use crate::results::file_names::{REVIEWS, file_stem};
use crate::results::replays::Replay;
use crate::results::review::{Mistake, Review};

#[derive(Default, Serialize, Deserialize)]
struct ReviewRow<'a> {
    #[serde(skip_deserializing)]
    player: TextCell<'a>,
    #[serde(skip_deserializing)]
    computer: TextCell<'a>,
    #[serde(skip_deserializing)]
    game: u64,
    turn: u64,
    grid: String,
    played: &'a str,
    better: &'a str,
    /// The two figures are text, since their decimal mark depends on the file's delimiter.
    loss: String,
    added_risk: String,
    basis: &'a str,
    #[serde(borrow)]
    judge: TextCell<'a>,
}

impl<'a> ReviewRow<'a> {
    fn new(replay: &'a Replay, review: &'a Review, mistake: &Mistake) -> Self {
        let cell = |figure: Option<f64>| rounded(figure).map(float_cell).unwrap_or_default();
        Self {
            player: TextCell::new(replay.player()),
            computer: TextCell::new(replay.computer()),
            game: replay.record().deal().game(),
            turn: mistake.turn,
            grid: mistake.grid.to_string(),
            played: mistake.played.as_str(),
            better: mistake.better.as_str(),
            loss: cell(mistake.loss),
            added_risk: cell(Some(mistake.added_risk)),
            basis: review.basis(),
            judge: TextCell::new(&review.judge),
        }
    }

    fn to_mistake(&self, decimal_mark: char) -> Option<Mistake> {
        let number = |text: &str| {
            let number = text.replace(decimal_mark, ".").parse().ok();
            number.filter(|number: &f64| number.is_finite())
        };
        Some(Mistake {
            turn: self.turn,
            grid: self.grid.parse().ok()?,
            played: self.played.parse().ok()?,
            better: self.better.parse().ok()?,
            loss: match self.loss.as_str() {
                "" => None,
                loss => Some(number(loss)?),
            },
            added_risk: number(&self.added_risk)?,
        })
    }
}

#[derive(Debug, thiserror::Error)]
enum ReviewError {
    #[error(transparent)]
    Csv(#[from] CsvError),
    #[error("line {line} is no move of this game")]
    NotAMove { line: u64 },
}

impl Review {
    /// Replaces any earlier review of the game, and returns its path.
    pub fn save(&self, folder: &Path, replay: &Replay) -> Result<PathBuf, WriteError> {
        let mut text = (header::<ReviewRow>() + "\n").into_bytes();
        let mut writer = RowWriter::new(&mut text);
        for mistake in &self.mistakes {
            writer.write(&ReviewRow::new(replay, self, mistake));
        }
        drop(writer);
        let path = path_of(folder, replay);
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| sys::replace_file(&path, &text))
            .map_err(WriteError::at(&path))?;
        Ok(path)
    }

    /// A file of a pairing's reviews in the run's `folder`, by the end of its name.
    pub fn path(folder: &Path, player: &str, computer: &str, end: &str) -> PathBuf {
        let of_player = Self::folder(folder).join(file_stem(player));
        of_player.join(format!("{}-{end}", file_stem(computer)))
    }

    /// It has a folder for each Player.
    pub fn folder(run: &Path) -> PathBuf {
        run.join(REVIEWS)
    }

    /// The games of a pairing that have been reviewed, in order.
    pub fn games(folder: &Path, player: &str, computer: &str) -> Vec<u64> {
        let start = Self::path(folder, player, computer, "");
        let files = start
            .parent()
            .and_then(|it| it.read_dir().ok())
            .into_iter()
            .flatten()
            .flatten();
        let number = |file: fs::DirEntry| {
            let path = file.path();
            let end = path.to_str()?.strip_prefix(start.to_str()?)?;
            end.strip_suffix(".csv")?.parse::<u64>().ok()
        };
        let mut games = Vec::from_iter(files.filter_map(number));
        games.sort_unstable();
        games
    }

    /// `None` if the game has no review, or one that found nothing.
    pub fn load(folder: &Path, replay: &Replay) -> Result<Option<Self>, ReadError> {
        let path = path_of(folder, replay);
        let file = match File::open(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            opened => opened.map_err(ReadError::io(&path))?,
        };
        read(file, replay).map_err(|error| match error {
            ReviewError::Csv(CsvError::Io(cause)) => ReadError::io(&path)(cause),
            error => ReadError::malformed(&path, format_args!("{error}; review it again")),
        })
    }
}

fn read(file: File, replay: &Replay) -> Result<Option<Review>, ReviewError> {
    let moves: Vec<_> = replay.moves().map(|(game, to)| (game.grid(), to)).collect();
    // A resumed run may have played the game again since it was reviewed.
    let was_played = |mistake: &Mistake| {
        let index = usize::try_from(mistake.turn.wrapping_sub(1)).ok();
        index.and_then(|index| moves.get(index)) == Some(&(mistake.grid, mistake.played))
    };
    let (mut sheet, mut review) = (Sheet::open(file, &["turn", "grid"])?, None);
    // A spreadsheet that puts semicolons between cells writes decimal commas.
    let decimal_mark = if sheet.delimiter() == b';' { ',' } else { '.' };
    while let Some(cells) = sheet.next_row()? {
        let row: ReviewRow = cells.deserialize()?;
        let mistake = row.to_mistake(decimal_mark).filter(was_played);
        let mistake = mistake.ok_or(ReviewError::NotAMove { line: cells.line })?;
        let review = review.get_or_insert_with(|| Review {
            judge: row.judge.0.to_string(),
            is_exact: row.basis == "exact",
            mistakes: Vec::new(),
        });
        review.mistakes.push(mistake);
    }
    Ok(review)
}

fn path_of(folder: &Path, replay: &Replay) -> PathBuf {
    let game = replay.record().deal().game();
    Review::path(
        folder,
        replay.player(),
        replay.computer(),
        &format!("{game}.csv"),
    )
}
