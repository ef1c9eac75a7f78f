//! Asking an interpreter where it really is, once for a whole class.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};

const QUESTION: &str = "import sys\n\
    places = [sys.executable] + [p for p in sys.path if p.endswith('-packages')]\n\
    sys.stdout.write('\\n'.join(places))";

#[derive(Clone, Debug)]
pub(super) struct Python {
    /// Not a shim, such as pyenv's, that would add its own time to every start.
    pub program: PathBuf,
    /// The folders of installed packages, which a sandbox must show.
    pub libraries: Vec<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
#[error("`python`: {} does not run Python: {reason}", .interpreter.display())]
pub(super) struct NotPython {
    interpreter: PathBuf,
    reason: String,
}

impl Python {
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
        let output = command
            .output()
            .map_err(|error| not_python(&error.to_string()))?;
        let answer = String::from_utf8_lossy(&output.stdout);
        let mut places = answer.lines().map(PathBuf::from);
        match places.next() {
            Some(program) if output.status.success() && program.is_file() => {
                let libraries = places.collect();
                Ok(Self { program, libraries })
            }
            _ => {
                let errors = String::from_utf8_lossy(&output.stderr);
                Err(not_python(
                    errors.lines().next().unwrap_or("it gave no answer"),
                ))
            }
        }
    }
}
