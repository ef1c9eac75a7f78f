//! The bitboards and the vector paths against the slide tile by tile.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{ByteBoard, Direction, DoubleBitboard, Grid, Size, VectorPath};

fn assert_boards_agree(ranks: [u8; 16]) {
    let (mut packed, mut plain) = (DoubleBitboard::default(), ByteBoard::empty(Size::CLASSIC));
    for (cell, rank) in Size::CLASSIC.cells().zip(ranks) {
        packed.set_rank(cell, rank);
        plain.set_rank(cell, rank);
    }
    assert_eq!(packed.empty_cells(), plain.empty_cells(), "{ranks:?}");
    assert_eq!(packed.legal_moves(), plain.legal_moves(), "{ranks:?}");
    let is_dead = plain.empty_cells().is_empty() && plain.legal_moves().is_empty();
    assert_eq!(Grid::from(packed).is_dead(), is_dead, "{ranks:?}");
    let one_by_one = Direction::ALL.map(|direction| packed.slide(direction));
    assert_eq!(packed.slides(), one_by_one, "{ranks:?}");
    for direction in Direction::ALL {
        let (packed, packed_points) = packed.slide(direction);
        let (plain, plain_points) = plain.slide_tile_by_tile(direction);
        assert_eq!(packed_points, plain_points, "{ranks:?} {direction}");
        for cell in Size::CLASSIC.cells() {
            assert_eq!(packed.rank(cell), plain.rank(cell), "{ranks:?} {direction}");
        }
    }
}

#[test]
fn every_line_up_to_131072_slides_alike() {
    for line in 0..18_u32.pow(4) {
        let mut ranks = [0; 16];
        for along in 0..4 {
            ranks[4 + along as usize] = (line / 18_u32.pow(along) % 18) as u8;
        }
        assert_boards_agree(ranks);
    }
}

#[test]
fn a_dead_board_with_any_one_cell_changed_is_judged_alike() {
    let chequered: [u8; 16] = std::array::from_fn(|cell| 1 + (cell / 4 + 2 * cell) as u8 % 5);
    for (cell, rank) in (0..16).flat_map(|cell| (0..18).map(move |rank| (cell, rank))) {
        let mut ranks = chequered;
        ranks[cell] = rank;
        assert_boards_agree(ranks);
    }
}

/// Ranks from a narrow band, so that merges are common, on both sides of the four-bit limit.
fn crowded_ranks() -> impl Strategy<Value = [u8; 16]> {
    let lowest = prop_oneof![1..4_u8, 11..17_u8, 1..40_u8];
    (lowest, 1..6_u8).prop_flat_map(|(lowest, spread)| {
        prop::array::uniform16(prop_oneof![1 => Just(0), 4 => lowest..=lowest + spread])
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 5000,
        rng_seed: RngSeed::Fixed(2048),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_bitboards_and_the_byte_board_agree(ranks in crowded_ranks()) {
        assert_boards_agree(ranks);
    }

    #[test]
    fn the_largest_tile_and_the_sum_are_those_of_the_tiles(bits: u64, mask: u64) {
        let grid = super::Grid::from(super::Bitboard(bits & mask));
        let tiles = || grid.tiles().map(|(_, tile)| tile);
        assert_eq!(grid.max_tile(), tiles().max());
        assert_eq!(grid.total_of_tiles(), tiles().map(|tile| tile.value()).sum::<u64>());
    }

    #[test]
    fn every_vector_path_of_this_cpu_slides_alike(
        (rows, columns) in (2..=8_usize, 2..=8_usize),
        lowest in 1..45_u8,
        spread in 1..5_u8,
        draws in prop::collection::vec(0..12_u8, 64),
    ) {
        let mut board = ByteBoard::empty(Size::new(rows, columns).unwrap());
        for (cell, draw) in board.size().cells().zip(draws) {
            board.set_rank(cell, if draw < 2 { 0 } else { lowest + draw % spread });
        }
        let expected = Direction::ALL.map(|direction| board.slide_tile_by_tile(direction));
        for path in VectorPath::available() {
            assert_eq!(board.slides_by(path, Direction::ALL), expected, "{path}");
        }
        let empty = board.size().cells().filter(|&cell| board.rank(cell) == 0);
        assert!(board.empty_cells().eq(empty));
    }
}
