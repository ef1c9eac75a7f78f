//! `reviews/`: the costliest moves of a game, in a CSV for each game that was reviewed.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use arena2048_game::rules::{Direction, Grid};
use arena2048_game::sys;

use super::error::at;
use super::logs::file_stem;
use super::{Column, Field, ReadError, Replay, Table, WriteError, unguarded};
use crate::csv_input::{Header, Records, decode};

/// What a judge made of one game.
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    pub judge: String,
    pub is_exact: bool,
    /// The costliest first.
    pub mistakes: Vec<Mistake>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mistake {
    pub turn: u64,
    /// Before the move.
    pub grid: Grid,
    pub played: Direction,
    pub better: Direction,
    /// On the judge's scale. `None` if either move has no finite value.
    pub loss: Option<f64>,
    /// How much likelier it made a defeat within the judge's search.
    pub added_risk: f64,
}

struct Row<'a> {
    replay: &'a Replay,
    review: &'a Review,
    mistake: &'a Mistake,
}

#[rustfmt::skip]
fn columns<'a>() -> [Column<Row<'a>>; 11] {
    [
        ("player", |row| Field::Text(row.replay.player())),
        ("computer", |row| Field::Text(row.replay.computer())),
        ("game", |row| Field::Count(row.replay.record().deal().game())),
        ("turn", |row| Field::Count(row.mistake.turn)),
        ("grid", |row| Field::Shown(&row.mistake.grid)),
        ("played", |row| Field::Shown(&row.mistake.played)),
        ("better", |row| Field::Shown(&row.mistake.better)),
        ("loss", |row| Field::real(row.mistake.loss)),
        ("added_risk", |row| Field::real(row.mistake.added_risk)),
        ("basis", |row| Field::Text(row.review.basis())),
        ("judge", |row| Field::Text(&row.review.judge)),
    ]
}

impl Review {
    pub fn basis(&self) -> &'static str {
        if self.is_exact { "exact" } else { "estimated" }
    }

    /// Replaces any earlier review of the game, and returns its path.
    pub fn save(&self, folder: &Path, replay: &Replay) -> Result<PathBuf, WriteError> {
        let path = path_of(folder, replay);
        let row = |mistake| Row {
            replay,
            review: self,
            mistake,
        };
        let rows: Vec<_> = self.mistakes.iter().map(row).collect();
        let csv = Table::new(&columns(), &Vec::from_iter(&rows)).to_csv();
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            sys::replace_file(&path, &csv)
        };
        write().map_err(at(&path))?;
        Ok(path)
    }

    /// `None` if the game has no review, or one that found nothing.
    pub fn load(folder: &Path, replay: &Replay) -> Result<Option<Self>, ReadError> {
        let path = path_of(folder, replay);
        let text = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => crate::text::decode(&read.map_err(ReadError::io(&path))?).text,
        };
        let moves: Vec<_> = replay.moves().map(|(game, to)| (game.grid(), to)).collect();
        // A resumed run may have played the game anew since.
        let was_made = |(mistake, ..): &(Mistake, _, _)| {
            let index = usize::try_from(mistake.turn.wrapping_sub(1)).ok();
            index.and_then(|index| moves.get(index)) == Some(&(mistake.grid, mistake.played))
        };

        let malformed = |what| ReadError::malformed(&path, format!("{what}; review it again"));
        let header = Header::find(text.as_bytes(), &["turn", "grid"]).map_err(malformed)?;
        let below = &text.as_bytes()[header.offset..];
        let (mut rows, mut review) = (Records::new(below, header.delimiter, header.line), None);
        let _ = rows.advance();
        while rows
            .next_row()
            .map_err(|flaw| malformed(format!("line {}: {flaw}", rows.line)))?
        {
            let read = read_row(&header, &rows).filter(was_made);
            let (mistake, is_exact, judge) = read
                .ok_or_else(|| malformed(format!("line {} is no move of this game", rows.line)))?;
            let review = review.get_or_insert_with(|| Self {
                judge,
                is_exact,
                mistakes: Vec::new(),
            });
            review.mistakes.push(mistake);
        }
        Ok(review)
    }
}

/// The mistake, whether its loss is exact, and the judge.
fn read_row(header: &Header, row: &Records<&[u8]>) -> Option<(Mistake, bool, String)> {
    let cell = |name| Some(decode(&row.cell(header.column(name)?)).into_owned());
    let number = |text: &str| {
        // With a semicolon between cells goes a comma before decimals.
        let mark = if header.delimiter == b';' { ',' } else { '.' };
        let number = text.replace(mark, ".").parse().ok();
        number.filter(|number: &f64| number.is_finite())
    };
    let mistake = Mistake {
        turn: cell("turn")?.parse().ok()?,
        grid: cell("grid")?.parse().ok()?,
        played: cell("played")?.parse().ok()?,
        better: cell("better")?.parse().ok()?,
        loss: match &*cell("loss")? {
            "" => None,
            loss => Some(number(loss)?),
        },
        added_risk: number(&cell("added_risk")?)?,
    };
    let judge = unguarded(&cell("judge")?).to_owned();
    Some((mistake, cell("basis")? == "exact", judge))
}

fn path_of(folder: &Path, replay: &Replay) -> PathBuf {
    let [player, computer] = [replay.player(), replay.computer()].map(file_stem);
    let game = replay.record().deal().game();
    let name = format!("{computer}-{game}.csv");
    folder.join("reviews").join(player).join(name)
}
