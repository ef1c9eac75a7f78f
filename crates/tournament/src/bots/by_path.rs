//! The entrant that a file or a folder stands for, when it is given as a PLAYER.

use std::path::{Path, PathBuf};

use arena2048_game::agent::Role;
use arena2048_game::options::Value;
use arena2048_game::sys::{is_executable, shell_path};

use super::{course, files};
use crate::kinds::Registry;

/// By the extension of a script.
const INTERPRETERS: [(&str, &str); 3] = [("py", "python3"), ("js mjs cjs", "node"), ("sh", "sh")];

/// Each says what to do instead.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NotABot {
    #[error(
        "a Rust {0} is compiled in: `cd {folder}`, and there start each command with `cargo run --release --`",
        folder = shell_path(.1)
    )]
    Crate(Role, PathBuf),
    #[error(
        "a Rust {0} is compiled in: put it in players/ of arena2048's source, and start each command with `cargo run --release --`"
    )]
    NotCompiled(Role),
    #[error(
        "a bot's folder has one program or script, or one that is called `bot` or `main`; otherwise name that file"
    )]
    NoMainFile,
    #[error(
        "a bot's file is executable, or ends in .py, .js or .sh; enter any other like 'command:command=java Bot.java'"
    )]
    CannotStart,
}

/// The keys of the entrant at `path`, which exists. Its paths are relative to the current folder.
pub(crate) fn keys_for_path(
    path: &Path,
    role: Role,
    registry: &Registry,
) -> Result<Vec<(&'static str, Value)>, NotABot> {
    let kind = |name: &str| ("kind", Value::text(name));
    if course::is_submission(path, role) {
        return Ok(vec![kind("course"), ("path", Value::path(path))]);
    }
    if files::has_extension(path, "rs") {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let (name, _) = registry
            .find(role, &stem)
            .ok_or(NotABot::NotCompiled(role))?;
        return Ok(vec![kind(name)]);
    }
    if !path.is_dir() {
        let command = command_for(path, path).ok_or(NotABot::CannotStart)?;
        return Ok(vec![kind("command"), ("command", command)]);
    }
    match main_file(path).and_then(|file| command_for(&file, file.file_name()?.as_ref())) {
        Some(command) => Ok(vec![
            kind("command"),
            ("dir", Value::path(path)),
            ("command", command),
        ]),
        None if path.join("Cargo.toml").is_file() => Err(NotABot::Crate(role, path.to_owned())),
        None => Err(NotABot::NoMainFile),
    }
}

/// The program or script that is called `bot` or `main`, or else the only one.
fn main_file(folder: &Path) -> Option<PathBuf> {
    let all = files::within(folder).filter(|file| file.parent() == Some(folder));
    let can_start = |file: &PathBuf| interpreter(file).is_some() || is_executable(file);
    let is_helper = |file: &PathBuf| file.ends_with(files::PYTHON_HELPER);
    let found = Vec::from_iter(all.filter(|file| can_start(file) && !is_helper(file)));
    let only = found.first().filter(|_| found.len() == 1);
    let main = found.iter().find(|file| is_main_file(file));
    main.or(only).cloned()
}

/// Whether a file's name says only that it is the main one of its folder.
pub(crate) fn is_main_file(file: &Path) -> bool {
    (file.file_stem()).is_some_and(|stem| stem == "bot" || stem == "main")
}

fn interpreter(file: &Path) -> Option<&'static str> {
    let mut known = INTERPRETERS.into_iter();
    let found = known.find(|(extensions, _)| files::has_extension(file, extensions));
    found.map(|(_, interpreter)| interpreter)
}

/// The value of `command` for `file`, which the bot's working directory knows as `name`.
fn command_for(file: &Path, name: &Path) -> Option<Value> {
    let interpreter = interpreter(file);
    if interpreter.is_none() && !is_executable(file) {
        return None;
    }
    // Otherwise a program would be looked for on PATH, and a script might be taken for a flag.
    let is_bare = interpreter.is_none() || name.to_string_lossy().starts_with('-');
    let name = Path::new(if is_bare { "." } else { "" }).join(name);
    let words = interpreter.map(Value::text).into_iter();
    Some(Value::list(words.chain([Value::path(&name)])))
}
