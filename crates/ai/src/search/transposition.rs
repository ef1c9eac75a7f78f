//! The transposition table: what a search has already worked out about a board.

use std::fmt;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::deepening::Deepening;

/// A larger table saves fewer nodes than its cache misses cost.
const MOST_INDEX_BITS: u32 = 17;
/// The boards of a search's first so many moves are near the root, and this is room for them.
const TOP_MOVES: u8 = 3;
const TOP_INDEX_BITS: u32 = 14;

/// The memory of a table, kept from turn to turn. It holds none until it is first used.
#[derive(Default)]
pub(super) struct TableMemory {
    words: Vec<AtomicU64>,
    generation: u64,
}

/// One slot for each hash, which the newest entry takes. An entry is a byte, its `grade`, and `N`
/// words.
///
/// Threads share it with no lock. A slot's first word is the key mixed with the rest, so that one
/// which two threads wrote at once matches no key (the idea is Hyatt and Mann's).
#[derive(Clone, Copy)]
pub(super) struct TranspositionTable<'a> {
    words: &'a [AtomicU64],
    index_bits: u32,
    /// Mixed into every key and changed for each search, so forgetting costs nothing.
    salt: u64,
}

/// A main table, and one for the boards near the root. Their results took the longest, and there
/// the multitude of small ones cannot push them out before another thread or depth needs them.
#[derive(Clone, Copy)]
pub(super) struct TranspositionTables<'a>([TranspositionTable<'a>; 2]);

impl TableMemory {
    /// Empty tables, with `N` words to an entry, for a search to `depth`. The slots in use depend
    /// on that alone, so no search is affected by an earlier one. A shallow one stays in the cache.
    pub fn empty_tables(&mut self, depth: u8, entry_words: usize) -> TranspositionTables<'_> {
        let index_bits = (3 * u32::from(depth) + 1).clamp(u8::BITS, MOST_INDEX_BITS);
        let top_bits = index_bits.min(TOP_INDEX_BITS);
        let length = (1 + entry_words) << index_bits;
        let top_length = (1 + entry_words) << top_bits;
        if self.words.len() < length + top_length {
            self.words
                .resize_with(length + top_length, AtomicU64::default);
        }
        self.generation += 1;
        let salt = self.generation.wrapping_mul(0xD6E8_FEB8_6659_FD93);
        let table = |words, index_bits| TranspositionTable {
            words,
            index_bits,
            salt: salt ^ salt >> 29,
        };
        let (main, top) = self.words.split_at(length);
        TranspositionTables([table(main, index_bits), table(top, top_bits)])
    }
}

impl<'a> TranspositionTables<'a> {
    /// The table for boards with `depth` slides to go.
    #[inline(always)]
    pub fn at(&self, depth: u8, deepening: &Deepening) -> TranspositionTable<'a> {
        self.0[usize::from(depth + TOP_MOVES >= deepening.depth())]
    }

    /// The main table, for every board.
    pub fn undivided(self) -> Self {
        Self([self.0[0]; 2])
    }
}

impl TranspositionTable<'_> {
    /// What the slot of `key` holds. A grade above 255 says that it is about some other board,
    /// which lets a caller test both with one comparison and no branch.
    #[inline(always)]
    pub fn look_up<const N: usize>(&self, key: u64) -> (u64, [u64; N]) {
        let slot = self.slot::<N>(key);
        let (mut grade, mut entry) = (slot[0].load(Relaxed) ^ self.label(key), [0; N]);
        for (word, stored) in entry.iter_mut().zip(&slot[1..]) {
            *word = stored.load(Relaxed);
            grade ^= *word;
        }
        (grade, entry)
    }

    #[inline(always)]
    pub fn put<const N: usize>(&self, key: u64, grade: u8, entry: [u64; N]) {
        let slot = self.slot::<N>(key);
        let mut check = self.label(key) ^ u64::from(grade);
        for (word, stored) in entry.into_iter().zip(&slot[1..]) {
            stored.store(word, Relaxed);
            check ^= word;
        }
        slot[0].store(check, Relaxed);
    }

    /// The slot's place gives away the key's top byte, which makes room for the grade.
    #[inline(always)]
    fn label(&self, key: u64) -> u64 {
        key << u8::BITS ^ self.salt
    }

    #[inline(always)]
    fn slot<const N: usize>(&self, key: u64) -> &[AtomicU64] {
        let start = (key >> (64 - self.index_bits)) as usize * (1 + N);
        &self.words[start..start + 1 + N]
    }
}

impl fmt::Debug for TableMemory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TableMemory({} words)", self.words.len())
    }
}
