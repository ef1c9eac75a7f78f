//! Writing `games.csv` or `moves.csv` again from the replays.

use std::io::{BufWriter, Write};
use std::path::Path;

use arena2048_game::sys::Draft;

use crate::config::{KeptReplays, RunFile};
use crate::results::error::{FolderError, ReadError, WriteError};
use crate::results::file_names::MOVES_FILE;
use crate::results::folder::FolderLock;
use crate::results::plan::{GameId, GameSet, RecordedPlan};
use crate::results::replays::{Replay, ReplayReader};
use crate::results::rows::{NumberColumns, games, moves};
use crate::results::saved::{GameFile, SavedGames};

/// Writes `moves.csv` in a run's folder from its replays, and returns how many games it holds.
/// It refuses to replace a `moves.csv` that holds games with no replay.
pub fn write_moves(folder: &Path) -> Result<u64, FolderError> {
    let recorded = RecordedPlan::load(folder)?;
    let _lock = FolderLock::for_writing(folder)?;
    let kept = recorded.run.replays;
    let why_not = match kept {
        KeptReplays::None => "",
        KeptReplays::Faults if recorded.run.record_moves && folder.join(MOVES_FILE).exists() => {
            ", and its moves.csv holds more than those"
        }
        _ => return rebuild_moves(folder, &recorded),
    };
    let message = format!(
        "{} was run with replays = \"{kept}\"{why_not}",
        folder.display()
    );
    Err(ReadError::NotFound(message).into())
}

/// Brings a `moves.csv` that was made from the replays up to date with a resumed run.
pub(super) fn refresh_moves(folder: &Path, run: &RunFile) -> Result<(), FolderError> {
    if !run.record_moves && run.replays == KeptReplays::All && folder.join(MOVES_FILE).exists() {
        rebuild_moves(folder, &RecordedPlan::new(run.clone()))?;
    }
    Ok(())
}

/// Writes the moves of the games that have both a row and a replay, and returns how many games.
pub(crate) fn rebuild_moves(folder: &Path, recorded: &RecordedPlan) -> Result<u64, FolderError> {
    let games = SavedGames::scan_without_moves(folder, recorded)?.complete;
    rebuild(
        GameFile::Moves,
        games,
        folder,
        recorded,
        &|_, replay, columns, text| {
            moves::append(replay, columns, text);
        },
    )
}

pub(crate) fn rebuild_games(
    games: GameSet,
    folder: &Path,
    recorded: &RecordedPlan,
) -> Result<u64, FolderError> {
    rebuild(
        GameFile::Games,
        games,
        folder,
        recorded,
        &|id, replay, columns, text| {
            games::append(
                recorded.named(id, replay.record()),
                &replay.numbers,
                columns,
                text,
            );
        },
    )
}

type AppendRows<'a> = dyn Fn(GameId, &Replay, &NumberColumns, &mut Vec<u8>) + 'a;

/// Replaces `file` with the rows that `append` makes of each of `games` that has a replay.
fn rebuild(
    file: GameFile,
    mut games: GameSet,
    folder: &Path,
    recorded: &RecordedPlan,
    append: &AppendRows,
) -> Result<u64, FolderError> {
    let path = folder.join(file.name());
    let failed = |cause| WriteError::at(&path)(cause);
    let mut draft = Draft::of(&path).map_err(failed)?;
    let mut output = BufWriter::with_capacity(1 << 20, draft.file());
    let columns = reported_names(folder)?;
    let preamble = file.preamble(file.layout_with(&columns).as_ref());
    output.write_all(&preamble).map_err(failed)?;

    let (mut reader, mut rows, mut written) = (ReplayReader::open(folder)?, Vec::new(), 0);
    while let Some(reader) = &mut reader
        && let Some((_, record)) = reader.next_record()?
    {
        let id = record.header.identify(recorded);
        if let Some(id) = id.filter(|&id| games.remove(id)) {
            rows.clear();
            append(
                id,
                &Replay::read(record, id, recorded, folder)?,
                &columns,
                &mut rows,
            );
            output.write_all(&rows).map_err(failed)?;
            written += 1;
        }
    }
    output.flush().map_err(failed)?;
    drop(output);
    draft.commit().map_err(failed)?;
    Ok(written)
}

fn reported_names(folder: &Path) -> Result<NumberColumns, ReadError> {
    let (mut reader, mut columns) = (ReplayReader::open(folder)?, NumberColumns::default());
    while let Some(reader) = &mut reader
        && let Some((_, record)) = reader.next_record()?
    {
        columns.add(NumberColumns::of(&record.numbers()).names());
    }
    Ok(columns)
}
