//! Versions of how the shipped code plays.

use crate::random::Digest;

/// The version of how a piece of shipped code plays. It stands for that code in a fingerprint, so
/// tidying the code keeps stored games valid.
///
/// Raise the number whenever the code may choose another move. `tests/suite/versions.rs` plays
/// fixed games, and fails if they change while the fingerprint does not.
#[derive(Clone, Copy, Debug)]
pub struct Version {
    pub number: u32,
    /// Never changes. For the code of release 0.1 it is the hash that its runs recorded; for any
    /// later code it is a random number.
    pub id: u128,
}

impl Version {
    pub fn digest(self) -> Digest {
        let first = Digest::from_u128(self.id);
        match self.number {
            1 => first,
            number => Digest::of([first.as_ref(), &number.to_le_bytes()]),
        }
    }
}
