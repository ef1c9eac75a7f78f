//! The grades of a class.

use arena2048_tournament::report::words::printable;
use arena2048_tournament::report::{Grade, GradeStatus};

use super::style::HEADING;
use super::table::{self, Align};

/// Enough to recognise a forfeit. `grades.csv` has the whole detail.
const MAX_DETAIL_CHARS: usize = 110;

pub(super) fn grades(grades: &[Grade]) -> String {
    let columns = [
        ("player", Align::Left),
        ("grade", Align::Right),
        ("status", Align::Left),
        ("tiles that count, or what went wrong", Align::Left),
    ];
    let rows: Vec<_> = grades.iter().map(row).collect();
    let table = table::render(&columns, &rows, 1);
    format!(
        "{HEADING}Grades{HEADING:#} ({})\n{table}",
        GradeStatus::counts(grades)
    )
}

fn row(grade: &Grade) -> Vec<String> {
    let mut note = match grade.status {
        GradeStatus::Ok => grade.max_tiles.clone(),
        _ => printable(&grade.detail).to_string(),
    };
    if let Some((end, _)) = note.char_indices().nth(MAX_DETAIL_CHARS) {
        note.replace_range(end.., "...");
    }
    vec![
        printable(&grade.player).to_string(),
        grade
            .grade
            .map_or("-".to_owned(), |grade| format!("{grade:.1}")),
        grade.status.as_str().to_owned(),
        note,
    ]
}
