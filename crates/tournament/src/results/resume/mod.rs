//! `run --resume`: checking the new plan against the recorded one, choosing the games to keep, and
//! cutting the files down to those.

mod options;
mod repair;
mod resumed_run;

pub use options::ResumeOptions;
pub(super) use repair::copy_if_there;
pub(crate) use resumed_run::ResumedRun;
