//! A deal: all the luck of one game.
#![warn(missing_docs)]

use super::{Digest, Rng};

/// Game N of a seed. Every pairing that plays a deal gets the same start grid, the same tile
/// values and the same Computer stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Deal {
    seed: u64,
    game: u64,
}

/// The independent streams of a deal. Each is seeded by a one-way hash, so none reveals another.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub enum Stream {
    /// The start grid, then the value of each new tile.
    Referee,
    Player,
    Computer,
}

impl Stream {
    /// This stream's random numbers in `deal`.
    pub fn of(self, deal: Deal) -> Rng {
        Rng::from_digest(deal.digest(self))
    }
}

impl Deal {
    /// Game `game` of `seed`. Games count from 1.
    pub const fn new(seed: u64, game: u64) -> Self {
        Self { seed, game }
    }

    /// The tournament's seed.
    pub const fn seed(self) -> u64 {
        self.seed
    }

    /// The game's number, from 1.
    pub const fn game(self) -> u64 {
        self.game
    }

    pub(crate) fn rng(self, stream: Stream) -> Rng {
        stream.of(self)
    }

    /// The seed that an agent is given: 32 bits, which any language's generator takes.
    pub(crate) fn agent_seed(self, stream: Stream) -> u32 {
        self.digest(stream).to_u128() as u32
    }

    fn digest(self, stream: Stream) -> Digest {
        let role: &[u8] = match stream {
            Stream::Referee => b"referee",
            Stream::Player => b"player",
            Stream::Computer => b"computer",
        };
        Digest::of([role, &self.seed.to_le_bytes(), &self.game.to_le_bytes()])
    }
}
