//! A roster: a CSV with the columns `name` and `path`, as a spreadsheet may have saved it.

use std::collections::HashMap;
use std::path::Path;

use csv::{ReaderBuilder, StringRecord, Trim};

use crate::registry::same_word;
use crate::sys::{self, Detected};

const LONGEST_FILE: u64 = 16 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Student {
    pub name: String,
    /// Empty if nothing was handed in.
    pub path: String,
    /// The other columns, by their headings.
    pub columns: Vec<(String, String)>,
}

pub(super) fn read(file: &Path) -> Result<Vec<Student>, String> {
    let name = file.file_name().unwrap_or_default().display();
    if file
        .metadata()
        .is_ok_and(|about| about.len() > LONGEST_FILE)
    {
        return Err(format!(
            "{name} is over the limit of {} MiB",
            LONGEST_FILE >> 20
        ));
    }
    let bytes = std::fs::read(file).map_err(|error| format!("cannot read {name}: {error}"))?;
    let decoded = sys::decode(&bytes);
    if decoded.encoding == Detected::Damaged || decoded.text.contains('\0') {
        return Err(format!("{name} is not text; save it as CSV"));
    }
    parse(&decoded.text).map_err(|reason| format!("{name}: {reason}"))
}

fn parse(text: &str) -> Result<Vec<Student>, String> {
    let (header, rows) = [b',', b';', b'\t', b'|']
        .into_iter()
        .find_map(|delimiter| table(text, delimiter))
        .ok_or("expected a row of headings with `name` and `path` among them")?;
    let headings: Vec<_> = header.iter().collect();
    for (index, heading) in headings
        .iter()
        .enumerate()
        .filter(|(_, heading)| !heading.is_empty())
    {
        if headings[..index]
            .iter()
            .any(|earlier| same_word(earlier, heading))
        {
            return Err(format!(
                "line {}: two columns are headed `{heading}`",
                line(&header)
            ));
        }
    }

    let mut lines_by_name = HashMap::new();
    let mut students = Vec::new();
    for row in &rows {
        let student =
            student(&headings, row).map_err(|reason| format!("line {}: {reason}", line(row)))?;
        if let Some(first) = lines_by_name.insert(student.name.clone(), line(row)) {
            let (name, line) = (&student.name, line(row));
            return Err(format!(
                "lines {first} and {line} both have the name {name:?}; add an id to each"
            ));
        }
        students.push(student);
    }
    match students.is_empty() {
        true => Err("it has no row below its headings".to_owned()),
        false => Ok(students),
    }
}

/// The headings and the rows below them, if `delimiter` gives such. A title may stand above.
fn table(text: &str, delimiter: u8) -> Option<(StringRecord, Vec<StringRecord>)> {
    let mut builder = ReaderBuilder::new();
    builder
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All);
    let rows = builder
        .from_reader(text.as_bytes())
        .into_records()
        .flatten();
    let mut rows = rows.filter(|row| !is_decoration(row));
    let has = |row: &StringRecord, heading| row.iter().any(|field| same_word(heading, field));
    let header = rows.find(|row| has(row, "name") && has(row, "path"))?;
    // Files that were joined end to end have their headings again.
    let is_header = |row: &StringRecord| {
        let fields = row.iter().map(|field| field.trim_start_matches('\u{FEFF}'));
        fields.eq(&header)
    };
    let rows = rows.filter(|row| !is_header(row)).collect();
    Some((header, rows))
}

/// A row that names nobody: a blank, the rule of a table, a Markdown fence, or DOS's last Ctrl-Z.
fn is_decoration(row: &StringRecord) -> bool {
    let text = row.as_slice();
    text.chars().all(|mark| "-=+:|* \x1A".contains(mark))
        || ["```", "~~~"].iter().any(|fence| text.starts_with(fence))
}

fn student(headings: &[&str], row: &StringRecord) -> Result<Student, String> {
    if row
        .iter()
        .skip(headings.len())
        .any(|field| !field.is_empty())
    {
        return Err(
            "it has more fields than there are headings; put quotes around a name with a comma"
                .to_owned(),
        );
    }
    let (mut name, mut path, mut columns) = (String::new(), String::new(), Vec::new());
    for (index, &heading) in headings.iter().enumerate() {
        let field = row.get(index).unwrap_or_default().to_owned();
        if same_word("name", heading) {
            name = field;
        } else if same_word("path", heading) {
            path = field;
        } else if !heading.is_empty() {
            columns.push((heading.to_owned(), field));
        }
    }
    if name.contains('\n') || path.contains('\n') {
        return Err("a name or a path runs over several lines; is a quote left open?".to_owned());
    }
    match name.is_empty() {
        true => Err("the name is empty".to_owned()),
        false => Ok(Student {
            name,
            path,
            columns,
        }),
    }
}

fn line(row: &StringRecord) -> u64 {
    row.position().map_or(0, csv::Position::line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spreadsheet_dialects_give_the_same_class() {
        let plain = parse("name,path,id\n\"Roe, J\",subs/a,007\nLi,,12\n").unwrap();
        assert_eq!(plain[0].name, "Roe, J");
        assert_eq!(plain[0].columns, [("id".to_owned(), "007".to_owned())]);
        assert_eq!(plain[1].path, "");
        for text in [
            "sep=;\nid;Path;NAME\n007;subs/a;Roe, J\n;;\n12;;Li",
            "Class list\t\t\n\n Name \t path\tid\t\nRoe, J\tsubs/a\t007\t\nLi\t\t12\n",
            "```csv\nname,path,id\n\"Roe, J\",subs/a,007\nLi,,12\n```\n",
            "| name | path | id |\n|:--|---|--:|\n| Roe, J | subs/a | 007 |\n| Li | | 12 |",
            "name;path;id\nRoe, J;subs/a;007\n\u{FEFF}name;path;id\nLi;;12\n\x1A",
        ] {
            assert_eq!(parse(text).unwrap(), plain, "{text}");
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
                "name,path\n\"a,x\nb,y",
                "line 2: a name or a path runs over",
            ),
            ("name,path\na,x\nb,y\na,z", "lines 2 and 4"),
        ] {
            let error = parse(text).unwrap_err();
            assert!(error.contains(message), "{error}");
        }
    }
}
