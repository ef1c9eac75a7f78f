//! Going through a stored game with a judge.

use arena2048_ai::exact::is_solvable;
use arena2048_game::agent::Analysis;
use arena2048_game::referee::{Game, Scoresheet, SeatError};
use arena2048_game::rules::{Direction, Rules, Size};
use arena2048_tournament::report::words;
use arena2048_tournament::results::{Mistake, Replay, Review};

use super::contestant::Contestant;
use super::frame::Frame;
use super::seat::LiveSeat;
use super::transcript::Transcript;

/// Two moves whose values differ by less than this share are equal except for rounding.
const ROUNDING: f64 = 1e-12;

pub(crate) const OWN_SCALE: &str = "on the scale of the judge's own values";

/// The best judge for `rules`, and what its losses are counted in. `champion` plays better than
/// `ntuple`, but must first build its tables.
pub(crate) fn default_judge(rules: &Rules) -> (&'static str, &'static str) {
    match rules.size() {
        _ if is_solvable(rules) => ("perfect:", "in points of mean score against random tiles"),
        Size::CLASSIC => (
            "ntuple:depth=3",
            "in the sum of the tiles that the game ends with",
        ),
        _ => ("expectimax:", OWN_SCALE),
    }
}

/// A review, and what it leaves out.
pub(crate) struct ReviewedGame {
    /// With every move that lost anything.
    pub review: Review,
    /// Idle moves, which only an exact judge rates.
    pub unrated: u64,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum JudgeError {
    #[error(
        "`{0}` gives no values for moves, and so cannot judge; a Player that searches can, or a bot whose replies carry values"
    )]
    NoValues(String),
    #[error("the judge `{judge}` failed at move {turn}: {}", words::printable(&.cause.to_string()))]
    Failed {
        judge: String,
        turn: u64,
        cause: SeatError,
    },
}

impl ReviewedGame {
    /// Asks `judge` about the grid before each move. `progress` is told the share that is done.
    pub fn of(
        replay: &Replay,
        judge: &Contestant,
        progress: impl Fn(f64),
    ) -> Result<Self, JudgeError> {
        let (record, name) = (replay.record(), judge.name().trim_end_matches(':'));
        let check = |sheet: &Scoresheet<Frame>, turn| match sheet.error() {
            Some(cause) => Err(JudgeError::Failed {
                judge: name.to_owned(),
                turn,
                cause: cause.clone(),
            }),
            None => Ok(()),
        };
        let mut sheet = Frame::scoresheet(Game::new(replay.rules(), record.deal()));
        let mut seat = LiveSeat::start(judge, &mut sheet, &Transcript::default());
        check(&sheet, 1)?;

        let (mut mistakes, mut unrated) = (Vec::new(), 0);
        for (game, played) in replay.moves() {
            let turn = game.moves() + 1;
            sheet = Frame::scoresheet(game.clone());
            let rated = seat.run(&mut sheet, |game, seat| game.ask_for_values(seat));
            check(&sheet, turn)?;
            let analysis = rated
                .flatten()
                .ok_or_else(|| JudgeError::NoValues(name.to_owned()))?;
            unrated += u64::from(analysis.value(played).is_none());
            mistakes.extend(mistake(&game, played, &analysis));
            progress(turn as f64 / record.moves() as f64);
        }
        seat.end(&mut sheet, record.outcome());

        // As in a search, risk takes priority over value.
        let loss = |mistake: &Mistake| mistake.loss.unwrap_or(f64::INFINITY);
        mistakes.sort_by(|a, b| {
            let by_risk = b.added_risk.total_cmp(&a.added_risk);
            by_risk.then(loss(b).total_cmp(&loss(a)))
        });
        let review = Review {
            judge: name.to_owned(),
            is_exact: judge.entrant.kind() == "perfect",
            mistakes,
        };
        Ok(Self { review, unrated })
    }
}

fn mistake(game: &Game, played: Direction, analysis: &Analysis) -> Option<Mistake> {
    let better = analysis.best()?;
    let (best, got) = (analysis.value(better)?, analysis.value(played)?);
    let added_risk = analysis.risk(played)? - analysis.risk(better)?;
    let added_risk = if added_risk > ROUNDING {
        added_risk
    } else {
        0.0
    };
    let is_worse = best > got && best - got >= ROUNDING * best.abs();
    (is_worse || added_risk > 0.0).then(|| Mistake {
        turn: game.moves() + 1,
        grid: game.grid(),
        played,
        better,
        loss: Some(best - got).filter(|loss| loss.is_finite()),
        added_risk,
    })
}

#[cfg(test)]
mod tests {
    use arena2048_game::random::Deal;
    use arena2048_game::rules::Direction::{Down, Up};

    use super::*;

    #[test]
    fn a_risk_that_differs_by_rounding_alone_does_not_hide_the_loss() {
        let game = Game::new(&Rules::default(), Deal::new(1, 1));
        let mut analysis = Analysis::from_values([(Up, 500.0), (Down, 300.0)]);
        for (risk, cost) in [(0.1 + 0.2, "200"), (0.5, "20% risk of defeat")] {
            analysis.risks = [0.3, risk, 0.0, 0.0];
            assert_eq!(mistake(&game, Down, &analysis).unwrap().cost(), cost);
        }
    }
}
