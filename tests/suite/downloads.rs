//! From a course platform's download to its gradebook.

use std::fs;

use crate::grades::grades;
use crate::made_up_class::*;
use crate::support::{Workspace, code_block, read_csv, repository};

pub fn with_download(files: &[(String, Vec<u8>)], keys: &str) -> Workspace {
    let workspace = Workspace::with_config(format!(
        "{SETTINGS}[[players]]\nkind = 'course'\npath = 'all.zip'\n{keys}"
    ));
    workspace.write("all.zip", zipped(files));
    workspace
}

/// As `check` and one `run` grade it, zipped. Unpacked, it is the same class.
fn assert_is_graded(files: Files, export: fn(&[Student], bool) -> String, late: &str) {
    let (class, workspace) = (class(), with_download(&files, ""));
    workspace.write("export.csv", export(&class, false));
    let config = workspace.read("arena.toml");
    workspace.write(
        "arena.toml",
        format!("grading.gradebook = 'export.csv'\ngrading.column = 'homework 2'\n{config}"),
    );

    let checked = workspace.arena("check");
    assert_eq!(checked.code, Some(1));
    for words in [
        "185 of 19",
        "6 cannot be read",
        "3 have a syntax error",
        "PlayerAI.py:5: SyntaxError",
    ] {
        assert!(checked.stdout.contains(words), "{checked:?}");
    }
    assert!(checked.stderr.contains("in export.csv handed in nothing"));
    workspace.ok("run --out out");
    assert_eq!(workspace.read("out/gradebook.csv"), export(&class, true));
    let rows = read_csv(workspace.path("out/grades.csv"));
    assert_eq!(
        (
            rows.len(),
            workspace.path("out/feedback").read_dir().unwrap().count()
        ),
        (200, 200)
    );
    let is_late = |row: &&crate::support::Row| {
        row.get("late")
            .is_some_and(|it| !it.is_empty() && it == late)
    };
    assert_eq!(
        rows.iter().filter(is_late).count(),
        if late.is_empty() { 0 } else { 3 }
    );

    files
        .iter()
        .for_each(|(name, text)| workspace.write(&format!("all/{name}"), text));
    for resume in [
        "run --out out --resume --set players.course.path=all",
        "run out --resume",
    ] {
        assert!(workspace.ok(resume).stderr.contains("\n0 games in"));
        assert_eq!(workspace.read("out/gradebook.csv"), export(&class, true));
    }
}

#[test]
#[ignore = "needs Python"]
fn a_canvas_download_fills_its_gradebook() {
    assert_is_graded(canvas_download(&class()), canvas_export, "yes");
}

#[test]
#[ignore = "needs Python"]
fn a_moodle_download_fills_its_worksheet_with_or_without_folders() {
    for has_folders in [true, false] {
        assert_is_graded(
            moodle_download(&class(), has_folders),
            moodle_worksheet,
            "2 hours",
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn a_gradescope_export_fills_either_gradebook() {
    assert_is_graded(gradescope_export(&class()), canvas_export, "");
    assert_is_graded(gradescope_export(&class()), moodle_worksheet, "2 hours");
}

/// The names that a config enters, and its warnings.
fn entered(workspace: &Workspace) -> (Vec<String>, String) {
    let config = arena2048::Config::load(workspace.path("arena.toml")).unwrap();
    let plan = config.check(&arena2048::Registry::builtin()).unwrap();
    let names = plan
        .entrants(arena2048::Role::Player)
        .iter()
        .map(|it| it.name().to_owned());
    (names.collect(), plan.warnings().join("\n"))
}

#[test]
fn an_archive_past_a_limit_or_with_a_way_out_is_refused_for_that_student_alone() {
    let sound = file("PlayerAI.py", agent("", LEFT));
    let many = Vec::from_iter((0..10_001).map(|it| file(&it.to_string(), "")));
    // The size that the first entry of the central directory claims.
    let claiming = |bytes: u32| {
        let mut zip = zipped(std::slice::from_ref(&sound));
        let entry = zip.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
        zip[entry + 24..entry + 28].copy_from_slice(&bytes.to_le_bytes());
        zip
    };
    let mut link = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    link.add_symlink(
        "PlayerAI.py",
        "../../arena.toml",
        zip::write::SimpleFileOptions::default(),
    )
    .unwrap();
    let faults = [
        (zipped(&many), "10,000 files"),
        (claiming(1 << 30), "256 MiB"),
        (claiming(3), "larger than its declared"),
        (
            zipped(&[file("a/../../../x.py", "")]),
            "a/../../../x.py leads out",
        ),
        (zipped(&[file("/x.py", "")]), "/x.py leads out"),
        (zipped(&[file("..\\x.py", "")]), "../x.py leads out"),
        (
            zipped(&[sound.clone(), file("PlayerAI.py/x", "")]),
            "cannot unpack PlayerAI.py/x",
        ),
        (link.finish().unwrap().into_inner(), "PlayerAI.py is a link"),
        (b"PK".to_vec(), "cannot unpack hw.zip"),
    ];
    let mut files = vec![file("a_100_1_PlayerAI.py", &sound.1), file("../x.py", "")];
    files.extend(
        (200..)
            .zip(&faults)
            .map(|(id, fault)| file(&format!("b_{id}_{id}_hw.zip"), &fault.0)),
    );
    let workspace = with_download(&files, "python = 'sh'");
    let (names, warnings) = entered(&workspace);
    assert_eq!(names, ["a_100"]);
    assert!(warnings.contains("../x.py is left out"));
    for (id, (_, words)) in (200..).zip(faults) {
        let own = warnings
            .lines()
            .find(|it| it.contains(&format!("`b_{id}` gets no grade")));
        assert!(own.unwrap().contains(words), "{warnings}");
    }
    assert_eq!(
        workspace
            .path("unpacked-submissions")
            .read_dir()
            .unwrap()
            .count(),
        2
    );
    assert_eq!(workspace.path("").read_dir().unwrap().count(), 3);

    workspace.write("all.zip", "<html>Please log in</html>");
    workspace.refuses("check", &["cannot read all.zip", "download it again"]);
}

#[test]
fn under_a_pattern_what_could_play_by_itself_keeps_its_name() {
    let names_of = |files: &[&str], keys: &str| {
        let workspace = Workspace::with_config(format!(
            "[[players]]\nkind = 'course'\npython = 'sh'\npath = 'all/*'\n{keys}"
        ));
        for name in files {
            let text = if name.contains("AI") || name.contains("hw_") {
                agent("", LEFT)
            } else {
                String::new()
            };
            workspace.write(&format!("all/{name}"), text);
        }
        workspace.write(
            "roster.csv",
            "name,path,id\nÉ,all/É,1\nTwin,all/*_1001_*,2\nTwin,all/*_1002_*,3",
        );
        entered(&workspace).0.join(", ")
    };
    let canvas = [
        "a_1001_51_PlayerAI-1.py",
        "a_1001_52_report.pdf",
        "b_1002_1001_PlayerAI.py",
        "b_1002_54_helper.py",
    ];
    assert_eq!(names_of(&canvas, ""), "a_1001_51_PlayerAI-1, b_1002");
    assert_eq!(
        names_of(
            &[&canvas[..], &["E\u{301}/PlayerAI.py"]].concat(),
            "roster = 'roster.csv'"
        ),
        "É, Twin (2), Twin (3)"
    );
    let moodle = [
        "A_3_assignsubmission_file_/PlayerAI.py",
        "A_3_assignsubmission_onlinetext_/a.html",
    ];
    assert_eq!(names_of(&moodle, ""), "A_3_assignsubmission_file_");
    assert_eq!(
        names_of(&["hw_2026_17_ada.py", "hw_2026_18_bob.py"], ""),
        "hw_2026_17_ada, hw_2026_18_bob"
    );
    assert_eq!(
        names_of(&["s_1_17_PlayerAI.py", "s_1_18_PlayerAI.py"], ""),
        "s_1_17_PlayerAI, s_1_18_PlayerAI"
    );

    let sorted =
        ["all/ada/PlayerAI.py", "all/bob/hw/PlayerAI.py"].map(|it| file(it, agent("", LEFT)));
    assert_eq!(
        entered(&with_download(&sorted, "python = 'sh'")).0,
        ["ada", "bob"]
    );
}

#[test]
#[ignore = "needs Python, and python2.7 on the PATH"]
fn check_groups_the_causes_and_its_fixes_work_as_printed() {
    let files = [
        (
            "a_101_1_PlayerAI.py",
            agent("import no_such_package.linalg", LEFT),
        ),
        (
            "b_102_2_PlayerAI.py",
            agent("from no_such_package import x", LEFT),
        ),
        ("c_103_3_PlayerAI.py", agent("print 'hi'", LEFT)),
        ("d_104_4_one.py", agent("", LEFT)),
        ("d_104_5_two.py", agent("", DOWN)),
        ("e_105_6_hw.7z", String::new()),
        ("f_106_7_PlayerAI.py", agent("", LEFT)),
        ("f_106_8_PlayerAI-1.py", agent("", DOWN)),
    ];
    let workspace = with_download(&files.map(|(name, text)| file(name, text)), "");
    let printed = workspace.arena("check").stdout;
    for words in [
        "1 of 6 Players",
        "2 import no_such_package, which",
        "-m pip install no_such_package",
        "c_103  PlayerAI.py:1\n",
    ] {
        assert!(printed.contains(words), "{printed}");
    }
    let fixes = Vec::from_iter(printed.lines().filter(|it| it.contains("students.")));
    let fixes = fixes
        .join("\n")
        .replace("FILE", "two.py")
        .replace("FOLDER", "by-hand");
    workspace.write("by-hand/PlayerAI.py", agent("", LEFT));
    workspace.write("arena.toml", workspace.read("arena.toml") + &fixes);
    workspace.ok("run --out out");
    let grades = grades(&workspace, "out");
    assert_eq!(
        Vec::from_iter(grades.values().map(|it| &it["grade"])),
        ["0.0", "0.0", "30.0", "40.0", "30.0", "40.0"]
    );
    assert_eq!(grades["e_105"]["canvas_id"], "105");
    workspace.refuses(
        "check --set players.course.students.c_13.turn_ms=5",
        &["did you mean `c_103`"],
    );
}

#[test]
#[ignore = "needs Python"]
fn working_code_never_gets_a_zero() {
    let (importer, helper) = (
        |module| agent(&format!("from {module} import MOVE"), "MOVE"),
        format!("MOVE = {DOWN}"),
    );
    let files = [
        file("a_101_1_PlayerAI.py", importer("helper")),
        file(
            "a_101_2_more.zip",
            zipped(&[
                file("helper.py", &helper),
                file("PlayerAI.py", agent("", LEFT)),
            ]),
        ),
        file(
            "b_102_3_hw.zip",
            zipped(&[
                file("hw/src/PlayerAI.py", importer("src.util")),
                file("hw/src/util.py", &helper),
            ]),
        ),
        file("c_103_4_PlayerAI.py.txt", agent("", DOWN)),
        file("d_104_5_one.py", agent("", DOWN)),
        file("d_104_6_two.py", agent("", DOWN)),
        file(
            "e_105_7_hw.zip",
            zipped(&[
                file("PlayerAI.py", agent("", LEFT)),
                file("new/PlayerAI.py", agent(&"#".repeat(200), DOWN)),
            ]),
        ),
    ];
    let workspace = with_download(&files, "");
    assert!(
        workspace
            .ok("run --out out")
            .stderr
            .contains("though new/PlayerAI.py is much longer")
    );
    let all = Vec::from_iter(
        grades(&workspace, "out")
            .into_values()
            .map(|it| it["grade"].clone()),
    );
    assert_eq!(all, ["40.0", "40.0", "", "", "30.0"]);

    workspace.write("out/feedback/notes.html", "the instructor's own");
    workspace.write("all.zip", zipped(&files[..3]));
    workspace.ok("run --out out --resume --drop e_105");
    assert_eq!(
        workspace.path("out/feedback").read_dir().unwrap().count(),
        3
    );

    // One submission, whose other files are named as Canvas would.
    for name in ["PlayerAI.py", "run_1_256_log.txt", "run_2_512_log.txt"] {
        workspace.write(&format!("one/{name}"), agent("", DOWN));
    }
    workspace.ok("run --out alone --set players.course.path=one");
    assert_eq!(grades(&workspace, "alone")["one"]["grade"], "40.0");
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn the_guides_steps_take_a_newer_download_and_no_student_sees_another() {
    let workspace = Workspace::with_config(code_block("docs/guide/grading.md", "toml"));
    let mut class = Vec::from_iter(class().into_iter().skip(1).take(2));
    let spy = format!(
        "import os\nseen = [n for at, _, all in os.walk({:?}) for n in all if os.path.getsize(at + '/' + n)]",
        workspace.path("")
    );
    class[0].files = vec![file("PlayerAI.py", agent(&spy, "sorted(seen)"))];
    workspace.write("export.csv", canvas_export(&class, false));
    workspace.write("submissions.zip", zipped(&canvas_download(&class[..1])));
    let run = "run --out out --resume --set time.turn_ms=0 --set rules.max_moves=3 --set players.course.starter=.";
    workspace.ok(run);
    let statuses = || {
        Vec::from_iter(
            read_csv(workspace.path("out/grades.csv"))
                .into_iter()
                .map(|it| it["status"].clone()),
        )
    };
    assert_eq!(statuses(), ["broken", "missing"]);

    workspace.write("submissions.zip", zipped(&canvas_download(&class)));
    workspace.ok(&format!("{run} --redo-forfeits"));
    assert_eq!(statuses(), ["broken", "ok"]);
    let seen = &grades(&workspace, "out")["number1student_1001"]["detail"];
    assert!(seen.contains("returned ['PlayerAI.py']"), "{seen}");
}

#[test]
#[ignore = "needs Python"]
fn the_gradescope_recipe_writes_a_grade_or_nothing() {
    let recipe = repository().join("scripts/gradescope");
    let grade = |name: &str, source: String| {
        let workspace = Workspace::new();
        let config = fs::read_to_string(recipe.join("arena.toml")).unwrap();
        let start = "rules.start = '1024,1024,0,0/0,0,0,0/0,0,0,0/0,0,0,0'\nrules.max_moves = 1\n";
        workspace.write(
            "source/arena.toml",
            start.to_owned() + &config.replace("turn_ms = 200", "turn_ms = 0"),
        );
        workspace.write(&format!("submission/{name}"), source);
        fs::create_dir(workspace.path("results")).unwrap();
        let printed = workspace.shell(&format!("AUTOGRADER=. {:?}", recipe.join("run_autograder")));
        let results = fs::read_to_string(workspace.path("results/results.json")).ok();
        assert_eq!(printed.code == Some(0), results.is_some(), "{printed:?}");
        results.map(|text| serde_json::from_str::<serde_json::Value>(&text).unwrap())
    };
    assert_eq!(
        grade("hw/PlayerAI.py", agent("", LEFT)).unwrap()["score"],
        100.0
    );
    let crashed = grade("PlayerAI.py", agent("", "1 / 0")).unwrap();
    assert_eq!(crashed["score"], 75.0);
    assert!(
        crashed["output"]
            .as_str()
            .unwrap()
            .contains("PlayerAI.py:4: ZeroDivisionError")
    );
    assert_eq!(grade("hw.rar", String::new()), None);
}
