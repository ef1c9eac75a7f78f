//! The score of each version of a bot, which is recognised by names like `snake@v1`.

use std::collections::BTreeMap;

use super::{Figure, sweep};
use crate::report::{Standing, words};

const MOST_CHARTS: usize = 12;

pub(super) fn figures(players: &[Standing]) -> Vec<Figure> {
    let mut bots: BTreeMap<&str, sweep::Series> = BTreeMap::new();
    for player in players {
        if let Some((bot, version)) = player.player().rsplit_once('@') {
            bots.entry(bot).or_default().push((version, player));
        }
    }
    for (bot, versions) in &mut bots {
        versions.sort_by_key(|(_, player)| player.order.clone());
        let current = players.iter().find(|player| player.player() == *bot);
        versions.extend(current.map(|player| ("now", player)));
    }
    bots.retain(|_, versions| versions.len() > 1);
    let figure = |((bot, versions), number): ((_, sweep::Series), _)| {
        let labels = Vec::from_iter(versions.iter().map(|&(label, _)| label));
        let canvas = sweep::draw("Version", &labels, vec![(String::new(), versions)]);
        let title = format!("{}: progress", words::name(bot));
        let caption = "Means with 95% intervals, in the order that the versions were entered.";
        Figure::new(&format!("progress-{number}"), &title, caption, canvas)
    };
    bots.into_iter().zip(1..=MOST_CHARTS).map(figure).collect()
}
