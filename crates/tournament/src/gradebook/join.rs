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

/// As Moodle writes it in a folder's name.
fn as_in_folder(name: &str) -> String {
    let kept = composed(name).replace(|c: char| "&<>\"`|':\\/".contains(c), "");
    kept.replace('_', " ").trim().to_owned()
}

type RowsById<'a> = HashMap<(&'a str, String), Vec<usize>>;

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
        let rows_of = Vec::from_iter(
            students
                .iter()
                .map(|it| self.rows_of(it, &by_id, &mut warn)),
        );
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
        by_id: &RowsById,
        warn: &mut impl FnMut(String),
    ) -> Vec<usize> {
        let with = |key, id: &str| {
            by_id
                .get(&(key, plain_id(id)))
                .filter(|_| !id.is_empty())
                .cloned()
        };
        let system = self.rows[0].ids[0].0;
        let is_moodles =
            system == about::MOODLE_ID && student.about.iter().any(|it| it.0 == system);
        let own = [system, "id"]
            .into_iter()
            .find(|key| !student.column(key).is_empty());
        let by_own_id = own.map(|key| with(key, student.column(key)).unwrap_or_default());
        if is_moodles && self.has_groups {
            return self.rows_of_group(
                student.column(about::STUDENT),
                by_own_id.unwrap_or_default(),
            );
        } else if let Some(rows) = by_own_id {
            return rows;
        }

        // Students type these in themselves.
        let [ids, emails] = [about::SID, about::EMAIL].map(|key| {
            Vec::from_iter(
                student
                    .column(key)
                    .split(about::BETWEEN_MEMBERS.trim())
                    .map(str::trim),
            )
        });
        let (members, mut found) = (ids.len().max(emails.len()), Vec::new());
        for member in 0..members {
            let [id, email] =
                [&ids, &emails].map(|all| all.get(member).copied().unwrap_or_default());
            let (name, file) = (&student.name, &self.file_name);
            match (with(about::SID, id), with(about::EMAIL, email)) {
                (Some(one), Some(other)) if one != other => {
                    warn(format!(
                        "in `{name}`, {id} and {email} are on different rows of {file}, so neither is entered"
                    ));
                }
                (Some(rows), _) | (_, Some(rows)) => found.extend(rows),
                _ if members > 1 => warn(format!(
                    "in `{name}`, no row of {file} has the member {id} {email}"
                )),
                _ => {}
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// A group's folder has the group's name and id, and the worksheet has only the name. That id may
    /// well be some student's too. Before Moodle 4.1 each member had a folder, `Group-Name`.
    fn rows_of_group(&self, folder: &str, mut by_id: Vec<usize>) -> Vec<usize> {
        let (folder, group) = (as_in_folder(folder), |row: usize| &self.rows[row].group);
        let is_member = |&row: &usize| !folder.is_empty() && as_in_folder(group(row)) == folder;
        let members = Vec::from_iter((0..self.rows.len()).filter(is_member));
        by_id.retain(|&row| folder.ends_with(&as_in_folder(&self.rows[row].name)));
        match members[..] {
            [] => by_id,
            [first, ..] if members.iter().all(|&row| group(row) == group(first)) => members,
            _ => Vec::new(),
        }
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
