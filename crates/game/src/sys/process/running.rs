//! A process under a reaper, and its pipes. No call here blocks beyond the time that it is given.

use std::io::{self, Read, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::children::{Children, KillSwitch};
use super::usage::UsageReader;
use super::{Launch, Pipe, ProcessEvent, Usage, reaper};
use crate::sys::SystemError;

/// What a pipe holds, so that one read empties it.
const PIPE_BYTES: usize = 64 << 10;

/// A child that is forked while another's pipes are being set up holds their far ends for a moment,
/// and so can hide that a bot has closed one.
static SPAWNING: Mutex<()> = Mutex::new(());

/// Dropping it kills it, with every process that it started.
pub struct Process {
    kill_switch: Arc<KillSwitch>,
    reaper_id: u32,
    usage_reader: UsageReader,
    stdin: Option<ChildStdin>,
    stdout: Option<ChildStdout>,
    stderr: Option<ChildStderr>,
    buffer: Box<[u8]>,
    ending: Option<ProcessEvent>,
}

impl Process {
    pub fn spawn(launch: &Launch, children: &Children) -> Result<Self, SystemError> {
        let mut command = Command::new(&launch.program);
        if launch.clears_environment {
            command.env_clear();
        }
        let variables = launch.variables.iter().cloned();
        command.args(&launch.arguments).envs(variables);
        let mut scratch = None;
        command.current_dir(match &launch.folder {
            Some(folder) => folder.as_path(),
            None => {
                let made = tempfile::TempDir::with_prefix("arena2048-");
                scratch
                    .insert(made.map_err(SystemError::in_temp_folder)?)
                    .path()
            }
        });
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());

        let (socket, far_end) = UnixStream::pair()?;
        let (limit, folder) = (
            launch.allocation_limit,
            scratch.as_ref().map(tempfile::TempDir::path),
        );
        reaper::interpose(&mut command, far_end.as_raw_fd(), limit, folder);
        let mut reaper = {
            let _alone = SPAWNING.lock().unwrap_or_else(PoisonError::into_inner);
            command.spawn()?
        };
        let process = Self {
            reaper_id: reaper.id(),
            usage_reader: UsageReader::default(),
            stdin: reaper.stdin.take(),
            stdout: reaper.stdout.take(),
            stderr: reaper.stderr.take(),
            kill_switch: children.adopt(reaper, socket, scratch)?,
            buffer: vec![0; PIPE_BYTES].into(),
            ending: None,
        };
        if let Some(stdin) = &process.stdin {
            rustix::io::ioctl_fionbio(stdin, true).map_err(io::Error::from)?;
        }
        Ok(process)
    }

    /// Fails with `WouldBlock` if the process has let its input pile up.
    pub fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        let stdin = self.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        // The system call alone is quicker than the C library's, and nearly always takes it all.
        let sent = rustix::io::write(&stdin, bytes).unwrap_or(0);
        stdin.write_all(&bytes[sent..])
    }

    pub fn close_input(&mut self) {
        self.stdin = None;
    }

    /// Waits until the process writes or ends, and hands what it wrote to `on_output`.
    pub fn wait(
        &mut self,
        timeout: Option<Duration>,
        mut on_output: impl FnMut(Pipe, &[u8]),
    ) -> ProcessEvent {
        if let Some(ending) = self.ending {
            return ending;
        }
        // The socket stands in for a pipe that is closed, and changes nothing by being there twice.
        let socket = self.kill_switch.socket.as_fd();
        let stdout = self.stdout.as_ref().map_or(socket, AsFd::as_fd);
        let stderr = self.stderr.as_ref().map_or(socket, AsFd::as_fd);
        let mut files =
            [socket, stdout, stderr].map(|file| PollFd::from_borrowed_fd(file, PollFlags::IN));
        let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
        // A signal only ends the wait early.
        let _ = poll(&mut files, timeout.as_ref());
        let [has_ended, has_stdout, has_stderr] = files.map(|file| !file.revents().is_empty());

        let mut event = ProcessEvent::Quiet;
        if has_stderr && let Some(bytes) = read(&mut self.stderr, &mut self.buffer) {
            on_output(Pipe::Stderr, bytes);
            event = ProcessEvent::Output;
        }
        if has_stdout && self.stdout.is_some() {
            event = match read(&mut self.stdout, &mut self.buffer) {
                Some(bytes) => {
                    on_output(Pipe::Stdout, bytes);
                    ProcessEvent::Output
                }
                None => ProcessEvent::HungUp,
            };
        }
        if has_ended && event == ProcessEvent::Quiet {
            let mut bytes = [0; 4];
            let read = (&self.kill_switch.socket).read_exact(&mut bytes);
            let status = read.map(|()| ExitStatus::from_raw(i32::from_ne_bytes(bytes)));
            event = *self.ending.insert(ProcessEvent::Ended(status.ok()));
        }
        event
    }

    /// Known once `wait` has returned [`ProcessEvent::Ended`].
    pub fn exit_status(&self) -> Option<ExitStatus> {
        match self.ending? {
            ProcessEvent::Ended(status) => status,
            _ => None,
        }
    }

    /// Pages that its processes share count once where that decides whether it is past `memory_limit`.
    pub fn usage(&mut self, memory_limit: Option<u64>) -> Option<Usage> {
        self.usage_reader.below(self.reaper_id, memory_limit)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill_switch.end();
    }
}

/// Reads from a pipe that is ready, and closes it at its end.
fn read<'a>(pipe: &mut Option<impl AsFd>, buffer: &'a mut [u8]) -> Option<&'a [u8]> {
    match rustix::io::read(pipe.as_ref()?, &mut *buffer) {
        Ok(0) | Err(_) => {
            *pipe = None;
            None
        }
        Ok(length) => Some(&buffer[..length]),
    }
}

/// Worded to follow "it".
pub fn describe_exit(status: ExitStatus) -> String {
    let Some(number) = status.signal() else {
        return format!("exited with status {}", status.code().unwrap_or_default());
    };
    let name = signal_hook::low_level::signal_name(number).map(|name| format!(" ({name})"));
    format!("was killed by signal {number}{}", name.unwrap_or_default())
}

/// Whether it ended by a signal that the system sends when memory or CPU time runs out. A shell or
/// a sandbox passes that on as a status of 128 more. A process can send itself the same signals.
pub fn was_killed_for_limit(status: ExitStatus) -> bool {
    let signal = status.signal().or(status.code().map(|code| code - 128));
    matches!(signal, Some(libc::SIGKILL | libc::SIGXCPU))
}
