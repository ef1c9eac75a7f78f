//! The source files of a compiled-in kind, which the program carries within itself.

use std::sync::{Arc, LazyLock, OnceLock};

use arena2048_game::random::Digest;

/// The digest of the running program.
pub(crate) fn this_program() -> Digest {
    static PROGRAM: LazyLock<Digest> = LazyLock::new(|| {
        // This link stays valid even if the program has been rebuilt since it started.
        let binary = std::fs::read("/proc/self/exe")
            .or_else(|_| std::env::current_exe().and_then(std::fs::read));
        Digest::of([binary.unwrap_or_else(|_| env!("CARGO_PKG_VERSION").into())])
    });
    *PROGRAM
}

#[derive(Clone, Debug, Default)]
pub(crate) struct CompiledCode {
    /// The kind's main file comes last.
    pub(super) files: Vec<Arc<CompiledFile>>,
    /// Whether the compiler listed the files, so that none is missing.
    is_complete: bool,
}

#[derive(Debug)]
pub(super) struct CompiledFile {
    pub name: String,
    pub contents: &'static [u8],
    /// Computed only for a kind that is entered, since an included file may be large.
    digest: OnceLock<Digest>,
}

impl CompiledFile {
    fn new(name: String, contents: &'static [u8]) -> Arc<Self> {
        Arc::new(Self {
            name,
            contents,
            digest: OnceLock::new(),
        })
    }

    pub fn digest(&self) -> Digest {
        *self
            .digest
            .get_or_init(|| match str::from_utf8(self.contents) {
                Ok(text) => Digest::of_source(text),
                Err(_) => Digest::of([self.contents]),
            })
    }
}

impl CompiledCode {
    /// All the files of a kind with their names, its main file first.
    pub fn complete(files: &[(&str, &'static [u8])]) -> Self {
        let file = |&(name, contents): &(&str, _)| CompiledFile::new(name.to_owned(), contents);
        Self {
            files: files.iter().rev().map(file).collect(),
            is_complete: true,
        }
    }

    /// Adds a text whose file is not known.
    pub fn add(&mut self, text: &'static str) {
        let name = format!("source-{}.rs", self.files.len() + 1);
        self.files.push(CompiledFile::new(name, text.as_bytes()));
    }

    /// What a fingerprint must cover besides the main file.
    pub fn other_digests(&self) -> impl Iterator<Item = Digest> {
        let others = self.files.iter().rev().skip(1).map(|file| file.digest());
        others.chain(self.lacks_files().then(this_program))
    }

    /// Whether the texts use more files of their crate than were given. Then nothing less than the
    /// whole program stands for the kind.
    pub(super) fn lacks_files(&self) -> bool {
        if self.is_complete || self.files.is_empty() {
            return false;
        }
        let (mut files_named, mut uses_its_crate) = (0, false);
        for file in &self.files {
            let text = str::from_utf8(file.contents).unwrap_or_default();
            let code = text.lines().map(str::trim).filter(|line| {
                // A file may give its own text as the source.
                !line.starts_with("//") && !line.contains(".source(")
            });
            for line in code.take_while(|line| *line != "#[cfg(test)]") {
                let is_module = line.ends_with(';') && line.split(' ').any(|word| word == "mod");
                let includes = ["include!", "include_str!", "include_bytes!"];
                files_named +=
                    usize::from(is_module || includes.iter().any(|name| line.contains(name)));
                uses_its_crate |= line.contains("crate::") || line.contains("super::");
            }
        }
        files_named.max(uses_its_crate.into()) >= self.files.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn covers_the_program(texts: &[&'static str]) -> bool {
        let mut code = CompiledCode::default();
        texts.iter().for_each(|text| code.add(text));
        code.other_digests().any(|digest| digest == this_program())
    }

    #[test]
    fn a_source_that_uses_files_that_were_not_given_counts_by_the_whole_program() {
        for text in [
            "pub(crate) mod search;",
            "use crate::search::best;",
            "use super::DEPTH;",
            "const W: &[u8] = include_bytes!(\"w.bin\");",
        ] {
            assert!(covers_the_program(&[text]), "{text}");
            assert!(!covers_the_program(&[text, "fn best() {}"]), "{text}");
        }
        assert!(covers_the_program(&["mod a;", "mod b;"]));
    }

    #[test]
    fn a_source_that_stands_alone_counts_by_its_text() {
        for text in [
            "pub(crate) fn kind() {}\n// mod old;",
            "mod inner {}\n#[cfg(test)]\nmod tests {\n    use super::*;\n}",
            "let kind = kind.source(include_str!(\"main.rs\"));",
        ] {
            assert!(!covers_the_program(&[text]), "{text}");
        }
    }
}
