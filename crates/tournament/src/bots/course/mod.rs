//! `kind = "course"`: submissions to the widely taught Python assignment, run unchanged.

mod class;
mod submission;

use std::env;
use std::ffi::OsString;
use std::path::Path;

use arena2048_game::agent::Role;
use arena2048_game::options::{Options, Value};
use arena2048_game::random::Digest;
use arena2048_game::sys::Launch;
use submission::Submission;

use super::code_files;
use super::containment::Containment;
use super::files;
use super::find_program::find_program;
use super::program::{Lifetime, Program};
use super::python::Python;
use super::sandbox::Visible;
use super::seat::seat_maker;
use crate::kinds::{Kind, Preparer};

/// These go through the environment, which reaches into a sandbox too.
const SOURCES: [(&str, &str); 5] = [
    ("ARENA2048_ADAPTER", include_str!("adapter.py")),
    ("ARENA2048_GRID", include_str!("modules/grid.py")),
    (
        "ARENA2048_COMPUTERAI",
        include_str!("modules/computer_ai.py"),
    ),
    ("ARENA2048_DISPLAYER", include_str!("modules/displayer.py")),
    (
        "ARENA2048_GAMEMANAGER",
        include_str!("modules/game_manager.py"),
    ),
];
const BOOTSTRAP: &str =
    "import os; exec(compile(os.environ.pop('ARENA2048_ADAPTER'), '<arena2048>', 'exec'))";

/// Prints must not fail, whatever they hold, and numpy must not spread over other games' cores.
const SETTINGS: [(&str, &str); 3] = [
    ("PYTHONIOENCODING", "utf-8:backslashreplace"),
    ("OMP_NUM_THREADS", "1"),
    ("OPENBLAS_NUM_THREADS", "1"),
];

pub(super) fn kind(role: Role) -> Kind {
    let description = "Submissions to the Python course assignment";
    let mut kind = Kind::external(role, description, move |options| read(role, options));
    kind.members = Some(class::members);
    kind
}

/// Reads one submission. A pattern or a roster has been expanded by now.
fn read(role: Role, options: &mut Options) -> Preparer {
    let containment = Containment::read(options);
    let path = options.path("path", class::PATH_HELP).unwrap_or_default();
    options.path("roster", class::ROSTER_HELP);
    class::read_students(options);
    let starter = options.path("starter", "the instructor's folder with Grid and BaseAI");
    if starter.as_ref().is_some_and(|starter| !starter.is_dir()) {
        options.reject("starter", "expected a folder, found a file");
    }
    let flavours = ["auto", "numbers", "pairs"].map(|word| (word, word));
    let help = "what getAvailableMoves of our own Grid returns; auto goes by the class's name";
    let flavour = options.choice("flavour", &flavours, help);
    let name = options.text("python", "python3", "the interpreter, which may be 2.7");
    let interpreter = find_program(&name, &options.folder_of("python"));
    let interpreter = interpreter
        .map_err(|reason| options.reject("python", reason))
        .unwrap_or_default();
    if name.contains(std::path::is_separator) {
        options.record("python", Value::path(&interpreter));
    }
    options.leave_out_of_fingerprint("python");
    options.depend_on(Digest::of(
        interpreter.file_name().map(|name| name.as_encoded_bytes()),
    ));

    code_files::cover_submission(
        options,
        &path,
        starter.as_deref(),
        containment.is_sandboxed(),
    );
    let help = "the agent's file within the folder, if it is not found by itself";
    let submission = match options.text("agent", "", help).as_str() {
        "" => Submission::find(&path, role),
        agent => Submission::named(&path, agent, role),
    };
    let is_found = options.given("agent").is_none();
    if let Some(own) = submission.as_ref().ok().filter(|_| is_found)
        && let Some(rival) = own.longer_rival(&path, role)
    {
        let [own, rival] = [&own.file, &rival].map(|file| files::name_within(&path, file));
        options.warn(format!(
            "plays {own}, though {rival} is much longer; `agent` can name that"
        ));
    }
    if let Err(reason) = &submission {
        // The agent may lie where we could not look, and that is no fault of the student's.
        match files::first_unreadable(&path) {
            Some((file, error)) => options.reject(
                "path",
                format!("cannot read {}: {error}; make it readable", file.display()),
            ),
            None => options.warn(format!("will forfeit every game: {reason}")),
        }
    }

    Box::new(move |preparation| {
        let size = preparation.rules().size();
        if size.rows() != size.columns() {
            return Err(format!("the course's grid is square, and the rules say {size}").into());
        }
        let submission = match submission {
            Ok(submission) => submission,
            Err(reason) => return Ok(seat_maker(Program::broken(reason.to_string()))),
        };
        let python = Python::locate(&interpreter)?;
        let arguments: [OsString; 9] = [
            "-B".into(),
            "-u".into(),
            "-c".into(),
            BOOTSTRAP.into(),
            path.clone().into(),
            submission.file.into(),
            submission.class.into(),
            flavour.into(),
            starter.clone().unwrap_or_default().into(),
        ];
        let variables = SOURCES.into_iter().chain(SETTINGS);
        let launch = Launch {
            program: python.program.clone(),
            arguments: arguments.into(),
            variables: variables
                .map(|(name, value)| (name.into(), value.into()))
                .chain(whole_python_path())
                .collect(),
            has_set_up: true,
            ..Launch::default()
        };
        let visible = Visible {
            own: vec![path],
            shared: Vec::from_iter(starter),
            python: Some(python),
        };
        let lifetime = Lifetime::OneSeededGame("PYTHONHASHSEED");
        containment.seats(launch, lifetime, visible, preparation.process_context())
    })
}

/// A submission starts in another folder than ours, where a relative path would lead nowhere.
fn whole_python_path() -> Option<(OsString, OsString)> {
    let given = env::var_os("PYTHONPATH")?;
    let folders = env::split_paths(&given).flat_map(std::path::absolute);
    Some(("PYTHONPATH".into(), env::join_paths(folders).ok()?))
}

/// Whether the file or folder has one agent for the assignment, or is a zip, which may have.
pub(super) fn is_submission(path: &Path, role: Role) -> bool {
    files::has_extension(path, "zip") || Submission::find(path, role).is_ok()
}
