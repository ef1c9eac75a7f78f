//! All that the author of an AI must know: [`Player`], [`Computer`] and [`Turn`].

mod analysis;
mod by_role;
mod placement;
mod reported_numbers;
mod role;
mod scenario;
mod traits;
mod turn;

pub use analysis::Analysis;
pub use by_role::ByRole;
pub use placement::Placement;
pub use reported_numbers::{NumberSeries, ReportedNumbers};
pub use role::Role;
pub use scenario::Scenario;
pub use traits::{Computer, Player};
pub use turn::{Question, Turn};
