use std::fs;

use serde::Deserialize;

use super::{LineContent, Sheet, StrictCsv, snake_case};

#[derive(Debug, Deserialize, PartialEq)]
struct Score<'a> {
    name: &'a str,
    max_tile: u64,
}

fn open_strict(contents: &[u8]) -> Result<Option<StrictCsv>, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scores.csv");
    fs::write(&path, contents).unwrap();
    let check = |titles: &[&str]| (titles == ["name", "max_tile"]).then_some(());
    let opened = StrictCsv::open(&path, "name,max_tile", check).map_err(|error| error.to_string());
    Ok(opened?.map(|(csv, ())| csv))
}

#[test]
fn a_damaged_line_of_a_run_spoils_no_other() {
    let long = "x".repeat(1 << 17) + "\n";
    let lines: [(&[u8], &str); 11] = [
        (b"\" a,\"\"b\"\"\",4\r\n", " a,\"b\" 4"),
        (b"\"open,4\n", "this quote is never closed"),
        (b" \n", ""),
        (b"a,4,4\n", "expected 2 fields, found 3"),
        (
            b"a,x\n",
            "line 6, column 2 (max_tile): invalid digit found in string",
        ),
        (b"a,\0\0\0b,8\n", "torn"),
        (long.as_bytes(), "the line is too long to be a row"),
        (
            b"\xEB,4\n",
            "these bytes are not text in UTF-8; save the file as UTF-8",
        ),
        (
            b"a,4\rb,8\n",
            "a carriage return stands in the middle of the line",
        ),
        (b"b,8\n", "b 8"),
        (b"c,1", "torn"),
    ];
    let contents = [b"name,max_tile\n", &lines.map(|line| line.0).concat()[..]].concat();
    let mut csv = open_strict(&contents).unwrap().unwrap();
    assert_eq!(csv.position(), 14);
    for ((bytes, expected), number) in lines.into_iter().zip(2..) {
        if expected.is_empty() {
            continue;
        }
        let line = csv.next_line().unwrap().unwrap();
        let found = match line.content {
            LineContent::Row(row) => match row.deserialize() {
                Ok(Score { name, max_tile }) => format!("{name} {max_tile}"),
                Err(error) => error.to_string(),
            },
            LineContent::Torn => "torn".to_owned(),
            LineContent::Malformed(fault) => fault.to_string(),
        };
        assert_eq!((line.number, &*found), (number, expected));
        assert_eq!(
            &contents[line.span.start as usize..line.span.end as usize],
            bytes
        );
    }
    assert!(csv.next_line().unwrap().is_none());
}

#[test]
fn part_of_a_header_is_an_empty_file_and_another_header_is_refused() {
    for start in ["", "name,ma", "name,max_tile"] {
        assert!(open_strict(start.as_bytes()).unwrap().is_none());
    }
    let error = open_strict(b"name;max_tile\n").err().unwrap();
    assert!(error.contains("not `name,max_tile`"), "{error}");
}

#[test]
fn a_sheet_is_deserialised_by_its_titles() {
    let text = "Scores\r\rMax Tile; note; NAME\r 4 ; \"x;\ry\"; \"a; b\" \r;;\r8;;5\" disk";
    let mut sheet = Sheet::open(text.as_bytes(), &["name"]).unwrap();
    for (line, name, max_tile) in [(4, "a; b", 4), (7, "5\" disk", 8)] {
        let row = sheet.next_row().unwrap().unwrap();
        assert_eq!(row.line, line);
        assert_eq!(
            row.deserialize::<Score>().unwrap(),
            Score { name, max_tile }
        );
    }
    assert!(sheet.next_row().unwrap().is_none());
}

#[test]
fn only_the_last_row_of_a_sheet_can_be_torn() {
    let torn_line = |text: &'static [u8]| {
        let (mut sheet, mut line) = (Sheet::open(text, &["a", "b"]).unwrap(), None);
        while sheet.next_whole_row(&mut line).ok()?.is_some() {}
        Some(line)
    };
    assert_eq!(torn_line(b"a,b\n1,2\n3,4"), Some(None));
    assert_eq!(torn_line(b"a,b\n1,2\n3"), Some(Some(3)));
    assert_eq!(torn_line(b"a,b\n1,2\n3,\"x"), Some(Some(3)));
    assert_eq!(torn_line(b"a,b\n1,2\nZo\xC3"), Some(Some(3)));
    assert_eq!(torn_line(b"a,b\n\"1,2\n3,4"), None);
}

#[test]
fn titles_are_compared_in_snake_case() {
    for title in [
        "max_tile",
        "Max Tile",
        "MAX-TILE",
        "maxTile",
        "# max (tile)",
    ] {
        assert_eq!(snake_case(title), "max_tile");
    }
}
