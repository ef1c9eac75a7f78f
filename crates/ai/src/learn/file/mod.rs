//! The weights file, which holds a network and the state of its training.

mod frame;
mod header;
mod packing;
mod weights_file;

pub(super) use header::Header;
pub(super) use weights_file::{WeightsFile, map, save, save_packed};
