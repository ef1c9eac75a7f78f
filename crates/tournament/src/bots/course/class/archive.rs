//! Listing and reading a zip.

use std::collections::HashSet;
use std::io::{Read, Seek};

use zip::ZipArchive;
use zip::result::ZipResult;

use crate::bots::files;
use crate::text::composed;

const IN_ENVIRONMENT: [&str; 7] = [
    "pyvenv.cfg",
    "bin",
    "include",
    "lib",
    "lib64",
    "scripts",
    "share",
];

pub(super) trait Input: Read + Seek {}
impl<T: Read + Seek> Input for T {}

pub(super) struct Archive(ZipArchive<Box<dyn Input>>);

/// A file in an archive.
#[derive(Clone, Debug)]
pub(super) struct PackedFile {
    index: usize,
    /// The folders, then the file. An absolute path starts with an empty name.
    pub path: Vec<String>,
    /// As the archive claims.
    pub bytes: u64,
    pub is_link: bool,
}

impl Archive {
    pub fn open(input: impl Input + 'static) -> ZipResult<Self> {
        ZipArchive::new(Box::new(input) as Box<dyn Input>).map(Self)
    }

    /// All but those that tools leave, such as `__MACOSX` and virtual environments.
    pub fn files(&mut self) -> ZipResult<Vec<PackedFile>> {
        let mut found = Vec::new();
        for index in 0..self.0.len() {
            let entry = self.0.by_index_raw(index)?;
            // A Mac writes UTF-8 without saying so, and some Windows tools write backslashes.
            let name = str::from_utf8(entry.name_raw())
                .map_or_else(|_| entry.name(), |it| Ok(it.into()))?;
            let name = composed(&name).replace('\\', "/");
            let names = name.split('/').enumerate();
            let names = names.filter(|&(at, name)| name != "." && (at == 0 || !name.is_empty()));
            let path = Vec::from_iter(names.map(|(_, name)| name.to_owned()));
            if !name.ends_with('/') && !path.is_empty() {
                let (bytes, is_link) = (entry.size(), entry.is_symlink());
                found.push(PackedFile {
                    index,
                    path,
                    bytes,
                    is_link,
                });
            }
        }

        let environment = |file: &PackedFile| match &file.path[..] {
            [folder @ .., name] if name == "pyvenv.cfg" => Some(folder.to_vec()),
            _ => None,
        };
        let environments: HashSet<_> = found.iter().filter_map(environment).collect();
        // An environment may have been made in the very folder that has the agent.
        let is_installed = |name: &str| IN_ENVIRONMENT.contains(&&*name.to_lowercase());
        let is_clutter = |path: &[String]| {
            path.iter().any(|name| files::is_clutter_name(name))
                || (0..path.len())
                    .any(|end| environments.contains(&path[..end]) && is_installed(&path[end]))
        };
        found.retain(|file| file.leads_out() || !is_clutter(&file.path));
        Ok(found)
    }

    /// It fails if there is more than the archive has claimed, so limits can be checked beforehand.
    pub fn read(&mut self, file: &PackedFile) -> ZipResult<Vec<u8>> {
        let mut bytes = Vec::new();
        self.0.by_index(file.index)?.read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

impl PackedFile {
    pub fn leads_out(&self) -> bool {
        self.path.iter().any(|name| leads_out(name))
    }
}

/// Whether a path with this name in it may lead out of the folder that it is unpacked in.
pub(super) fn leads_out(name: &str) -> bool {
    let is_drive = name.get(1..2) == Some(":") && (name.len() == 2 || cfg!(windows));
    name.is_empty() || name == ".." || is_drive
}
