//! Signals, and a terminal that goes away, during a long command.
#![allow(unsafe_code)]

use std::ffi::CStr;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::os::fd::AsRawFd;
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, ioctl_tiocsctty, kill_process, setsid};

use crate::mocks::{assert_all, copy, games};
use crate::support::{Printed, Workspace, read_csv, wait_until};

/// A bot that does not start until there is a file called `go`, so that a test decides when a
/// command may end.
fn with_waiting_bot() -> Workspace {
    let workspace = Workspace::with_config(
        "games = 2\nrules.max_moves = 5\ntime = { turn_ms = 0, startup_ms = 0 }\n\
         [[players]]\nkind = 'command'\nname = 'bot'\ncommand = 'sh bot.sh'",
    );
    let bot = "touch waiting.txt; until [ -e go ]; do sleep 0.02; done; exec sh mock_bot.sh";
    workspace.write("bot.sh", bot);
    copy(&workspace, "tests/programs/mock_bot.sh", "mock_bot.sh");
    workspace
}

/// Starts `command` on a terminal of its own, with one signal ignored. Dropping the returned file
/// closes the terminal, and what is written to it is typed.
fn start_on_terminal(mut command: Command, ignored: i32) -> (Child, File) {
    let mut options = File::options();
    options.read(true).write(true).custom_flags(libc::O_NOCTTY);
    let (keyboard, mut name) = (options.open("/dev/ptmx").unwrap(), [0_u8; 64]);
    let file = keyboard.as_raw_fd();
    // SAFETY: the file is open, and the pointer and the length are those of `name`.
    let failed = unsafe {
        libc::unlockpt(file) | libc::ptsname_r(file, name.as_mut_ptr().cast(), name.len())
    };
    assert_eq!(failed, 0);
    let name = CStr::from_bytes_until_nul(&name).unwrap().to_str().unwrap();
    let terminal = || options.open(name).unwrap();
    command
        .stdin(terminal())
        .stdout(terminal())
        .stderr(terminal());

    let set_up = move || {
        for signal in [libc::SIGHUP, libc::SIGINT] {
            let action = if signal == ignored {
                libc::SIG_IGN
            } else {
                libc::SIG_DFL
            };
            // SAFETY: neither action runs any code.
            unsafe { libc::signal(signal, action) };
        }
        setsid()?;
        Ok(ioctl_tiocsctty(rustix::stdio::stdin())?)
    };
    // SAFETY: `set_up` makes only system calls.
    (
        unsafe { command.pre_exec(set_up) }.spawn().unwrap(),
        keyboard,
    )
}

const NO_SIGNAL: i32 = 0;
const CTRL_C: &[u8] = b"\x03";

/// Long enough for a signal that is not ignored to have stopped a command.
fn let_signal_arrive() {
    sleep(Duration::from_millis(300));
}

fn await_bot(workspace: &Workspace) {
    wait_until("the bot", || workspace.path("waiting.txt").exists());
}

#[test]
fn under_nohup_a_command_outlives_its_terminal() {
    for (arguments, report) in [
        ("run --out out", "out/report.html"),
        (
            "compare bot greedy --max-games 2 --out out",
            "out/report.html",
        ),
        ("check bot", "quits.txt"),
    ] {
        let workspace = with_waiting_bot();
        let (mut child, terminal) = start_on_terminal(workspace.command(arguments), libc::SIGHUP);
        await_bot(&workspace);
        drop(terminal);
        let_signal_arrive();
        workspace.write("go", "");
        assert_eq!(child.wait().unwrap().code(), Some(0), "{arguments}");
        assert!(workspace.path(report).exists());
    }
}

#[test]
fn without_nohup_a_closed_terminal_stops_a_run_with_its_report() {
    let workspace = with_waiting_bot();
    let (mut child, terminal) = start_on_terminal(workspace.command("run --out out"), NO_SIGNAL);
    await_bot(&workspace);
    drop(terminal);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(workspace.path("out/report.html").exists());
}

#[test]
fn a_background_job_ignores_ctrl_c_but_not_its_script() {
    let workspace = with_waiting_bot();
    let (mut child, mut keyboard) =
        start_on_terminal(workspace.command("run --out out"), libc::SIGINT);
    await_bot(&workspace);
    keyboard.write_all(CTRL_C).unwrap();
    let_signal_arrive();
    workspace.write("go", "");
    assert_eq!(child.wait().unwrap().code(), Some(0));

    let workspace = with_waiting_bot();
    let (mut child, _keyboard) = start_on_terminal(workspace.command("run"), libc::SIGINT);
    await_bot(&workspace);
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

/// The processes below `parent`, the lowest first.
fn descendants(parent: Pid) -> Vec<Pid> {
    let threads = fs::read_dir(format!("/proc/{}/task", parent.as_raw_nonzero()));
    let lists = (threads.into_iter().flatten().flatten())
        .filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok());
    let mut found = Vec::new();
    for child in lists.collect::<String>().split_whitespace() {
        let child = Pid::from_raw(child.parse().unwrap()).unwrap();
        found.extend(descendants(child));
        found.push(child);
    }
    found
}

#[test]
fn a_job_that_is_signalled_as_a_whole_and_again_keeps_its_report_and_blames_no_bot() {
    let workspace = with_waiting_bot();
    workspace.write("go", "");
    let mut child = workspace.start("run --out out --games 1000000000 --jobs 2");
    wait_until("some games", || workspace.size("out/games.csv") > 1000);
    let run = Pid::from_child(&child);
    for process in [vec![run], descendants(run)].concat() {
        let _ = kill_process(process, Signal::TERM);
    }
    while child.try_wait().unwrap().is_none() {
        kill_process(run, Signal::TERM).unwrap();
        sleep(Duration::from_millis(1));
    }
    let printed = Printed::from(child.wait_with_output().unwrap());
    assert_eq!(printed.code, Some(130), "{printed:?}");
    let games = &games(&workspace)["bot"];
    assert_all(games, "move_limit", &[]);
    let summary = read_csv(workspace.path("out/summary.csv"));
    assert_eq!(summary[0]["games"], games.len().to_string());
}

/// `run`, in a program whose Player `faulty` prints on every turn.
fn run_faulty_arena(workspace: &Workspace) -> Command {
    workspace.example("faulty_arena", "run --out out")
}

#[test]
fn a_player_that_prints_to_a_closed_pipe_does_not_forfeit() {
    let workspace = Workspace::with_config(
        "games = 5000\nrules.max_moves = 2\ntime.turn_ms = 0\nplayers = [{ kind = 'faulty' }]",
    );
    let mut run = run_faulty_arena(&workspace);
    let run = run.stdout(Stdio::null()).stderr(Stdio::piped());
    let mut child = run.spawn().unwrap();
    // It prints more than a pipe holds, so it cannot finish before this one is closed.
    let mut printed = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(printed.any(|line| line.unwrap() == "this is no reply"));
    drop(printed);
    assert_eq!(child.wait().unwrap().code(), Some(0));
    let games = &games(&workspace)["faulty"];
    assert_eq!(games.len(), 5000);
    assert_all(games, "move_limit", &[]);
}

#[test]
fn only_a_second_ctrl_c_ends_a_preparation_that_ignores_the_first() {
    let workspace = Workspace::with_config("players = [{ kind = 'never_ready' }]");
    let mut run = run_faulty_arena(&workspace);
    let mut child = run.stderr(Stdio::piped()).spawn().unwrap();
    let mut printed = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(printed.any(|line| line.unwrap() == "preparing for ever"));
    let run = Pid::from_child(&child);
    for signal in [Signal::TERM, Signal::TERM, Signal::INT] {
        kill_process(run, signal).unwrap();
        let_signal_arrive();
    }
    assert_eq!(child.try_wait().unwrap(), None);
    wait_until("its end", || {
        kill_process(run, Signal::INT).unwrap();
        child.try_wait().unwrap().is_some()
    });
    assert_eq!(child.wait().unwrap().code(), Some(130));
}
