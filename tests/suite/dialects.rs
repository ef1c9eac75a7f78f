//! Games CSVs as spreadsheets and people write them: read right, or refused with the place.

use arena2048::report::Report;
use proptest::prelude::*;

use crate::support::{Workspace, read_csv, seeded};

/// `·` stands for the delimiter, `_` for the thousands separator and `°` for the decimal mark.
const GAMES: &str = "\
player·computer·seed·game·score·max_tile·moves·won·outcome·player_ms·max_turn_ms·rules·detail
Zoë·random·7·1·20_312·2_048·1_012·true·no_moves·1_234°567·12°5·classic·
Zoë·random·7·2·1_000·128·140·false·player_crash·100°250·0°75·classic·\"turn 3: a; \"\"b\"\", c\"
Zoë·random·7·3·1_234_568·65_536·30_000·true·no_moves·20°000·1°125·classic·
'=b·random·7·1·976·128·120·false·no_moves·0°012·0°001·classic·
'=b·random·7·2·3_104·256·260·false·no_moves·0°030·0°002·classic·
'=b·random·7·3·12_000·1_024·700·false·no_moves·0°090·0°004·classic·
";

fn written(delimiter: &str, thousands: &str, mark: &str) -> String {
    let cell = |cell: &str| {
        if cell.starts_with(|c: char| c.is_ascii_digit()) {
            match cell.replace('_', thousands).replace('°', mark) {
                number if number.contains(delimiter) => format!("\"{number}\""),
                number => number,
            }
        } else {
            cell.to_owned()
        }
    };
    let line = |line: &str| {
        line.split('·')
            .map(cell)
            .collect::<Vec<_>>()
            .join(delimiter)
            + "\n"
    };
    GAMES.lines().map(line).collect()
}

fn read(contents: impl AsRef<[u8]>) -> Result<Report, String> {
    let workspace = Workspace::new();
    workspace.write("in.csv", contents);
    Report::read(&[workspace.path("in.csv")]).map_err(|error| error.to_string())
}

#[track_caller]
fn figures(contents: impl AsRef<[u8]>) -> [String; 2] {
    let workspace = Workspace::new();
    read(contents).unwrap().save(workspace.path("")).unwrap();
    ["summary.csv", "pairs.csv"].map(|file| workspace.read(file))
}

#[track_caller]
fn mean(contents: &str) -> f64 {
    let report = read(contents).unwrap();
    report.standings().next().unwrap().mean_score().unwrap()
}

#[test]
fn our_own_dialect_is_read_right() {
    let report = read(written(",", "", ".")).unwrap();
    let [first, second] = report.standings().collect::<Vec<_>>()[..] else {
        panic!("{report:?}");
    };
    assert_eq!((first.player(), second.player()), ("Zoë", "=b"));
    assert_eq!((second.mean_score(), first.forfeits()), (Some(5360.0), 1));
    assert_eq!(first.win_rate(), Some(2.0 / 3.0));
    let mean_turn = std::time::Duration::from_secs_f64(1.354_817 / 31_153.0);
    assert_eq!(first.mean_turn_time(), Some(mean_turn));
}

#[test]
fn every_delimiter_mark_and_separator_gives_the_same_figures() {
    let ours = figures(written(",", "", "."));
    for delimiter in [",", ";", "\t", "|", ", ", " ; "] {
        for (mark, other) in [(".", ","), (",", ".")] {
            for thousands in ["", other, " ", "\u{A0}", "\u{202F}", "'", "’"] {
                let text = written(delimiter.trim_matches(' '), thousands, mark);
                let text = text.replace(
                    &format!("{}random", delimiter.trim_matches(' ')),
                    &format!("{delimiter}random"),
                );
                assert_eq!(figures(&text), ours, "{text}");
            }
        }
    }
}

#[test]
fn every_encoding_and_line_end_gives_the_same_figures() {
    let ours = figures(written(",", "", "."));
    for end in ["\n", "\r\n", "\r", "\r\r\n"] {
        let text = written(";", "\u{A0}", ",").replace('\n', end);
        let marked = format!("\u{FEFF}{text}");
        let utf16 =
            |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let encodings: [Vec<u8>; 5] = [
            text.trim_end().into(),
            marked.clone().into(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            text.chars().map(|latin| latin as u8).collect(),
        ];
        for bytes in encodings {
            assert_eq!(figures(&bytes), ours, "{bytes:?}");
        }
    }
}

#[test]
fn a_markdown_fence_or_table_gives_the_same_figures() {
    let ours = figures(written(",", "", "."));
    assert_eq!(
        figures(format!("```csv\n{}```", written(",", "", "."))),
        ours
    );
    let framed = |line: &str| format!("| {line} |\n");
    let mut table: Vec<_> = written(" | ", "", ".").lines().map(framed).collect();
    table.insert(1, "|:--".repeat(13) + "|\n");
    assert_eq!(figures(table.concat()), ours);
}

#[test]
fn other_changes_by_a_spreadsheet_or_a_person_give_the_same_figures() {
    let plain = written("\t", "", ".");
    let (header, rows) = plain.split_once('\n').unwrap();
    let by_line =
        |change: fn(&str) -> String| plain.lines().map(change).collect::<Vec<_>>().join("\n");
    for text in [
        plain.replace("true", "TRUE").replace("false", "FALSE"),
        plain.replace("true", "WAHR").replace("false", "0"),
        format!("{}\n{rows}", header.to_uppercase().replace('_', " ")),
        plain
            .replace("max_tile", " maxTile ")
            .replace("player_ms", "Player (ms)"),
        format!("sep=\t\nMy \"best\" games, by player\n\n\t\t\n{plain}"),
        format!("\"An open quote\n{plain}"),
        plain.replace('\n', "\n\n\t\t\t\n"),
        plain.replace('\t', "  \t  "),
        format!(
            "{header}\n{}",
            rows.replacen("\n'=b", &format!("\n{header}\n'=b"), 1)
        ),
        format!(
            "{header}\n{}",
            rows.lines().rev().collect::<Vec<_>>().join("\n")
        ),
        format!("{header}\n{}", rows.replace('\n', "\t\n")),
        plain
            .replace("\t976\t", "\t976.00\t")
            .replace("\t3104\t", "\t3.104E+03\t"),
        by_line(|line| line.split('\t').rev().collect::<Vec<_>>().join("\t")),
        by_line(|line| format!("\tnote\t{line}")),
        by_line(|line| line.trim_end().to_owned()),
    ] {
        assert_eq!(figures(&text), figures(&plain), "{text}");
    }
}

#[test]
fn a_lone_separator_is_read_by_what_the_rest_of_the_file_shows() {
    assert_eq!(mean("player,score\na,\"1,234\""), 1234.0);
    assert_eq!(mean("player,score\na,12.000"), 12.0);
    assert_eq!(mean("player;score\na;1.234\na;2.000"), 1617.0);
    assert_eq!(mean("player\tscore\na\t1,234"), 1234.0);
    assert_eq!(mean("player;score;max_tile\na;20.000;2.048"), 20_000.0);
    assert_eq!(mean("player;score;player_ms\na;20,000;0.5"), 20_000.0);
    assert_eq!(mean("player;score;player_ms\na;20,000;0,5"), 20.0);
}

#[test]
fn what_is_malformed_or_ambiguous_is_refused_with_its_place() {
    #[rustfmt::skip]
    let cases = [
        ("", "in.csv: the file is empty"),
        ("PK\x03\x04", "save the sheet as CSV"),
        ("a,12\nb,16", "expected a header"),
        ("Games\nplayer,points\na,1", "line 2 has a `player` column, but no `score`"),
        ("player,score,Score\na,1,2", "line 1, column 3 (Score): column 2 has this name too"),
        ("player;score\na;12.000", "line 2, column 2 (score): \"12.000\" is 12 or 12000"),
        ("player;score;player_ms\na;4;1.250", "line 2, column 3 (player_ms): \"1.250\" is 1.25 or 1250"),
        ("player,score\na,1.234", "line 2, column 2 (score): expected a whole number"),
        ("player,score\na,4\na,1,234", "line 3, column 3: the header has 2 cells, but this row has 3"),
        ("player,score,note\na,4,\na,1,234,", "line 3, column 4"),
        ("player,score,moves\na,4,2\na,8", "line 3, column 3 (moves): the header has 3 cells"),
        ("player,score\r\n\"a\r\nb\",4\r\n\r\nc,x", "line 5, column 2 (score): expected a whole"),
        ("player,score\na,-4", "line 2, column 2 (score)"),
        ("player,score\na,", "line 2, column 2 (score): expected a score"),
        ("player,score\na,NaN", "line 2, column 2 (score): expected a score"),
        ("player,score\na,1e999", "line 2, column 2 (score): expected at most"),
        ("player,score\na,1.23E+06", "has lost its last digits"),
        ("player,score\na,\"12,34\"", "line 2, column 2 (score)"),
        ("player,score\n,4", "line 2, column 1 (player): expected a name"),
        ("player,score,max_tile\na,4,11", "line 2, column 3 (max_tile): expected a tile"),
        ("player,score,won\na,4,maybe", "line 2, column 3 (won): expected true or false"),
        ("player,score,outcome\na,4,lost", "line 2, column 3 (outcome): expected one of"),
        ("player,score,detail\na,4,\"oops\nb,8,\n", "line 2, column 3 (detail): this quote is never closed"),
        ("player,score,detail\na,4,\"oops\nb,8,\"x\"\n", "line 2, column 3 (detail): this quote is never closed"),
        ("player,score,detail\na,4,\"oops\nb,8,\"oops\n", "line 2, column 3 (detail): text follows"),
        ("player,score\n\"a \"b\" c\",4", "line 2, column 1 (player): text follows"),
        ("player,score\na,\"12\"3", "line 2, column 2 (score): text follows"),
        ("player,score,player_ms\na,4,1.+50", "line 2, column 3 (player_ms): expected a number"),
        ("p\0l\0a\0y\0e\0r\0", "UTF-16 with no byte-order mark"),
        ("a,4\nplayer,score\nz,8", "line 1, column 2 (score): this looks like a game"),
        ("player,score\na,4\nscore,player\n8,b", "line 3, column 2 (score)"),
        ("player,score\na,\u{1B}[2J", "found \"\\u{1b}[2J\""),
    ];
    for (contents, said) in cases {
        let error = read(contents).expect_err(contents);
        assert!(error.contains(said), "{contents:?}: {error}");
    }
    let error = read(b"\xEF\xBB\xBFplayer,score\nZo\xEB,4").unwrap_err();
    assert!(
        error.contains("line 2, column 1 (player): these bytes"),
        "{error}"
    );
}

#[test]
fn a_guessed_encoding_gets_a_warning() {
    let rows = "a,4\n".repeat(1 << 15);
    let report = read([b"player,score\n", rows.as_bytes(), b"Ana\xEFs,8\n"].concat()).unwrap();
    assert_eq!(report.standings().next().unwrap().player(), "Anaïs");
    assert!(report.warnings()[0].contains("is not UTF-8 and was read as Windows-1252"));
}

#[test]
fn a_seed_that_excel_rounded_still_pairs_its_deals() {
    let ours = written(",", "", ".");
    let rounded = ours.replace(",7,", ",1.23457E+14,");
    assert_eq!(figures(&rounded), figures(&ours));
    assert!(read(rounded).unwrap().warnings()[0].contains("rounded"));
}

#[test]
fn names_that_look_alike_get_a_warning() {
    let warnings = |name| {
        let report = read(format!("player,score\nmy bot,4\n{name},8\n")).unwrap();
        assert_eq!(report.standings().count(), 2);
        report.warnings().to_vec()
    };
    for slip in [
        "My Bot",
        "my\u{a0}bot",
        "my bot.",
        "ｍｙ ｂｏｔ",
        "my\u{200b} bot",
    ] {
        let expected = format!("\"my bot\" and {slip:?} look alike, but are counted apart");
        assert_eq!(warnings(slip), [expected]);
    }
    assert!(warnings("my bot 2").is_empty());
}

/// The first mebibyte is read apart from the rest, and each byte of a row in turn falls on that seam.
#[test]
fn rows_are_whole_across_the_seams_of_a_large_file() {
    let row = "\"a\"\"\r\nb\",12\r\n";
    for shift in 0..row.len() {
        let blank = " ".repeat((1 << 20) - 40 + shift);
        let text = format!("player,score\n{blank}\n{}", row.repeat(5));
        let report = read(&text).unwrap();
        let found: Vec<_> = report
            .standings()
            .map(|row| (row.player(), row.games()))
            .collect();
        assert_eq!(found, [("a\"\nb", 5)]);
        assert!(read(text + "c,x").unwrap_err().contains("line 13,"));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_bytes_make_it_panic_or_show_nan(rows in "([ab],[0-9]{1,3},[12],[12]\n|[,;\"0-9e. \r\n\u{0}é]){0,12}") {
        if let Ok(report) = read(format!("player,score,seed,game\n{rows}")) {
            let page = report.to_html();
            prop_assert!(!page.contains("NaN") && !page.contains("\"inf"));
        }
    }

    #[test]
    fn a_name_comes_back_whole_and_is_never_a_formula(name in "[-=+@'\",; \t\n<é＝a]{0,6}[a'\"=]") {
        let workspace = Workspace::new();
        let cell = format!("'{name}").replace('"', "\"\"");
        let first = read(format!("player,score\n\"{cell}\",4")).unwrap();
        first.save(workspace.path("")).unwrap();
        let saved = &read_csv(workspace.path("summary.csv"))[0]["player"];
        prop_assert!(!saved.trim_start().starts_with(['=', '+', '-', '@', '＝']));

        let again = read(format!("player,score\n\"{}\",4", saved.replace('"', "\"\""))).unwrap();
        let [first, again] = [&first, &again].map(|report| report.standings().next().unwrap().player());
        // A `'` of the name may have been read as a guard.
        prop_assert!(first.ends_with(&name) || name.contains('\''));
        prop_assert_eq!(first, again);
    }
}
