//! How often each Player reached each tile.

use arena2048_game::rules::Tile;

use super::Figure;
use super::canvas::Anchor;
use super::player_rows::{PlayerRows, Shade};
use crate::report::{Standing, words};

/// The pixels that a column needs for `100%`.
const LEAST_WIDTH: f64 = 38.0;

fn shade(share: f64) -> Shade {
    ("blue", share)
}

pub(super) fn figure(players: &[Standing]) -> Option<Figure> {
    let highest = players.iter().filter_map(Standing::max_tile).max()?.rank();
    let (rows, mut canvas) = PlayerRows::new(players);
    // From the last tile that nearly every game reaches, as far as there is room.
    let is_usual = |tile: &Tile| {
        players
            .iter()
            .all(|row| row.reach(*tile).is_none_or(|share| share > 0.99))
    };
    let usual = (1..=highest)
        .filter_map(Tile::from_rank)
        .rfind(is_usual)?
        .rank();
    let room = (((rows.right - rows.left) / LEAST_WIDTH) as u8).min(12);
    let lowest = usual.max(highest.saturating_sub(room - 1));
    let tiles: Vec<_> = (lowest..=highest).filter_map(Tile::from_rank).collect();

    let cells = rows.columns(&mut canvas, tiles.len(), "Tile", |column| {
        tiles[column].to_string()
    });
    let mut shares = Vec::new();
    for (row, player) in players.iter().enumerate() {
        let share = |(column, &tile)| Some((row, column, player.reach(tile)?));
        shares.extend(tiles.iter().enumerate().filter_map(share));
    }
    cells.shade(
        &mut canvas,
        shares
            .iter()
            .map(|&(row, column, share)| (row, column, shade(share))),
    );
    if !rows.fits_text() {
        cells.add_key(&mut canvas, "of games", shade);
        rows.add_tooltips(&mut canvas);
        shares.clear();
    }
    for (row, column, share) in shares {
        let interval = players[row].reach_interval(tiles[column]);
        canvas.with_tooltip(&words::rate_interval(interval), |canvas| {
            let colour = if share > 0.0 { "ink" } else { "faint" };
            canvas.text(
                colour,
                Anchor::Middle,
                cells.centre(row, column),
                &words::percent(share),
            );
        });
    }
    let caption = "The share of games that made the tile, or a larger one.";
    Some(Figure::new("reach", "Reach of each tile", caption, canvas))
}
