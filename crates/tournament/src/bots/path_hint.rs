//! What to write instead, when a file or a folder is given as a PLAYER.

use std::path::{Path, PathBuf};

use arena2048_game::agent::Role;
use arena2048_game::sys::{is_executable, path_option, quoted_option, shell_path, shell_word};

use super::{course, files};

/// By the extension of a script.
const INTERPRETERS: [(&str, &str); 3] = [("py", "python3"), ("js mjs cjs", "node"), ("sh", "sh")];

/// Suggests only an argument that suits what is at `path`.
pub(crate) fn path_hint(path: &Path, role: Role) -> String {
    if !path.exists() {
        return "there is no such file or folder either".to_owned();
    }
    let argument = if course::is_submission(path, role) {
        format!("course:{}", path_option("path", path))
    } else if let Some(command) = command_for(path) {
        format!("command:{command}")
    } else if path.join("Cargo.toml").is_file() {
        return format!(
            "a Rust {role} is compiled in: `cd {}`, and there start each command with `cargo run --release --`",
            shell_path(path)
        );
    } else {
        return "to enter a bot, give its program or script".to_owned();
    };
    format!("to enter it, write `{}`", shell_word(&argument))
}

/// The options that start the bot at `path`.
fn command_for(path: &Path) -> Option<String> {
    if path.is_dir() {
        let file = main_file(path)?;
        let words = words_that_start(&file, &file.file_name()?.to_string_lossy())?;
        Some(format!("{},command={words}", path_option("dir", path)))
    } else {
        let words = words_that_start(path, &path.to_string_lossy())?;
        Some(format!("command={words}"))
    }
}

/// The program or script that is called `bot` or `main`, or else the only one.
fn main_file(folder: &Path) -> Option<PathBuf> {
    let all = files::within(folder).filter(|file| file.parent() == Some(folder));
    let can_start = |file: &PathBuf| interpreter(file).is_some() || is_executable(file);
    let found: Vec<_> = all.filter(can_start).collect();
    let is_main =
        |file: &&PathBuf| (file.file_stem()).is_some_and(|it| it == "bot" || it == "main");
    let only = found.first().filter(|_| found.len() == 1);
    found.iter().find(is_main).or(only).cloned()
}

fn interpreter(file: &Path) -> Option<&'static str> {
    let mut known = INTERPRETERS.into_iter();
    let found = known.find(|(extensions, _)| files::has_extension(file, extensions));
    found.map(|(_, interpreter)| interpreter)
}

/// The value of `command` for `file`, which the bot's working directory knows as `name`.
fn words_that_start(file: &Path, name: &str) -> Option<String> {
    // Otherwise a program would be looked for on PATH, and a script might be taken for a flag.
    let is_bare = !name.starts_with(['.', '/']);
    let name = format!("{}{name}", if is_bare { "./" } else { "" });
    let interpreter = interpreter(file);
    if interpreter.is_none() && !is_executable(file) {
        return None;
    }
    let words: Vec<_> = interpreter.into_iter().chain([&*name]).collect();
    if shell_word(&name) == name && !name.contains(',') {
        return Some(words.join(" "));
    }
    let quoted: Vec<_> = words.into_iter().map(quoted_option).collect();
    Some(format!("[{}]", quoted.join(",")))
}
