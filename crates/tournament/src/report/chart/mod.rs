//! The charts of a report, as SVG.

mod axis;
mod canvas;
mod endings;
mod figure;
mod grades;
mod head_to_head;
mod learning;
mod mean_score;
mod player_rows;
mod progress;
mod reach;
mod scores;
mod selection;
mod speed;
mod style;
mod sweep;
mod tuning;

pub(super) use axis::Axis;
pub(super) use figure::Figure;
pub(super) use grades::spread;
pub use learning::learning_curve;
pub(super) use selection::{figures, means};
pub(super) use style::STYLE;
pub(super) use sweep::computer_sweeps;
pub use tuning::{SearchedOption, tuning_chart};
