//! The one-way hash behind seeds and fingerprints.

use std::fmt;
use std::io::{self, Read};

use sha2::{Digest as _, Sha256};

/// The first 128 bits of a SHA-256.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Digest([u8; 16]);

impl Digest {
    /// Hashes each part after its length, so that `ab`, `c` differs from `a`, `bc`.
    pub fn of(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        let mut hasher = Sha256::new();
        for part in parts {
            hasher.update((part.as_ref().len() as u64).to_le_bytes());
            hasher.update(part);
        }
        let hash = hasher.finalize();
        Self(std::array::from_fn(|index| hash[index]))
    }

    /// Hashes source code, ignoring whether its lines end in LF or CRLF.
    pub fn of_source(source: &str) -> Self {
        Self::of(source.lines())
    }

    /// Hashes a file of any size.
    pub fn of_reader(mut reader: impl Read) -> io::Result<Self> {
        let (mut digest, mut block) = (Self::of([""]), Vec::new());
        while reader.by_ref().take(1 << 20).read_to_end(&mut block)? > 0 {
            digest = Self::of([digest.as_ref(), &block]);
            block.clear();
        }
        Ok(digest)
    }

    pub(crate) fn from_u128(bits: u128) -> Self {
        Self(bits.to_le_bytes())
    }

    pub fn to_u128(self) -> u128 {
        u128::from_le_bytes(self.0)
    }
}

impl AsRef<[u8]> for Digest {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// Writes 64 bits as letters, since a spreadsheet may read hex digits as a number.
impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut nibbles = self.0[..8].iter().flat_map(|byte| [byte >> 4, byte & 0xF]);
        nibbles.try_for_each(|nibble| write!(f, "{}", char::from(b'k' + nibble)))
    }
}
