//! `merge`: joining the folders of one plan.

mod conflicts;
mod join;

pub use join::{Merged, merge};
