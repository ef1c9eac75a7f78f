//! Why a Player loses: a judge goes through each of its games, and the findings are added up.
//! docs/reference/statistics.md has the method.

mod corner;
mod findings;
mod game;
mod judge;
mod positions;

pub(crate) use findings::{CornerFindings, Findings};
pub(crate) use game::{GameFindings, KeyPosition};
pub(crate) use judge::{HORIZON, Judge};
pub(crate) use positions::{key_positions_csv, stage_entries_csv, stage_entry};
