//! What people see in a terminal.

mod advice;
mod answers;
mod bar;
mod board;
mod console;
mod findings;
mod grades;
mod kinds;
mod lines;
mod pace;
mod play;
mod progress;
mod replay;
mod review;
mod scene;
mod screen;
mod sitting;
mod standings;
pub(crate) mod table;
mod training;

pub(crate) use crate::report::words::{counted, grouped};
pub(crate) use advice::{plain_grid, suggestion};
pub(crate) use answers::{answers, endgames};
pub(crate) use bar::clear_bar;
pub(crate) use console::Console;
pub(crate) use findings::finding;
pub(crate) use kinds::kinds;
pub(crate) use lines::{pass_on, play_by_lines};
pub(crate) use pace::Pace;
pub(crate) use play::play;
pub(crate) use progress::{RunProgress, WorkProgress};
pub(crate) use replay::Reel;
pub(crate) use review::review;
pub(crate) use screen::Leaving;
pub(crate) use sitting::Cast;
pub(crate) use standings::{report, standings, warn_of_short_turns};
pub(crate) use training::{TrainingProgress, training_status};

use anstyle::{AnsiColor, Style};

const HEADING: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
const ERROR: Style = AnsiColor::Red.on_default().bold();
