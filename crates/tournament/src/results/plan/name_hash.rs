//! How `replays.bin` names an entrant.

use std::array;

use arena2048_game::random::Digest;

/// Unlike an entrant's number, it stays the same when other entrants come and go, so replays can
/// be copied from folder to folder unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NameHash(pub [u8; 6]);

impl NameHash {
    pub fn of(name: &str) -> Self {
        let digest = Digest::of([name]);
        Self(array::from_fn(|index| digest.as_ref()[index]))
    }
}
