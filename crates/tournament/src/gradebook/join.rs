//! Finding each student's row, by ids alone.

use std::collections::HashMap;

use super::{Gradebook, Row};
use crate::config::{Absence, Student, about};
use crate::report::words::{counted, listed};
use crate::text::composed;

/// Where a student's grade goes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Placing {
    /// Several for a group. An excused student has none.
    Rows(Vec<usize>),
    NotListed,
    /// Another submission has the same row, so neither grade is entered.
    Shared,
}

/// A spreadsheet drops leading zeros.
fn plain_id(id: &str) -> String {
    id.trim().trim_start_matches('0').to_lowercase()
}

/// Moodle leaves some punctuation out of a folder's name.
fn plain_group(name: &str) -> String {
    composed(name).replace(|c: char| !c.is_alphanumeric(), "")
}

impl Gradebook {
    /// Returns a placing for each of `students`, who gain the gradebook's name and lateness. Whoever
    /// is only in the gradebook is added to them. Calls `warn` with those on one side only.
    pub fn join(&self, students: &mut Vec<Student>, mut warn: impl FnMut(String)) -> Vec<Placing> {
        let mut by_id = HashMap::<_, Vec<_>>::new();
        for (at, row) in self.rows.iter().enumerate() {
            for (key, id) in row.ids.iter().filter(|(_, id)| !id.is_empty()) {
                by_id.entry((*key, plain_id(id))).or_default().push(at);
            }
        }
        let rows_of = Vec::from_iter(students.iter().map(|it| self.rows_of(it, &by_id)));
        let mut claims = vec![None; self.rows.len()];
        for (student, rows) in students.iter().zip(&rows_of) {
            for &row in rows {
                *claims[row].get_or_insert(0) += usize::from(student.absence.is_none());
            }
        }

        let place = |(student, mut rows): (&mut Student, Vec<usize>)| {
            self.describe(student, &rows);
            if rows.is_empty() {
                Placing::NotListed
            } else if rows.iter().any(|&row| claims[row] > Some(1)) {
                Placing::Shared
            } else {
                rows.retain(|&row| !self.rows[row].is_excused);
                Placing::Rows(rows)
            }
        };
        let mut placings = Vec::from_iter(students.iter_mut().zip(rows_of).map(place));
        for (row, _) in self
            .rows
            .iter()
            .zip(claims)
            .filter(|(_, claims)| claims.is_none())
        {
            students.push(row.as_absent());
            placings.push(Placing::Rows(Vec::new()));
        }
        self.warn_of_gaps(students, &placings, &mut warn);
        placings
    }

    fn rows_of(
        &self,
        student: &Student,
        by_id: &HashMap<(&str, String), Vec<usize>>,
    ) -> Vec<usize> {
        let keys = self.rows[0].ids.iter().map(|&(key, _)| key);
        let with = |key| {
            let ids = student.column(key).split(about::BETWEEN_MEMBERS);
            let rows = ids
                .filter(|id| !id.is_empty())
                .flat_map(|id| by_id.get(&(key, plain_id(id))));
            Vec::from_iter(rows.flatten().copied())
        };
        let mut found = match keys
            .clone()
            .take(2)
            .find(|key| !student.column(key).is_empty())
        {
            Some(own) => with(own),
            // Some members of a group may have no `sid`.
            None => keys.flat_map(with).collect(),
        };
        found.sort_unstable();
        found.dedup();

        // A group's folder has the group's name and id, and the worksheet has only the name. That id
        // may well be some student's too. Before Moodle 4.1 each member had a folder, `Group-Name`.
        let name = student.column(about::STUDENT);
        let (name, is_moodles) = (
            plain_group(name),
            student.about.iter().any(|it| it.0 == about::MOODLE_ID),
        );
        if is_moodles && self.rows.iter().any(|row| !row.group.is_empty()) {
            let group_of = |row: usize| plain_group(&self.rows[row].group);
            let members = Vec::from_iter((0..self.rows.len()).filter(|&row| group_of(row) == name));
            if !members.is_empty() {
                return members;
            }
            found.retain(|&row| name.ends_with(&plain_group(&self.rows[row].name)));
        }
        found
    }

    fn describe(&self, student: &mut Student, rows: &[usize]) {
        let all = |cell: fn(&Row) -> &str| {
            let mut cells = Vec::from_iter(rows.iter().map(|&row| cell(&self.rows[row])));
            cells.dedup();
            cells.join(about::BETWEEN_MEMBERS)
        };
        for (key, text) in [
            (about::STUDENT, all(|it| &it.name)),
            (about::LATE, all(|it| &it.late)),
        ] {
            match student.about.iter_mut().find(|(own, _)| own == key) {
                _ if text.is_empty() => {}
                Some((_, own)) => *own = text,
                None => student.about.push((key.to_owned(), text)),
            }
        }
    }

    fn warn_of_gaps(
        &self,
        students: &[Student],
        placings: &[Placing],
        warn: &mut impl FnMut(String),
    ) {
        let file = &self.file_name;
        let mut list = |noun, what: &str, is_meant: &dyn Fn(&Student, &Placing) -> bool| {
            let meant = students
                .iter()
                .zip(placings)
                .filter(|(it, placing)| is_meant(it, placing));
            let names = Vec::from_iter(meant.map(|(it, _)| it.name.as_str()));
            if !names.is_empty() {
                warn(format!(
                    "{} {what}: {}",
                    counted(names.len() as u64, noun),
                    listed(&names)
                ));
            }
        };
        list(
            "student",
            &format!("in {file} handed in nothing"),
            &|it, placing| it.absence == Some(Absence::Nothing) && *placing != Placing::NotListed,
        );
        let id = self.rows[0].ids[0].0;
        let what = format!(
            "will not be entered, since no row of {file} has that `{id}`, `id`, `sid` or `email`"
        );
        list("submission", &what, &|it, placing| {
            it.absence.is_none() && *placing == Placing::NotListed
        });
        let what = format!("will not be entered, since they share a row of {file}");
        list("submission", &what, &|_, placing| {
            *placing == Placing::Shared
        });
    }
}

impl Row {
    fn as_absent(&self) -> Student {
        let (key, id) = &self.ids[0];
        let columns = [(*key, id), (about::STUDENT, &self.name)];
        Student {
            name: format!("{} ({id})", self.name).trim().to_owned(),
            about: columns
                .map(|(key, text)| (key.to_owned(), text.clone()))
                .into(),
            absence: Some(Absence::Nothing),
        }
    }
}
