//! Playing every pairing of a plan, on several threads, whatever the agents do.

mod batch_player;
mod caller;
mod code_checks;
mod deal_order;
mod entrants;
mod error;
mod opened;
mod progress;
mod retries;
mod run;
mod schedule;
mod seats;
mod supervisor;
#[cfg(test)]
mod tests;
mod tournament;
mod worker;
mod worker_pool;

pub use batch_player::{BatchPlayer, Request};
pub use entrants::prepare_first;
pub use error::RunError;
pub use opened::Opened;
pub use progress::{ChangedFile, Progress, Withdrawal};
pub use run::Run;
pub use tournament::Tournament;
