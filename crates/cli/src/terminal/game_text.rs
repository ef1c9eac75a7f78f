//! The lines that describe a game, which `play`, `replay` and `review` share.

use arena2048_game::agent::ByRole;
use arena2048_game::random::Deal;
use arena2048_game::rules::Rules;
use arena2048_tournament::report::words::{self, grouped};
use arena2048_tournament::results::Replay;

use super::board;
use crate::live::Frame;

/// The deal comes before the rules, since a narrow window cuts off the end of the line.
pub(super) fn title(names: ByRole<&str>, rules: &Rules, deal: Deal) -> String {
    let (seed, game) = (deal.seed(), deal.game());
    let ByRole { player, computer } = names.map(words::name);
    format!("{player} against {computer}; seed {seed}, game {game}; rules {rules}")
}

pub(super) fn replay_title(replay: &Replay) -> String {
    let (player, computer) = (replay.player(), replay.computer());
    title(
        ByRole { player, computer },
        replay.rules(),
        replay.record().deal(),
    )
}

pub(super) fn figures(frame: &Frame, rules: &Rules) -> Vec<String> {
    vec![
        format!("Score {}", grouped(frame.score)),
        format!("Moves {}", grouped(frame.moves)),
        format!("Target {}", frame.target(rules)),
    ]
}

/// The figures, the move that led to `frame`, and its grid, as plain text.
pub(super) fn position(frame: &Frame, rules: &Rules) -> String {
    let mut parts = figures(frame, rules);
    parts.extend(frame.direction.map(|slid| format!("After {slid}")));
    format!("{}\n{}", parts.join("   "), board::plain(frame))
}
