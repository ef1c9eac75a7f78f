//! What a version holds: the files that a run would keep of the entrant, and a table that plays
//! the copies.

use std::path::{Path, PathBuf};

use arena2048_game::options::{EntrantFile, Entry, FileUsage, Value};

use super::change_texts;
use crate::bots::is_code;
use crate::code::Code;
use crate::config::isolation::ARENA_KEYS;
use crate::config::{Entrant, Plan, table, toml_text};
use crate::kinds::Host;

/// The copy of this program.
const PROGRAM: &str = "program";
const PROGRAM_COMMAND: [&str; 3] = ["./program", "bot", "--"];

/// The keys of `command` and `course` that say where a bot's own files are.
const PATH_KEYS: [&str; 4] = ["dir", "files", "path", "starter"];

/// Paths are relative to the copy of the code.
pub(super) struct Contents {
    /// Each file is named by the path of its copy.
    pub code: Code,
    pub table: Vec<Entry>,
    pub path_keys: Vec<String>,
    /// Those that the table names, which may have no file in them.
    pub folders: Vec<PathBuf>,
    /// Each with its target. Installed packages are linked, and not copied.
    pub links: Vec<(PathBuf, PathBuf)>,
}

impl Contents {
    /// Of the first Player.
    pub fn of(plan: &Plan) -> Self {
        let entrant = &plan.entrants.player[0];
        let mut table = plan.table_of(entrant);
        table::remove(&mut table, &["name"]);
        let mut contents = Self {
            code: Code::clone(&entrant.code),
            table,
            path_keys: Vec::new(),
            folders: Vec::new(),
            links: Vec::new(),
        };
        match entrant.isolated.as_ref().map(|isolated| &isolated.host) {
            _ if entrant.is_external => contents.copy_bot(entrant),
            Some(Host {
                program,
                script: None,
            }) => contents.copy_program(entrant, program),
            // The Python package has only shipped kinds, and is no single file.
            _ => contents.copy_named_files(),
        }
        contents
    }

    /// Has each option that names a file name the copy instead.
    fn copy_named_files(&mut self) {
        for entry in &mut self.table {
            let path = entry.setting.value.as_text().map(Path::new);
            if let Some(file) = self
                .code
                .on_disk()
                .iter()
                .find(|it| Some(&*it.path) == path)
            {
                entry.setting.value = Value::Text(format!("./{}", file.name));
                self.path_keys.push(entry.key.clone());
            }
        }
    }

    /// A compiled-in kind is played by a copy of the whole program, under its `bot` command.
    fn copy_program(&mut self, entrant: &Entrant, program: &Path) {
        self.copy_named_files();
        // This link stays valid even if the program has been rebuilt since it started.
        let running = Some(Path::new("/proc/self/exe")).filter(|link| link.exists());
        let program = running.unwrap_or(program).to_owned();
        let mut files = self.code.on_disk().to_vec();
        files.push(EntrantFile::read(
            PROGRAM.to_owned(),
            program,
            FileUsage::Fixed,
        ));
        let names = Value::list(files.iter().map(|file| Value::text(&file.name)));
        self.code = self.code.with_files(files);

        table::remove(&mut self.table, &["kind"]);
        // The program knows its own defaults, which may depend on an option that is changed later.
        let is_given = |entry: &Entry| entrant.given_keys.contains(&entry.key);
        let is_own = |entry: &mut Entry| !ARENA_KEYS.contains(&entry.key.as_str());
        let (mut options, mut params) = (Vec::new(), Vec::new());
        for entry in self.table.extract_if(.., is_own).filter(is_given) {
            // An option that is a param can be changed, as in `snake@v1:room=2`.
            let is_word = |text: &str| text.chars().all(char::is_alphabetic);
            if entry.setting.value.as_text().is_none_or(is_word) {
                params.push(entry);
            } else {
                options.push(format!(
                    "{}={}",
                    entry.key,
                    toml_text::write_value(&entry.setting)
                ));
            }
        }
        let argument = format!("{}:{}", entrant.kind, options.join(","));
        let command = PROGRAM_COMMAND
            .into_iter()
            .chain([&*argument])
            .map(Value::text);
        let own = [
            Entry::new("kind", Value::text("command")),
            Entry::new("command", Value::list(command)),
            Entry::new("params", Value::Table(params)),
            Entry::new("dir", Value::text(".")),
            Entry::new("files", names),
        ];
        self.table.splice(..0, own);
        self.path_keys = vec!["dir".to_owned(), "files".to_owned()];
    }

    /// The copies lie as the files do, below the folder that holds them all, so that a relative
    /// path in the bot's code still leads to the same file.
    fn copy_bot(&mut self, entrant: &Entrant) {
        let mut files = [self.code.on_disk(), &entrant.unwatched_files].concat();
        let dir = table::find(&self.table, "dir")
            .and_then(Value::as_text)
            .map(PathBuf::from);
        if let Some(interpreter) = dir.as_ref().and_then(|dir| self.leave_out_interpreter(dir)) {
            files.retain(|file| file.path.canonicalize().ok() != interpreter.canonicalize().ok());
        }
        // A link in a submission may lead to any file of the instructor's.
        files.retain(|file| entrant.kind != "course" || !file.path.is_symlink());

        let named = Vec::from_iter(
            self.table
                .iter()
                .filter(|it| is_path_key(it))
                .flat_map(paths_in),
        );
        let folders = named.iter().filter(|path| path.is_dir()).cloned();
        let parents = files
            .iter()
            .flat_map(|file| Some(real(&file.path).parent()?.to_owned()));
        let root = folders
            .clone()
            .chain(parents)
            .reduce(common_folder)
            .unwrap_or_default();
        let inner = |path: &Path| path.strip_prefix(&root).unwrap_or(path).to_owned();

        for entry in &mut self.table {
            if is_path_key(entry) {
                self.path_keys.push(entry.key.clone());
                let relative = |path: &str| Path::new(".").join(inner(&real(path.as_ref())));
                change_texts(&mut entry.setting.value, &|path| {
                    relative(path).display().to_string()
                });
            } else if let ("command" | "params", Some(dir)) = (entry.key.as_str(), &dir) {
                let up =
                    PathBuf::from_iter(["."].into_iter().chain(inner(dir).iter().map(|_| "..")));
                change_texts(&mut entry.setting.value, &|word| {
                    let by_whole_path = files.iter().find_map(|file| {
                        let start = word.strip_suffix(file.path.to_str()?)?;
                        Some(format!(
                            "{start}{}",
                            up.join(inner(&real(&file.path))).display()
                        ))
                    });
                    by_whole_path.unwrap_or_else(|| word.to_owned())
                });
            }
        }
        for file in &mut files {
            file.name = inner(&real(&file.path)).display().to_string();
        }
        self.code = self.code.with_files(files);
        self.folders = folders.map(|folder| inner(&folder)).collect();
        let packages = dir
            .map(|dir| dir.join("node_modules"))
            .filter(|it| it.is_dir());
        self.links = Vec::from_iter(packages.map(|packages| (inner(&packages), packages)));
    }

    /// If the command starts with the path of an interpreter, like `.venv/bin/python bot.py`, keeps
    /// that where it is, and returns it.
    fn leave_out_interpreter(&mut self, dir: &Path) -> Option<PathBuf> {
        let words = table::find(&self.table, "command")?.items().iter();
        let words = Vec::from_iter(words.map(|word| word.value.to_string()));
        let (program, arguments) = words.split_first()?;
        let is_script = |word: &String| word == "-m" || is_code(word.as_ref());
        if !program.contains(std::path::is_separator) || !arguments.iter().any(is_script) {
            return None;
        }
        let interpreter = dir.join(program);
        let target = interpreter.canonicalize().ok();
        for entry in &mut self.table {
            match (entry.key.as_str(), &mut entry.setting.value) {
                ("command", Value::List(words)) => words[0].value = Value::path(&interpreter),
                ("files", Value::List(paths)) => {
                    paths.retain(|it| {
                        Path::new(&it.value.to_string()).canonicalize().ok() != target
                    });
                }
                _ => {}
            }
        }
        Some(interpreter)
    }
}

/// Whether this is the table of a compiled-in kind's version.
pub(in crate::config) fn is_saved_program(entrant: &[Entry]) -> bool {
    let words = table::find(entrant, "command").map_or(&[][..], Value::items);
    let words = words.iter().map(|word| word.value.to_string());
    words.take(3).eq(PROGRAM_COMMAND)
}

fn is_path_key(entry: &Entry) -> bool {
    PATH_KEYS.contains(&entry.key.as_str())
}

fn paths_in(entry: &Entry) -> impl Iterator<Item = PathBuf> {
    let value = &entry.setting.value;
    let all = value.items().iter().map(|item| &item.value).chain([value]);
    all.filter_map(Value::as_text).map(PathBuf::from)
}

/// Without `..` or a linked folder. The file itself may still be a link.
fn real(file: &Path) -> PathBuf {
    let folder = file.parent().and_then(|folder| folder.canonicalize().ok());
    (folder.zip(file.file_name())).map_or(file.to_owned(), |(folder, name)| folder.join(name))
}

fn common_folder(first: PathBuf, second: PathBuf) -> PathBuf {
    let common = first.ancestors().find(|folder| second.starts_with(folder));
    common.map(Path::to_owned).unwrap_or_default()
}
