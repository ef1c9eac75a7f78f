//! A finished chart, with its title and caption.

use super::canvas::Canvas;
use super::style::{NARROW, STYLE};

pub(in crate::report) struct Figure {
    /// Part of a file's name, so it never contains a user's text.
    pub slug: String,
    pub title: String,
    pub caption: String,
    pub(super) canvas: Canvas,
}

impl Figure {
    pub(super) fn new(slug: &str, title: &str, caption: impl Into<String>, canvas: Canvas) -> Self {
        Self {
            slug: slug.to_owned(),
            title: title.to_owned(),
            caption: caption.into(),
            canvas,
        }
    }

    pub fn is_wide(&self) -> bool {
        self.canvas.width > NARROW
    }

    /// SVG to embed in a page that includes [`STYLE`].
    pub fn inline(&self) -> String {
        self.canvas.to_svg(&self.title, None)
    }

    /// A complete SVG file. It is meant for papers, so its background is always white.
    pub fn standalone(&self) -> String {
        self.canvas.to_svg(&self.title, Some(STYLE))
    }
}
