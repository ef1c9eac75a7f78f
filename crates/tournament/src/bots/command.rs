//! `kind = "command"`: any program that speaks the protocol.

use std::path::{Path, PathBuf};

use arena2048_game::agent::Role;
use arena2048_game::options::{Entry, Options, Problem, Value};
use arena2048_game::random::Digest;
use arena2048_game::sys::Launch;

use super::code_files;
use super::containment::Containment;
use super::find_program::{find_program, find_script};
use super::program::Lifetime;
use super::sandbox::Visible;
use crate::kinds::{Kind, Preparer};

pub(super) fn kind(role: Role) -> Kind {
    Kind::external(role, "Any program that speaks the bot protocol", read)
}

fn read(options: &mut Options) -> Preparer {
    let containment = Containment::read(options);
    let words = read_words(options);
    let words = fill_in_params(words, options);
    let own_dir = options.path(
        "dir",
        "its folder and working directory; by default the config's",
    );
    let dir = own_dir.clone().unwrap_or_else(|| options.folder_of("kind"));
    if !words.is_empty() {
        options.record("dir", Value::path(&dir));
    }
    options.leave_out_of_fingerprint("dir");
    let lifetime = if options.flag("restart", false, "start a fresh process for each game") {
        Lifetime::OneGame
    } else {
        Lifetime::ManyGames
    };

    let mut program = PathBuf::new();
    if !dir.is_dir() {
        options.reject("dir", format!("{} is not a folder", dir.display()));
    } else if let Some((name, arguments)) = words.split_first() {
        match find_program(name, &dir).and_then(|found| find_script(arguments, &dir).and(Ok(found)))
        {
            Ok(found) => program = found,
            Err(reason) => options.reject("command", reason),
        }
    }

    let named = named_files(&words, &dir);
    let bot = code_files::Command {
        words: &words,
        program: &program,
        named: &named,
        dir: &dir,
        owns_dir: own_dir.is_some(),
        is_sandboxed: containment.is_sandboxed(),
    };
    code_files::cover_command(options, &bot);
    cover_words(options, &words);
    let own = own_paths(&dir, named, &program);
    own.iter().for_each(|path| options.claim(path));

    let launch = Launch {
        program,
        arguments: words.iter().skip(1).map(Into::into).collect(),
        folder: Some(dir),
        ..Launch::default()
    };
    let visible = Visible {
        own,
        ..Visible::default()
    };
    Box::new(move |preparation| {
        containment.seats(launch, lifetime, visible, preparation.process_context())
    })
}

/// No shell reads the command, so one given as text is only split at spaces.
fn read_words(options: &mut Options) -> Vec<String> {
    let read = |value: &Value| {
        let words: Vec<_> = match value {
            Value::Text(text) if !text.contains(['"', '\'']) => {
                text.split_whitespace().map(str::to_owned).collect()
            }
            Value::List(items) => items
                .iter()
                .map(|item| word(&item.value))
                .collect::<Option<_>>()?,
            _ => return None,
        };
        let is_usable = !words.first()?.is_empty() && !words.iter().any(|word| word.contains('\0'));
        let plainest = Value::list(words.iter().map(Value::text));
        is_usable.then_some((words, plainest))
    };
    let expected = r#"a list like ["python3", "bot.py"]"#;
    let words = options.custom(
        "command",
        expected,
        None,
        "the program and its arguments",
        read,
    );
    if options.given("command").is_none() {
        options.reject("command", format!("it is required: {expected}"));
    }
    words.unwrap_or_default()
}

fn word(value: &Value) -> Option<String> {
    let is_single = !matches!(value, Value::List(_) | Value::Table(_));
    is_single.then(|| value.to_string())
}

/// If the command has no `{name}` at all, each of the `params` is added as `--name=value`.
/// Other braces are left as they are, since scripts and JSON are full of them.
fn fill_in_params(mut words: Vec<String>, options: &mut Options) -> Vec<String> {
    let read = |value: &Value| match value {
        Value::Table(entries)
            if entries
                .iter()
                .all(|entry| word(&entry.setting.value).is_some()) =>
        {
            Some((entries.clone(), value.clone()))
        }
        _ => None,
    };
    let (expected, help) = (
        "a table like { greed = 0.5 }",
        "values for each {name} in the command; if it has none, each is added as --name=value",
    );
    let params = options
        .custom("params", expected, None, help, read)
        .unwrap_or_default();
    let has_place = |key: &str| {
        words
            .iter()
            .any(|word| word.contains(&format!("{{{key}}}")))
    };
    let unplaced = Vec::from_iter(
        params
            .iter()
            .filter(|it| !words.is_empty() && !has_place(&it.key)),
    );
    let takes_flags =
        unplaced.len() == params.len() && !words.iter().any(|word| has_any_place(word));
    for Entry { key, key_place, .. } in unplaced {
        let flag = format!("--{key}={{{key}}}");
        if takes_flags {
            words.push(flag);
        } else {
            let problem = Problem::new(key_place, format!("`command` has no {{{key}}} to fill in"));
            options.report(problem.help(format!("add an argument like \"{flag}\"")));
        }
    }

    let fill = |piece: &str| {
        let filled = piece.split_once('}').and_then(|(key, rest)| {
            let param = params.iter().find(|param| param.key == key)?;
            Some(format!("{}{rest}", param.setting.value))
        });
        filled.unwrap_or_else(|| format!("{{{piece}"))
    };
    let fill_word = |word: &String| {
        let mut pieces = word.split('{');
        let start = pieces.next().map(str::to_owned);
        start.into_iter().chain(pieces.map(fill)).collect()
    };
    words.iter().map(fill_word).collect()
}

/// Whether it has something like `{name}`, even a misspelt one.
fn has_any_place(word: &str) -> bool {
    let mut inside = word
        .split('{')
        .skip(1)
        .filter_map(|piece| Some(piece.split_once('}')?.0));
    let is_name =
        |text: &str| !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || c == '_');
    inside.any(is_name)
}

/// The files that the command names, alone or as `--flag=FILE`. A program from PATH is not one.
fn named_files(words: &[String], dir: &Path) -> Vec<PathBuf> {
    let from_path = words
        .first()
        .is_some_and(|name| !name.contains(std::path::is_separator));
    let names = words[usize::from(from_path)..]
        .iter()
        .map(|word| split_flag(word).1);
    let paths = names.filter_map(|name| std::path::absolute(dir.join(name)).ok());
    paths.filter(|path| path.is_file()).collect()
}

fn split_flag(word: &str) -> (&str, &str) {
    let value_start = word.find('=').filter(|_| word.starts_with('-'));
    word.split_at(value_start.map_or(0, |at| at + 1))
}

/// The same bot has the same fingerprint in any folder, on any machine.
fn cover_words(options: &mut Options, words: &[String]) {
    let portable = words.iter().map(|word| {
        let (flag, path) = split_flag(word);
        let name = Path::new(path)
            .file_name()
            .filter(|_| Path::new(path).is_absolute());
        name.map_or(word.clone(), |name| format!("{flag}{}", name.display()))
    });
    options.depend_on(Digest::of(portable));
    options.leave_out_of_fingerprint("command");
}

/// What belongs to this bot alone: its folder, its files, and the subfolders that they lie in.
fn own_paths(dir: &Path, mut named: Vec<PathBuf>, program: &Path) -> Vec<PathBuf> {
    // An interpreter that is named by its path belongs to everyone.
    named.retain(|file| file != program || file.starts_with(dir));
    let parents = named.iter().filter_map(|file| file.parent());
    let is_inner = |parent: &&Path| {
        parent
            .canonicalize()
            .is_ok_and(|real| real.starts_with(dir))
    };
    let mut paths: Vec<_> = parents.filter(is_inner).map(Path::to_owned).collect();
    paths.push(dir.to_owned());
    paths.append(&mut named);
    paths
}
