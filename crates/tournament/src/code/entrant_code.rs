//! All the files that decide how one entrant plays.

use std::collections::HashSet;

use arena2048_game::options::EntrantFile;

use super::compiled::{CompiledCode, this_program};
use super::file_list::FileList;

/// An entrant's files, as they were when the config was checked. A shipped kind has none, unless
/// an option names one.
#[derive(Clone, Debug)]
pub(crate) struct Code {
    pub(super) compiled: CompiledCode,
    /// Code comes before data, and no two have the same name or path.
    pub(super) on_disk: Vec<EntrantFile>,
}

impl Code {
    pub fn new(compiled: CompiledCode, mut on_disk: Vec<EntrantFile>) -> Self {
        on_disk.sort_by_key(|file| file.usage);
        let mut paths = HashSet::new();
        on_disk.retain(|file| paths.insert(file.path.clone()));
        let mut names = HashSet::new();
        for file in &mut on_disk {
            while !names.insert(file.name.clone()) {
                file.name.insert(0, '_');
            }
        }
        Self { compiled, on_disk }
    }

    pub fn on_disk(&self) -> &[EntrantFile] {
        &self.on_disk
    }

    /// The same compiled files, with others on disk.
    pub fn with_files(&self, on_disk: Vec<EntrantFile>) -> Self {
        Self::new(self.compiled.clone(), on_disk)
    }

    pub fn list(&self) -> FileList {
        let mut list = FileList::default();
        for file in &self.compiled.files {
            list.add(&file.name, file.digest());
        }
        if self.compiled.lacks_files() {
            list.add("the compiled program", this_program());
        }
        for file in &self.on_disk {
            list.add(&file.name, file.digest);
        }
        list
    }
}
