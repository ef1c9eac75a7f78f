//! Which files belong to a bot or a submission: what its fingerprint covers, and a run keeps.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use arena2048_game::options::{CoveredFolder, EntrantFile, FileUsage, Options, Value};
use arena2048_game::random::Digest;
use arena2048_game::sys;

use super::files::{self, PYTHON_HELPER, has_extension};
use super::imports;

/// Lower-case text that gives away code that writes files.
const SIGNS_OF_WRITING: &str = "save dump tofile to_csv write_text write_bytes writefile \
    appendfile writestream outputstream filewriter sqlite shelve memmap logging \
    'w' 'wb' 'wt' 'w+' 'a' 'ab' 'a+' 'r+' 'r+b' 'rb+'";

/// The adapter links a submission's file, and does not copy it, past either of these limits.
const LARGEST_COPIED: u64 = 4 << 20;
const MOST_COPIED: usize = 1000;

/// A `command` bot, as its options describe it.
pub(super) struct Command<'a> {
    pub words: &'a [String],
    pub program: &'a Path,
    /// The files that `words` name.
    pub named: &'a [PathBuf],
    /// Its working directory.
    pub dir: &'a Path,
    /// Whether that is its own folder, and not the config's.
    pub owns_dir: bool,
    pub is_sandboxed: bool,
}

/// Reads the options `files` and `follow_imports`, and covers the files that they stand for.
pub(super) fn cover_command(options: &mut Options, bot: &Command) {
    let mut usual = bot.named.to_vec();
    usual.extend(bot.owns_dir.then(|| bot.dir.to_owned()));
    let help = "its files and folders; by default the files in the command, and the code in `dir`";
    let given = options.paths("files", help);
    let is_usual = (given.as_ref()).is_none_or(|given| is_as_0_1_recorded(options, given, &usual));
    let roots = given.unwrap_or(usual);
    let recorded = Value::list(roots.iter().map(|path| Value::path(path)));
    options.record("files", recorded);
    options.leave_out_of_fingerprint("files");
    let help = "whether the files that these import or name count too; by default, unless `files` is given";
    let follows_imports = options.flag("follow_imports", is_usual, help);
    options.leave_out_of_fingerprint("follow_imports");

    let mut found = Vec::new();
    for root in &roots {
        found.extend(cover(options, root, bot.dir, files::is_code_or_weights));
    }
    let covered_count = found.len();
    if follows_imports {
        let start = Vec::from_iter(roots.iter().filter(|root| root.is_file()).cloned());
        let mut others = imports::referred_to(bot.words, &start, bot.dir);
        // A bot's text may well mention the config, which changes with every `games`.
        others.retain(|file| !file.ends_with("arena.toml"));
        found.extend(cover_others(options, others, &found, bot.dir));
    }

    let is_code = |file: &Path| {
        let is_script = bot.named.first().is_some_and(|first| first == file);
        files::is_code(file)
            || file == bot.program
            || (file.extension().is_none() && (is_script || sys::is_executable(file)))
    };
    let has_data = found.iter().any(|file| !is_code(&file.path));
    let data_usage = if bot.is_sandboxed || !has_data {
        FileUsage::Fixed
    } else if may_write(
        found
            .iter()
            .map(|file| &*file.path)
            .filter(|file| is_code(file)),
        bot,
    ) {
        FileUsage::MayBeWritten
    } else {
        FileUsage::Read
    };
    let is_covered = |path: &Path| found.iter().any(|file| is_same_file(&file.path, path));
    let left_out = bot.named.iter().filter(|it| !is_usual && !is_covered(it));
    let mut unwatched = Vec::from_iter(left_out.map(|path| read(path.clone(), bot.dir)));
    for file in found.iter_mut().filter(|file| !is_code(&file.path)) {
        file.usage = data_usage;
    }
    // Such a file that its code names is most likely a log.
    let is_log = |file: &mut EntrantFile| {
        file.usage == FileUsage::MayBeWritten && has_extension(&file.path, "csv tsv txt")
    };
    unwatched.extend(found.extract_if(covered_count.., is_log));
    options.checked_mut().unwatched_files = unwatched;
    options.checked_mut().code_files.append(&mut found);
}

/// Covers every file of a submission, and the modules and packages of the `starter` folder.
pub(super) fn cover_submission(
    options: &mut Options,
    path: &Path,
    starter: Option<&Path>,
    is_sandboxed: bool,
) {
    let mut found = cover(options, path, path, |_| true);
    // It plays in a copy, so it can write to none of its files but those that are linked there.
    let has_many = found.len() > MOST_COPIED;
    for file in &mut found {
        let is_linked = has_many || file.stamp.is_some_and(|it| it.bytes() > LARGEST_COPIED);
        if is_linked && !is_sandboxed && !files::is_code(&file.path) {
            file.usage = FileUsage::MayBeWritten;
        }
    }

    if let Some(starter) = starter {
        // Besides packages, the class or its results may lie further down.
        let python = files::within(starter).filter(|file| has_extension(file, "py"));
        let (modules, mut deeper): (Vec<_>, Vec<_>) =
            python.partition(|file| file.parent() == Some(starter));
        let mut own = Vec::from_iter(modules.into_iter().map(|file| read(file, starter)));
        let digests = own.iter().map(|file| (&*file.path, file.digest));
        options.depend_on(files::joint_digest(starter, digests));

        deeper.retain(|file| {
            let top = file.ancestors().find(|up| up.parent() == Some(starter));
            top.is_some_and(|top| top.join("__init__.py").is_file() && !holds_agent(top))
        });
        own.extend(cover_others(options, deeper, &found, starter));
        for file in &mut own {
            file.name.insert_str(0, "starter/");
        }
        found.append(&mut own);
    }
    options.checked_mut().code_files.append(&mut found);
}

/// Whether a folder is a student's submission, or the class's, and so no package of the starter's.
fn holds_agent(folder: &Path) -> bool {
    let is_agent = |name: &str| {
        ["PlayerAI", "IntelligentAgent"]
            .iter()
            .any(|it| name.contains(it))
    };
    files::within(folder).any(|file| {
        file.file_name()
            .and_then(|it| it.to_str())
            .is_some_and(is_agent)
    })
}

/// A `run.toml` of release 0.1 has the usual `files` by their whole paths, and no `follow_imports`.
fn is_as_0_1_recorded(options: &Options, given: &[PathBuf], usual: &[PathBuf]) -> bool {
    let Some(Value::List(written)) = options.given("files").map(|setting| &setting.value) else {
        return false;
    };
    let is_whole = |path: &str| Path::new(path).is_absolute();
    let real = usual.iter().flat_map(|path| path.canonicalize());
    let is_recorded = options
        .given("dir")
        .and_then(|dir| dir.value.as_text())
        .is_some_and(is_whole)
        && (written.iter()).all(|item| item.value.as_text().is_some_and(is_whole));
    // It records `dir` even where none was given.
    is_recorded
        && real.take(given.len()).eq(given.iter().cloned())
        && given.len() + 1 >= usual.len()
}

/// Adds a file, or the files that `counts` in a folder, to the fingerprint, and returns them.
fn cover(
    options: &mut Options,
    root: &Path,
    home: &Path,
    counts: fn(&Path) -> bool,
) -> Vec<EntrantFile> {
    let paths = files::within(root).filter(|file| file == root || counts(file));
    let names_from = if root.starts_with(home) { home } else { root };
    let found = Vec::from_iter(paths.map(|file| read(file, names_from)));
    let digest = files::joint_digest(root, found.iter().map(|file| (&*file.path, file.digest)));
    options.depend_on(digest);
    if root.is_dir() {
        let path = root.to_owned();
        options.checked_mut().covered_folders.push(CoveredFolder {
            path,
            digest,
            counts,
        });
    }
    found
}

/// Returns those of `paths` that are not `known`, and adds the code among them to the fingerprint.
/// The data is left out of it, since the bot may write that, and must still resume.
fn cover_others(
    options: &mut Options,
    paths: impl IntoIterator<Item = PathBuf>,
    known: &[EntrantFile],
    home: &Path,
) -> Vec<EntrantFile> {
    let real = |path: &Path| path.canonicalize().ok();
    let known: HashSet<_> = known.iter().map(|file| real(&file.path)).collect();
    let others = paths
        .into_iter()
        .filter(|path| !known.contains(&real(path)));
    let others = Vec::from_iter(others.map(|file| read(file, home)));
    let code = others.iter().filter(|file| files::is_code(&file.path));
    let digests = code.map(|file| Digest::of([file.name.as_bytes(), file.digest.as_ref()]));
    options.checked_mut().dependencies_since_0_1.extend(digests);
    others
}

fn is_same_file(first: &Path, second: &Path) -> bool {
    first.canonicalize().ok() == second.canonicalize().ok()
}

fn read(path: PathBuf, home: &Path) -> EntrantFile {
    EntrantFile::read(files::name_within(home, &path), path, FileUsage::Fixed)
}

/// False only if all of the bot's `code` can be read, and none of it shows a sign of writing files.
fn may_write<'a>(code: impl Iterator<Item = &'a Path>, bot: &Command) -> bool {
    let runs_script = (bot.named.iter()).any(|file| file != bot.program && files::is_code(file));
    let is_interpreter = |file: &Path| runs_script && file == bot.program;
    // Our helper writes to streams, and to no file.
    let mut own = code
        .filter(|file| !file.ends_with(PYTHON_HELPER) && !is_interpreter(file))
        .peekable();
    let writes = |file: &Path| {
        files::source_text(file).is_none_or(|text| {
            let text = text.to_lowercase().replace('"', "'");
            let is_shell = has_extension(file, "sh bash zsh") || file.extension().is_none();
            (is_shell && text.replace(">&", "").contains('>'))
                || SIGNS_OF_WRITING
                    .split_whitespace()
                    .any(|sign| text.contains(sign))
        })
    };
    own.peek().is_none() || own.any(writes) || bot.words.iter().any(|word| word.contains('>'))
}
