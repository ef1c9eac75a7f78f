//! Kinds of Player and Computer, and the registry that has them by name.

mod evaluation;
mod kind;
mod registry;

pub use kind::{BATCH_SIZE, PYTHON_KIND};
pub use kind::{Kind, SeatMaker};
pub(crate) use kind::{Member, Members, Preparer};
pub use registry::{Host, Registry};
