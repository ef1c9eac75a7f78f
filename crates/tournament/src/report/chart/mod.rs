//! The charts of a board, as SVG.

mod axis;
mod canvas;
mod learning;
mod matrix;
mod reach;
mod rows;
mod scores;
mod speed;
mod sweep;

pub(super) use axis::Axis;
use canvas::Canvas;
pub use learning::learning_curve;

use super::{Board, Standing};

/// The colours and the type of every chart, on a light ground.
pub(super) const STYLE: &str = include_str!("chart.css");

/// The widths of a chart that shares a line of the page, and of one that fills it.
const NARROW: f64 = 540.0;
const WIDE: f64 = 1100.0;

/// Among too many Players to name, this many get a close-up.
const LEADERS: usize = 12;

/// The colours that tell series apart, as classes of [`STYLE`].
const SERIES: [&str; 7] = ["blue", "orange", "green", "purple", "sky", "amber", "ink"];

pub(super) struct Figure {
    /// For a file's name, so made only of our own words.
    pub slug: String,
    pub title: String,
    pub caption: String,
    canvas: Canvas,
}

impl Figure {
    fn new(slug: &str, title: &str, caption: impl Into<String>, canvas: Canvas) -> Self {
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

    /// For a page that has [`STYLE`].
    pub fn inline(&self) -> String {
        self.canvas.to_svg(&self.title, None)
    }

    /// For a paper, and so always on white.
    pub fn standalone(&self) -> String {
        self.canvas.to_svg(&self.title, Some(STYLE))
    }
}

/// Each chart that has something to show of the `most` best Players.
pub(super) fn figures(board: &Board, most: usize) -> Vec<Figure> {
    let players = best(board, most);
    if players.is_empty() {
        return Vec::new();
    }
    let mut figures = vec![scores::distributions(players)];
    figures.extend(reach::figure(players));
    figures.extend(matrix::figure(board, players));
    if players.len() > rows::MOST_NAMED {
        let leaders = &players[..LEADERS];
        let close_ups = [
            Some(scores::distributions(leaders)),
            matrix::figure(board, leaders),
        ];
        figures.extend(close_ups.into_iter().flatten().map(|figure| Figure {
            slug: figure.slug + "-leaders",
            title: format!("{}, of the best {LEADERS}", figure.title),
            ..figure
        }));
    }
    figures.extend(speed::figure(players));
    figures.extend(sweep::figures(players));
    figures
}

/// The standings as a chart. The page has them as a table.
pub(super) fn means(board: &Board, most: usize) -> Option<Figure> {
    let players = best(board, most);
    (!players.is_empty()).then(|| scores::means(players))
}

fn best(board: &Board, most: usize) -> &[Standing] {
    let played = board.standings.partition_point(|row| row.games() > 0);
    &board.standings[..played.min(most)]
}

/// The low end of the interval, the mean and the high end. Charts get only Players with games.
fn mean_with_ends(standing: &Standing) -> [f64; 3] {
    let mean = standing.mean_score().unwrap_or(0.0);
    let ends = standing.interval;
    ends.map_or([mean; 3], |ends| [ends.low, mean, ends.high])
}

/// What hovering over a Player shows.
fn tooltip(standing: &Standing) -> String {
    use super::words::{name, score, span};
    let [_, mean, _] = mean_with_ends(standing);
    let interval = standing.interval.map(|ends| format!(" ({})", span(ends)));
    let (player, interval) = (name(standing.player()), interval.unwrap_or_default());
    format!("{player}: mean {}{interval}", score(mean))
}
