//! A run's games for a program that is no spreadsheet.

use std::path::Path;

use super::game_file::{GameFile, scan_csv};
use crate::results::cells::unguarded;
use crate::results::error::ReadError;
use crate::results::plan::RecordedPlan;
use crate::results::rows::games;

/// `games.csv`, checked, without the guards against formulas or a row that is still being written.
pub fn plain_games_csv(folder: &Path) -> Result<Vec<u8>, ReadError> {
    let (recorded, file) = (RecordedPlan::load(folder)?, GameFile::Games);
    let (mut writer, mut has_header) = (csv::Writer::from_writer(Vec::new()), false);
    scan_csv(file, folder, &mut |_, row| {
        if let Some(row) = row {
            games::check(row, &recorded)?;
            if !std::mem::replace(&mut has_header, true) {
                writer
                    .write_record(row.titles())
                    .expect("it writes to memory");
            }
            let cells = row.cells().map(|cell| unguarded(cell).into_owned());
            writer.write_record(cells).expect("all rows are as wide");
        }
        Ok(())
    })?;
    let text = writer.into_inner().expect("it writes to memory");
    Ok(if has_header {
        text
    } else {
        file.preamble(None)
    })
}
