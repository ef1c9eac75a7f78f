//! A class roster: a CSV with the columns `name` and `path`, as a spreadsheet may have saved it.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use arena2048_game::options::same_word;

use crate::csv_input::{CsvError, CsvRow, Sheet, TotalLabel, snake_case};
use crate::text::{self, NotText};

const LONGEST_FILE: u64 = 16 << 20;
const REQUIRED: &[&str] = &["name", "path"];
const ID_WORDS: [&str; 7] = [
    "id",
    "sid",
    "identifier",
    "number",
    "login",
    "username",
    "email",
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct RosterRow {
    pub name: String,
    /// Empty if nothing was handed in.
    pub path: String,
    /// The other columns, by their headings.
    pub columns: Vec<(String, String)>,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum RosterError {
    #[error("cannot read {file}: {cause}")]
    Read { file: String, cause: io::Error },
    #[error("{file} is over the limit of {} MiB", LONGEST_FILE >> 20)]
    TooLong { file: String },
    #[error("{file} is not text, from line {}; save it as CSV in UTF-8", cause.line)]
    NotText { file: String, cause: NotText },
    #[error("{file}: {fault}")]
    Content { file: String, fault: RosterFault },
}

#[derive(Debug, thiserror::Error)]
pub(super) enum RosterFault {
    #[error(transparent)]
    Csv(#[from] CsvError),
    #[error("line {line}: two columns are headed `{title}`; rename one")]
    RepeatedTitle { line: u64, title: String },
    #[error(
        "line {line}: this looks like a student, but the header is on line {header}; move the header to the top"
    )]
    AboveHeader { line: u64, header: u64 },
    #[error(
        "line {line}: it has more fields than there are headings; put quotes around a name with a comma"
    )]
    TooManyCells { line: u64 },
    #[error("line {line}: a name or a path runs over several lines; is a quote left open?")]
    LineBreak { line: u64 },
    #[error("line {line}: the name is empty")]
    NoName { line: u64 },
    #[error(
        "lines {first} and {line} both have the name {name:?}; give each its own value in a column `id`"
    )]
    RepeatedName { first: u64, line: u64, name: String },
    #[error("it has no row below its headings")]
    NoStudents,
}

/// Calls `warn` if the file's encoding had to be guessed, and for each row that is no student.
pub(super) fn read(
    path: &Path,
    mut warn: impl FnMut(String),
) -> Result<Vec<RosterRow>, RosterError> {
    let file = path.file_name().unwrap_or_default().display().to_string();
    let mut bytes = Vec::new();
    match File::open(path).and_then(|open| open.take(LONGEST_FILE + 1).read_to_end(&mut bytes)) {
        Err(cause) => return Err(RosterError::Read { file, cause }),
        Ok(length) if length as u64 > LONGEST_FILE => return Err(RosterError::TooLong { file }),
        Ok(_) => {}
    }
    let decoded = match text::from_bytes(&bytes) {
        Ok(decoded) => decoded,
        Err(cause) => return Err(RosterError::NotText { file, cause }),
    };
    if let Some(guess) = decoded.guessed_encoding {
        warn(guess.warning(&file));
    }
    let exists = |listed: &str| path.with_file_name(listed.replace('\\', "/")).exists();
    let mut on_total = |line| {
        warn(format!(
            "{file}: line {line} is left out, since it sums up other rows"
        ))
    };
    parse(decoded.text, &exists, &mut on_total)
        .map_err(|fault| RosterError::Content { file, fault })
}

/// `exists` says whether there is a file at a path, which tells a student from a line of title.
/// `on_total` is given the line of each total or average.
fn parse(
    text: String,
    exists: &dyn Fn(&str) -> bool,
    on_total: &mut dyn FnMut(u64),
) -> Result<Vec<RosterRow>, RosterFault> {
    let mut sheet = Sheet::open(Cursor::new(text), REQUIRED)?;
    let titles = distinct_titles(sheet.header())?;

    let mut above = sheet.rows_above_header();
    while let Ok(Some(row)) = above.next_row() {
        if student(&titles, row).is_ok_and(|found| !found.path.is_empty() && exists(&found.path)) {
            let (line, header) = (row.line, sheet.header().line);
            return Err(RosterFault::AboveHeader { line, header });
        }
    }

    let mut students = Vec::new();
    while let Some(row) = sheet.next_row()? {
        if is_total(&titles, row, exists) {
            on_total(row.line);
            continue;
        }
        students.push((student(&titles, row)?, row.line));
    }
    if students.is_empty() {
        return Err(RosterFault::NoStudents);
    }
    tell_namesakes_apart(students)
}

/// Adds the id to each name that several have: `Jo Roe (007)`. Each student comes with a line.
fn tell_namesakes_apart(students: Vec<(RosterRow, u64)>) -> Result<Vec<RosterRow>, RosterFault> {
    let mut counts = HashMap::new();
    for (student, _) in &students {
        *counts.entry(student.name.clone()).or_insert(0) += 1;
    }
    let is_id = |heading: &str| {
        let words = snake_case(heading);
        words.split('_').any(|word| ID_WORDS.contains(&word))
    };
    let mut lines_by_name = HashMap::new();
    let named = |(mut student, line): (RosterRow, u64)| {
        let id =
            (student.columns.iter()).find(|(heading, text)| is_id(heading) && !text.is_empty());
        if let Some((_, id)) = id.filter(|_| counts[&student.name] > 1) {
            student.name = format!("{} ({id})", student.name);
        }
        match lines_by_name.insert(student.name.clone(), line) {
            Some(first) => Err(RosterFault::RepeatedName {
                first,
                line,
                name: student.name,
            }),
            None => Ok(student),
        }
    };
    students.into_iter().map(named).collect()
}

/// Whether a row has a label like `Total` for a name or in its first cell, and no path but a count.
fn is_total(titles: &[String], row: CsvRow, exists: &dyn Fn(&str) -> bool) -> bool {
    let cell = |key| {
        titles
            .iter()
            .position(|title| title == key)
            .map_or("", |at| row.cell(at))
    };
    let is_label = |cell: &str| TotalLabel::of(cell, &|_| false) == Some(TotalLabel::Clear);
    let is_count = |cell: &str| {
        cell.is_empty()
            || cell.starts_with(|c: char| c.is_ascii_digit()) && !cell.contains(['/', '\\'])
    };
    let (name, path) = (cell("name"), cell("path"));
    let has_label = is_label(name) || is_count(name) && is_label(row.cell(0));
    has_label && (path.is_empty() || (is_count(path) || is_label(path)) && !exists(path))
}

/// The required titles as `REQUIRED` spells them, and the others as they are written.
fn distinct_titles(header: CsvRow) -> Result<Vec<String>, RosterFault> {
    let mut titles = Vec::<String>::new();
    for written in header.cells() {
        let key = snake_case(written);
        let title = if REQUIRED.contains(&&*key) {
            &key
        } else {
            written
        };
        if !title.is_empty() && titles.iter().any(|other| same_word(other, title)) {
            let (line, title) = (header.line, written.to_owned());
            return Err(RosterFault::RepeatedTitle { line, title });
        }
        titles.push(title.to_owned());
    }
    Ok(titles)
}

fn student(titles: &[String], row: CsvRow) -> Result<RosterRow, RosterFault> {
    let (mut student, line) = (RosterRow::default(), row.line);
    for (column, title) in titles.iter().enumerate() {
        let cell = row.cell(column).to_owned();
        match title.as_str() {
            "name" => student.name = cell,
            "path" => student.path = cell,
            "" => {}
            _ => student.columns.push((title.clone(), cell)),
        }
    }
    if row.cells().skip(titles.len()).any(|cell| !cell.is_empty()) {
        Err(RosterFault::TooManyCells { line })
    } else if student.name.contains('\n') || student.path.contains('\n') {
        Err(RosterFault::LineBreak { line })
    } else if student.name.is_empty() {
        Err(RosterFault::NoName { line })
    } else {
        Ok(student)
    }
}

#[cfg(test)]
mod tests {
    use super::RosterRow;

    fn parse(text: &str) -> Result<Vec<RosterRow>, String> {
        let parsed = super::parse(
            text.to_owned(),
            &|path| path.starts_with("subs/"),
            &mut |_| {},
        );
        parsed.map_err(|fault| fault.to_string())
    }

    #[test]
    fn spreadsheet_dialects_give_the_same_class() {
        let plain = parse("name,path,id\n\"Roe, J\",subs/a,007\nLi,,12\n").unwrap();
        assert_eq!(plain[0].name, "Roe, J");
        assert_eq!(plain[0].columns, [("id".to_owned(), "007".to_owned())]);
        assert_eq!(plain[1].path, "");
        for text in [
            "sep=;\nid;Path;NAME\n007;subs/a;Roe, J\n;;\n12;;Li",
            "Class list\t\t\n\n Name \t path\tid\t\nRoe, J\tsubs/a\t007\t\nLi\t\t12\n",
            "Algorithms, spring\rname,path,id\r\"Roe, J\",subs/a,007\rLi,,12\r",
            "```csv\nname,path,id\n\"Roe, J\",subs/a,007\nLi,,12\n```\n",
            "| name | path | id |\n|:--|---|--:|\n| Roe, J | subs/a | 007 |\n| Li | | 12 |",
            "name;path;id\nRoe, J;subs/a;007\n\u{FEFF}name;path;id\nLi;;12\n\x1A",
        ] {
            assert_eq!(parse(text).unwrap(), plain, "{text}");
        }
    }

    #[test]
    fn a_total_is_no_student_but_an_absent_max_is() {
        let class = "id,name,path\n1,Max,\n2,Sum,subs/a\n3,Li Sum,\n";
        let students = parse(class).unwrap();
        assert_eq!(students.len(), 3);
        for total in [
            ",Total,",
            ",TOTAL: 3 students,",
            ",Class average,1",
            "Total,3,",
            "Summe,,",
        ] {
            assert_eq!(
                parse(&format!("{class}{total}")).unwrap(),
                students,
                "{total}"
            );
        }
    }

    #[test]
    fn what_is_unclear_is_refused_with_its_line() {
        for (text, message) in [
            ("student,folder\na,b", "`name` and `path`"),
            ("name,path\n", "no row below"),
            ("name,path,Name\na,b,c", "line 1: two columns"),
            ("name,path\na,x\nRoe, J,y", "line 3: it has more fields"),
            ("name,path\na,x\n,y", "line 3: the name is empty"),
            (
                "name,path\n\"a,x\nb\",y",
                "line 2: a name or a path runs over",
            ),
            (
                "name,path,note\na,x,\"late\nb,y,",
                "line 2, column 3 (note): this quote is never closed",
            ),
            (
                "Li,subs/a\nname,path\nRoe,subs/b",
                "line 1: this looks like a student",
            ),
            ("name,path\na,x\nb,y\na,z", "lines 2 and 4"),
        ] {
            let error = parse(text).unwrap_err();
            assert!(error.contains(message), "{error}");
        }
    }
}
