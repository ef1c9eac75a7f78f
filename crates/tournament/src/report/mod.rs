//! What the games add up to: standings for each Computer, and Players compared in pairs.
//!
//! `load` fills `games`, from files by way of `read`. From the games come `standings` and `grades`,
//! which are written out by `rows` (the CSVs and JSON), by `page` and `chart` (`report.html`), and
//! by `feedback` (a page for each student).

mod chart;
pub mod comparison;
mod error;
mod feedback;
mod file_names;
mod forfeit;
mod games;
mod grades;
mod load;
mod mistakes;
mod page;
mod paper_table;
mod read;
mod remarks;
mod rows;
mod save;
mod standings;
pub mod words;

pub use chart::{SearchedOption, learning_curve, tuning_chart};
pub use error::{ReportError, ReportErrorKind};
pub use file_names::{FILES, PAGE_FILE};
pub use forfeit::{ForfeitExample, ForfeitText};
pub use games::{Ending, Games, Pool, PoolError};
pub use grades::{Grade, GradeStatus};
pub use mistakes::loss_in_words;
pub use paper_table::Markup;
pub use read::{ColumnChoice, folder_of_games, is_run, newest_run};
pub use remarks::Remark;
pub use rows::{ReportTables, SummaryRows};
pub use save::{conclude, conclude_early};
pub use standings::{ComputerStanding, Leaderboard, Report, Standing};
use standings::{Pair, Rank};
