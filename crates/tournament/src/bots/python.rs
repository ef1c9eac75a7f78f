//! Asking a Python where it really is and what it imports from, once for a whole class.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};

const QUESTION: &str = include_str!("python_places.py");

#[derive(Clone, Debug)]
pub(super) struct Python {
    /// Not a shim, such as pyenv's, that would add its own time to every start.
    pub program: PathBuf,
    /// Its virtual environment, if it has one, and its installation.
    pub prefixes: Vec<PathBuf>,
    /// The folders that it imports from, apart from those on `PYTHONPATH`.
    pub imports: Vec<PathBuf>,
    /// Where `pip install --user` puts packages.
    pub user_base: Option<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
#[error("`python`: {} does not run Python: {reason}", .interpreter.display())]
pub(super) struct NotPython {
    interpreter: PathBuf,
    reason: String,
}

impl Python {
    /// Whether `program` is called like a Python.
    pub fn is_named(program: &Path) -> bool {
        let name = program.file_name().unwrap_or_default().to_string_lossy();
        let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || ".t".contains(c));
        ["python", "pypy"].contains(&name)
    }

    pub fn locate(interpreter: &Path) -> Result<Self, NotPython> {
        static KNOWN: Mutex<BTreeMap<PathBuf, Python>> = Mutex::new(BTreeMap::new());
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(python) = known.get(interpreter) {
            return Ok(python.clone());
        }
        let python = Self::ask(interpreter)?;
        known.insert(interpreter.to_owned(), python.clone());
        Ok(python)
    }

    fn ask(interpreter: &Path) -> Result<Self, NotPython> {
        let not_python = |reason: &str| NotPython {
            interpreter: interpreter.to_owned(),
            reason: reason.to_owned(),
        };
        let mut command = Command::new(interpreter);
        command.args(["-B", "-c", QUESTION]).stdin(Stdio::null());
        // It may lead to an entrant's `sitecustomize.py`, which must not run outside its sandbox.
        command.env_remove("PYTHONPATH");
        let output = command
            .output()
            .map_err(|error| not_python(&error.to_string()))?;
        let answer = String::from_utf8_lossy(&output.stdout);
        let paths = |word: &'static str| {
            let lines = answer.lines().filter_map(|line| line.split_once(' '));
            let lines = lines.filter(move |&(key, _)| key == word);
            lines.map(|(_, path)| PathBuf::from(path))
        };
        match paths("program").next() {
            Some(program) if output.status.success() && program.is_file() => Ok(Self {
                program,
                prefixes: paths("prefix").collect(),
                imports: paths("imports").collect(),
                user_base: paths("user_base").next(),
            }),
            _ => {
                let errors = String::from_utf8_lossy(&output.stderr);
                Err(not_python(
                    errors.lines().next().unwrap_or("it gave no answer"),
                ))
            }
        }
    }
}
