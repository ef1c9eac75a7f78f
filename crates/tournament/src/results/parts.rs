//! The three files that grow by a piece for each game, and the finding of pieces.

use std::ops::Range;
use std::path::Path;

use arena2048_game::referee::Outcome;

use super::games::{GAMES_FILE, SavedRow};
use super::lines::{Content, CsvLines, Fields};
use super::moves::{MOVES_FILE, MoveRow};
use super::replays::{REPLAYS_FILE, ReplayReader, SIGNATURE};
use super::roster::Roster;
use super::{GameId, GameRow, ReadError};
use crate::config::{KeptReplays, RunFile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Rows,
    Replays,
    Moves,
}

/// The bytes of one game in one file.
pub(super) struct Piece {
    pub id: GameId,
    pub span: Range<u64>,
    /// How the game ended. A piece of moves does not say.
    pub outcome: Option<Outcome>,
    /// How many moves a row tells of, or a piece of moves holds.
    pub moves: u64,
    /// Only a row says.
    pub score: Option<u64>,
}

impl Part {
    /// Those that `run` writes.
    pub fn all_of(run: &RunFile) -> impl Iterator<Item = Self> + use<> {
        let replays = (run.replays != KeptReplays::None).then_some(Self::Replays);
        let moves = run.record_moves.then_some(Self::Moves);
        [Some(Self::Rows), replays, moves].into_iter().flatten()
    }

    pub fn file(self) -> &'static str {
        match self {
            Self::Rows => GAMES_FILE,
            Self::Replays => REPLAYS_FILE,
            Self::Moves => MOVES_FILE,
        }
    }

    /// The whole of the file before the first game.
    pub fn preamble(self) -> Vec<u8> {
        match self {
            Self::Rows => (GameRow::header().join(",") + "\n").into(),
            Self::Replays => SIGNATURE.to_vec(),
            Self::Moves => (MoveRow::header().join(",") + "\n").into(),
        }
    }

    /// Shows `visitor` each whole piece in order, and passes over what a crash has torn. Returns
    /// the length of the preamble, unless the file is missing or has none.
    pub fn scan(
        self,
        folder: &Path,
        roster: &Roster,
        mut visitor: impl FnMut(Piece),
    ) -> Result<Option<u64>, ReadError> {
        let path = folder.join(self.file());
        match self {
            Self::Replays => scan_replays(folder, roster, visitor),
            Self::Rows => scan_csv(&path, &GameRow::header(), |span, fields| {
                let Some(fields) = fields else { return Ok(()) };
                let row = SavedRow::identify(fields, roster)?;
                let (outcome, moves) = row.check(roster)?;
                visitor(Piece {
                    id: row.id,
                    span,
                    outcome: Some(outcome),
                    moves,
                    score: row.score(),
                });
                Ok(())
            }),
            Self::Moves => scan_moves(&path, roster, visitor),
        }
    }
}

fn scan_replays(
    folder: &Path,
    roster: &Roster,
    mut visitor: impl FnMut(Piece),
) -> Result<Option<u64>, ReadError> {
    let preamble = SIGNATURE.len() as u64;
    let Some(mut reader) = ReplayReader::open(folder)?.filter(|reader| reader.length >= preamble)
    else {
        return Ok(None);
    };
    while let Some((start, record)) = reader.next_record()? {
        if let Some(id) = record.head.identify(roster) {
            let span = start..start + record.bytes.len() as u64;
            visitor(Piece {
                id,
                span,
                outcome: Some(record.head.outcome),
                moves: 0,
                score: None,
            });
        }
    }
    Ok(Some(preamble))
}

/// A piece is a game's rows from turn 1 on, for as long as they follow each other.
fn scan_moves(
    path: &Path,
    roster: &Roster,
    mut visitor: impl FnMut(Piece),
) -> Result<Option<u64>, ReadError> {
    let (mut open, mut follows_a_tear) = (None::<Piece>, false);
    let preamble = scan_csv(path, &MoveRow::header(), |span, fields| {
        let Some(fields) = fields else {
            follows_a_tear = true;
            open.take().map(&mut visitor);
            return Ok(());
        };
        match (MoveRow::identify(fields, roster)?, &mut open) {
            ((id, 1), _) => {
                follows_a_tear = false;
                open.replace(Piece {
                    id,
                    span,
                    outcome: None,
                    moves: 1,
                    score: None,
                })
                .map(&mut visitor);
            }
            (next, Some(piece)) if next == (piece.id, piece.moves + 1) => {
                piece.moves += 1;
                piece.span.end = span.end;
            }
            _ if follows_a_tear => {}
            ((id, turn), _) => {
                return Err(format!(
                    "turn {turn} of {} is out of its order",
                    roster.describe(id)
                ));
            }
        }
        Ok(())
    })?;
    open.map(visitor);
    Ok(preamble)
}

/// A torn line has no fields.
fn scan_csv(
    path: &Path,
    header: &[&str],
    mut visitor: impl FnMut(Range<u64>, Option<Fields>) -> Result<(), String>,
) -> Result<Option<u64>, ReadError> {
    let Some(mut lines) = CsvLines::open(path, header)? else {
        return Ok(None);
    };
    let preamble = lines.position();
    while let Some(line) = lines.next_line()? {
        let visited = match line.content {
            Content::Fields(fields) => visitor(line.span, Some(fields)),
            Content::Torn => visitor(line.span, None),
            Content::Malformed(what) => Err(what),
        };
        visited
            .map_err(|what| ReadError::malformed(path, format!("line {}: {what}", line.number)))?;
    }
    Ok(Some(preamble))
}
