//! The built-in evaluations, on grids worked out by hand.

use arena2048::prelude::*;
use arena2048::search::{Corner, Shape, ShapeWeights};
use arena2048::{Rng, Size};

use crate::support::grid;

#[test]
fn corner_is_the_course_formula() {
    let open = grid("65536,8,0,0/0,4,0,0/0,0,0,2/0,0,0,32");
    assert_eq!(
        Corner.evaluate(&open),
        f64::from(65536 * 6 + 8 * 5 + 4 * 4 + 2)
    );
    assert_eq!(
        Corner.evaluate(&grid("8,4,2/2,2,16")),
        f64::from(24 + 8 + 2 + 4 + 2)
    );

    let lost = grid("8,4,2/2,32,16");
    let value = f64::from(24 + 8 + 2 + 4 + 32 - 2 * 32);
    assert_eq!(
        (Corner.evaluate(&lost), Corner.lost_value(&lost)),
        (value, Some(value))
    );
}

/// Shape with one weight at 1 and the others at 0. Height is the rank squared, and mass is the rank
/// cubed.
fn only(weight: fn(&mut ShapeWeights) -> &mut f64) -> Shape {
    let mut w = ShapeWeights::default();
    (w.empty_weight, w.merge_weight, w.merge_mass_weight) = (0.0, 0.0, 0.0);
    (w.monotonicity_weight, w.inner_monotonicity_weight) = (0.0, 0.0);
    (w.smoothness_weight, w.mass_weight) = (0.0, 0.0);
    (w.largest_weight, w.loss_weight) = (0.0, 0.0);
    (w.height_power, w.mass_power) = (2.0, 3.0);
    *weight(&mut w) = 1.0;
    Shape::new(w)
}

#[test]
fn each_weight_of_shape_counts_what_it_says() {
    let open = grid("8,2,4,0/4,0,4,4/0,0,0,0/0,0,0,0");
    let count = |weight| only(weight).evaluate(&open);
    // Every cell is in a row and in a column.
    assert_eq!(count(|w| &mut w.empty_weight), 2.0 * 10.0);
    assert_eq!(count(|w| &mut w.merge_weight), 2.0);
    assert_eq!(count(|w| &mut w.merge_mass_weight), 2.0 * 8.0);
    assert_eq!(count(|w| &mut w.monotonicity_weight), -(3.0 + 4.0));
    assert_eq!(count(|w| &mut w.inner_monotonicity_weight), -4.0);
    assert_eq!(count(|w| &mut w.smoothness_weight), -(3.0 + 1.0));
    assert_eq!(
        count(|w| &mut w.mass_weight),
        -2.0 * (27.0 + 1.0 + 4.0 * 8.0)
    );
    assert_eq!(count(|w| &mut w.largest_weight), 2.0 * 27.0);

    let lost = grid("2,4/8,2/2,32");
    assert_eq!(only(|w| &mut w.loss_weight).lost_value(&lost), Some(-25.0));
}

#[test]
fn shape_favours_no_side() {
    let (shape, mut rng) = (Shape::default(), Rng::new(1));
    for _ in 0..2000 {
        let (rows, columns) = (2 + rng.below(7), 2 + rng.below(7));
        let mut grid = Grid::empty(Size::new(rows, columns).unwrap());
        let mut turned = Grid::empty(Size::new(columns, rows).unwrap());
        for cell in grid.size().cells() {
            let tile = Tile::new(1 << rng.below(17));
            grid.set(cell, tile);
            turned.set(Cell::new(cell.column(), rows - 1 - cell.row()), tile);
        }
        let [value, turned] = [grid, turned].map(|grid| shape.evaluate(&grid));
        assert!(
            (value - turned).abs() <= 1e-4 * value.abs().max(1e5),
            "{grid}"
        );
    }
}
