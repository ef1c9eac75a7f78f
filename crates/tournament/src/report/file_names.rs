//! The names of the files that a report adds to a folder.

pub(super) const SUMMARY_FILE: &str = "summary.csv";
pub(super) const PAIRS_FILE: &str = "pairs.csv";
pub const PAGE_FILE: &str = "report.html";
pub(super) const GRADES_FILE: &str = "grades.csv";
pub(super) const GRADEBOOK_FILE: &str = "gradebook.csv";
pub(super) const FEEDBACK_FOLDER: &str = "feedback";

/// Those that every report has.
pub const FILES: [&str; 3] = [SUMMARY_FILE, PAIRS_FILE, PAGE_FILE];

/// Its presence marks a run that `compare` stopped early.
pub(super) const COMPARE_FILE: &str = "compare.toml";
