//! Options that name files.
#![warn(missing_docs)]

use std::fs::File;
use std::path::{Path, PathBuf};

use super::{CheckedOptions, EntrantFile, FileUsage, Options, Value};
use crate::random::Digest;
use crate::sys::FileStamp;

impl Options {
    /// A file that exists, or `None` if the option is not given. It is relative to the config, and
    /// the entrant's fingerprint covers its contents. If they change during a run, the entrant
    /// stops; for a file that it writes, use [`path`](Self::path).
    pub fn file(&mut self, name: &str, help: &str) -> Option<PathBuf> {
        let path = self.path(name, help)?;
        let stamp = FileStamp::of(&path);
        match File::open(&path).and_then(Digest::of_reader) {
            Ok(digest) => self.depend_on_file(EntrantFile {
                name: name.to_owned(),
                path: path.clone(),
                usage: FileUsage::Read,
                digest,
                stamp,
                read_digest: EntrantFile::digest_of,
            }),
            Err(error) => self.reject(name, format!("cannot read {}: {error}", path.display())),
        }
        Some(path)
    }

    /// Like [`file`](Self::file), but it may be a folder, and the fingerprint does not cover its
    /// contents.
    pub fn path(&mut self, name: &str, help: &str) -> Option<PathBuf> {
        let read = |value: &Value| Some((vec![value.as_text()?.to_owned()], value.clone()));
        let written = self.custom(name, "a path in quotes", None, help, read)?;
        let path = self.resolve(name, &written)?.pop()?;
        self.record(name, Value::path(&path));
        self.claim(&path);
        Some(path)
    }

    /// A list of files and folders that exist.
    #[doc(hidden)]
    pub fn paths(&mut self, name: &str, help: &str) -> Option<Vec<PathBuf>> {
        let read = |value: &Value| {
            let texts = match value {
                Value::List(items) => items.iter().map(|item| item.value.as_text()).collect(),
                single => single.as_text().map(|text| vec![text]),
            };
            Some((
                Vec::from_iter(texts?.into_iter().map(str::to_owned)),
                value.clone(),
            ))
        };
        let written = self.custom(name, "a list of paths in quotes", None, help, read)?;
        let paths = self.resolve(name, &written)?;
        self.record(
            name,
            Value::list(paths.iter().map(|path| Value::path(path))),
        );
        Some(paths)
    }

    /// Makes the paths absolute, so that `run.toml` repeats the run from any folder. Absolute paths
    /// differ between machines, so they are left out of the fingerprint.
    fn resolve(&mut self, name: &str, written: &[String]) -> Option<Vec<PathBuf>> {
        self.leave_out_of_fingerprint(name);
        let folder = self.folder_of(name);
        let mut paths = Vec::new();
        for path in written.iter().map(|written| folder.join(written)) {
            match path.canonicalize() {
                Ok(absolute) => paths.push(absolute),
                Err(error) => {
                    self.reject(name, format!("cannot open {}: {error}", path.display()));
                    return None;
                }
            }
        }
        Some(paths)
    }

    /// The folder that a path in the option `name` is relative to: the config's, or the current
    /// folder if the option came from the command line.
    #[doc(hidden)]
    pub fn folder_of(&self, name: &str) -> PathBuf {
        let is_in_file = self.given(name).is_none_or(|given| given.place.source == 0);
        let folder = self.folder.as_deref().filter(|_| is_in_file);
        let folder = folder.unwrap_or(Path::new("."));
        folder.canonicalize().unwrap_or_else(|_| folder.to_owned())
    }

    /// Adds a file to the entrant's fingerprint, and to the code that a run keeps and watches.
    #[doc(hidden)]
    pub fn depend_on_file(&mut self, file: EntrantFile) {
        self.depend_on(file.digest);
        self.checked.code_files.push(file);
    }

    /// What has been found so far, for a kind that adds its own files to it.
    #[doc(hidden)]
    pub fn checked_mut(&mut self) -> &mut CheckedOptions {
        &mut self.checked
    }

    /// Marks a file or folder as this entrant's, which a sandbox hides from the others.
    #[doc(hidden)]
    pub fn claim(&mut self, path: &Path) {
        self.checked.files.extend(path.canonicalize());
    }

    /// Marks a file that a sandbox hides from every entrant.
    #[doc(hidden)]
    pub fn keep_secret(&mut self, path: &Path) {
        self.checked.secrets.push(path.to_owned());
    }
}
