use std::collections::HashMap;
use std::sync::Arc;

use arena2048_game::random::Rng;
use arena2048_game::rules::{Bitboard, Cell, Direction, Grid, Size, Tile};

use super::numbering::Numbering;
use super::problem::OFF_GOAL_REWARD;
use super::stored_chances::StoredChances;
use super::symmetry::Symmetry;
use super::{Endgame, Formation};
use crate::exact::{Cache, TableError};

/// With room for every position, so that nothing is left out.
const SEVEN: Formation = Formation {
    name: "seven",
    plan: ["####", "###*", "..*.", "...."],
    target: 3,
    smallest_wall: 3,
    largest_free: 2,
    remoteness: ["0000", "0000", "0000", "1111"],
    room: u32::MAX,
    least_chance: 1e-9,
    share_kept: 1.0,
    sequel: None,
};

const SIX: Formation = Formation {
    name: "six",
    plan: ["####", "##*.", "....", "...."],
    sequel: Some(&SEVEN),
    ..SEVEN
};

/// Few of its positions fit its room.
const TRUNCATED: Formation = Formation {
    name: "cramped",
    plan: ["###.", "###*", "..*.", "...."],
    target: 6,
    largest_free: 5,
    room: 3000,
    ..SEVEN
};

fn solve(formations: &[Formation]) -> (tempfile::TempDir, Vec<Arc<Endgame>>) {
    let folder = tempfile::tempdir().unwrap();
    let endgames = Endgame::open_all(formations, &Cache::at(folder.path()), &|_| Ok(()));
    (folder, endgames.unwrap())
}

/// The slow twin of the solver: plain recursion over real grids.
struct Recursion(&'static Formation, HashMap<Grid, f64>, Option<Box<Self>>);

impl Recursion {
    fn new(formation: &'static Formation) -> Self {
        let sequel = formation.sequel.map(|next| Box::new(Self::new(next)));
        Self(formation, HashMap::new(), sequel)
    }

    fn of_move(&mut self, grid: Grid, direction: Direction) -> f64 {
        let (formation, mut after) = (self.0, grid.slide(direction).grid());
        let cells = Size::CLASSIC.cells();
        let (walls, free): (Vec<_>, Vec<_>) = cells.partition(|&at| formation.sign(at) == b'#');
        if after == grid || walls.iter().any(|&at| after.get(at) != grid.get(at)) {
            return 0.0;
        }
        let is_target = |&at: &Cell| after.get(at) == Tile::from_rank(formation.target);
        let made: Vec<_> = free.into_iter().filter(is_target).collect();
        let on_goal = made.iter().find(|&&at| formation.sign(at) == b'*');
        match (on_goal, &mut self.2) {
            _ if made.is_empty() => self.after_slide(after),
            (None, _) => OFF_GOAL_REWARD.into(),
            (Some(_), None) => 1.0,
            // A second target is a wall where the sequel has none.
            (Some(_), Some(_)) if made.len() > 1 => 0.5,
            (Some(&at), Some(sequel)) => {
                after.set(at, Tile::new(1 << 20));
                (1.0 + sequel.after_slide(after)) / 2.0
            }
        }
    }

    fn after_slide(&mut self, grid: Grid) -> f64 {
        if let Some(&known) = self.1.get(&grid) {
            return known;
        }
        let mut mean = 0.0;
        for cell in grid.empty_cells() {
            for (tile, chance) in [(Tile::TWO, 0.9), (Tile::FOUR, 0.1)] {
                let mut next = grid;
                next.set(cell, tile);
                let moves = Direction::ALL.map(|direction| self.of_move(next, direction));
                let best = moves.into_iter().fold(0.0, f64::max);
                mean += chance * best / grid.empty_cells().len() as f64;
            }
        }
        self.1.insert(grid, mean);
        mean
    }
}

/// A random grid in the formation, with walls too large for four bits.
fn random_grid(formation: &Formation, rng: &mut Rng) -> Grid {
    let (mut grid, mut wall) = (Grid::empty(Size::CLASSIC), 18);
    for cell in Size::CLASSIC.cells() {
        let is_wall = formation.sign(cell) == b'#';
        wall -= u8::from(is_wall);
        let small = (rng.next_u64() % u64::from(formation.target)) as u8;
        grid.set(cell, Tile::from_rank(if is_wall { wall } else { small }));
    }
    grid
}

fn turned(grid: &Grid, symmetry: Symmetry) -> Grid {
    let mut turned = *grid;
    for cell in Size::CLASSIC.cells() {
        turned.set(cell, grid.get(symmetry.source(cell)));
    }
    turned
}

#[test]
fn tables_agree_with_plain_recursion_in_every_corner() {
    let (_folder, endgames) = solve(&[SEVEN, SIX]);
    for (formation, endgame) in [&SEVEN, &SIX].into_iter().zip(endgames) {
        let (mut recursion, mut rng, mut uncertain) = (Recursion::new(formation), Rng::new(1), 0);
        for _ in 0..200 {
            let grid = random_grid(formation, &mut rng);
            let expected = Direction::ALL.map(|direction| recursion.of_move(grid, direction));
            uncertain += expected
                .iter()
                .filter(|&&it| it > 0.41 && it < 0.999)
                .count();
            for symmetry in Symmetry::all() {
                let found = endgame
                    .chances(&turned(&grid, symmetry))
                    .unwrap_or_default();
                for (direction, expected) in Direction::ALL.into_iter().zip(expected) {
                    let found = f64::from(found[symmetry.direction(direction).index()]);
                    assert!(
                        (found - expected).abs() < 1e-4,
                        "{grid} {direction}: {found}, {expected}"
                    );
                }
            }
        }
        assert!(uncertain > 50, "{uncertain}");
    }
}

#[test]
fn a_symmetry_turns_cells_and_slides_alike() {
    let mut rng = Rng::new(2);
    for symmetry in Symmetry::all() {
        let grid = Grid::from(Bitboard(rng.next_u64() & 0x3333_3333_3333_3333));
        for direction in Direction::ALL {
            let turned_first = turned(&grid, symmetry).slide(symmetry.direction(direction));
            let slid_first = grid.slide(direction).grid();
            assert_eq!(turned_first.grid(), turned(&slid_first, symmetry));
        }
    }
}

#[test]
fn each_position_has_a_slot_of_its_own_and_others_have_none() {
    let numbering = Numbering::new(&TRUNCATED);
    let (layer, mut rng) = (numbering.layer(70).unwrap(), Rng::new(3));
    let mut boards = vec![Bitboard(0); layer.slots()];
    for (top, span) in layer.split(&mut boards) {
        layer.fill(top, span, |board| board);
    }
    assert!((3000..20_000).contains(&boards.len()), "{}", boards.len());
    for (slot, &board) in boards.iter().enumerate() {
        assert_eq!(layer.slot(board), slot);
    }

    let mut outside = 0;
    for &board in &boards[1..] {
        // A swap keeps the sum, and may move a wall.
        let [one, other] = [(); 2].map(|()| Cell::new(rng.below(4), rng.below(4)));
        let swapped = board
            .with_rank(one, board.rank(other))
            .with_rank(other, board.rank(one));
        match layer.slot(swapped) {
            0 => outside += u32::from(!boards.contains(&swapped)),
            slot => assert_eq!(boards[slot], swapped),
        }
    }
    assert!(outside > 1000, "{outside}");
}

#[test]
fn stored_chances_are_finest_near_certainty() {
    let mut chances = vec![0.0; 200];
    for (slot, chance) in [
        (1, 0.2),
        (63, 0.5),
        (64, 1.0),
        (130, 0.999_901),
        (199, 0.999_9),
    ] {
        chances[slot] = chance;
    }
    let bytes = StoredChances::write(&chances, 0.3);
    let mut aligned = vec![0_u64; bytes.len().div_ceil(8)];
    let aligned = &mut bytemuck::cast_slice_mut(&mut aligned)[..bytes.len()];
    aligned.copy_from_slice(&bytes);
    assert!(StoredChances::is_well_formed(aligned, 200));
    for cut in [1, 2, aligned.len()] {
        assert!(!StoredChances::is_well_formed(
            &aligned[..aligned.len() - cut],
            200
        ));
    }
    let stored = StoredChances::read(aligned, 200);
    assert_eq!(
        (stored.get(0), stored.get(1), stored.get(64)),
        (0.0, 0.0, 1.0)
    );
    assert!((stored.get(63) - 0.5).abs() < 2e-5);
    assert!(stored.get(130) > stored.get(199));
}

#[test]
fn a_table_is_used_while_its_walls_cannot_merge_and_the_smallest_is_at_a_goal() {
    let (_folder, endgames) = solve(&[TRUNCATED]);
    let knows = |grid: &str| endgames[0].chances(&grid.parse().unwrap()).is_some();
    assert!(knows("2048,1024,512,4/256,128,64,2/2,4,32,32/0,0,2,2"));
    // A wall below the target, and one that no tile can reach.
    assert!(knows("2048,1024,512,4/256,128,16,2/2,4,8,0/0,0,2,2"));
    assert!(knows("2,1024,512,4/256,128,64,2/2,4,32,32/0,0,2,2"));
    // A free tile as large as a wall, and a wall that is too small.
    assert!(!knows("2048,1024,512,4/256,128,16,2/2,4,16,0/0,0,2,2"));
    assert!(!knows("2048,1024,512,2/256,128,4,2/2,0,0,0/0,0,2,2"));
    // Walls that can merge at once, and pairs that should.
    assert!(!knows("2048,512,512,4/256,128,64,2/2,4,32,32/0,0,2,2"));
    assert!(!knows("2048,1024,64,4/256,64,128,2/2,4,32,32/0,0,2,2"));
    assert!(!knows("2048,1024,128,4/256,128,512,2/2,4,32,32/0,0,2,2"));
    // The new 64 would be far from the old one.
    assert!(!knows("2048,1024,512,4/64,128,256,2/2,4,32,32/0,0,2,2"));
    // Another shape.
    assert!(!knows("2048,1024,512,256/128,64,4,2/2,4,32,32/0,0,2,2"));
}

#[test]
fn tables_that_do_not_all_fit_are_refused_before_the_first_is_built() {
    let folder = tempfile::tempdir().unwrap();
    let vast = Formation {
        share_kept: 1e10,
        ..TRUNCATED
    };
    let opened = Endgame::open_all(&[SEVEN, vast], &Cache::at(folder.path()), &|_| Ok(()));
    let error = opened.unwrap_err();
    assert!(matches!(
        error,
        TableError::TooLittleDisk { .. } | TableError::TooLittleMemory { .. }
    ));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
