//! Opening all the submissions that were downloaded from a course platform, zipped or not.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;

use arena2048_game::agent::Role;

use super::archive::{Archive, PackedFile};
use super::exported_name::ExportedName;
use super::gradescope::{self, METADATA_FILE, Submitters};
use super::handed_in::{Part, Source};
use crate::bots::course::submission::Submission;
use crate::bots::files;

const LONGEST_METADATA: u64 = 256 << 20;

pub(super) struct Download {
    pub parts: Vec<Part>,
    pub archive: Option<Archive>,
    /// The paths in it that lead out of it, and are no student's.
    pub left_out: Vec<String>,
    pub submitters: HashMap<String, Submitters>,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum DownloadError {
    #[error("cannot read {0}: {1}; download it again")]
    Damaged(String, Box<dyn std::error::Error>),
}

impl Download {
    /// `None` if `path` is neither a zip nor a folder, or it holds one submission.
    pub fn open(path: &Path) -> Result<Option<Self>, DownloadError> {
        let name = path.file_name().unwrap_or_default().display();
        let opened = if path.is_dir() {
            Ok(Self::of_parts(parts_in(path)))
        } else if files::has_extension(path, "zip") {
            Self::of_zip(path)
        } else {
            return Ok(None);
        };
        let mut download =
            opened.map_err(|error| DownloadError::Damaged(name.to_string(), error))?;
        let read = download.read_metadata();
        read.map_err(|error| DownloadError::Damaged(format!("{METADATA_FILE} in {name}"), error))?;

        // Its other files may be called like `run_1_256_log.txt`.
        if (download.parts.iter()).any(|it| Submission::is_standard(&it.name, Role::Player)) {
            return Ok(None);
        }
        let exported = download.parts.iter().filter(|it| it.exported.is_some());
        let is_exported = 2 * exported.count() > download.parts.len();
        let agents = download
            .parts
            .iter()
            .filter(|it| is_folder_with_agent(it))
            .count();
        let is_sorted_class = agents > 1 && 2 * agents > download.parts.len();
        Ok((is_exported || is_sorted_class || !download.submitters.is_empty()).then_some(download))
    }

    /// Whether it is a folder with one thing in it, which is one submission under the folder's name.
    pub fn is_one_entry(&self) -> bool {
        self.parts.len() == 1 && self.archive.is_none() && self.submitters.is_empty()
    }

    fn of_parts(parts: Vec<Part>) -> Self {
        Self {
            parts,
            archive: None,
            left_out: Vec::new(),
            submitters: HashMap::new(),
        }
    }

    fn of_zip(path: &Path) -> Result<Self, Box<dyn std::error::Error>> {
        let mut archive = Archive::open(BufReader::new(File::open(path)?))?;
        let starts_outside = |file: &PackedFile| super::archive::leads_out(&file.path[0]);
        let (outside, mut files): (Vec<_>, Vec<_>) =
            archive.files()?.into_iter().partition(starts_outside);
        while let Some(top) = files.first().map(|file| file.path[0].clone())
            && is_wrapper(&top)
            && files
                .iter()
                .all(|file| file.path.len() > 1 && file.path[0] == top)
        {
            files.iter_mut().for_each(|file| drop(file.path.remove(0)));
        }
        let mut by_top = BTreeMap::<_, Vec<_>>::new();
        for mut file in files {
            by_top.entry(file.path.remove(0)).or_default().push(file);
        }
        let part = |(name, files)| Part::new(name, Source::InDownload(files));
        Ok(Self {
            archive: Some(archive),
            left_out: outside.iter().map(|file| file.path.join("/")).collect(),
            ..Self::of_parts(by_top.into_iter().map(part).collect())
        })
    }

    fn read_metadata(&mut self) -> Result<(), Box<dyn std::error::Error>> {
        let Some(at) = self.parts.iter().position(|it| it.name == METADATA_FILE) else {
            return Ok(());
        };
        let bytes = match (self.parts.remove(at).source, &mut self.archive) {
            (Source::OnDisk(path), _) => fs::read(path)?,
            (Source::InDownload(files), Some(archive)) if files[0].bytes <= LONGEST_METADATA => {
                archive.read(&files[0])?
            }
            _ => return Err("it is over the limit of 256 MiB".into()),
        };
        self.submitters = gradescope::read(&crate::text::from_bytes(&bytes)?.text)?;
        Ok(())
    }
}

/// Within a zip, as when an instructor has zipped a folder for each student.
fn is_folder_with_agent(part: &Part) -> bool {
    let is_agent = |name: &String| Submission::is_standard(name, Role::Player);
    let has_agent = |file: &PackedFile| file.path.last().is_some_and(is_agent);
    matches!(&part.source, Source::InDownload(files) if files.iter().any(has_agent))
}

/// What is in `folder`, or in the one folder within it that holds everything.
fn parts_in(folder: &Path) -> Vec<Part> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths = Vec::from_iter(
        entries
            .map(|it| it.path())
            .filter(|it| !files::is_clutter(it)),
    );
    paths.sort();
    let parts = Vec::from_iter(paths.into_iter().map(Part::on_disk));
    match &parts[..] {
        [
            Part {
                name,
                source: Source::OnDisk(only),
                ..
            },
        ] if is_wrapper(name) && only.is_dir() && !only.is_symlink() => parts_in(only),
        _ => parts,
    }
}

fn is_wrapper(folder: &str) -> bool {
    folder != ".." && ExportedName::parse(folder).is_none()
}
