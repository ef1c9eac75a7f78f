//! The three files that grow with each game, and scanning them for their games.

use std::ops::Range;
use std::path::Path;

use arena2048_game::referee::Outcome;

use crate::config::{KeptReplays, RunFile};
use crate::csv_input::{CsvError, CsvRow, LineContent, StrictCsv};
use crate::results::error::ReadError;
use crate::results::file_names::{GAMES_FILE, MOVES_FILE, REPLAYS_FILE};
use crate::results::plan::{GameId, RecordedPlan};
use crate::results::replays::{ReplayReader, SIGNATURE};
use crate::results::rows::{Layout, NumberColumns, RowError, games, moves};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GameFile {
    Games,
    Replays,
    Moves,
}

/// One game in one file: its row, its replay, or the rows of its moves.
pub(crate) struct GameEntry {
    pub id: GameId,
    pub span: Range<u64>,
    /// `None` in `moves.csv`.
    pub outcome: Option<Outcome>,
    /// The `moves` column in `games.csv`, the number of rows in `moves.csv`, and 0 for a replay.
    pub moves: u64,
    /// Only in `games.csv`.
    pub score: Option<u64>,
}

impl GameFile {
    /// Those that `run` writes.
    pub fn all_of(run: &RunFile) -> impl Iterator<Item = Self> + use<> {
        let replays = (run.replays != KeptReplays::None).then_some(Self::Replays);
        let moves = run.record_moves.then_some(Self::Moves);
        [Some(Self::Games), replays, moves].into_iter().flatten()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Games => GAMES_FILE,
            Self::Replays => REPLAYS_FILE,
            Self::Moves => MOVES_FILE,
        }
    }

    /// The columns of a CSV that is written today, with `numbers`. `None` for the replays.
    pub fn layout_with(self, numbers: &NumberColumns) -> Option<Layout> {
        match self {
            Self::Games => Some(Layout::of_games(numbers.clone())),
            Self::Replays => None,
            Self::Moves => Some(Layout::of_moves(numbers.clone())),
        }
    }

    /// The columns of the CSV in `folder`. `None` for the replays, and for a file with no header.
    pub fn layout_in(self, folder: &Path) -> Result<Option<Layout>, ReadError> {
        Ok(self.open_csv(folder)?.map(|(_, layout)| layout))
    }

    /// All that comes before the first game, in a file with `layout`, or else in a new one.
    pub fn preamble(self, layout: Option<&Layout>) -> Vec<u8> {
        match layout
            .cloned()
            .or(self.layout_with(&NumberColumns::default()))
        {
            Some(layout) => (layout.header() + "\n").into(),
            None => SIGNATURE.to_vec(),
        }
    }

    /// `None` for the replays, and if the file is missing or ends within its header.
    pub fn open_csv(self, folder: &Path) -> Result<Option<(StrictCsv, Layout)>, ReadError> {
        let (path, numbers) = (folder.join(self.name()), NumberColumns::default());
        let Some(usual) = self.layout_with(&numbers) else {
            return Ok(None);
        };
        let opened = StrictCsv::open(&path, &usual.header(), |titles| usual.parse(titles));
        opened.map_err(|error| match error {
            CsvError::Io(cause) => ReadError::io(&path)(cause),
            error => ReadError::malformed(&path, error),
        })
    }

    /// Calls `visitor` with each entry in order, and skips what a crash has torn. Returns the
    /// length of the preamble, or `None` if the file is missing or ends within it.
    pub fn scan(
        self,
        folder: &Path,
        recorded: &RecordedPlan,
        visitor: &mut dyn FnMut(GameEntry),
    ) -> Result<Option<u64>, ReadError> {
        match self {
            Self::Games => scan_games(folder, recorded, visitor),
            Self::Replays => scan_replays(folder, recorded, visitor),
            Self::Moves => scan_moves(folder, recorded, visitor),
        }
    }
}

fn scan_games(
    folder: &Path,
    recorded: &RecordedPlan,
    visitor: &mut dyn FnMut(GameEntry),
) -> Result<Option<u64>, ReadError> {
    scan_csv(GameFile::Games, folder, &mut |span, row| {
        let Some(row) = row else { return Ok(()) };
        let row = games::check(row, recorded)?;
        visitor(GameEntry {
            id: row.id,
            span,
            outcome: Some(row.outcome),
            moves: row.moves,
            score: Some(row.score),
        });
        Ok(())
    })
}

fn scan_replays(
    folder: &Path,
    recorded: &RecordedPlan,
    visitor: &mut dyn FnMut(GameEntry),
) -> Result<Option<u64>, ReadError> {
    let preamble = SIGNATURE.len() as u64;
    let Some(mut reader) = ReplayReader::open(folder)?.filter(|reader| reader.length >= preamble)
    else {
        return Ok(None);
    };
    while let Some((start, record)) = reader.next_record()? {
        if let Some(id) = record.header.identify(recorded) {
            visitor(GameEntry {
                id,
                span: start..start + record.bytes.len() as u64,
                outcome: Some(record.header.outcome),
                moves: 0,
                score: None,
            });
        }
    }
    Ok(Some(preamble))
}

/// An entry is a game's rows from turn 1 on, for as long as they are consecutive.
fn scan_moves(
    folder: &Path,
    recorded: &RecordedPlan,
    visitor: &mut dyn FnMut(GameEntry),
) -> Result<Option<u64>, ReadError> {
    let (mut current, mut is_after_torn_line) = (None::<GameEntry>, false);
    let preamble = scan_csv(GameFile::Moves, folder, &mut |span, row| {
        let Some(row) = row else {
            is_after_torn_line = true;
            current.take().map(&mut *visitor);
            return Ok(());
        };
        match (moves::identify(row, recorded)?, &mut current) {
            ((id, 1), _) => {
                is_after_torn_line = false;
                let next = GameEntry {
                    id,
                    span,
                    outcome: None,
                    moves: 1,
                    score: None,
                };
                current.replace(next).map(&mut *visitor);
            }
            (next, Some(entry)) if next == (entry.id, entry.moves + 1) => {
                entry.moves += 1;
                entry.span.end = span.end;
            }
            _ if is_after_torn_line => {}
            ((id, turn), _) => {
                let game = recorded.describe(id);
                return Err(RowError::TurnOutOfOrder { turn, game });
            }
        }
        Ok(())
    })?;
    current.map(visitor);
    Ok(preamble)
}

/// Gets the bytes of each line, and its row unless the line is torn.
pub(super) type LineVisitor<'a> =
    dyn FnMut(Range<u64>, Option<CsvRow>) -> Result<(), RowError> + 'a;

pub(super) fn scan_csv(
    file: GameFile,
    folder: &Path,
    visitor: &mut LineVisitor,
) -> Result<Option<u64>, ReadError> {
    let path = &folder.join(file.name());
    let Some((mut lines, layout)) = file.open_csv(folder)? else {
        return Ok(None);
    };
    let preamble = lines.position();
    while let Some(line) = lines.next_line().map_err(ReadError::io(path))? {
        let visited = match line.content {
            LineContent::Row(row) => {
                (layout.numbers.read(row)).and_then(|_| visitor(line.span, Some(row)))
            }
            LineContent::Torn => visitor(line.span, None),
            LineContent::Malformed(fault) => Err(fault.into()),
        };
        visited.map_err(|error| {
            ReadError::malformed(path, format!("line {}: {error}", line.number))
        })?;
    }
    Ok(Some(preamble))
}
