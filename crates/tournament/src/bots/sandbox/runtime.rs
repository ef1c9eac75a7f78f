//! What a bot's program needs in order to run: the system, its interpreter, and their libraries.

use std::path::{Path, PathBuf};
use std::{env, fs};

use arena2048_game::options::ProcessContext;
use arena2048_game::sys::{self, Launch};

use super::mounts::real;
use super::{SandboxError, Visible};
use crate::bots::files;
use crate::bots::python::Python;

const SYSTEM: &str = "/usr /bin /sbin /lib /lib32 /lib64 /libx32";

/// The few things in `/etc` that programs need in order to run, by the start of their names.
const SETTINGS: [&str; 5] = ["ld.so.", "alternatives", "localtime", "python", "java"];

/// The parts of an installation, such as a virtual environment, that its programs need. Others may
/// hold a user's own data or keys.
const INSTALLATION: &str =
    "bin lib lib64 libexec conf pyvenv.cfg shims versions version plugins pyenv.d";

pub(super) struct Runtime {
    /// The program itself, unless that is a script.
    pub interpreter: PathBuf,
    /// Whether the interpreter lies in the bot's own folder. It is then never run outside.
    pub is_entrants: bool,
    pub python: Option<Python>,
    /// What belongs to the system or to an installation.
    pub installed: Vec<PathBuf>,
    /// The other places that it loads code from. Results may lie among those.
    pub other_folders: Vec<PathBuf>,
}

impl Runtime {
    pub fn of(
        launch: &Launch,
        visible: &Visible,
        process_context: &ProcessContext,
    ) -> Result<Self, SandboxError> {
        let interpreter = interpreter_of(&launch.program).unwrap_or_else(|| launch.program.clone());
        let secrets = real(&process_context.secrets);
        // A folder that holds the config or the results is the user's too.
        let is_entrants = real(&visible.own).iter().any(|own| {
            let lies_within =
                |folder: &Path| folder.canonicalize().is_ok_and(|it| it.starts_with(own));
            interpreter.ancestors().skip(1).any(lies_within)
                && !secrets.iter().any(|secret| secret.starts_with(own))
        });
        let python = match &visible.python {
            None if Python::is_named(&interpreter) && !is_entrants => {
                Some(Python::locate(&interpreter)?)
            }
            known => known.clone(),
        };

        let mut installed = system();
        installed.push(launch.program.clone());
        installed.extend(installed_with(&interpreter));
        let mut folders = Vec::new();
        let start = launch.folder.clone().unwrap_or_default();
        for list in ["LD_LIBRARY_PATH", "PYTHONPATH"]
            .iter()
            .filter_map(env::var_os)
        {
            let entries = env::split_paths(&list).filter(|it| !it.as_os_str().is_empty());
            folders.extend(entries.flat_map(|entry| std::path::absolute(start.join(entry))));
        }
        if let Some(python) = &python {
            installed.extend(installed_with(&python.program));
            installed.extend(python.prefixes.iter().flat_map(|root| parts_of(root)));
            folders.extend_from_slice(&python.imports);
        }
        installed.extend(folders.iter().flat_map(|folder| linked_modules(folder)));

        let private = [
            secrets,
            process_context.entrants_files.clone(),
            real(&Vec::from_iter(env::home_dir())),
        ]
        .concat();
        let is_installed = |folder: &PathBuf| {
            folder.to_string_lossy().ends_with("-packages")
                || installed.iter().any(|outer| folder.starts_with(outer))
        };
        let (packages, others): (Vec<_>, Vec<_>) = folders.into_iter().partition(is_installed);
        installed.extend(packages);
        let other_folders = others.into_iter().flat_map(|it| only_code(it, &private));
        Ok(Self {
            other_folders: other_folders.collect(),
            interpreter,
            is_entrants,
            python,
            installed,
        })
    }
}

fn entries(folder: impl AsRef<Path>) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path())
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

fn system() -> Vec<PathBuf> {
    let is_needed = |file: &PathBuf| {
        SETTINGS
            .iter()
            .any(|start| name_of(file).starts_with(start))
    };
    let mut paths = Vec::from_iter(SYSTEM.split(' ').map(PathBuf::from));
    paths.extend(entries("/etc").filter(is_needed));
    for list in entries("/etc/ld.so.conf.d").flat_map(fs::read_to_string) {
        paths.extend(
            list.lines()
                .filter(|it| it.starts_with('/'))
                .map(PathBuf::from),
        );
    }
    paths
}

/// The program that a script's `#!` line names, also by way of `env`.
fn interpreter_of(script: &Path) -> Option<PathBuf> {
    let text = files::source_text(script)?;
    let mut words = text.lines().next()?.strip_prefix("#!")?.split_whitespace();
    let program = PathBuf::from(words.next()?);
    // A shim of pyenv is a script, and is to be asked like the Python that it starts.
    if Python::is_named(script) {
        None
    } else if program.ends_with("env") {
        sys::find_on_path(words.find(|word| !word.starts_with('-') && !word.contains('='))?)
    } else {
        Some(program).filter(|program| sys::is_executable(program))
    }
}

/// A program, and the installations of it, of what it links to, and of what its venv was made from.
fn installed_with(program: &Path) -> Vec<PathBuf> {
    let root_of = |bin: &Path| {
        let is_usual = bin.ends_with("bin") || bin.ends_with("shims");
        bin.parent().filter(|_| is_usual).map(Path::to_owned)
    };
    let programs = [Ok(program.to_owned()), program.canonicalize()];
    let mut roots = Vec::from_iter(
        programs
            .iter()
            .flatten()
            .filter_map(|it| root_of(it.parent()?)),
    );
    let settings = roots
        .first()
        .map(|root| fs::read_to_string(root.join("pyvenv.cfg")));
    if let Some(Ok(settings)) = settings {
        let homes = settings
            .lines()
            .filter_map(|line| line.strip_prefix("home = "));
        roots.extend(homes.filter_map(|home| root_of(Path::new(home))));
    }
    let parts = roots.iter().flat_map(|root| parts_of(root));
    parts.chain([program.to_owned()]).collect()
}

fn parts_of(root: &Path) -> impl Iterator<Item = PathBuf> {
    INSTALLATION.split(' ').map(|part| root.join(part))
}

/// Installers may fill a folder with links: to each package, or to each file of it.
fn linked_modules(folder: &Path) -> impl Iterator<Item = PathBuf> {
    entries(folder)
        .filter(|entry| is_code(entry))
        .flat_map(|entry| {
            let target = entry.join("__init__.py").read_link().ok();
            let package = target.and_then(|it| Some(entry.join(it.parent()?)));
            package
                .into_iter()
                .chain(entry.is_symlink().then_some(entry))
        })
}

/// The whole folder, unless something `private` lies in it. Then only its libraries and packages.
fn only_code(folder: PathBuf, private: &[PathBuf]) -> Vec<PathBuf> {
    let is_private = |path: &Path| {
        let real = path.canonicalize().unwrap_or_default();
        private.iter().any(|inner| inner.starts_with(&real))
    };
    if is_private(&folder) {
        entries(folder)
            .filter(|it| is_code(it) && !is_private(it))
            .collect()
    } else {
        vec![folder]
    }
}

/// Whether it is a shared library, or something that Python can import.
fn is_code(path: &Path) -> bool {
    let is_module = |file: &Path| files::has_extension(file, "py pyc so");
    let is_library = name_of(path).contains(".so.");
    let is_package = || path.join("__init__.py").exists() || entries(path).any(|it| is_module(&it));
    !files::is_clutter(path) && (is_module(path) || is_library || is_package())
}
