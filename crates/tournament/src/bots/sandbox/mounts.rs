//! What a sandbox shows at each path.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use arena2048_game::options::ProcessContext;

use super::runtime::Runtime;
use super::{SandboxError, Visible};
use crate::bots::files;

pub(super) const SCRATCH: &str = "/tmp";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Mount {
    ReadOnly,
    /// A symbolic link with this target.
    Link(PathBuf),
    Hidden,
    Scratch,
}

/// By path, which puts a folder before what lies in it, as mounting needs.
#[derive(Default)]
pub(super) struct Mounts(BTreeMap<PathBuf, Mount>);

impl Mounts {
    pub fn new(
        runtime: &Runtime,
        visible: &Visible,
        process_context: &ProcessContext,
    ) -> Result<Self, SandboxError> {
        let (own, shared) = (real(&visible.own), real(&visible.shared));
        let named = [&own[..], &shared, &real(&runtime.other_folders)].concat();

        let mut secrets = real(&process_context.secrets);
        secrets.extend(named.iter().flat_map(|it| files::results_and_history(it)));
        if let Some(clash) = secrets.iter().find(|secret| own.contains(secret)) {
            return Err(SandboxError::NeedsSecret(clash.clone()));
        }
        let others = process_context.entrants_files.iter();
        let rivals = others.filter(|path| !own.contains(path) && !shared.contains(path));
        secrets.extend(rivals.cloned());

        let mut changes = BTreeMap::new();
        let wanted = [
            &runtime.installed,
            &runtime.other_folders,
            &visible.own,
            &visible.shared,
        ];
        for path in wanted.into_iter().flatten() {
            if let Ok(real) = path.canonicalize() {
                changes.insert(real, Mount::ReadOnly);
                add_links(path, &mut changes);
            }
        }
        changes.extend(secrets.into_iter().map(|path| (path, Mount::Hidden)));
        changes.extend(
            [own, shared]
                .concat()
                .into_iter()
                .map(|it| (it, Mount::ReadOnly)),
        );

        // Outermost first, so that each sees what the ones before it have done.
        let mut mounts = Self::default();
        for (path, mount) in changes {
            let outer = path.ancestors().find_map(|outer| mounts.0.get(outer));
            let is_shown = outer == Some(&Mount::ReadOnly);
            if is_shown == (mount == Mount::Hidden) {
                mounts.0.insert(path, mount);
            }
        }
        let scratch = [SCRATCH, "/dev/shm"].map(|path| (path.into(), Mount::Scratch));
        mounts.0.extend(scratch);
        Ok(mounts)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&PathBuf, &Mount)> {
        self.0.iter()
    }
}

pub(super) fn real(paths: &[PathBuf]) -> Vec<PathBuf> {
    paths.iter().flat_map(fs::canonicalize).collect()
}

/// Adds each symbolic link on the way to `path`, which exists.
fn add_links(path: &Path, mounts: &mut BTreeMap<PathBuf, Mount>) {
    for link in path.ancestors() {
        if let Ok(target) = link.read_link()
            && let Some((Ok(folder), name)) =
                link.parent().map(fs::canonicalize).zip(link.file_name())
            && (mounts.insert(folder.join(name), Mount::Link(target.clone()))).is_none()
        {
            add_links(&folder.join(target), mounts);
        }
    }
}
