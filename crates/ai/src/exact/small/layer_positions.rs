//! The positions of one layer as they are stored, each with a number of its own.
//!
//! Only positions in which a tile is due are stored, since they are fewer, and one slide leads from
//! any other to them. They are grouped by the number of tiles that are due.

use super::packed_grid::PackedGrid;
use crate::exact::LayerBytes;

/// Keys are compared this many at a time, which takes a few vector instructions and no branch.
const WINDOW: usize = 8;
const MULTIPLIER: u32 = 0x9E37_79B1;
/// Its product with [`MULTIPLIER`] is 1.
const INVERSE_MULTIPLIER: u32 = 0x0E8B_2F51;

/// Identifies a canonical grid within its layer. The ninth cell is left out, since the sum
/// determines it. The rest is multiplied to spread the keys evenly, so that the top bits of a key
/// say where to look for it.
pub(super) type Key = u32;

#[inline(always)]
pub(super) fn key_of(canonical: PackedGrid) -> Key {
    (canonical.0 as u32).wrapping_mul(MULTIPLIER)
}

#[inline]
pub(super) fn grid_of(key: Key, sum: u64) -> PackedGrid {
    let eight_cells = PackedGrid(key.wrapping_mul(INVERSE_MULTIPLIER).into());
    let ninth_rank = sum
        .saturating_sub(eight_cells.sum())
        .checked_ilog2()
        .unwrap_or(0);
    PackedGrid(eight_cells.0 | u64::from(ninth_rank) << 32)
}

#[derive(Default)]
pub(super) struct LayerPositions<'a> {
    /// How many the layer has with the Player to move.
    pub before_slide: u64,
    groups: Vec<KeyGroup<'a>>,
}

struct KeyGroup<'a> {
    /// The number of its first position.
    first: usize,
    /// For each value of a key's top bits, where such keys start. Its length is a power of two.
    buckets: &'a [u32],
    /// In order, and then a window of padding.
    keys: &'a [Key],
}

impl<'a> LayerPositions<'a> {
    /// `groups` has the sorted keys of the positions with one tile due, then with two, and so on.
    pub fn write(before_slide: usize, groups: &[Vec<Key>]) -> Vec<u8> {
        let mut words = vec![before_slide as u32];
        for keys in groups {
            let buckets = (keys.len() / 4).next_power_of_two();
            words.extend([buckets as u32, (keys.len() + WINDOW) as u32]);
            let mut start = 0;
            for bucket in 0..buckets {
                let is_before = |key: &&Key| bucket_of(**key, buckets) < bucket;
                start += keys[start..].iter().take_while(is_before).count();
                words.push(start as u32);
            }
            words.extend(keys);
            words.extend([Key::MAX; WINDOW]);
        }
        bytemuck::cast_slice(&words).to_vec()
    }

    /// Whether `layer` is laid out as [`write`](Self::write) does it, which reading relies on.
    pub fn is_well_formed(layer: &LayerBytes, groups: usize) -> bool {
        fn after_group(words: &[u32]) -> Option<&[u32]> {
            let ([buckets, keys], rest) = words.split_first_chunk()?;
            let (starts, rest) = rest.split_at_checked(*buckets as usize)?;
            let count = (*keys as usize).checked_sub(WINDOW)?;
            let is_within = *starts.iter().max()? as usize <= count;
            rest.get(*keys as usize..).filter(|_| is_within)
        }
        let Ok([_, words @ ..]) = bytemuck::try_cast_slice(layer) else {
            return false;
        };
        let rest = (0..groups).try_fold(words, |words, _| after_group(words));
        rest.is_some_and(<[u32]>::is_empty)
    }

    /// A layer that is not there has no positions.
    pub fn read(layer: Option<&'a LayerBytes>) -> Self {
        let mut positions = Self::default();
        let Some((&before_slide, mut words)) =
            layer.and_then(|bytes| bytes.as_slice::<u32>().split_first())
        else {
            return positions;
        };
        positions.before_slide = before_slide.into();
        while let [buckets, keys, rest @ ..] = words {
            let (buckets, rest) = rest.split_at(*buckets as usize);
            let (keys, rest) = rest.split_at(*keys as usize);
            let first = positions.count();
            positions.groups.push(KeyGroup {
                first,
                buckets,
                keys,
            });
            words = rest;
        }
        positions
    }

    pub fn count(&self) -> usize {
        let last = self.groups.last();
        last.map_or(0, |group| group.first + group.keys.len() - WINDOW)
    }

    /// The keys of the positions with `due` tiles to place, in the order of their numbers.
    pub fn keys(&self, due: usize) -> &'a [Key] {
        let group = self.groups.get(due - 1);
        group.map_or(&[], |group| &group.keys[..group.keys.len() - WINDOW])
    }

    #[inline(always)]
    pub fn number(&self, canonical: PackedGrid, due: usize) -> Option<usize> {
        let (group, key) = (self.groups.get(due.wrapping_sub(1))?, key_of(canonical));
        let mut index = group.buckets[bucket_of(key, group.buckets.len())] as usize;
        loop {
            let window: &[Key; WINDOW] = group.keys[index..].first_chunk()?;
            let before: u32 = window.iter().map(|&other| u32::from(other < key)).sum();
            index += before as usize;
            if (before as usize) < WINDOW {
                let is_there = group.keys[index] == key && index + WINDOW < group.keys.len();
                return is_there.then_some(group.first + index);
            }
        }
    }
}

#[inline(always)]
fn bucket_of(key: Key, buckets: usize) -> usize {
    ((u64::from(key) * buckets as u64) >> 32) as usize
}
