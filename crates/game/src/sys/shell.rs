//! This program's command line, and commands that a message offers to be pasted.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

static ARGUMENTS: OnceLock<Vec<OsString>> = OnceLock::new();

/// The command line, starting with the program.
pub fn arguments() -> impl Iterator<Item = OsString> {
    ARGUMENTS
        .get_or_init(|| env::args_os().collect())
        .iter()
        .cloned()
}

/// For a program that runs inside an interpreter, whose own command line is another. Only a call
/// before the first [`arguments`] counts.
pub fn set_arguments(arguments: Vec<OsString>) {
    ARGUMENTS.get_or_init(|| arguments);
}

/// `word`, in quotes if a shell would take it for anything but one word.
pub fn shell_word(word: &str) -> String {
    let is_plain =
        |c: char| c.is_alphanumeric() || "-_./=:,+@".contains(c) || (cfg!(windows) && c == '\\');
    // zsh replaces `=name` with the path of that program.
    if !word.is_empty() && !word.starts_with('=') && word.chars().all(is_plain) {
        word.to_owned()
    } else if cfg!(windows) {
        format!("\"{}\"", word.replace('"', "\\\""))
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// `flag` with its value, which must not be taken for another flag.
pub fn shell_flag(flag: &str, value: &str) -> String {
    let separator = if value.starts_with('-') { '=' } else { ' ' };
    format!("{flag}{separator}{}", shell_word(value))
}

/// The last arguments of a command, none of which must be taken for a flag.
pub fn shell_values(values: &[&str]) -> String {
    let end_of_flags = values.iter().any(|it| it.starts_with('-')).then_some("--");
    let words = end_of_flags.into_iter().chain(values.iter().copied());
    Vec::from_iter(words.map(shell_word)).join(" ")
}

/// `path` as one word, which cannot be taken for a flag.
pub fn shell_path(path: &Path) -> String {
    let path = path.to_string_lossy();
    let here = if path.starts_with('-') { "./" } else { "" };
    shell_word(&format!("{here}{path}"))
}

/// The word that starts this program. One with kinds of its own is not called `arena2048`, and
/// `arena2048` could not play them.
pub fn shell_program() -> String {
    let usual = "arena2048";
    match arguments().next().map(PathBuf::from) {
        Some(own) if own.file_stem().is_some_and(|name| name != usual) => shell_path(&own),
        _ => usual.to_owned(),
    }
}

/// `KEY=PATH`, as an option in a PLAYER argument. The whole argument still needs [`shell_word`].
pub fn path_option(key: &str, path: &Path) -> String {
    let path = path.to_string_lossy();
    let is_plain = |c: char| c.is_alphanumeric() || "-_./\\".contains(c);
    // TOML would read `1.5` or `true` as something else than text.
    let is_text = path.starts_with(|c: char| c.is_alphabetic() || "./".contains(c))
        && !["true", "false", "inf", "nan"].contains(&&*path);
    if is_text && path.chars().all(is_plain) {
        format!("{key}={path}")
    } else {
        format!("{key}={}", quoted_option(&path))
    }
}

/// `text` as a TOML string, for a PLAYER argument, where even an escaped quote would end it.
pub fn quoted_option(text: &str) -> String {
    let escape = |character: char| match character {
        '\\' => r"\\".to_owned(),
        _ if character == '"' || character.is_control() => format!(r"\u{:04X}", character as u32),
        _ => character.to_string(),
    };
    format!("\"{}\"", String::from_iter(text.chars().map(escape)))
}
