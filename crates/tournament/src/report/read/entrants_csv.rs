//! A run's `entrants.csv`, whose columns are the options of its entrants.

use std::fs::File;
use std::path::Path;

use arena2048_game::agent::Role;

use super::cells::text_of;
use super::error::{CellFault, SheetError};
use crate::csv_input::Sheet;
use crate::report::ReportError;
use crate::report::games::Profile;

pub(super) fn read_profiles(file: &Path) -> Result<Vec<Profile>, ReportError> {
    read(file).map_err(|error| error.in_file(file))
}

fn read(file: &Path) -> Result<Vec<Profile>, SheetError> {
    let mut sheet = Sheet::open(File::open(file)?, &["name", "role"])?;
    let titles: Vec<_> = sheet.header().cells().map(str::to_owned).collect();
    let mut profiles = Vec::new();
    while let Some(row) = sheet.next_row()? {
        let mut profile = Profile::bare(Role::Player, "");
        for (column, title) in titles.iter().enumerate() {
            let text = text_of(row.cell(column));
            match title.to_lowercase().as_str() {
                "name" => profile.name = text,
                "role" if text.eq_ignore_ascii_case("player") => profile.role = Role::Player,
                "role" if text.eq_ignore_ascii_case("computer") => profile.role = Role::Computer,
                "role" => {
                    return Err(CellFault::expected("player or computer", &text).at(row, column));
                }
                "kind" => profile.kind = text,
                "fingerprint" => profile.fingerprint = text,
                _ if text.is_empty() => {}
                _ => profile.options.push((title.clone(), text)),
            }
        }
        profiles.push(profile);
    }
    Ok(profiles)
}
