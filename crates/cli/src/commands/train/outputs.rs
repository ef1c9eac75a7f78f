//! The files that `train` writes.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{self, Path, PathBuf};

use arena2048_ai::learn::{Trainer, format_bytes};
use arena2048_game::sys::{self, Draft};
use arena2048_tournament::report::learning_curve;

use super::curve::Curve;
use crate::commands::Failure;

/// The ending of the lock file's name. No other program would use it.
const LOCK: &str = ".arena-lock";

pub(super) struct Outputs {
    weights: PathBuf,
    csv: PathBuf,
    svg: PathBuf,
    is_resumed: bool,
    pub curve: Curve,
    /// The weights file is replaced at every checkpoint, and so cannot hold the lock itself.
    lock: (PathBuf, File),
}

impl Outputs {
    /// Locks the weights, and checks before any training that every file can be written.
    pub fn claim(weights: &Path, packed: Option<&Path>, is_resumed: bool) -> Result<Self, Failure> {
        let beside = |extension: &str| {
            let mut name = weights.as_os_str().to_owned();
            name.push(extension);
            PathBuf::from(name)
        };
        let refuse = |path: &Path, reason: &dyn std::fmt::Display| {
            Failure::bad_input(format_args!("{} {reason}", path.display()))
        };
        let unwritable = |path: &Path, error| refuse(path, &format!("cannot be written: {error}"));

        let lock = File::create(beside(LOCK)).map_err(|error| unwritable(weights, error))?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(refuse(weights, &"is being trained by another process"));
        }
        let outputs = Self {
            weights: weights.to_owned(),
            csv: beside(".csv"),
            svg: beside(".svg"),
            is_resumed,
            curve: Curve::default(),
            lock: (beside(LOCK), lock),
        };

        if weights.is_dir() {
            return Err(refuse(
                weights,
                &"is a folder; --out takes the name of a file",
            ));
        } else if weights.exists() && !is_resumed {
            let reason = "exists; add --resume to train it further, or choose another --out";
            return Err(refuse(weights, &reason));
        }
        let is_curve = Curve::is_saved_at(&outputs.csv);
        for path in [&outputs.csv, &outputs.svg] {
            if path.exists() && !is_curve && !(is_resumed && *path == outputs.svg) {
                let reason = "is in the way of the learning curve; choose another --out";
                return Err(refuse(path, &reason));
            }
        }
        let own = [&outputs.weights, &outputs.csv, &outputs.svg];
        if let Some(packed) = packed {
            let is_packed =
                |path: &&PathBuf| path::absolute(path).ok() == path::absolute(packed).ok();
            if packed.exists() || own.iter().any(is_packed) {
                return Err(refuse(packed, &"is taken; choose another file for --pack"));
            }
            Draft::of(packed).map_err(|error| unwritable(packed, error))?;
        }
        for path in own {
            sys::remove_drafts_of(path);
        }
        Ok(outputs)
    }

    /// Saves a first checkpoint, or loads the curve of the one that is resumed.
    pub fn begin(&mut self, trainer: &Trainer) -> Result<(), Failure> {
        if !self.is_resumed {
            return self.save(trainer);
        }
        self.curve = Curve::load(&self.csv, trainer.games()).map_err(|error| {
            Failure::bad_input(format_args!(
                "{}: {error}; fix the file, or delete it to start a new learning curve",
                self.csv.display()
            ))
        })?;
        Ok(())
    }

    /// Saves the curve first: after a crash between the two, a resume can drop rows that are ahead
    /// of the weights, but could not make up missing ones.
    pub fn save(&self, trainer: &Trainer) -> Result<(), Failure> {
        let csv = self.curve.to_csv().map_err(cannot_write(&self.csv))?;
        let chart = learning_curve(&self.curve.points()).into_bytes();
        for (path, bytes) in [(&self.csv, csv), (&self.svg, chart)] {
            sys::replace_file(path, &bytes).map_err(cannot_write(path))?;
        }
        trainer
            .save(&self.weights)
            .map_err(cannot_write(&self.weights))
    }

    pub fn describe(&self) -> String {
        let (csv, svg) = (self.csv.display(), self.svg.display());
        format!(
            "{}, with its curve in {csv} and {svg}",
            with_size(&self.weights)
        )
    }
}

impl Drop for Outputs {
    fn drop(&mut self) {
        // A lock file that is left behind does no harm.
        let _ = fs::remove_file(&self.lock.0);
    }
}

pub(super) fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Failure {
    move |error| Failure::failed(format_args!("cannot write {}: {error}", path.display()))
}

pub(super) fn with_size(path: &Path) -> String {
    let bytes = path.metadata().map_or(0, |file| file.len());
    format!("{} ({})", path.display(), format_bytes(bytes))
}
