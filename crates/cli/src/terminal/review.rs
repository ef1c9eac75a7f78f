//! The costliest moves of a game, as a table.

use arena2048_tournament::report::loss_in_words;
use arena2048_tournament::report::words::{self, counted, grouped};
use arena2048_tournament::results::{Mistake, Replay};

use super::game_text;
use super::style::HEADING;
use super::table::{self, Align};
use crate::live::ReviewedGame;

/// `scale` says what the losses are counted in. The `top` costliest are listed.
pub(crate) fn review(replay: &Replay, reviewed: &ReviewedGame, scale: &str, top: usize) -> String {
    let (record, review) = (replay.record(), &reviewed.review);
    let title = game_text::replay_title(replay);
    let (score, moves) = (grouped(record.score()), counted(record.moves(), "move"));
    let (judge, basis) = (words::name(&review.judge), review.basis());
    let mut text = format!(
        "{HEADING}{title}{HEADING:#}\nScore {score} in {moves}. Judge: {judge}.\n\
         Losses are {HEADING}{basis}{HEADING:#}, {scale}.\n\n"
    );

    let row = |(rank, mistake): (u64, &Mistake)| {
        vec![
            rank.to_string(),
            grouped(mistake.turn),
            mistake.played.to_string(),
            mistake.better.to_string(),
            mistake.cost(),
            mistake.grid.to_string(),
        ]
    };
    let rows: Vec<_> = (1..).zip(&review.mistakes).take(top).map(row).collect();
    let columns = [
        ("#", Align::Right),
        ("move", Align::Right),
        ("played", Align::Left),
        ("better", Align::Left),
        ("loss", Align::Right),
        ("grid before it", Align::Left),
    ];
    if rows.is_empty() {
        text += "No move lost anything.\n";
    } else {
        text += &table::render(&columns, &rows, 1);
        text += &format!(
            "\n{} of {moves} lost something",
            grouped(review.mistakes.len() as u64)
        );
        // A sum of estimates would be mostly noise.
        if review.is_exact {
            let total = review
                .mistakes
                .iter()
                .filter_map(|mistake| mistake.loss)
                .sum();
            text += &format!(", {} in all", loss_in_words(total));
        }
        text += ".\n";
    }
    if reviewed.unrated > 0 {
        let idle = counted(reviewed.unrated, "idle move");
        text += &format!("The judge gave no value for {idle}.\n");
    }
    text
}
