//! A run's folder: choosing it, and keeping other processes out of it.

mod claim;
mod empty;
mod lock;

pub(super) use claim::make_numbered;
pub(crate) use claim::{Destination, RunFolder};
pub use empty::{has_games, remove_results};
pub(super) use lock::FolderLock;
pub use lock::is_running;
