//! What the terminal and the browser share: a game that people watch or take part in.

mod advice;
#[cfg(feature = "web")]
mod bookmark;
mod contestant;
mod frame;
mod game;
mod grid_asker;
mod review;
mod seat;
mod setup;
mod step_error;
#[cfg(test)]
mod tests;
mod transcript;

pub(crate) use advice::{Advice, DEFAULT_ADVISER};
#[cfg(feature = "web")]
pub(crate) use bookmark::Bookmark;
pub(crate) use contestant::Contestant;
pub(crate) use frame::{Frame, ending};
pub(crate) use game::LiveGame;
pub(crate) use grid_asker::GridAsker;
pub(crate) use review::{JudgeError, OWN_SCALE, ReviewedGame, default_judge};
pub(crate) use setup::{EntryError, LiveSetup};
pub(crate) use step_error::StepError;
pub(crate) use transcript::Transcript;
