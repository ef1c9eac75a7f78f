//! What several test files need.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use arena2048::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(2048),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The first block of `language` in a page of the docs.
pub fn code_block(page: &str, language: &str) -> String {
    let text = std::fs::read_to_string(repository().join(page)).unwrap();
    let (_, from_block) = text.split_once(&format!("```{language}\n")).unwrap();
    from_block.split_once("```").unwrap().0.to_owned()
}

/// A Player or a Computer made from a closure.
pub struct With<F>(pub F);

impl<F: FnMut(&mut Turn) -> Direction + Send> Player for With<F> {
    fn choose_move(&mut self, turn: &mut Turn) -> Direction {
        (self.0)(turn)
    }
}

impl<F: FnMut(&mut Turn) -> Placement + Send> Computer for With<F> {
    fn choose_placement(&mut self, turn: &mut Turn) -> Placement {
        (self.0)(turn)
    }
}

pub fn any_move(turn: &mut Turn) -> Direction {
    let legal = turn.legal_moves();
    turn.rng().pick(legal).unwrap()
}

pub fn any_cell(turn: &mut Turn) -> Placement {
    let empty = turn.grid().empty_cells();
    Placement::at(turn.rng().pick(empty).unwrap())
}

pub type Row = BTreeMap<String, String>;

pub fn read_csv(path: impl AsRef<Path>) -> Vec<Row> {
    let mut reader = csv::Reader::from_path(path).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

/// A run's games in a fixed order, less the columns that hold times.
pub fn games_without_times(folder: impl AsRef<Path>) -> Vec<Row> {
    let mut rows = read_csv(folder.as_ref().join("games.csv"));
    for row in &mut rows {
        row.retain(|column, _| !column.ends_with("_ms"));
    }
    rows.sort();
    rows
}

/// Polls until `is_done`, with a margin that no busy machine should need.
pub fn wait_until(what: &str, mut is_done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_done() {
        assert!(
            started.elapsed() < Duration::from_secs(60),
            "never saw {what}"
        );
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Sends a signal, like `TERM`, to a process that the test started.
pub fn signal(name: &str, process: impl std::fmt::Display) {
    let kill = format!("kill -s {name} {process}");
    let status = Command::new("sh").args(["-c", &kill]).status();
    assert!(status.unwrap().success());
}

/// An empty folder to run the program in.
pub struct Workspace(TempDir);

/// What a command printed, and its exit code.
#[derive(Debug)]
pub struct Printed {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Workspace {
    pub fn new() -> Self {
        #[cfg(unix)]
        let_signals_reach_children();
        Self(TempDir::new().unwrap())
    }

    pub fn with_config(config: impl AsRef<[u8]>) -> Self {
        let workspace = Self::new();
        workspace.write("arena.toml", config);
        workspace
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn write(&self, relative: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(relative);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    pub fn read(&self, relative: &str) -> String {
        std::fs::read_to_string(self.path(relative)).unwrap()
    }

    /// The bytes in a file, which may not be there yet.
    pub fn size(&self, relative: &str) -> u64 {
        self.path(relative).metadata().map_or(0, |file| file.len())
    }

    /// `arguments` are parted at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        self.prepared(Command::new(env!("CARGO_BIN_EXE_arena2048")), arguments)
    }

    /// Like [`command`](Self::command), in the program that one of the crate's examples is.
    pub fn example(&self, name: &str, arguments: &str) -> Command {
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .current_dir(repository())
            .args(["build", "--quiet", "--example", name]);
        assert!(cargo.status().unwrap().success());
        let examples = Path::new(env!("CARGO_BIN_EXE_arena2048")).with_file_name("examples");
        self.prepared(Command::new(examples.join(name)), arguments)
    }

    fn prepared(&self, mut command: Command, arguments: &str) -> Command {
        command
            .current_dir(self.0.path())
            .args(arguments.split_whitespace());
        command.env_remove("CLICOLOR_FORCE");
        command.env("ARENA2048_CACHE", self.path("cache"));
        command
    }

    /// Runs a command that must succeed, in the program whose kinds have planted flaws.
    #[track_caller]
    pub fn planted(&self, arguments: &str) -> Printed {
        let printed = Printed::from(self.example("planted", arguments).output().unwrap());
        assert_eq!(printed.code, Some(0), "{}", printed.stderr);
        printed
    }

    /// Runs a command that must be refused as bad input, with each of `words`.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, words: &[&str]) {
        let printed = self.arena(arguments);
        assert_eq!(printed.code, Some(2), "{arguments}: {printed:?}");
        assert!(
            words.iter().all(|it| printed.stderr.contains(it)),
            "{arguments}: {}",
            printed.stderr
        );
    }

    /// Starts a command, whose output is kept for `wait_with_output`.
    pub fn start(&self, arguments: &str) -> Child {
        let mut command = self.command(arguments);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command.spawn().unwrap()
    }

    pub fn arena(&self, arguments: &str) -> Printed {
        self.command(arguments).output().unwrap().into()
    }

    pub fn shell(&self, script: &str) -> Printed {
        self.shell_command(script).output().unwrap().into()
    }

    /// A shell that runs `script`, with `arena2048` on its PATH.
    pub fn shell_command(&self, script: &str) -> Command {
        let program = Path::new(env!("CARGO_BIN_EXE_arena2048"));
        let script = format!("PATH=\"$0:$PATH\"; {script}");
        let mut command = Command::new("sh");
        command.args(["-c", &script]).arg(program.parent().unwrap());
        self.prepared(command, "")
    }

    /// Runs a command that must succeed.
    #[track_caller]
    pub fn ok(&self, arguments: &str) -> Printed {
        let printed = self.arena(arguments);
        assert_eq!(printed.code, Some(0), "{}", printed.stderr);
        printed
    }
}

impl From<std::process::Output> for Printed {
    fn from(output: std::process::Output) -> Self {
        Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

/// Under `nohup`, or in the background of a script, the tests ignore some signals. The programs that
/// they start would inherit that, but do not inherit a handler that does nothing.
#[cfg(unix)]
#[allow(unsafe_code)]
fn let_signals_reach_children() {
    extern "C" fn do_nothing(_: i32) {}
    static DONE: std::sync::Once = std::sync::Once::new();
    DONE.call_once(|| {
        for signal in [libc::SIGHUP, libc::SIGINT] {
            // SAFETY: the handler does nothing, and the default is no handler at all.
            unsafe {
                if libc::signal(signal, do_nothing as *const () as usize) != libc::SIG_IGN {
                    libc::signal(signal, libc::SIG_DFL);
                }
            }
        }
    });
}
