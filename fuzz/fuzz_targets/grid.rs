//! Grids as they are stored and as they are typed, and the other short words.
#![no_main]

use arena2048::{Direction, Grid, Size};
use arena2048_fuzz::shown;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (strict, typed) = (shown(text.parse::<Grid>()), shown(Grid::from_typed(text)));
    for grid in [strict, typed].into_iter().flatten() {
        let written = grid.to_string();
        assert_eq!(written.parse(), Ok(grid));
        assert_eq!(Grid::from_typed(&written), Ok(grid));
        for direction in Direction::ALL {
            let is_legal = grid.legal_moves().contains(direction);
            assert_eq!(grid.slide(direction).grid() != grid, is_legal);
        }
    }
    if let (Some(strict), Some(typed)) = (strict, typed) {
        assert_eq!(strict, typed);
    }
    shown(text.parse::<Size>());
    shown(text.parse::<Direction>());
});
