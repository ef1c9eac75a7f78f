//! The command line of bubblewrap, and a trial of it.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, OnceLock, PoisonError};

use arena2048_game::sys;

use super::SandboxError;
use super::mounts::{Mount, Mounts, SCRATCH};
use super::runtime::Runtime;
use crate::bots::protocol::HAND_OVER_VARIABLE;

pub(super) const USER: &str = "bot";

const SCRATCH_BYTES: u64 = 256 << 20;

/// Libraries ask for the user's name. The machine's own list may lack the user, and names others.
const USER_LIST: &str = "/dev/shm/.passwd";

/// The script of a trial prints this first, which shows that the sandbox itself has started.
const STARTED: &str = "started";

pub(super) struct Bubblewrap {
    pub program: PathBuf,
    /// False before version 0.7, and if the program is setuid.
    can_limit_folders: bool,
}

impl Bubblewrap {
    pub fn find() -> Result<Self, SandboxError> {
        static TAKES_SIZE: OnceLock<bool> = OnceLock::new();
        let program = sys::find_on_path("bwrap").ok_or(SandboxError::NoBubblewrap)?;
        // Given no command, it only checks its options.
        let takes_size = || {
            let said = Command::new(&program)
                .args(["--size", "4096", "--tmpfs", SCRATCH])
                .output();
            let said = said.map(|output| output.stderr).unwrap_or_default();
            let first_line = String::from_utf8_lossy(&said)
                .lines()
                .next()
                .map(str::to_owned);
            !first_line.is_some_and(|line| line.contains("--size"))
        };
        Ok(Self {
            can_limit_folders: *TAKES_SIZE.get_or_init(takes_size),
            program,
        })
    }

    /// All that comes before the bot's own command. If the sandbox `hands_over`, it prints the line
    /// that shows that any later failure is the bot's.
    pub fn arguments(&self, mounts: &Mounts, folder: &Path, hands_over: bool) -> Vec<OsString> {
        let fixed = format!(
            "--unshare-all --die-with-parent --new-session --cap-drop ALL --proc /proc --dev /dev \
             --symlink {USER_LIST} /etc/passwd"
        );
        let mut arguments: Vec<OsString> = fixed.split(' ').map(OsString::from).collect();
        let mut empty_folders = vec![Path::new("/"), Path::new("/dev")];
        for (path, mount) in mounts.iter() {
            match mount {
                Mount::ReadOnly => arguments.extend(["--ro-bind".into(), path.into()]),
                Mount::Link(target) => arguments.extend(["--symlink".into(), target.into()]),
                Mount::Hidden if path.is_dir() => {
                    arguments.push("--tmpfs".into());
                    empty_folders.push(path);
                }
                Mount::Hidden => arguments.extend(["--ro-bind".into(), "/dev/null".into()]),
                Mount::Scratch => {
                    if self.can_limit_folders {
                        arguments.extend(["--size".into(), SCRATCH_BYTES.to_string().into()]);
                    }
                    arguments.push("--tmpfs".into());
                }
            }
            arguments.push(path.into());
        }
        // Each is held in memory, and would be scratch space with no limit.
        for path in empty_folders {
            arguments.extend(["--remount-ro".into(), path.into()]);
        }
        arguments.extend(["--chdir".into(), folder.into(), "--".into()]);
        arguments.extend(["/bin/sh", "-ec", &self.set_up(hands_over), "sh"].map(OsString::from));
        arguments
    }

    /// The script that runs first in the sandbox, and then starts its arguments.
    fn set_up(&self, hands_over: bool) -> String {
        let ids = "$(command -p id -u):$(command -p id -g)";
        let mut script = format!("echo \"{USER}:x:{ids}::{SCRATCH}:/bin/sh\" >{USER_LIST}; ");
        if !self.can_limit_folders {
            // This fails if the limit is lower already.
            script += &format!("ulimit -f {} 2>/dev/null || true; ", SCRATCH_BYTES / 512);
        }
        if hands_over {
            script += &format!("echo \"${HAND_OVER_VARIABLE}\"; unset {HAND_OVER_VARIABLE}; ");
        }
        script + r#"exec "$@""#
    }

    /// Starts the sandbox, and in it the bot's interpreter, once for all bots that share that.
    pub fn try_out(
        &self,
        mounts: &Mounts,
        variables: &[(OsString, OsString)],
        runtime: &Runtime,
    ) -> Result<(), SandboxError> {
        static WORKING: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
        let mut working = WORKING.lock().unwrap_or_else(PoisonError::into_inner);
        if working.contains(&runtime.interpreter) {
            return Ok(());
        }
        let trial = if runtime.python.is_some() {
            r#""$0" -B -c 'import random'"#
        } else if runtime.is_entrants {
            ""
        } else {
            r#"! ldd "$0" 2>/dev/null | grep 'not found' >&2"#
        };
        let is_seen = r#"test -x "$0" || { echo "it cannot be seen there" >&2; exit 1; }"#;
        let script = format!("echo {STARTED}; {is_seen}; {trial}");

        let mut command = Command::new(&self.program);
        command.args(self.arguments(mounts, Path::new(SCRATCH), false));
        command
            .args(["/bin/sh", "-c", &script])
            .arg(&runtime.interpreter);
        command.env_clear().envs(variables.iter().cloned());
        let cannot_start = |said| SandboxError::CannotStart {
            said,
            bubblewrap: self.program.clone(),
        };
        let output = command.stdin(Stdio::null()).output();
        let output = output.map_err(|error| cannot_start(error.to_string()))?;
        if output.status.success() {
            working.insert(runtime.interpreter.clone());
            return Ok(());
        }
        let said = match String::from_utf8_lossy(&output.stderr).trim() {
            "" => format!("it {}", sys::describe_exit(output.status)),
            said => said.to_owned(),
        };
        Err(if output.stdout.starts_with(STARTED.as_bytes()) {
            let program = runtime.interpreter.clone();
            SandboxError::ProgramCannotStart { program, said }
        } else {
            cannot_start(said)
        })
    }
}
