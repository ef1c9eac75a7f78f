//! Running a bot under bubblewrap, where it has no network and sees only its own files.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use arena2048_game::options::ProcessContext;
use arena2048_game::sys::{self, Launch};

use super::files;
use super::protocol::HAND_OVER_VARIABLE;

const SCRATCH: &str = "/tmp";
const SCRATCH_BYTES: u64 = 256 << 20;

const SYSTEM: [&str; 7] = [
    "/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32",
];

/// The few things in `/etc` that programs need in order to run, by the start of their names.
const SETTINGS: [&str; 5] = ["ld.so.", "alternatives", "localtime", "python", "java"];

/// The parts of an installation, such as a virtual environment, that its programs need. Others may
/// hold a user's own data or keys.
const INSTALLATION: [&str; 11] = [
    "bin",
    "lib",
    "lib64",
    "libexec",
    "conf",
    "pyvenv.cfg",
    "shims",
    "versions",
    "version",
    "plugins",
    "pyenv.d",
];

const VARIABLES: [&str; 4] = ["PATH", "LANG", "LC_ALL", "PYENV_VERSION"];

/// What a bot needs to see, besides the system and its program.
#[derive(Clone, Debug, Default)]
pub(super) struct Visible {
    /// Its own files and folders, which it sees even if another entrant has them too.
    pub own: Vec<PathBuf>,
    pub shared: Vec<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mount {
    ReadOnly,
    Hidden,
    Scratch,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum SandboxError {
    #[error(
        "`sandbox = true` needs the program `bwrap`, which is not on PATH; install the package \
         bubblewrap, or remove `sandbox` for code that you trust"
    )]
    NoBubblewrap,
    #[error(
        "the sandbox must hide {}, which the bot itself needs; keep results and bots apart",
        .0.display()
    )]
    NeedsSecret(PathBuf),
    /// Holds what bubblewrap, or the system, said.
    #[error("the sandbox cannot start: {0}")]
    CannotStart(String),
}

/// By path, which puts a folder before what lies in it, as mounting needs.
type Mounts = BTreeMap<PathBuf, Mount>;

/// Wraps `inner` in a sandbox, after checking that the sandbox starts.
pub(super) fn enclose(
    inner: Launch,
    visible: &Visible,
    process_context: &ProcessContext,
) -> Result<Launch, SandboxError> {
    let bubblewrap = sys::find_on_path("bwrap").ok_or(SandboxError::NoBubblewrap)?;
    let folder = inner.folder.as_deref().unwrap_or(Path::new(SCRATCH));
    let mut arguments = arguments(&mounts(&inner.program, visible, process_context)?, folder);
    try_out(&bubblewrap, &arguments, &inner.program)?;
    if !inner.has_set_up {
        // So that a failure of bubblewrap is not taken for the bot's.
        let script =
            format!(r#"echo "${HAND_OVER_VARIABLE}"; unset {HAND_OVER_VARIABLE}; exec "$@""#);
        arguments.extend(["/bin/sh", "-c", &script, "sh"].map(OsString::from));
    }
    arguments.push(inner.program.into());
    arguments.extend(inner.arguments);

    let kept = VARIABLES
        .iter()
        .filter_map(|&name| Some((name.into(), env::var_os(name)?)));
    let mut variables: Vec<_> = kept.chain(inner.variables).collect();
    variables.extend(["HOME", "TMPDIR"].map(|name| (name.into(), SCRATCH.into())));
    Ok(Launch {
        program: bubblewrap,
        arguments,
        folder: Some("/".into()),
        variables,
        clears_environment: true,
        has_set_up: true,
        allocation_limit: None,
    })
}

fn mounts(
    program: &Path,
    visible: &Visible,
    process_context: &ProcessContext,
) -> Result<Mounts, SandboxError> {
    let real = |path: &PathBuf| fs::canonicalize(path).ok();
    let own: Vec<_> = visible.own.iter().filter_map(real).collect();
    let shared: Vec<_> = visible.shared.iter().filter_map(real).collect();
    let mut seen = system();
    seen.extend(installation(program));
    seen.extend(
        fs::canonicalize(program)
            .iter()
            .flat_map(|file| installation(file)),
    );
    seen.extend(own.iter().chain(&shared).cloned());

    let mut mounts = Mounts::new();
    for path in seen {
        let is_covered = path.ancestors().any(|outer| mounts.contains_key(outer));
        if !is_covered {
            mounts.insert(path, Mount::ReadOnly);
        }
    }

    let mut secrets: Vec<_> = process_context.secrets.iter().filter_map(real).collect();
    secrets.extend(
        own.iter()
            .chain(&shared)
            .flat_map(|folder| files::results_and_history(folder)),
    );
    if let Some(clash) = secrets.iter().find(|secret| own.contains(secret)) {
        return Err(SandboxError::NeedsSecret(clash.clone()));
    }
    let rivals = process_context
        .entrants_files
        .iter()
        .filter(|path| !own.contains(path) && !shared.contains(path));
    secrets.extend(rivals.cloned());

    // Outermost first, so that each sees what the ones before it have done.
    let mut changes: Vec<_> = secrets
        .into_iter()
        .map(|path| (path, Mount::Hidden))
        .collect();
    changes.extend(
        own.into_iter()
            .chain(shared)
            .map(|path| (path, Mount::ReadOnly)),
    );
    changes.sort_by(|a, b| a.0.cmp(&b.0));
    for (path, mount) in changes {
        let now = path.ancestors().find_map(|outer| mounts.get(outer));
        if *now.unwrap_or(&Mount::Hidden) != mount {
            mounts.insert(path, mount);
        }
    }
    mounts.extend([SCRATCH, "/dev/shm"].map(|path| (path.into(), Mount::Scratch)));
    Ok(mounts)
}

fn system() -> Vec<PathBuf> {
    let settings = fs::read_dir("/etc").into_iter().flatten().flatten();
    let needed = settings.filter(|entry| {
        let name = entry.file_name();
        SETTINGS
            .iter()
            .any(|start| name.to_string_lossy().starts_with(start))
    });
    let paths = SYSTEM
        .iter()
        .map(PathBuf::from)
        .chain(needed.map(|entry| entry.path()));
    paths.filter(|path| path.exists()).collect()
}

/// What was installed with a program, and then the program.
fn installation(program: &Path) -> Vec<PathBuf> {
    let folder = program
        .parent()
        .filter(|up| up.ends_with("bin") || up.ends_with("shims"));
    let root = folder.and_then(Path::parent);
    let parts = root
        .into_iter()
        .flat_map(|root| INSTALLATION.map(|part| root.join(part)));
    parts
        .filter(|part| part.exists())
        .chain([program.to_owned()])
        .collect()
}

fn arguments(mounts: &Mounts, folder: &Path) -> Vec<OsString> {
    let fixed =
        "--unshare-all --die-with-parent --new-session --cap-drop ALL --proc /proc --dev /dev";
    let mut arguments: Vec<OsString> = fixed.split(' ').map(OsString::from).collect();
    let mut empty_folders = vec![Path::new("/"), Path::new("/dev")];
    for (path, mount) in mounts {
        match mount {
            Mount::ReadOnly => arguments.extend(["--ro-bind".into(), path.into()]),
            Mount::Hidden if path.is_dir() => {
                arguments.push("--tmpfs".into());
                empty_folders.push(path);
            }
            Mount::Hidden => arguments.extend(["--ro-bind".into(), "/dev/null".into()]),
            Mount::Scratch => {
                arguments
                    .extend(["--size", &SCRATCH_BYTES.to_string(), "--tmpfs"].map(OsString::from));
            }
        }
        arguments.push(path.into());
    }
    // Each is held in memory, and would be scratch space with no limit.
    for path in empty_folders {
        arguments.extend(["--remount-ro".into(), path.into()]);
    }
    arguments.extend(["--chdir".into(), folder.into(), "--".into()]);
    arguments
}

/// Without this, a sandbox that cannot start would look like a bot that crashes.
fn try_out(bubblewrap: &Path, arguments: &[OsString], program: &Path) -> Result<(), SandboxError> {
    let script =
        r#"test -x "$0" || { echo "$0 cannot be seen in it; see the key expose" >&2; exit 1; }"#;
    let mut command = Command::new(bubblewrap);
    command
        .args(arguments)
        .args(["/bin/sh", "-c", script])
        .arg(program);
    let reason = match command.stdin(Stdio::null()).output() {
        Ok(output) if output.status.success() => return Ok(()),
        Ok(output) if output.stderr.is_empty() => {
            format!("bwrap {}", sys::describe_exit(output.status))
        }
        Ok(output) => String::from_utf8_lossy(&output.stderr).trim().to_owned(),
        Err(error) => error.to_string(),
    };
    Err(SandboxError::CannotStart(reason))
}
