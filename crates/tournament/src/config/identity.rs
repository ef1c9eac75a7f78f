//! What a run records to tell whether an entrant is still the same program.

use std::path::Path;
use std::sync::Arc;

use super::fingerprint::FingerprintParts;
use super::run_format::RUN_FILE;
use crate::code::{FileChanges, FileList, KeptCode};

#[derive(Clone, Debug, Default)]
pub(crate) struct Identity {
    pub fingerprint: String,
    /// What release 0.1 recorded for the same program, if that is another fingerprint.
    pub fingerprint_in_0_1: Option<String>,
    /// The name of the copy of its code. `None` if it has no files, or release 0.1 recorded it.
    pub kept_code: Option<String>,
    /// `None` if it has no files, or their list has not been read or is lost.
    pub files: Option<Arc<FileList>>,
}

impl Identity {
    /// `None` if `later` is the same program. Otherwise the files that differ, if any are known to.
    pub fn changes_to(&self, later: &Self) -> Option<FileChanges> {
        let changes = match (&self.files, &later.files) {
            (Some(before), Some(after)) => before.changes_to(after),
            _ => FileChanges::default(),
        };
        let is_same = self.fingerprint == later.fingerprint
            || self.is_0_1_record_of(later)
            || later.is_0_1_record_of(self);
        (!is_same || changes.is_other_program).then_some(changes)
    }

    fn is_0_1_record_of(&self, other: &Self) -> bool {
        self.kept_code.is_none() && other.fingerprint_in_0_1.as_ref() == Some(&self.fingerprint)
    }

    /// Takes over what the run in `folder` recorded, if `before` is the same program. `parts` are
    /// those of this fingerprint.
    pub(super) fn recognise(&mut self, before: &Self, folder: &Path, parts: &FingerprintParts) {
        if before.changes_to(self).is_none() {
            if before.files.is_some() {
                *self = before.clone();
            }
        } else if before.kept_code.is_none()
            && is_0_1_with_results(&before.fingerprint, folder, parts)
        {
            self.fingerprint_in_0_1 = Some(before.fingerprint.clone());
        }
    }

    /// Its code in the run's `folder`.
    pub fn kept_in(&self, folder: &Path) -> Option<KeptCode> {
        KeptCode::at(folder, self.kept_code.as_ref()?)
    }
}

/// Release 0.1 counted the results that lay in a bot's folder when the run in `folder` began. Those
/// are the ones older than its record, or, if copying has changed the times, all of them.
fn is_0_1_with_results(fingerprint: &str, folder: &Path, parts: &FingerprintParts) -> bool {
    let modified = |file: &Path| file.metadata().and_then(|it| it.modified()).ok();
    let (own, began) = (folder.canonicalize().ok(), modified(&folder.join(RUN_FILE)));
    let is_others = |file: &Path| own.as_ref().is_none_or(|own| !file.starts_with(own));
    let is_older = |file: &Path| modified(file) <= began;
    let guesses: [&dyn Fn(&Path) -> bool; 3] = [
        &|file| is_others(file) && is_older(file),
        &is_others,
        // It was last resumed with `--redo`.
        &is_older,
    ];
    (guesses.iter())
        .any(|was_there| parts.in_0_1_with_results(was_there).to_string() == fingerprint)
}
