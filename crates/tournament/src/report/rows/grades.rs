//! `grades.csv`: a row for each submission. The columns of the class roster come after ours.

use serde::Serialize;

use super::csv_output::{self, Columns, columns_of};
use crate::report::grades::Grade;
use crate::results::cells::rounded;

#[derive(Default, Serialize)]
struct GradeRow<'a> {
    player: &'a str,
    status: &'static str,
    grade: Option<f64>,
    max_tiles: &'a str,
    forfeits: u64,
    detail: &'a str,
}

impl<'a> GradeRow<'a> {
    fn new(grade: &'a Grade) -> Self {
        Self {
            player: &grade.player,
            status: grade.status.as_str(),
            grade: rounded(grade.grade),
            max_tiles: &grade.max_tiles,
            forfeits: grade.forfeits,
            detail: &grade.detail,
        }
    }
}

pub(super) fn rows(grades: &[Grade]) -> impl Iterator<Item = Columns> {
    let mut headings = Vec::new();
    for (heading, _) in grades.iter().flat_map(|grade| &grade.student.about) {
        if !headings.contains(&heading) {
            headings.push(heading);
        }
    }
    grades.iter().map(move |grade| {
        let own = columns_of(&GradeRow::new(grade));
        let from_roster = headings.iter().map(|&heading| {
            let is_taken = own
                .iter()
                .any(|(name, _)| name.eq_ignore_ascii_case(heading));
            let prefix = if is_taken { "roster_" } else { "" };
            let found = grade.student.about.iter().find(|(name, _)| name == heading);
            let text = found.map(|(_, text)| text.as_str());
            (format!("{prefix}{heading}"), text.into())
        });
        let from_roster = from_roster.collect();
        [own, from_roster].concat()
    })
}

/// Excel reads UTF-8 only after a byte-order mark. A file in ASCII needs none, and is easier for
/// scripts without one.
pub(crate) fn to_csv(grades: &[Grade]) -> Vec<u8> {
    let text = csv_output::to_csv(&columns_of(&GradeRow::default()), &mut rows(grades));
    let mark = if text.is_ascii() { "" } else { "\u{FEFF}" };
    [mark.as_bytes(), &text].concat()
}
