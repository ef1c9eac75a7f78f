//! What the terminal and the browser share: a game that people watch or take part in.

mod advice;
mod contestant;
mod detached;
mod frame;
mod game;
mod mishap;
mod review;
mod stage;
#[cfg(test)]
mod tests;
mod transcript;

pub(crate) use advice::Advice;
pub(crate) use contestant::Contestant;
pub(crate) use frame::{Frame, ending};
pub(crate) use game::LiveGame;
pub(crate) use mishap::Mishap;
pub(crate) use review::{Findings, JudgeError};
pub(crate) use stage::{EntryError, Stage};
pub(crate) use transcript::Transcript;

/// Who gives hints and suggestions, unless another Player is named.
pub(crate) const DEFAULT_ADVISER: &str = "expectimax";
