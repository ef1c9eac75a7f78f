//! The placements open to the Computer, and the order in which to try them.

use arena2048_game::agent::Placement;
use arena2048_game::rules::{Cell, Cells, Tile};

/// A placement in a byte: three bits each of row and column, and two of rank, 0 for a drawn value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::search) struct PackedPlacement(u8);

impl PackedPlacement {
    #[inline]
    pub fn from_code(code: u8) -> Self {
        Self(code)
    }

    #[inline]
    pub fn code(self) -> u8 {
        self.0
    }

    #[inline]
    pub fn cell(self) -> Cell {
        Cell::new(usize::from(self.0 >> 5), usize::from(self.0 >> 2 & 7))
    }

    #[inline]
    pub fn tile(self) -> Option<Tile> {
        Tile::from_rank(self.0 & 3)
    }

    pub fn placement(self) -> Placement {
        let placement = Placement::at(self.cell());
        self.tile()
            .map_or(placement, |tile| placement.with_tile(tile))
    }
}

/// What say the Computer has in the value of a tile.
#[derive(Clone, Copy)]
pub(in crate::search) struct TileChoice {
    /// The lowest rank that it can choose.
    rank: u8,
    /// Whether it can choose the next one too.
    has_next: bool,
}

impl TileChoice {
    /// It names a 2 or a 4.
    pub const PICKED: Self = Self {
        rank: 1,
        has_next: true,
    };
    /// The referee draws the value once the cell is chosen.
    pub const DRAWN: Self = Self::only(0);

    const fn only(rank: u8) -> Self {
        let has_next = false;
        Self { rank, has_next }
    }

    /// Narrows these to the one value that the referee draws, if `four_chance` is 0 or 1.
    pub fn unless_certain(self, four_chance: f64) -> Self {
        match four_chance {
            0.0 => Self::only(1),
            1.0 => Self::only(2),
            _ => self,
        }
    }

    /// Every placement on `cells`, once each, beginning with those of `hints` that are among them.
    #[inline(always)]
    pub fn placements(
        self,
        cells: Cells,
        hints: [Option<PackedPlacement>; 2],
    ) -> UntriedPlacements {
        UntriedPlacements {
            hints,
            rank: self.rank,
            lower: cells.bits(),
            higher: if self.has_next { cells.bits() } else { 0 },
        }
    }
}

/// The placements that have not been tried. After the hints, they come cell by cell.
#[derive(Clone, Copy)]
pub(in crate::search) struct UntriedPlacements {
    hints: [Option<PackedPlacement>; 2],
    rank: u8,
    /// The bits of the cells that are open to a tile of `rank`, and to one of the next.
    lower: u64,
    higher: u64,
}

impl UntriedPlacements {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.lower | self.higher == 0
    }

    /// Returns whether it was there.
    #[inline(always)]
    pub fn remove(&mut self, choice: PackedPlacement) -> bool {
        let bit = 1 << (choice.0 >> 2);
        let lower = if choice.0 & 3 == self.rank { bit } else { 0 };
        let higher = bit ^ lower;
        let was_there = self.lower & lower | self.higher & higher != 0;
        self.lower &= !lower;
        self.higher &= !higher;
        was_there
    }
}

impl Iterator for UntriedPlacements {
    type Item = PackedPlacement;

    #[inline(always)]
    fn next(&mut self) -> Option<PackedPlacement> {
        for index in 0..2 {
            if let Some(hint) = self.hints[index].take()
                && self.remove(hint)
            {
                return Some(hint);
            }
        }
        if self.is_empty() {
            return None;
        }
        let place = (self.lower | self.higher).trailing_zeros() as u8;
        let is_higher = self.lower >> place & 1 == 0;
        let choice = PackedPlacement(place << 2 | (self.rank + u8::from(is_higher)));
        self.remove(choice);
        Some(choice)
    }
}
