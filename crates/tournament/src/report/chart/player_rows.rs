//! The frame of a chart that gives each Player a row, whether there are 2 or 200.

use super::canvas::{self, Anchor, Canvas, Colour, LINE, Point};
use super::mean_score::tooltip;
use super::style::{NARROW, WIDE};
use crate::report::{Standing, words};

/// With more Players than this, rows are too thin for names, and are labelled by place.
pub(super) const MOST_NAMED: usize = 48;

const TOP: f64 = 6.0;

/// The space for an axis under the rows.
const AXIS_HEIGHT: f64 = 42.0;

/// The steps from the palest shade to the deepest.
const SHADES: f64 = 10.0;

pub(super) struct PlayerRows<'a> {
    players: &'a [Standing],
    /// The height of one row.
    pub height: f64,
    pub left: f64,
    pub right: f64,
}

impl<'a> PlayerRows<'a> {
    /// Also returns a canvas with the names already drawn.
    pub fn new(players: &'a [Standing]) -> (Self, Canvas) {
        Self::with_room(players, 0.0)
    }

    /// Like [`new`](Self::new), and wide if a narrow chart has less than `room` beside the names.
    pub fn with_room(players: &'a [Standing], room: f64) -> (Self, Canvas) {
        let height = match players.len() {
            ..=3 => 56.0,
            4..=6 => 40.0,
            7..=12 => 28.0,
            13..=MOST_NAMED => 18.0,
            count => (600.0 / count as f64).floor().max(2.0),
        };
        let is_named = players.len() <= MOST_NAMED;
        let name_width = |player: &Standing| canvas::text_width(&words::name(player.player()));
        let longest = players.iter().map(name_width).fold(0.0, f64::max);
        let is_small =
            players.len() <= 8 && longest < 0.4 * NARROW && longest + room + 52.0 < NARROW;
        let width = if is_small { NARROW } else { WIDE };
        // The place, and then the name or a tick.
        let (indent, room) = if is_named {
            (16.0, longest.min(0.48 * width).ceil())
        } else {
            (44.0, -8.0)
        };

        let rows = Self {
            players,
            height,
            left: indent + room + 16.0,
            right: width - 20.0,
        };
        let mut canvas = Canvas::new(width, rows.bottom() + AXIS_HEIGHT);
        let stride = stride(if is_named { 1.0 } else { 2.0 * LINE / height });
        for row in (0..players.len()).filter(|&row| is_marked(row, stride)) {
            let y = rows.middle(row);
            canvas.text("faint", Anchor::End, (indent, y), &(row + 1).to_string());
            if is_named {
                let name = canvas::fitted(players[row].player(), room + 7.0);
                canvas.text("ink", Anchor::Start, (indent + 8.0, y), &name);
            } else {
                canvas.line("faint", 1.0, &[(indent + 3.0, y), (indent + 7.0, y)]);
            }
        }
        if !is_named {
            canvas.vertical_text("ink", (LINE / 2.0, rows.bottom() / 2.0), "Player, by place");
        }
        (rows, canvas)
    }

    pub fn top(&self, row: usize) -> f64 {
        TOP + self.height * row as f64
    }

    pub fn middle(&self, row: usize) -> f64 {
        self.top(row) + self.height / 2.0
    }

    pub fn bottom(&self) -> f64 {
        self.top(self.players.len())
    }

    /// Whether a row can hold text.
    pub fn fits_text(&self) -> bool {
        self.height >= LINE
    }

    /// Lays a tooltip over each row.
    pub fn add_tooltips(&self, canvas: &mut Canvas) {
        for (row, player) in self.players.iter().enumerate() {
            let whole = ((0.0, self.top(row)), (self.right, self.height));
            let text = format!("{}. {}", row + 1, tooltip(player));
            canvas.with_tooltip(&text, |canvas| canvas.boxes("ground", 0.0, &[whole]));
        }
    }

    /// Divides the rows into `count` columns, and labels those under the last row.
    pub fn columns(
        &self,
        canvas: &mut Canvas,
        count: usize,
        title: &str,
        label: impl Fn(usize) -> String,
    ) -> ShadedCells {
        let width = ((self.right - self.left) / count as f64).floor().max(1.0);
        let stride = stride((canvas::text_width(&label(count - 1)) + 2.0) / width);
        let y = self.bottom() + 12.0;
        for column in (0..count).filter(|&column| is_marked(column, stride)) {
            let x = self.left + width * (column as f64 + 0.5);
            canvas.text("faint", Anchor::Middle, (x, y), &label(column));
        }
        let middle = self.left + width * count as f64 / 2.0;
        canvas.text("ink", Anchor::Middle, (middle, y + 2.0 + LINE), title);
        ShadedCells {
            corner: (self.left, TOP),
            size: (width, self.height),
            gap: if self.fits_text() { 1.0 } else { 0.0 },
        }
    }
}

/// The first round number from `least` up.
fn stride(least: f64) -> usize {
    let strides = [1, 2, 5, 10, 20, 50];
    strides
        .into_iter()
        .find(|&stride| stride as f64 >= least)
        .unwrap_or(100)
}

/// Whether to label this row or column: the first, and then the 10th, the 20th and so on.
fn is_marked(index: usize, stride: usize) -> bool {
    match stride {
        ..=2 => index.is_multiple_of(stride),
        _ => index == 0 || (index + 1).is_multiple_of(stride),
    }
}

/// A colour, and how deep it is from 0 to 1.
pub(super) type Shade = (Colour, f64);

/// A grid of shaded cells.
pub(super) struct ShadedCells {
    corner: Point,
    pub size: Point,
    gap: f64,
}

impl ShadedCells {
    pub fn area(&self, row: usize, column: usize) -> (Point, Point) {
        let ((x, y), (width, height)) = (self.corner, self.size);
        let corner = (x + width * column as f64, y + height * row as f64);
        (corner, (width - self.gap, height - self.gap))
    }

    pub fn centre(&self, row: usize, column: usize) -> Point {
        let ((x, y), (width, height)) = self.area(row, column);
        (x + width / 2.0, y + height / 2.0)
    }

    /// All the cells of one shade are one shape, so that 40,000 of them stay small.
    pub fn shade(&self, canvas: &mut Canvas, cells: impl Iterator<Item = (usize, usize, Shade)>) {
        let mut shapes = std::collections::BTreeMap::<_, Vec<(Point, Point)>>::new();
        for (row, column, (colour, depth)) in cells {
            let boxes = shapes
                .entry((colour, (depth * SHADES).round() as u8))
                .or_default();
            let (corner, size) = self.area(row, column);
            match boxes.last_mut() {
                Some(((x, y), (width, _))) if (*x + *width, *y) == corner => *width += size.0,
                _ => boxes.push((corner, size)),
            }
        }
        for ((colour, step), boxes) in shapes {
            paint(canvas, (colour, f64::from(step) / SHADES), &boxes);
        }
    }

    /// Adds a legend of the shades below the chart, for cells too small to show their own numbers.
    pub fn add_key(&self, canvas: &mut Canvas, title: &str, shade: fn(f64) -> Shade) {
        let (left, top) = (self.corner.0, canvas.height + 4.0);
        for step in 0..=10 {
            let (x, share) = (left + 40.0 * f64::from(step), f64::from(step) / 10.0);
            paint(canvas, shade(share), &[((x, top), (40.0, LINE + 2.0))]);
            let centre = (x + 20.0, top + 1.0 + LINE / 2.0);
            canvas.text("ink", Anchor::Middle, centre, &words::percent(share));
        }
        canvas.text(
            "ink",
            Anchor::Start,
            (left + 450.0, top + 1.0 + LINE / 2.0),
            title,
        );
        canvas.height += LINE + 12.0;
    }
}

/// Even the deepest shade leaves text legible, and even the palest shows that a cell is there.
fn paint(canvas: &mut Canvas, (colour, depth): Shade, boxes: &[(Point, Point)]) {
    if depth < 0.5 / SHADES {
        canvas.boxes("faint", 0.07, boxes)
    } else {
        canvas.boxes(colour, 0.05 + 0.62 * depth, boxes)
    }
}
