//! A roster: a CSV with the columns `name` and `path`, as a spreadsheet may have saved it.

use std::collections::HashMap;
use std::path::Path;

use arena2048_game::options::same_word;

use crate::csv_input::{Header, Records, decode, key_of};
use crate::text::Detected;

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
    let decoded = crate::text::decode(&bytes);
    if decoded.encoding == Detected::Damaged || decoded.text.contains('\0') {
        return Err(format!("{name} is not text; save it as CSV"));
    }
    let is_there = |path: &str| file.with_file_name(path.replace('\\', "/")).exists();
    parse(&decoded.text, is_there).map_err(|reason| format!("{name}: {reason}"))
}

/// `is_there` says whether a path leads anywhere, which tells a student from a title.
fn parse(text: &str, is_there: impl Fn(&str) -> bool) -> Result<Vec<Student>, String> {
    let header = Header::find(text.as_bytes(), &["name", "path"])?;
    check_titles(&header)?;
    let (above, below) = text.as_bytes().split_at(header.offset);

    // Sorting a sheet can carry its header down among the students.
    let mut rows = Records::new(above, header.delimiter, 1);
    while let Ok(true) = rows.next_row() {
        let found = student(&header.titles, &cells(&rows));
        if found.is_ok_and(|found| !found.path.is_empty() && is_there(&found.path)) {
            return Err(format!(
                "line {}: this looks like a student, but the header is on line {}",
                rows.line, header.line
            ));
        }
    }

    let (mut students, mut lines_by_name) = (Vec::new(), HashMap::new());
    let mut rows = Records::new(below, header.delimiter, header.line);
    while rows
        .next_row()
        .map_err(|flaw| format!("line {}: {flaw}", rows.line))?
    {
        let (row, line) = (cells(&rows), rows.line);
        // Files that were joined end to end have their headings again.
        if row
            .iter()
            .map(|cell| key_of(cell))
            .eq(header.titles.iter().map(|title| key_of(title)))
        {
            continue;
        }
        let student = student(&header.titles, &row).map_err(|why| format!("line {line}: {why}"))?;
        if let Some(first) = lines_by_name.insert(student.name.clone(), line) {
            let name = &student.name;
            return Err(format!(
                "lines {first} and {line} both have the name {name:?}; add an id to each"
            ));
        }
        students.push(student);
    }
    if students.is_empty() {
        Err("it has no row below its headings".to_owned())
    } else {
        Ok(students)
    }
}

fn check_titles(Header { titles, line, .. }: &Header) -> Result<(), String> {
    let is_required = |title: &str| matches!(&*key_of(title), "name" | "path");
    let are_twins = |a: &str, b: &str| same_word(a, b) || is_required(a) && key_of(a) == key_of(b);
    for (index, title) in titles.iter().enumerate() {
        if !title.is_empty() && titles[..index].iter().any(|other| are_twins(other, title)) {
            return Err(format!("line {line}: two columns are headed `{title}`"));
        }
    }
    Ok(())
}

fn cells(row: &Records<&[u8]>) -> Vec<String> {
    let cell = |index| decode(&row.cell(index)).trim().replace("\r\n", "\n");
    (0..row.len()).map(cell).collect()
}

fn student(titles: &[String], row: &[String]) -> Result<Student, &'static str> {
    if row.iter().skip(titles.len()).any(|cell| !cell.is_empty()) {
        return Err(
            "it has more fields than there are headings; put quotes around a name with a comma",
        );
    }
    let (mut name, mut path, mut columns) = (String::new(), String::new(), Vec::new());
    for (index, title) in titles.iter().enumerate() {
        let cell = row.get(index).cloned().unwrap_or_default();
        match &*key_of(title) {
            "name" => name = cell,
            "path" => path = cell,
            _ if title.is_empty() => {}
            _ => columns.push((title.clone(), cell)),
        }
    }
    if name.contains(['\n', '\r']) || path.contains(['\n', '\r']) {
        return Err("a name or a path runs over several lines; is a quote left open?");
    }
    if name.is_empty() {
        Err("the name is empty")
    } else {
        Ok(Student {
            name,
            path,
            columns,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Student;

    fn parse(text: &str) -> Result<Vec<Student>, String> {
        super::parse(text, |path| path.starts_with("subs/"))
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
                "line 2: this quote is never closed",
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
