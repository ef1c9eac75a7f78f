//! The names of the files and folders in a run's folder.

use arena2048_game::random::Digest;

pub const GAMES_FILE: &str = "games.csv";
pub(crate) const MOVES_FILE: &str = "moves.csv";
pub(crate) const ENTRANTS_FILE: &str = "entrants.csv";
pub(crate) const REPLAYS_FILE: &str = "replays.bin";
pub(crate) const INDEX_FILE: &str = "replays.idx";
pub(crate) const LOCK_FILE: &str = ".lock";

pub(crate) const LOGS: &str = "logs";
pub(crate) const REVIEWS: &str = "reviews";
/// Holds the games that resuming took out of the run.
pub(crate) const SET_ASIDE: &str = "set-aside";

/// The version of the format of `replays.bin`.
pub(crate) const REPLAYS_FORMAT: u64 = 2;

/// A folder with any of these holds results.
pub(crate) const RESULT_FILES: [&str; 9] = [
    crate::config::RUN_FILE,
    GAMES_FILE,
    MOVES_FILE,
    ENTRANTS_FILE,
    REPLAYS_FILE,
    INDEX_FILE,
    "summary.csv",
    "pairs.csv",
    "report.html",
];

/// An entrant's name as a file name that is safe on any system, and stays within its folder.
pub(crate) fn file_stem(name: &str) -> String {
    let is_safe = |c: char| c.is_alphanumeric() || "-_=".contains(c);
    let safe = name
        .chars()
        .take(50)
        .map(|c| if is_safe(c) { c } else { '_' });
    match safe.collect::<String>() {
        same if same == name => same,
        changed => format!("{changed}-{:.6}", Digest::of([name]).to_string()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_leads_out_of_the_folder_or_to_the_file_of_another() {
        assert_eq!(file_stem("随机-2"), "随机-2");
        let names = [
            "../a",
            "..\\a",
            "__.a",
            "a b",
            "a/b",
            "a_b",
            &"x".repeat(300),
        ];
        let files: std::collections::HashSet<_> = names.map(file_stem).into();
        assert_eq!(files.len(), names.len());
        assert!(
            files
                .iter()
                .all(|file| file.len() < 100 && !file.contains(['/', '\\', '.']))
        );
    }
}
