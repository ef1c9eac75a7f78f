//! Kinds of Player and Computer, and the registry that has them by name.

mod evaluation;
mod kind;
mod registry;

pub use kind::{Kind, SeatMaker};
pub(crate) use kind::{Member, Preparer};
pub use registry::Registry;
