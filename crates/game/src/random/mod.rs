//! Deals, and the random streams that they give. The same seed gives the same numbers on every
//! machine and in every version.

mod deal;
mod digest;
mod rng;

pub use deal::{Deal, Stream};
pub use digest::Digest;
pub use rng::Rng;
