//! What a slide needs of a set of vector instructions.

pub(super) const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// Eight rows of eight ranks. Only `load` is unsafe: to hold a value shows that the CPU has its
/// instructions.
pub(super) trait VectorBoard: Copy {
    /// # Safety
    ///
    /// The CPU must have the instructions of this type's `VectorPath`.
    unsafe fn load(rows: [u64; 8]) -> Self;

    fn rows(self) -> [u64; 8];

    fn transposed(self) -> Self;

    /// Reverses the first `length` cells of each row.
    fn mirrored(self, length: usize) -> Self;

    fn tiles(self) -> u64;

    /// The cells that hold the same as the cell on their right.
    fn same_as_next(self) -> u64;

    /// Drops all but the cells in `kept`, and moves those to the left of their rows.
    fn packed(self, kept: u64) -> Self;

    /// Doubles the tiles on `cells`.
    fn doubled(self, cells: u64) -> Self;
}

/// For each `length`, the byte shuffle that reverses the first `length` cells of two rows.
pub(super) const MIRRORS: [[u8; 16]; 9] = {
    let mut mirrors = [[0; 16]; 9];
    let mut index = 0;
    while index < 9 * 16 {
        let (length, cell) = (index / 16, index % 16);
        mirrors[length][cell] = if cell % 8 < length {
            cell / 8 * 8 + length - 1 - cell % 8
        } else {
            cell
        } as u8;
        index += 1;
    }
    mirrors
};
