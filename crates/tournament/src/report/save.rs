//! Writing the files of a report.
#![warn(missing_docs)]

use std::path::Path;
use std::{fs, io};

use arena2048_game::sys;

use super::error::ReportError;
use super::file_names::{
    FEEDBACK_FOLDER, GRADEBOOK_FILE, GRADES_FILE, PAGE_FILE, PAIRS_FILE, SUMMARY_FILE,
};
use super::standings::Report;
use super::{feedback, rows};
use crate::config::{RUN_FILE, RunFile};

/// Reads the games in a run's folder, which may still be growing, and saves their report there.
pub fn conclude(folder: &Path) -> Result<Report, ReportError> {
    let report = Report::read(&[folder])?;
    report.save(folder)?;
    Ok(report)
}

/// Like [`conclude`], and records that the run is complete after its first `games` deals.
pub fn conclude_early(folder: &Path, games: u64) -> Result<Report, ReportError> {
    let mut run = RunFile::load(folder)?;
    run.cut_to(games.max(1));
    write(&folder.join(RUN_FILE), run.to_text())?;
    conclude(folder)
}

impl Report {
    /// Writes `summary.csv`, `pairs.csv` and `report.html` in `folder`, which is made if need be,
    /// and under `[grading]` also `grades.csv`, `gradebook.csv` and `feedback/`. Each file is
    /// replaced atomically.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<(), ReportError> {
        let folder = folder.as_ref();
        fs::create_dir_all(folder).map_err(ReportError::writing(folder))?;
        if let Some((grades, by)) = self.graded() {
            write(&folder.join(GRADES_FILE), rows::grades::to_csv(grades))?;
            if let Some(text) = &by.gradebook {
                write(&folder.join(GRADEBOOK_FILE), text)?;
            }
            feedback::save(grades, by, &self.sources, &folder.join(FEEDBACK_FOLDER))?;
        }
        write(&folder.join(SUMMARY_FILE), rows::summary::to_csv(self))?;
        let pairs = folder.join(PAIRS_FILE);
        self.save_pairs(&pairs)
            .map_err(ReportError::writing(&pairs))?;
        write(&folder.join(PAGE_FILE), self.to_html())
    }

    /// There may be millions of pairs, so they are written as they are computed.
    fn save_pairs(&self, path: &Path) -> io::Result<()> {
        let mut draft = sys::Draft::of(path)?;
        rows::pairs::write_csv(self, draft.file())?;
        draft.commit()
    }

    /// Writes each chart as an SVG file in `folder`, which is made if need be.
    pub fn save_figures(&self, folder: impl AsRef<Path>) -> Result<(), ReportError> {
        let folder = folder.as_ref();
        fs::create_dir_all(folder).map_err(ReportError::writing(folder))?;
        let mut files = self.figure_files();
        files.try_for_each(|(name, svg)| write(&folder.join(name), svg))
    }
}

pub(super) fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), ReportError> {
    sys::replace_file(path, contents.as_ref()).map_err(ReportError::writing(path))
}
