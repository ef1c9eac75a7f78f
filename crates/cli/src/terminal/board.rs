//! A grid in characters: coloured for a screen, or plain.

use anstyle::{Ansi256Color, Style};
use arena2048_game::rules::{Cell, Tile};

use crate::live::Frame;

const BOARD: Style = colours(16, 138);
const EMPTY: Style = colours(138, 181);
const NEWEST: Style = colours(16, 208).bold();

/// From 2 up. The last serves all larger tiles.
const TILES: [Style; 12] = [
    colours(238, 255),
    colours(238, 230),
    colours(235, 216),
    colours(235, 209),
    colours(231, 203),
    colours(231, 160),
    colours(235, 229),
    colours(235, 228),
    colours(235, 227),
    colours(235, 221),
    colours(235, 220),
    colours(231, 236),
];

const fn colours(text: u8, background: u8) -> Style {
    let (text, background) = (Ansi256Color(text), Ansi256Color(background));
    text.on_default()
        .bg_color(Some(anstyle::Color::Ansi256(background)))
}

/// How much room the cells get.
#[derive(Clone, Copy)]
pub(super) struct BoardScale {
    cell_height: usize,
    min_cell_width: usize,
    gap: usize,
}

impl BoardScale {
    /// The largest first.
    pub const ALL: [Self; 3] = [Self::new(3, 8, 1), Self::new(1, 6, 1), Self::new(1, 0, 0)];

    const fn new(cell_height: usize, min_cell_width: usize, gap: usize) -> Self {
        Self {
            cell_height,
            min_cell_width,
            gap,
        }
    }

    /// The width and height of the board.
    pub fn measure(self, frame: &Frame) -> (usize, usize) {
        let size = frame.grid.size();
        let width = size.columns() * (self.cell_width(frame) + 2 * self.gap) + 2 * self.gap;
        let height = size.rows() * (self.cell_height + self.gap) + self.gap;
        (width, height)
    }

    /// Leaves room for the brackets around a new tile.
    fn cell_width(self, frame: &Frame) -> usize {
        self.min_cell_width.max(digits(frame) + 2)
    }

    /// A new tile is in brackets as well as in orange, for screens without colour and for
    /// colour-blind people.
    pub fn draw(self, frame: &Frame) -> Vec<String> {
        let (size, width) = (frame.grid.size(), self.cell_width(frame));
        let background = |count| format!("{BOARD}{}{BOARD:#}", " ".repeat(count));
        let border = vec![background(self.measure(frame).0); self.gap];
        let gap = background(2 * self.gap);

        let mut lines = border.clone();
        for row in 0..size.rows() {
            for line_in_cell in 0..self.cell_height {
                let mut line = gap.clone();
                for column in 0..size.columns() {
                    let (style, label) = style_and_label(frame, Cell::new(row, column));
                    let is_middle = line_in_cell == self.cell_height / 2;
                    let label = if is_middle { label.as_str() } else { "" };
                    line += &format!("{style}{label:^width$}{style:#}{gap}");
                }
                lines.push(line);
            }
            lines.extend_from_slice(&border);
        }
        lines
    }
}

fn style_and_label(frame: &Frame, cell: Cell) -> (Style, String) {
    match frame.grid.get(cell) {
        None => (EMPTY, ".".to_owned()),
        Some(tile) if frame.placed.contains(cell) => (NEWEST, format!("[{tile}]")),
        Some(tile) => {
            let shade = usize::from(tile.rank() - 1).min(TILES.len() - 1);
            (TILES[shade].bold(), tile.to_string())
        }
    }
}

/// The length of the largest tile.
fn digits(frame: &Frame) -> usize {
    let largest = frame.grid.max_tile().unwrap_or(Tile::TWO);
    largest.to_string().len()
}

/// Right-aligned columns, with a star after each new tile. `suggest` reads it back.
pub(super) fn plain(frame: &Frame) -> String {
    let (size, width) = (frame.grid.size(), digits(frame).max(4));
    let cell = |cell| {
        let tile = frame.grid.get(cell);
        let label = tile.map_or(".".to_owned(), |tile| tile.to_string());
        let star = if frame.placed.contains(cell) {
            '*'
        } else {
            ' '
        };
        format!("{label:>width$}{star}")
    };
    let line = |row| {
        let cells = (0..size.columns()).map(|column| cell(Cell::new(row, column)));
        format!("{}\n", cells.collect::<Vec<_>>().join(" ").trim_end())
    };
    (0..size.rows()).map(line).collect()
}
