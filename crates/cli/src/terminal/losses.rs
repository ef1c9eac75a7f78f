//! The page of findings of `review --all`.

use arena2048_tournament::report::words::{self, counted};

use super::style::HEADING;
use super::table::{self, Align};
use crate::losses::{ListedMove, Summary};

/// `title` names the pairing.
pub(crate) fn losses(title: &str, summary: &Summary) -> String {
    let (games, mean) = (
        counted(summary.games, "game"),
        words::score(summary.mean_score),
    );
    let highlights = summary.highlights.iter().map(|line| paragraph(line));
    let sections = [
        ("What stands out", highlights.collect()),
        ("Where games end", stages(&summary.stages)),
        ("The corner", paragraph(&summary.corner)),
        ("The last chance", paragraph(&summary.last_chance)),
        (
            "The moves that mattered",
            paragraph(&summary.about_moves) + &moves(&summary.moves),
        ),
    ];
    let judge = &summary.judge;
    let mut text = format!(
        "{HEADING}{title}{HEADING:#}\n{games}, with a mean score of {mean}. Judge: {judge}.\n"
    );
    for (heading, body) in sections.iter().filter(|(_, body)| !body.trim().is_empty()) {
        text += &format!("\n{HEADING}{heading}{HEADING:#}\n{body}");
    }
    text
}

fn stages(rows: &[Vec<String>]) -> String {
    let columns = [
        ("stage", Align::Left),
        ("reached by", Align::Right),
        ("lost there", Align::Right),
        ("95% interval", Align::Left),
        ("looseness", Align::Right),
        ("95% interval", Align::Left),
    ];
    let key = "Looseness is 0% for the judge's own moves, and 100% for random ones.";
    table::render(&columns, rows, 2) + &paragraph(key)
}

fn moves(moves: &[ListedMove]) -> String {
    let row = |it: &ListedMove| {
        let (game, turn) = (it.game.to_string(), it.turn.to_string());
        vec![
            game,
            turn,
            it.played.clone(),
            it.better.clone(),
            it.grid.clone(),
        ]
    };
    let rows = Vec::from_iter(moves.iter().map(row));
    let columns = [
        ("game", Align::Right),
        ("move", Align::Right),
        ("played", Align::Left),
        ("better", Align::Left),
        ("grid before it", Align::Left),
    ];
    String::from_iter((!rows.is_empty()).then(|| table::render(&columns, &rows, 2)))
}

/// Indented, and wrapped to fit the narrowest terminal.
fn paragraph(text: &str) -> String {
    let mut lines = vec![String::from(" ")];
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| line.len() + word.len() < 79) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(format!("  {word}")),
        }
    }
    lines.join("\n") + "\n"
}
