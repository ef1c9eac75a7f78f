//! Which charts a table of standings gets.

use super::{Figure, endings, head_to_head, player_rows, progress, reach, scores, speed, sweep};
use crate::report::{Leaderboard, Standing};

/// When there are too many Players to name, the best this many get extra charts of their own.
const LEADERS: usize = 12;

/// The charts of the `most` best Players. A chart with nothing to show is left out.
pub(in crate::report) fn figures(board: &Leaderboard, most: usize) -> Vec<Figure> {
    let players = best(board, most);
    if players.is_empty() {
        return Vec::new();
    }
    let pairs = board.pairs();
    let mut figures = vec![scores::distributions(players)];
    figures.extend(reach::figure(players));
    figures.extend(head_to_head::figure(&pairs, players));
    if players.len() > player_rows::MOST_NAMED {
        let leaders = &players[..LEADERS];
        let close_ups = [
            Some(scores::distributions(leaders)),
            head_to_head::figure(&pairs, leaders),
        ];
        figures.extend(close_ups.into_iter().flatten().map(|figure| Figure {
            slug: figure.slug + "-leaders",
            title: format!("{}, of the best {LEADERS}", figure.title),
            ..figure
        }));
    }
    figures.extend(speed::figure(players));
    figures.extend(progress::figures(players));
    figures.extend(sweep::figures(players));
    figures.extend(endings::figure(players));
    figures
}

/// The standings as a chart. The page has them as a table.
pub(in crate::report) fn means(board: &Leaderboard, most: usize) -> Option<Figure> {
    let players = best(board, most);
    (!players.is_empty()).then(|| scores::means(players))
}

pub(super) fn best(board: &Leaderboard, most: usize) -> &[Standing] {
    let played = board.standings.partition_point(|row| row.games() > 0);
    &board.standings[..played.min(most)]
}
