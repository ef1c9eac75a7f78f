//! A run's folder: choosing it, and keeping other processes out of it.

mod claim;
mod lock;

pub(super) use claim::make_numbered;
pub(crate) use claim::{Destination, RunFolder};
pub(super) use lock::FolderLock;
