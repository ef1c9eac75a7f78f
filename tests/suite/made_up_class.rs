//! A class of 200, a quarter of it awkward, as Canvas, Moodle and Gradescope would export it.

use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

/// Two moves decide a grade: left makes a 1024, and down a 2048.
pub const SETTINGS: &str = "games = 1\ntime = { turn_ms = 0, startup_ms = 0 }\n\
    rules = { start = '0,0,512,512/0,0,0,512/0,0,0,512/0,0,0,512', max_moves = 2, preset = 'course' }\n\
    grading.best = 1\ngrading.points = { 1024 = 30, 2048 = 40 }\n";
pub const LEFT: u8 = 2;
pub const DOWN: u8 = 1;

pub type Files = Vec<(String, Vec<u8>)>;

pub fn file(name: &str, contents: impl AsRef<[u8]>) -> (String, Vec<u8>) {
    (name.to_owned(), contents.as_ref().to_vec())
}

pub fn agent(before: &str, reply: impl std::fmt::Display) -> String {
    format!("{before}\nclass PlayerAI:\n    def getMove(self, grid):\n        return {reply}\n")
}

pub fn zipped(files: &[(String, Vec<u8>)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub struct Student {
    pub id: usize,
    /// The first name, then the last.
    pub name: [String; 2],
    pub files: Files,
    pub has_text: bool,
    pub is_late: bool,
    /// Of 10 points.
    pub grade: &'static str,
}

pub fn class() -> Vec<Student> {
    (0..200).map(student).collect()
}

fn student(number: usize) -> Student {
    let (right, wrong, grade) = match (number * number + number / 7) % 3 {
        0 => (LEFT, DOWN, "7.50"),
        _ => (DOWN, LEFT, "10.00"),
    };
    let own = agent(&format!("# {number}"), right);
    let (other, importer) = (agent("", wrong), agent("import helper", "helper.MOVE"));
    let helper = format!("MOVE = {right} # {number}");
    let mut student = Student {
        id: 1000 + number,
        name: ["Student".to_owned(), format!("Number{number}")],
        files: vec![file("PlayerAI.py", &own)],
        has_text: false,
        is_late: false,
        grade,
    };
    let mut hand_in = |files: Files| student.files = files;
    let zip = |files: &[_]| file("hw 2.zip", zipped(files));
    match number.is_multiple_of(4).then_some(number / 4 % 16) {
        Some(0) => hand_in(vec![
            file("PlayerAI.py", importer),
            file("helper.py", helper),
        ]),
        Some(1) => hand_in(vec![
            file(
                "my agent.py",
                agent(&format!("# {number}"), "int(open('w-2.txt').read())"),
            ),
            file("w-2.txt", right.to_string()),
            file("report.pdf", "%PDF"),
        ]),
        Some(2) => hand_in(vec![zip(&[
            file("hw/src/PlayerAI.py", importer),
            file("hw/src/helper.py", helper),
            file("hw/src/PlayerAI_old.py", &other),
            file("hw/pyvenv.cfg", ""),
            file("hw/lib/PlayerAI.py", &other),
            file("__MACOSX/hw/PlayerAI.py", &other),
        ])]),
        Some(3) => hand_in(vec![zip(&[zip(&[
            file("hw\\PlayerAI.py", own),
            file("hw copy\\PlayerAI.py", other),
        ])])]),
        Some(4) => hand_in(vec![
            file("PlayerAI.py", own),
            file("PlayerAI_backup.py", other),
        ]),
        Some(5) => student.has_text = true,
        Some(6) => student.is_late = true,
        Some(7) => student.name = ["Zoe\u{308}".to_owned(), format!("Mu\u{308}ller{number}")],
        Some(8 | 9) => student.name = ["Student".to_owned(), "Namesake".to_owned()],
        Some(10) => (student.files, student.grade) = (Vec::new(), ""),
        Some(11) => (student.files, student.has_text, student.grade) = (Vec::new(), true, ""),
        Some(12) => {
            (student.files, student.grade) = (vec![zip(&[file("../../PlayerAI.py", own)])], "")
        }
        Some(13) => (student.files, student.grade) = (vec![file("hw.rar", "Rar!")], ""),
        Some(14) => {
            (student.files, student.grade) = (vec![file("PlayerAI.py", own + "def (")], "0.00")
        }
        Some(15) => student.name = ["<b>=1+1".to_owned(), format!("O'Number{number}")],
        _ => {}
    }
    student
}

pub fn canvas_download(class: &[Student]) -> Files {
    let mut all = vec![file("__MACOSX/._x_1_2_PlayerAI.py", "")];
    for own in class {
        let name = format!("{}{}", own.name[1], own.name[0]).to_lowercase();
        let name = name.replace(|c: char| c.is_ascii_punctuation(), "");
        let start = format!(
            "{name}{}_{}",
            if own.is_late { "_LATE" } else { "" },
            own.id
        );
        for (number, (name, contents)) in own.files.iter().enumerate() {
            let suffix = if own.id % 3 == 0 { "-1." } else { "." };
            let name = name.replace(".py", &format!("{suffix}py"));
            all.push(file(
                &format!("{start}_{}_{name}", own.id * 50 + number),
                contents,
            ));
        }
        all.extend(
            own.has_text
                .then(|| file(&format!("{start}_text.html"), "<p>Hi</p>")),
        );
    }
    all
}

/// With each student's grade, or without.
pub fn canvas_export(class: &[Student], is_filled: bool) -> String {
    let mut text = "\u{FEFF}Student,ID,SIS User ID,SIS Login ID,Section,Homework 1 (51),Homework 2 (52),Current Score\r\n\
                    ,,,,,,Manual Posting,\r\n    Points Possible,,,,,20.00,10.00,(read only)\r\n".to_owned();
    for own in class.iter().rev() {
        let ([first, last], id, grade) =
            (&own.name, own.id, if is_filled { own.grade } else { "" });
        text += &format!(
            "\"{last}, {first}\",{id},00{},s{id},A,\"18.5\",{grade},92.5\r\n",
            id + 1
        );
    }
    text + "\"Student, Test\",9,,3fa1,A,,,\r\n"
}

pub fn moodle_download(class: &[Student], has_folders: bool) -> Files {
    let mut all = Vec::new();
    for own in class {
        let start = format!(
            "{}_{}_assignsubmission_",
            own.name.join(" ").replace(['<', '>'], ""),
            own.id
        );
        let between = if has_folders { '/' } else { '_' };
        all.extend(
            own.files
                .iter()
                .map(|(name, text)| file(&format!("{start}file{between}{name}"), text)),
        );
        all.extend(
            own.has_text
                .then(|| file(&format!("{start}onlinetext{between}onlinetext.html"), "Hi")),
        );
    }
    all
}

pub fn moodle_worksheet(class: &[Student], is_filled: bool) -> String {
    let mut text = "Identifier,\"Full name\",\"Email address\",Status,Grade,\"Maximum Grade\",\"Feedback comments\"\n".to_owned();
    for own in class {
        let (name, id, grade) = (
            own.name.join(" "),
            own.id,
            if is_filled { own.grade } else { "" },
        );
        let late = if own.is_late { " - 2 hours late" } else { "" };
        text += &format!(
            "\"Participant {id}\",\"{name}\",s{id}@example.edu,\"Submitted for grading{late}\",{grade},10.00,\"Two\nlines, \"\"here\"\"\"\n"
        );
    }
    text
}

pub fn gradescope_export(class: &[Student]) -> Files {
    let (mut all, mut metadata) = (Vec::new(), "---\n".to_owned());
    for own in class.iter().filter(|own| !own.files.is_empty()) {
        let folder = format!("submission_{}", 90_000 - own.id);
        metadata += &format!(
            "{folder}:\n  :submitters:\n  - :name: \"{}\"\n    :sid: '00{}'\n    :email: s{}@example.edu\n  \
             :created_at: 2026-10-05 09:30:00.000000000 Z\n  :history: []\n",
            own.name.join(" "),
            own.id + 1,
            own.id
        );
        all.extend(
            own.files
                .iter()
                .map(|(name, text)| file(&format!("assignment_7_export/{folder}/{name}"), text)),
        );
    }
    all.push(file(
        "assignment_7_export/submission_metadata.yml",
        metadata,
    ));
    all
}
