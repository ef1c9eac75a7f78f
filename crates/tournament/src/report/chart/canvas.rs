//! Writing SVG. All text goes through [`escaped`].

use std::fmt::{self, Display};

use askama::filters::{Html, escape};
use unicode_width::UnicodeWidthStr;

use super::style::SERIES;
use crate::report::words;

/// The height of a line of text, with a little room around it.
pub(super) const LINE: f64 = 16.0;

/// A class of `chart.css`.
pub(super) type Colour = &'static str;

/// From the left, and from the top.
pub(super) type Point = (f64, f64);

/// Which part of a text stands at its point.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

pub(super) struct Canvas {
    pub width: f64,
    pub height: f64,
    body: String,
}

/// A length to the hundredth of a pixel, with no needless zeros.
struct Px(f64);

impl Display for Px {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        ((self.0 * 100.0).round() / 100.0).fmt(f)
    }
}

fn escaped(text: &str) -> String {
    let Ok(safe) = escape(words::printable(text), Html);
    safe.to_string()
}

/// An estimate on the wide side, since the font depends on the reader's system.
pub(super) fn text_width(text: &str) -> f64 {
    6.6 * text.width() as f64
}

/// `text`, shortened to fit in `width`.
pub(super) fn fitted(text: &str, width: f64) -> String {
    let lengths = (1..=(width / text_width("x")).clamp(1.0, 100.0) as usize).rev();
    let mut shortened = lengths.map(|most| words::shortened(text, most));
    shortened
        .find(|text| text_width(text) <= width)
        .unwrap_or_default()
}

fn outline(points: &[Point]) -> String {
    let pairs: Vec<_> = points
        .iter()
        .map(|&(x, y)| format!("{} {}", Px(x), Px(y)))
        .collect();
    format!("M{}", pairs.join(" "))
}

impl Canvas {
    pub fn new(width: f64, height: f64) -> Self {
        let body = String::new();
        Self {
            width,
            height,
            body,
        }
    }

    pub fn line(&mut self, colour: Colour, thickness: f64, points: &[Point]) {
        let path = outline(points);
        self.body += &format!(
            r#"<path class="{colour}" d="{path}" fill="none" stroke="currentColor" stroke-width="{}"/>"#,
            Px(thickness)
        );
    }

    pub fn area(&mut self, colour: Colour, opacity: f64, points: &[Point]) {
        self.fill(colour, opacity, &outline(points));
    }

    /// Rectangles, each by its top left corner and its size.
    pub fn boxes(&mut self, colour: Colour, opacity: f64, boxes: &[(Point, Point)]) {
        let one = |&((x, y), (width, height)): &(Point, Point)| {
            format!("M{} {}h{}v{}H{0}z", Px(x), Px(y), Px(width), Px(height))
        };
        self.fill(colour, opacity, &boxes.iter().map(one).collect::<String>());
    }

    fn fill(&mut self, colour: Colour, opacity: f64, path: &str) {
        self.body += &format!(
            r#"<path class="{colour}" d="{path}" fill="currentColor" opacity="{}"/>"#,
            Px(opacity)
        );
    }

    pub fn dot(&mut self, colour: Colour, radius: f64, (x, y): Point) {
        let (x, y, radius) = (Px(x), Px(y), Px(radius));
        self.body += &format!(
            r#"<circle class="{colour}" cx="{x}" cy="{y}" r="{radius}" fill="currentColor"/>"#
        );
    }

    /// The marker of a series. Series differ in shape as well as in colour.
    pub fn marker(&mut self, series: usize, radius: f64, (x, y): Point) {
        let corners: &[Point] = match series % 4 {
            0 => return self.dot(SERIES[series], radius, (x, y)),
            1 => &[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
            2 => &[(0.0, -1.3), (1.2, 0.9), (-1.2, 0.9)],
            _ => &[(0.0, -1.3), (1.3, 0.0), (0.0, 1.3), (-1.3, 0.0)],
        };
        let corners: Vec<_> = corners
            .iter()
            .map(|(dx, dy)| (x + radius * dx, y + radius * dy))
            .collect();
        self.area(SERIES[series], 1.0, &corners);
    }

    /// Centred on the point's height.
    pub fn text(&mut self, colour: Colour, anchor: Anchor, (x, y): Point, text: &str) {
        let anchor = ["start", "middle", "end"][anchor as usize];
        let (x, y, text) = (Px(x), Px(y + 4.0), escaped(text));
        self.body += &format!(
            r#"<text class="{colour}" x="{x}" y="{y}" text-anchor="{anchor}" fill="currentColor">{text}</text>"#
        );
    }

    /// Text that reads from the bottom up.
    pub fn vertical_text(&mut self, colour: Colour, (x, y): Point, text: &str) {
        self.body += r#"<g transform="rotate(-90)">"#;
        self.text(colour, Anchor::Middle, (-y, x), text);
        self.body += "</g>";
    }

    /// Shows `text` while the pointer is over what `draw` draws.
    pub fn with_tooltip(&mut self, text: &str, draw: impl FnOnce(&mut Self)) {
        self.body += &format!("<g><title>{}</title>", escaped(text));
        draw(self);
        self.body += "</g>";
    }

    /// Draws the legend in lines that start at `corner`, and returns its height.
    pub fn legend(&mut self, corner: Point, names: &[String]) -> f64 {
        let (mut x, mut y) = corner;
        for (series, name) in names.iter().enumerate() {
            let name = fitted(name, self.width - corner.0 - 30.0);
            if x + 14.0 + text_width(&name) > self.width {
                (x, y) = (corner.0, y + LINE);
            }
            self.marker(series, 4.0, (x + 5.0, y + LINE / 2.0));
            self.text("ink", Anchor::Start, (x + 14.0, y + LINE / 2.0), &name);
            x += 26.0 + text_width(&name);
        }
        if names.is_empty() {
            0.0
        } else {
            y + LINE - corner.1
        }
    }

    /// With a `style` this is a complete SVG file, and without one it is for embedding in a page.
    pub fn to_svg(&self, title: &str, style: Option<&str>) -> String {
        let (width, height, title) = (Px(self.width), Px(self.height), escaped(title));
        let start = format!(
            r#"class="chart" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" aria-label="{title}""#
        );
        match style {
            None => format!("<svg {start}>{}</svg>", self.body),
            Some(style) => format!(
                "<svg xmlns=\"http://www.w3.org/2000/svg\" {start}>\n<style>{style}</style>\n\
                 <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}\n</svg>\n",
                self.body
            ),
        }
    }
}
