//! A run's games for a program that is no spreadsheet.

use std::path::Path;

use super::game_file::scan_csv;
use crate::results::cells::unguarded;
use crate::results::error::ReadError;
use crate::results::file_names::GAMES_FILE;
use crate::results::plan::RecordedPlan;
use crate::results::rows::games;

/// `games.csv`, checked, without the guards against formulas or a row that is still being written.
pub fn plain_games_csv(folder: &Path) -> Result<Vec<u8>, ReadError> {
    let (recorded, header) = (RecordedPlan::load(folder)?, games::header());
    let mut writer = csv::Writer::from_writer(format!("{header}\n").into_bytes());
    scan_csv(&folder.join(GAMES_FILE), &header, &mut |_, row| {
        if let Some(row) = row {
            games::check(row, &recorded)?;
            let cells = row.cells().map(|cell| unguarded(cell).into_owned());
            writer.write_record(cells).expect("all rows are as wide");
        }
        Ok(())
    })?;
    Ok(writer.into_inner().expect("it writes to memory"))
}
