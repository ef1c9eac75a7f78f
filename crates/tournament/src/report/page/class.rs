//! The instructor's section: the spread of grades, and the submissions that need a human look.

use std::collections::HashMap;

use arena2048_game::agent::Role;

use super::html_table::ColumnKind::{HighFirst, Name, Prose};
use super::html_table::{HtmlCell, HtmlTable};
use crate::config::{Absence, Grading, about};
use crate::gradebook::Placing;
use crate::report::chart::{self, Figure};
use crate::report::file_names::FEEDBACK_FOLDER;
use crate::report::{Grade, GradeStatus, Report, feedback, words};

pub(super) struct ClassSection {
    pub counts: String,
    pub spread: Option<Figure>,
    pub to_look_at: HtmlTable,
    pub all: HtmlTable,
}

impl ClassSection {
    /// Each table has at most `most` rows.
    pub fn new(report: &Report, most: usize) -> Option<Self> {
        let (grades, by) = report.graded()?;
        let given = Vec::from_iter(grades.iter().flat_map(|it| it.grade));
        let full_grade = by.grading.full_grade();
        let twins = with_same_code(report);
        let doubtful = grades.iter().filter_map(|grade| {
            let reasons = reasons_to_look(grade, &by.grading, twins.get(&*grade.player));
            (!reasons.is_empty()).then(|| (grade, reasons.join("; ")))
        });
        let mut doubtful = Vec::from_iter(doubtful);
        doubtful.sort_by(|a, b| {
            a.0.grade
                .unwrap_or(-1.0)
                .total_cmp(&b.0.grade.unwrap_or(-1.0))
        });
        let all = Vec::from_iter(grades.iter().map(|it| (it, it.max_tiles.clone())));
        let has_pages = report.sources.iter().any(|source| source.is_run);
        let table = |rows: &[_], heading| table(&rows[..rows.len().min(most)], heading, has_pages);
        Some(Self {
            counts: GradeStatus::counts(grades),
            spread: (!given.is_empty() && full_grade > 0.0)
                .then(|| chart::spread(&given, full_grade)),
            to_look_at: table(&doubtful, "Why"),
            all: table(&all, "Tiles that count"),
        })
    }
}

fn reasons_to_look(grade: &Grade, grading: &Grading, twins: Option<&Vec<&str>>) -> Vec<String> {
    let mut reasons = Vec::new();
    let is_absent = grade.student.absence == Some(Absence::Nothing);
    let may_have_lost_points = match grade.status {
        GradeStatus::Ok => false,
        GradeStatus::Forfeits => grade.grade < Some(grading.full_grade()),
        _ => !is_absent,
    };
    reasons.extend(may_have_lost_points.then(|| words::shortened(&grade.detail, 400)));
    reasons.extend(match &grade.placing {
        _ if is_absent => None,
        Some(Placing::NotListed) => Some("not in the gradebook".to_owned()),
        Some(Placing::Shared) => Some("another submission has its row of the gradebook".to_owned()),
        Some(Placing::Rows(rows)) if rows.is_empty() => Some("excused in the gradebook".to_owned()),
        _ => None,
    });
    if let Some(twins) = twins {
        let others = Vec::from_iter(twins.iter().copied().filter(|it| *it != grade.player));
        reasons.push(format!("the very same files as {}", words::listed(&others)));
    }
    reasons
}

/// For each Player that shares its fingerprint, all who have that.
fn with_same_code(report: &Report) -> HashMap<&str, Vec<&str>> {
    let mut by_fingerprint = HashMap::<_, Vec<&str>>::new();
    for own in report.sources.iter().flat_map(|source| &source.profiles) {
        let names = by_fingerprint.entry(&own.fingerprint).or_default();
        if own.role == Role::Player && own.kind == "course" && !names.contains(&&*own.name) {
            names.push(&own.name);
        }
    }
    let groups = by_fingerprint.into_values().filter(|names| names.len() > 1);
    let for_each = |names: Vec<_>| Vec::from_iter(names.iter().map(|&name| (name, names.clone())));
    groups.flat_map(for_each).collect()
}

#[rustfmt::skip]
fn table(rows: &[(&Grade, String)], heading: &'static str, has_pages: bool) -> HtmlTable {
    let text = |text: &str| (!text.is_empty()).then(|| HtmlCell::text(words::name(text)));
    let page = |grade| has_pages.then(|| format!("{FEEDBACK_FOLDER}/{}", feedback::file_name(grade)));
    HtmlTable::new(rows, &[
        ("Submission", Name, &|(it, _)| Some(text(&it.player)?.link(page(it)))),
        ("Student", Name, &|(it, _)| text(it.student.column(about::STUDENT))),
        ("Grade", HighFirst, &|(it, _)| Some(HtmlCell::number(it.grade?, words::grade))),
        ("Status", Name, &|(it, _)| text(it.status.as_str())),
        ("Late", Name, &|(it, _)| text(it.student.column(about::LATE))),
        (heading, Prose, &|(_, note)| Some(HtmlCell::text(note.clone()))),
    ])
}
