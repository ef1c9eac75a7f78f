//! A deal: all the luck of one game.

use super::{Digest, Rng};

/// Game N of a seed. Every pairing that plays a deal gets the same start grid, the same tile
/// values and the same Computer stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Deal {
    seed: u64,
    game: u64,
}

/// The independent streams of a deal. Each is a one-way hash, so none gives another away.
#[derive(Clone, Copy, Debug)]
pub enum Stream {
    /// The start grid, then the value of each new tile.
    Referee,
    Player,
    Computer,
}

impl Deal {
    /// Game `game` of `seed`. Games count from 1.
    pub const fn new(seed: u64, game: u64) -> Self {
        Self { seed, game }
    }

    /// A game to learn from. Its number is past any that a tournament plays.
    #[doc(hidden)]
    pub const fn for_training(seed: u64, episode: u64) -> Self {
        Self::new(seed, 1 << 63 | episode)
    }

    /// The tournament's seed.
    pub const fn seed(self) -> u64 {
        self.seed
    }

    /// The game's number, from 1.
    pub const fn game(self) -> u64 {
        self.game
    }

    #[doc(hidden)]
    pub fn rng(self, stream: Stream) -> Rng {
        Rng::from_digest(self.digest(stream))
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
