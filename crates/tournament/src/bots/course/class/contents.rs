//! One student's files, gathered in memory under stated limits, and then saved as a folder.

use std::collections::BTreeMap;
use std::io::{self, Cursor, ErrorKind};
use std::path::{Path, PathBuf};
use std::{fs, mem};

use arena2048_game::agent::Role;
use arena2048_game::random::Digest;
use zip::result::ZipError;

use super::archive::{Archive, PackedFile, leads_out};
use crate::bots::course::submission::{ARCHIVES, has_agent_class};
use crate::bots::files;
use crate::results::file_stem;
use crate::text::composed;

/// Beside the config.
pub(super) const UNPACKED: &str = "unpacked-submissions";

/// Marks a folder as made by a tool, so that patterns, fingerprints and backups pass over it.
const CACHE_MARK: &str = "Signature: 8a477f597d28d172789f06886806bc55\n";

/// These count an archive and what comes out of it alike.
const MOST_BYTES: u64 = 256 << 20;
const MOST_FILES: usize = 10_000;
const MOST_NESTED_ARCHIVES: usize = 3;

/// Why a submission was not unpacked. Each follows "it was refused:".
#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error("it is over the limit of {} MiB", MOST_BYTES >> 20)]
    TooLarge,
    #[error("it is over the limit of 10,000 files")]
    TooMany,
    #[error("the path {0} leads out of its folder")]
    LeadsOut(String),
    #[error("{0} is a link")]
    Link(String),
    #[error("cannot unpack {0}: {1}")]
    Damaged(String, String),
    #[error("cannot unpack {0}; only zips are unpacked")]
    NoZip(String),
    #[error("{0} lies within {MOST_NESTED_ARCHIVES} other zips")]
    TooDeep(String),
}

#[derive(Debug, thiserror::Error)]
pub(super) enum UnpackError {
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// No fault of the student's.
    #[error("cannot read {}: {}; make it readable", .0.display(), .1)]
    Read(PathBuf, io::Error),
    #[error("cannot unpack into {}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
}

/// By paths with `/`. A file replaces an earlier one of its path.
#[derive(Default)]
pub(super) struct Contents {
    files: BTreeMap<String, Vec<u8>>,
    bytes_taken: u64,
    files_taken: usize,
}

fn is(name: &str, extensions: &str) -> bool {
    files::has_extension(name.as_ref(), extensions)
}

fn joined(folder: &str, inner: &str) -> String {
    let path = format!("{folder}/{inner}");
    path.trim_matches('/').to_owned()
}

impl Contents {
    /// Adds a file as `place`, or a folder's files within `place`.
    pub fn add_from_disk(&mut self, root: &Path, place: &str) -> Result<(), UnpackError> {
        if let Some((file, error)) = files::first_unreadable(root) {
            return Err(UnpackError::Read(file, error));
        }
        let paths = Vec::from_iter(files::within(root));
        self.take_room(
            paths
                .iter()
                .map(|it| it.metadata().map_or(0, |it| it.len())),
        )?;
        for path in paths {
            let inner = Some(files::name_within(root, &path)).filter(|_| path != root);
            let name = joined(place, &composed(&inner.unwrap_or_default()));
            // It may lead to any file of the instructor's.
            if path != root && path.is_symlink() {
                return Err(Refusal::Link(name).into());
            }
            let bytes = fs::read(&path).map_err(|error| UnpackError::Read(path, error))?;
            self.files.insert(name, bytes);
        }
        Ok(())
    }

    /// Adds `files` at their paths within `place`.
    pub fn add_from_archive(
        &mut self,
        archive: &mut Archive,
        files: &[PackedFile],
        place: &str,
    ) -> Result<(), Refusal> {
        self.take_room(files.iter().map(|file| file.bytes))?;
        for file in files {
            let inner = file.path.join("/");
            let name = joined(place, &inner);
            if file.leads_out() {
                return Err(Refusal::LeadsOut(inner));
            } else if file.is_link {
                return Err(Refusal::Link(name));
            }
            let read = archive.read(file);
            let bytes = read.map_err(|error| Refusal::Damaged(name.clone(), error.to_string()))?;
            self.files.insert(name, bytes);
        }
        Ok(())
    }

    fn take_room(&mut self, sizes: impl ExactSizeIterator<Item = u64>) -> Result<(), Refusal> {
        self.files_taken += sizes.len();
        self.bytes_taken = sizes.fold(self.bytes_taken, u64::saturating_add);
        if self.files_taken > MOST_FILES {
            Err(Refusal::TooMany)
        } else if self.bytes_taken > MOST_BYTES {
            Err(Refusal::TooLarge)
        } else {
            Ok(())
        }
    }

    /// Unpacks its archives where they lie, until an agent shows.
    pub fn unpack_to_agent(&mut self, role: Role) -> Result<(), Refusal> {
        let is_agent =
            |name: &String, text: &Vec<u8>| is(name, "py") && has_agent_class(text, role);
        for depth in 0.. {
            let Some(first) = self.files.keys().find(|name| is(name, ARCHIVES)).cloned() else {
                break;
            };
            let zips = self.files.iter().filter(|(name, _)| is(name, "zip"));
            let zips = Vec::from_iter(zips.map(|(name, bytes)| (name.clone(), bytes.clone())));
            if self.files.iter().any(|(name, text)| is_agent(name, text)) {
                // Beside an agent, a zip may be its data, or hold its helpers.
                let loose = mem::take(&mut self.files);
                let _ = self.unpack(zips);
                self.files.retain(|name, text| !is_agent(name, text));
                self.files.extend(loose);
                break;
            } else if zips.is_empty() {
                return Err(Refusal::NoZip(first));
            } else if depth == MOST_NESTED_ARCHIVES {
                return Err(Refusal::TooDeep(first));
            }
            self.files.retain(|name, _| !is(name, "zip"));
            self.unpack(zips)?;
        }
        Ok(())
    }

    fn unpack(&mut self, zips: Vec<(String, Vec<u8>)>) -> Result<(), Refusal> {
        let is_alone = zips.len() == 1;
        for (name, bytes) in zips {
            let damaged = |error: ZipError| Refusal::Damaged(name.clone(), error.to_string());
            let mut archive = Archive::open(Cursor::new(bytes)).map_err(damaged)?;
            let files = archive.files().map_err(damaged)?;
            // Each of several gets a folder, so that none overwrites another.
            let place = name.rsplit_once(if is_alone { '/' } else { '.' });
            self.add_from_archive(&mut archive, &files, place.map_or("", |it| it.0))?;
        }
        Ok(())
    }

    /// Saves it below `parent`, in a folder named for its contents. One that is there already is
    /// left as it is, so runs may share it, and an instructor's edit stays.
    pub fn save(&self, parent: &Path, owner: &str) -> Result<PathBuf, UnpackError> {
        let all = self.files.iter();
        let digest = Digest::of(all.flat_map(|(name, bytes)| [name.as_bytes(), bytes]));
        let folder = parent.join(format!("{}-{:.12}", file_stem(owner), digest.to_string()));
        if folder.is_dir() {
            return Ok(folder);
        }
        let failed = |error| UnpackError::Write(parent.to_owned(), error);
        fs::create_dir_all(parent).map_err(failed)?;
        fs::write(parent.join("CACHEDIR.TAG"), CACHE_MARK).map_err(failed)?;
        let draft = tempfile::tempdir_in(parent).map_err(failed)?;
        let made = draft.path().join("submission");
        fs::create_dir(&made).map_err(failed)?;
        for (name, bytes) in &self.files {
            if name.split('/').any(leads_out) {
                return Err(Refusal::LeadsOut(name.clone()).into());
            }
            let path = made.join(name);
            let written = fs::create_dir_all(path.parent().unwrap_or(&made));
            match written.and_then(|()| fs::write(path, bytes)) {
                Err(error) if is_fault_of_name(&error) => {
                    return Err(Refusal::Damaged(name.clone(), error.to_string()).into());
                }
                other => other.map_err(failed)?,
            }
        }
        match fs::rename(made, &folder) {
            Err(error) if !folder.is_dir() => Err(failed(error)),
            _ => Ok(folder),
        }
    }
}

fn is_fault_of_name(error: &io::Error) -> bool {
    use ErrorKind::{AlreadyExists, InvalidFilename, InvalidInput, IsADirectory, NotADirectory};
    matches!(
        error.kind(),
        AlreadyExists | InvalidFilename | InvalidInput | IsADirectory | NotADirectory
    )
}
