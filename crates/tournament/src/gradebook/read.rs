//! Reading a gradebook.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use arena2048_game::options::{same_word, suggestion};

use super::{Gradebook, GradebookError, Row};
use crate::config::about;
use crate::csv_input::{CsvRow, Sheet, snake_case};
use crate::text::{self, composed};

const LONGEST_FILE: u64 = 64 << 20;
const BYTE_ORDER_MARK: &str = "\u{FEFF}";

/// The account behind Canvas's Student View.
const TEST_STUDENT: &str = "Student, Test";

impl Gradebook {
    /// `assignment` names a column of Canvas's. Calls `warn` if the encoding had to be guessed.
    pub fn read(
        path: &Path,
        assignment: Option<&str>,
        mut warn: impl FnMut(String),
    ) -> Result<Self, GradebookError> {
        let mut bytes = Vec::new();
        File::open(path)?
            .take(LONGEST_FILE + 1)
            .read_to_end(&mut bytes)?;
        if bytes.len() as u64 > LONGEST_FILE {
            return Err(GradebookError::TooLong);
        }
        let has_mark = bytes.starts_with(BYTE_ORDER_MARK.as_bytes());
        let mut sheet = Sheet::open_by_rank(Cursor::new(bytes.clone()), &rank_as_header)?;
        let mut book = Self {
            file_name: path.file_name().unwrap_or_default().display().to_string(),
            text: String::from(if has_mark { BYTE_ORDER_MARK } else { "" }),
            delimiter: sheet.delimiter(),
            column: 0,
            points: 0.0,
            has_decimal_comma: false,
            has_groups: false,
            rows: Vec::new(),
        };
        if let Some(guess) = sheet.guessed_encoding() {
            warn(guess.warning(&book.file_name));
        }
        match (
            sheet.column("identifier")?.zip(sheet.column("grade")?),
            sheet.column("id")?,
        ) {
            (Some((id, grade)), _) => book.read_moodle(&mut sheet, id, grade)?,
            (_, Some(id)) => book.read_canvas(&mut sheet, id, assignment)?,
            _ => return Err(GradebookError::Unknown),
        }
        if book.rows.is_empty() {
            return Err(GradebookError::NoStudents);
        }
        let (mut decoded, _) = text::decode_stream(Box::new(Cursor::new(bytes)))?;
        decoded.read_to_string(&mut book.text)?;
        Ok(book)
    }

    fn read_canvas(
        &mut self,
        sheet: &mut Sheet,
        id: usize,
        assignment: Option<&str>,
    ) -> Result<(), GradebookError> {
        let [student, last, first, sid, login] = columns(
            sheet,
            [
                "student",
                "last_name",
                "first_name",
                "sis_user_id",
                "sis_login_id",
            ],
        )?;
        student.or(last).ok_or(GradebookError::Unknown)?;
        while let Some(row) = sheet.next_row()? {
            check_width(row)?;
            let cell = |column: Option<usize>| column.map_or("", |at| row.cell(at));
            if row
                .cells()
                .any(|cell| snake_case(cell) == "points_possible")
            {
                self.column = assignment_column(row, assignment)?;
                self.read_points(row, self.column)?;
            }
            let names = [student, last, first]
                .map(cell)
                .into_iter()
                .filter(|it| !it.is_empty());
            let name = Vec::from_iter(names).join(", ");
            if row.cell(id).is_empty() || name == TEST_STUDENT {
                continue;
            } else if self.points == 0.0 {
                return Err(GradebookError::NoPointsRow);
            }
            self.rows.push(Row {
                line: row.line,
                name,
                ids: ids(
                    about::CANVAS_ID,
                    number_in(row, id, "")?,
                    cell(sid),
                    cell(login),
                ),
                is_excused: same_word("EX", row.cell(self.column)),
                ..Row::default()
            });
        }
        Ok(())
    }

    fn read_moodle(
        &mut self,
        sheet: &mut Sheet,
        id: usize,
        grade: usize,
    ) -> Result<(), GradebookError> {
        let keys = [
            "full_name",
            "id_number",
            "email_address",
            "status",
            "group",
            "maximum_grade",
        ];
        let [name, sid, email, status, group, most] = columns(sheet, keys)?;
        // An assignment that is graded on a scale has that in its place.
        let most = most.unwrap_or(grade + 1);
        (self.column, self.has_groups) = (grade, group.is_some());
        while let Some(row) = sheet.next_row()? {
            check_width(row)?;
            if row.cell(id).is_empty() {
                continue;
            }
            self.read_points(row, most)?;
            let cell = |column: Option<usize>| column.map_or("", |at| row.cell(at));
            // Like "Submitted for grading - 1 day 2 hours late - Graded".
            let late = cell(status)
                .split(" - ")
                .find_map(|it| it.trim().strip_suffix(" late"));
            self.rows.push(Row {
                line: row.line,
                name: cell(name).to_owned(),
                ids: ids(
                    about::MOODLE_ID,
                    number_in(row, id, "Participant")?,
                    cell(sid),
                    cell(email),
                ),
                group: cell(group).to_owned(),
                late: late.unwrap_or_default().to_owned(),
                is_excused: false,
            });
        }
        Ok(())
    }

    /// Both systems write them with two decimals, in the instructor's own way: `1,000.00`, `10,00`.
    fn read_points(&mut self, row: CsvRow, column: usize) -> Result<(), GradebookError> {
        let written = row.cell(column);
        let mark = written
            .rfind(['.', ','])
            .filter(|at| written.len() - at != 4);
        let (whole, decimals) = written.split_at(mark.unwrap_or(written.len()));
        let whole = whole.replace(|c: char| c.is_whitespace() || ".,'".contains(c), "");
        let points = format!("{whole}{}", decimals.replace(',', "."))
            .parse()
            .ok();
        let points = points.filter(|points: &f64| points.is_finite() && *points > 0.0);
        self.points = points
            .ok_or_else(|| GradebookError::NoPoints(row.place(column), written.to_owned()))?;
        self.has_decimal_comma =
            decimals.starts_with(',') || decimals.is_empty() && self.delimiter == b';';
        Ok(())
    }
}

fn rank_as_header(keys: &[&str]) -> usize {
    let has = |key| keys.contains(&key);
    let is_canvas = has("id") && (has("student") || has("last_name"));
    if is_canvas || has("identifier") && has("grade") {
        usize::MAX
    } else {
        0
    }
}

fn columns<const N: usize>(
    sheet: &Sheet,
    keys: [&str; N],
) -> Result<[Option<usize>; N], GradebookError> {
    let mut found = [None; N];
    for (column, key) in found.iter_mut().zip(keys) {
        *column = sheet.column(key)?;
    }
    Ok(found)
}

/// One cell too many would put a grade in the wrong column.
fn check_width(row: CsvRow) -> Result<(), GradebookError> {
    if row
        .cells()
        .skip(row.titles().count())
        .any(|cell| !cell.is_empty())
    {
        return Err(GradebookError::TooManyCells(row.line));
    }
    Ok(())
}

fn number_in<'a>(row: CsvRow<'a>, column: usize, prefix: &str) -> Result<&'a str, GradebookError> {
    let cell = row.cell(column);
    let number = cell.strip_prefix(prefix).unwrap_or(cell).trim();
    let is_number = number.parse::<u64>().is_ok();
    is_number
        .then_some(number)
        .ok_or_else(|| GradebookError::BadId(row.place(column), cell.to_owned()))
}

/// A roster's `id` is taken for the system's own.
fn ids(system: &'static str, id: &str, sid: &str, email: &str) -> Vec<(&'static str, String)> {
    let all = [
        (system, id),
        ("id", id),
        (about::SID, sid),
        (about::EMAIL, email),
    ];
    all.map(|(key, text)| (key, text.to_owned())).into()
}

/// An assignment is headed like `Homework 2 (5123)`. Totals have `(read only)` for their `points`.
fn assignment_column(points: CsvRow, wanted: Option<&str>) -> Result<usize, GradebookError> {
    let assignment = |(column, title): (usize, &str)| {
        let (name, id) = title.strip_suffix(')')?.rsplit_once(" (")?;
        let is_assignment = id.parse::<u64>().is_ok() && !points.cell(column).starts_with('(');
        is_assignment.then(|| (column, composed(name), composed(title)))
    };
    let all = Vec::from_iter(points.titles().enumerate().filter_map(assignment));
    let is_wanted = |text: &str| wanted.is_none_or(|it| same_word(text, &composed(it.trim())));
    let fitting = Vec::from_iter(all.iter().filter(|it| is_wanted(&it.1) || is_wanted(&it.2)));
    match (&fitting[..], wanted) {
        ([only], _) => Ok(only.0),
        ([], Some(wanted)) if !all.is_empty() => {
            let names = Vec::from_iter(all.iter().map(|it| it.1.as_str()));
            Err(GradebookError::NoSuchAssignment(
                wanted.to_owned(),
                suggestion(wanted, &names),
            ))
        }
        ([], _) => Err(GradebookError::NoAssignment),
        (several, _) => Err(GradebookError::SeveralAssignments(
            several.iter().map(|it| it.2.clone()).collect(),
        )),
    }
}
