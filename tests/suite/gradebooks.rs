//! Filling in a gradebook, for entrants of any kind.

use crate::grades::grades;
use crate::support::Workspace;

/// Each entrant has its `about` table, and earns 30 of 40.
fn with_gradebook(text: impl AsRef<[u8]>, abouts: &[&str]) -> Workspace {
    let entrant = |(number, about)| {
        format!("[[players]]\nkind = 'random'\nname = 'p{number}'\nabout = {{ {about} }}\n")
    };
    let workspace = Workspace::with_config(format!(
        "games = 1\ntime.turn_ms = 0\n[grading]\nbest = 1\npoints = {{ 2 = 30, 65536 = 40 }}\ngradebook = 'export.csv'\n{}",
        String::from_iter(abouts.iter().enumerate().map(entrant))
    ));
    workspace.write("export.csv", text);
    workspace
}

/// `#` marks the cells that get `grade`.
fn assert_fills(marked: &str, grade: &str, abouts: &[&str]) -> String {
    let workspace = with_gradebook(marked.replace('#', ""), abouts);
    let warnings = workspace.ok("run --out out").stderr;
    assert_eq!(
        workspace.read("out/gradebook.csv"),
        marked.replace('#', grade)
    );
    warnings
}

#[test]
fn every_other_byte_stays_in_each_dialect() {
    for (marked, grade) in [
        (
            "Student,ID,HW (5)\n    Points Possible,,10.00\n\"Roe, J\",7,#",
            "7.50",
        ),
        (
            "\u{FEFF}Student;ID;HW (5);Total\r\nPoints Possible;;1.000,00;(nur lesen)\r\nRoe, J;7;#;=1\r\n",
            "750,00",
        ),
        (
            "LastName,FirstName,ID,HW (5),Note\r,,,Muted,\rPoints Possible,,,\"2,00\",\rRoe,5\" J,7,#,x\r",
            "\"1,50\"",
        ),
        (
            "Identifier\tFull name\tGrade\tMaximum grade\nParticipant 7\t\"a\n\t\"\"b\"\t#\t100\n",
            "75.00",
        ),
    ] {
        assert_fills(marked, grade, &["id = '007'"]);
    }
    let workspace = with_gradebook(
        b"Student,ID,A,HW (5)\nPoints Possible,,,4\nZo\xEB,7\nB,8,,\"1\"\n",
        &["id = '7'", "id = '8'"],
    );
    assert!(workspace.ok("run --out out").stderr.contains("not UTF-8"));
    assert!(
        workspace
            .read("out/gradebook.csv")
            .ends_with("Zoë,7,,3.00\nB,8,,3.00\n")
    );
}

#[test]
fn a_grade_goes_by_id_alone_and_whoever_is_on_one_side_is_listed() {
    let marked = "Student,ID,SIS User ID,HW (5)\nPoints Possible,,,4\n\
                  p0,1,2,1.5\nB,2,1,#\nC,3,30,EX\nD,4,40,\nE,5,50,#\nF,6,60,#\np5,7,70,\n";
    let abouts = [
        "canvas_id = '2'",
        "canvas_id = '3'",
        "id = '4'",
        "sid = '40'",
        "sid = '50; 60'",
        "moodle_id = '7'",
    ];
    let warnings = assert_fills(marked, "3.00", &abouts);
    for words in [
        "handed in nothing: p0 (1); p5 (7)\n",
        "or `email`: p5\n",
        "share a row of export.csv: p2; p3\n",
    ] {
        assert_eq!(warnings.matches(words).count(), 1, "{warnings}");
    }
}

#[test]
fn a_sid_and_an_email_of_different_students_enter_neither() {
    let marked = "Student,ID,SIS User ID,SIS Login ID,HW (5)\nPoints Possible,,,,4\nA,1,10,a,\nB,2,20,b,\nC,3,30,c,#\n";
    let warnings = assert_fills(
        marked,
        "3.00",
        &["sid = '20', email = 'a'", "sid = '; 99', email = 'C; x'"],
    );
    assert!(
        warnings.contains("20 and a are on different rows")
            && warnings.contains("has the member 99 x")
    );
}

#[test]
fn a_moodle_groups_id_is_never_taken_for_a_students() {
    let marked = "Identifier,Full name,Group,Grade,Maximum Grade\nParticipant 1,A,Team: 1,#,4\n\
                  Participant 2,B,Team: 1,#,4\nParticipant 3,C,Team +1,,4\nParticipant 4,D,Old,#,4\nParticipant 5,E,Old,,4\n";
    let abouts = [("Team 1", 3), ("Old-D", 4), ("Gone", 5)]
        .map(|(name, id)| format!("student = '{name}', moodle_id = '{id}'"));
    assert_fills(marked, "3.00", &abouts.each_ref().map(String::as_str));
}

#[test]
fn an_unclear_gradebook_is_refused_before_any_game() {
    let two = "Student,ID,HW (5),HW (6),Quiz (7)\nPoints Possible,,4,4,0\nA,1,,,\n";
    for (text, flags, words) in [
        ("name,grade\nA,", "", "expected Canvas's export"),
        ("Student,ID,HW (5)\nA,1,", "", "no row `Points Possible`"),
        (
            "Student,ID,HW (5)\nPoints Possible,,4\nA,1.2E+13,",
            "",
            "line 3, column 2 (ID): expected an id",
        ),
        (
            "Student,ID,HW (5)\nPoints Possible,,4\nRoe, 2,1,3",
            "",
            "line 3: it has more cells",
        ),
        (
            "Identifier,Grade,Scale\nParticipant 1,,Pass",
            "",
            "grade the assignment in points",
        ),
        (
            two,
            "",
            "set `column` to one of `HW (5)`, `HW (6)`, `Quiz (7)`",
        ),
        (
            two,
            "--set grading.column=HW",
            "one of `HW (5)`, `HW (6)`\n",
        ),
        (two, "--set grading.column=Quizz", "did you mean `Quiz`"),
        (
            two,
            "--set grading.column=Quiz",
            "expected the points of a full grade",
        ),
        (two, "--set grading.gradebook=none.csv", "cannot read it"),
    ] {
        with_gradebook(text, &["id = '1'"]).refuses(&format!("run {flags}"), &[words]);
    }
}

#[test]
fn a_report_takes_a_newer_export_and_outlives_it() {
    let export = |other: &str, own: &str| {
        format!("Student,ID,A,HW (5)\nPoints Possible,,,4\nA,1,{other},{own}\n")
    };
    let workspace = with_gradebook(export("old", ""), &["id = '1'"]);
    workspace.ok("run");
    workspace.write("export.csv", export("new", "1"));
    workspace.ok("report");
    assert_eq!(
        workspace.read("results/arena-001/gradebook.csv"),
        export("new", "3.00")
    );

    std::fs::remove_file(workspace.path("export.csv")).unwrap();
    assert!(
        workspace
            .ok("report")
            .stderr
            .contains("gradebook.csv is not brought up to date")
    );
    assert_eq!(
        grades(&workspace, "results/arena-001")["p0"]["grade"],
        "30.0"
    );
}
