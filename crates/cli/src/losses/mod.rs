//! Why a Player loses: a judge goes through each of its games, and the findings are added up.
//! docs/reference/statistics.md has the method.

mod all_games;
mod corner;
mod findings;
mod game;
mod judge;
mod positions;
mod summary;

pub(crate) use all_games::{ExamineError, examine, usual_judge};
pub(crate) use findings::Findings;
pub(crate) use game::{GameFindings, KeyPosition};
pub(crate) use positions::{key_positions_csv, stage_entries_csv, stage_entry};
pub(crate) use summary::{ListedMove, Summary};
