//! Finding the files that a bot's code refers to, in any language, without running it.
//!
//! A file counts if the code has its whole name, like `weights.npy` or `../lib/util.sh`. On a line
//! that imports, a module's name is enough, and a folder's name brings in all the code in it.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use super::files::{self, has_extension};

/// A line with one of these words names modules. The last few are from command lines.
const IMPORT_WORDS: &str = "import import_module __import__ sys.path.append sys.path.insert \
                            require require_relative use -m java node";

/// What a module's name may stand for.
const MODULES: &str = "cjs class java js lua mjs pm py pyd pyx rb so ts";

/// In these files, any word may be a class in a file of its own.
const NEEDS_NO_IMPORT: &str = "class java";

/// The files that `command` and the files `start` refer to, directly or through others. Names are
/// relative to the file that has them, or to the working directory `dir`.
pub(super) fn referred_to(command: &[String], start: &[PathBuf], dir: &Path) -> BTreeSet<PathBuf> {
    let mut search = Search {
        dir,
        found: start.iter().cloned().collect(),
        unread: start.to_owned(),
        packages: HashSet::new(),
    };
    search.read(&command.join(" "), dir, false);
    while let Some(file) = search.unread.pop() {
        if let Some((text, folder)) = files::source_text(&file).zip(file.parent()) {
            search.read(&text, folder, has_extension(&file, NEEDS_NO_IMPORT));
        }
    }
    search.found.retain(|file| !start.contains(file));
    search.found
}

/// The code and data that the code in `file` names by a whole path.
pub(crate) fn named_by_whole_path(file: &Path) -> BTreeSet<PathBuf> {
    let text = files::source_text(file).unwrap_or_default();
    let names = text
        .lines()
        .filter(|line| !is_comment(line))
        .flat_map(words);
    let is_named =
        |path: &PathBuf| path.is_absolute() && files::is_code_or_data(path) && path.is_file();
    names.map(PathBuf::from).filter(is_named).collect()
}

struct Search<'a> {
    dir: &'a Path,
    found: BTreeSet<PathBuf>,
    unread: Vec<PathBuf>,
    /// The folders whose code has been added.
    packages: HashSet<PathBuf>,
}

impl Search<'_> {
    /// Adds what `text` refers to. It is from a file in `folder`.
    fn read(&mut self, text: &str, folder: &Path, is_all_imports: bool) {
        let (mut names, mut modules) = (BTreeSet::new(), BTreeSet::new());
        for line in text.lines().filter(|line| !is_comment(line)) {
            let is_import = |word| IMPORT_WORDS.split(' ').any(|known| known == word);
            if is_all_imports || words(line).any(is_import) {
                // `from package import name` says nothing of a file `name.py` beside it.
                let is_from = line.trim_start().starts_with("from ") && !line.contains(" . ");
                modules.extend(words(line).take(if is_from { 2 } else { usize::MAX }));
            }
            names.extend(words(line).filter(|word| files::is_code_or_data(Path::new(word))));
        }

        for base in BTreeSet::from([folder, self.dir]) {
            for name in &names {
                // `$HERE/lib.sh` and `folder + "/weights.npy"` hold relative names too.
                let after_variable = name.split_once('/').map_or(*name, |(_, rest)| rest);
                let whole = base.join(name.trim_start_matches('/'));
                let is_variable = name.starts_with('$');
                self.add(&if is_variable {
                    base.join(after_variable)
                } else {
                    whole
                });
            }
            for module in &modules {
                self.add_module(base, module);
            }
        }
    }

    /// `name` is like `search`, `package.search` or `./lib/search`.
    fn add_module(&mut self, base: &Path, name: &str) {
        let outermost = if name.contains('/') {
            name.trim_start_matches('/')
        } else {
            name.split('.').find(|part| !part.is_empty()).unwrap_or("")
        };
        if outermost.is_empty() {
            return;
        }
        for extension in MODULES.split(' ') {
            self.add(&base.join(format!("{outermost}.{extension}")));
        }
        let Ok(package) = base.join(outermost).canonicalize() else {
            return;
        };
        // The folders that hold the bot hold other bots too.
        let is_package = package.is_dir()
            && !base.starts_with(&package)
            && !self.dir.starts_with(&package)
            && !files::is_clutter(&package)
            && !files::is_results(&package);
        if is_package && self.packages.insert(package.clone()) {
            let code = files::within(&package).filter(|file| files::is_code(file));
            code.for_each(|file| self.add(&file));
        }
    }

    fn add(&mut self, file: &Path) {
        if !file.is_file() || files::is_clutter(file) {
            return;
        }
        // The file itself may be a link, which is to be watched under its own name.
        let folder = file.parent().and_then(|folder| folder.canonicalize().ok());
        if let Some((folder, name)) = folder.zip(file.file_name())
            && (folder == self.dir || !files::is_run_folder(&folder))
            && self.found.insert(folder.join(name))
        {
            self.unread.push(folder.join(name));
        }
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|c: char| !c.is_alphanumeric() && !"_-./$".contains(c));
    words.filter(|word| !word.is_empty())
}

fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with("//") || (line.starts_with('#') && !line.starts_with("#include"))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What `command` refers to, in a folder of these files and their texts.
    fn found(command: &str, files: &[(&str, &str)]) -> Vec<String> {
        let root = tempfile::tempdir().unwrap();
        let root = root.path().canonicalize().unwrap();
        for (name, text) in files {
            std::fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
            std::fs::write(root.join(name), text).unwrap();
        }
        let command = Vec::from_iter(command.split(' ').map(str::to_owned));
        let found = referred_to(&command, &[], &root).into_iter();
        found.map(|file| files::name_within(&root, &file)).collect()
    }

    #[test]
    fn python_brings_its_modules_packages_and_data_but_not_its_rivals() {
        let bot = "import os, search as s\nfrom tables.rows import rival\n# import old\n\
                   def main():\n    greedy = load(HERE + '/weights.npy')\n    import bot\n";
        let files = [
            ("bot.py", bot),
            ("search.py", "sys.path.insert(0, 'lib')\nimport bot"),
            ("lib/deep.py", ""),
            ("tables/rows.py", "from . import cells"),
            ("tables/cells.py", ""),
            ("tables/notes.txt", ""),
            ("weights.npy", ""),
            ("other.npy", ""),
            ("rival.py", "import search"),
            ("greedy.py", ""),
            ("main.py", ""),
            ("old.py", ""),
        ];
        let expected = "bot.py lib/deep.py search.py tables/cells.py tables/rows.py weights.npy";
        assert_eq!(found("python3 bot.py", &files).join(" "), expected);
        assert_eq!(
            found("python3 -m tables.rows", &files),
            ["tables/cells.py", "tables/rows.py"]
        );
    }

    #[test]
    fn other_languages_bring_theirs() {
        let files = [
            ("a/bot.sh", ". \"$HERE/lib.sh\"\nexec node ../b/bot.mjs"),
            ("a/lib.sh", ""),
            ("b/bot.mjs", "const s = require('./lib/search')"),
            ("b/lib/search.js", "import {\n  a,\n} from '../rows.js'"),
            ("b/lib/unused.js", ""),
            ("b/rows.js", ""),
            ("Main.class", "\0\u{6}Search\u{1}\0\u{6}Main$1\u{1}"),
            ("Main$1.class", ""),
            ("Search.class", ""),
            ("Rival.class", ""),
        ];
        assert_eq!(
            found("sh a/bot.sh", &files).join(" "),
            "a/bot.sh a/lib.sh b/bot.mjs b/lib/search.js b/rows.js"
        );
        assert_eq!(
            found("java -cp . Main", &files),
            ["Main$1.class", "Main.class", "Search.class"]
        );
    }
}
