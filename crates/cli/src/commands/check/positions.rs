//! `check --positions`: scoring Players on positions whose good moves are known.

use std::path::Path;

use arena2048_game::agent::Role;
use arena2048_game::rules::Direction;
use arena2048_tournament::config::{Position, read_positions};
use arena2048_tournament::report::words::{self, counted, grouped, percent};
use arena2048_tournament::stats::wilson_interval;

use crate::commands::{Exit, Failure, contestants, interrupt};
use crate::live::{GridAsker, LiveSetup, StepError};
use crate::terminal::table::{self, Align};
use crate::terminal::{Console, WorkProgress};

const MOST_LISTED: usize = 10;

/// Scores each Player of `setup`. It fails only if one of them gives no move.
pub(super) fn score(setup: LiveSetup, file: &Path, console: &mut Console) -> Result<Exit, Failure> {
    let mut positions = read_positions(file).map_err(Failure::bad_input)?;
    let size = positions[0].grid.size();
    if size != setup.rules.size() {
        return Err(Failure::bad_input(format_args!(
            "{} has grids of {size}, and the rules say {}; add --set rules.size={size}",
            file.display(),
            setup.rules.size()
        )));
    }
    let all = positions.len();
    positions.retain(|position| !position.good.is_empty());
    if positions.is_empty() {
        return Err(Failure::bad_input(format_args!(
            "{} names no good moves; give it a column `good`, with moves like `left up`",
            file.display()
        )));
    }
    if positions.len() < all {
        let left_out = counted((all - positions.len()) as u64, "position");
        Console::warn(format_args!("left out {left_out} with no good move"));
    }

    let (players, mut exit) = (setup.entrants(Role::Player), Exit::Done);
    for entrant in players {
        let player = contestants::prepare(&setup, Role::Player, Some(entrant.name()))?;
        let answers = interrupt::exits_during(&setup.children, || {
            let (bar, mut asker) = (WorkProgress::new("asking"), GridAsker::new(&player));
            let ask = |(index, position): (usize, &Position)| {
                bar.show(index as f64 / positions.len() as f64);
                asker.move_on(position.grid)
            };
            Vec::from_iter(positions.iter().enumerate().map(ask))
        })?;
        if answers.iter().any(Result::is_err) {
            exit = Exit::Failed;
        }
        let listed = if players.len() == 1 { MOST_LISTED } else { 0 };
        let text = describe(entrant.name(), &positions, &answers, listed);
        console.print(&text).map_err(Failure::output)?;
    }
    Ok(exit)
}

/// Lists the first `listed` of the positions that it got wrong.
fn describe(
    name: &str,
    positions: &[Position],
    answers: &[Result<Direction, StepError>],
    listed: usize,
) -> String {
    let is_right = |(position, answer): &(&Position, &Result<_, _>)| {
        answer.as_ref().is_ok_and(|it| position.good.contains(it))
    };
    let (right, wrong): (Vec<_>, Vec<_>) = positions.iter().zip(answers).partition(is_right);
    let (right, all) = (right.len() as u64, positions.len() as u64);
    let by_luck = positions
        .iter()
        .map(|it| it.good.len() as f64 / it.grid.legal_moves().len() as f64);
    let mut text = format!(
        "{} plays a good move in {} of {}: {} ({}). Random moves would get {}.\n",
        words::name(name),
        grouped(right),
        counted(all, "position"),
        percent(right as f64 / all as f64),
        words::rate_interval(wilson_interval(right, all)),
        percent(by_luck.sum::<f64>() / all as f64),
    );

    let row = |(position, answer): &(&Position, &Result<Direction, _>)| {
        vec![
            position.line.to_string(),
            answer.as_ref().map_or("none", |it| it.as_str()).to_owned(),
            Vec::from_iter(position.good.iter().map(|it| it.as_str())).join(" "),
            position.grid.to_string(),
        ]
    };
    let rows = Vec::from_iter(wrong.iter().take(listed).map(row));
    if !rows.is_empty() {
        let columns = [
            ("line", Align::Right),
            ("played", Align::Left),
            ("good", Align::Left),
            ("grid", Align::Left),
        ];
        text += &format!("\n{}", table::render(&columns, &rows, 2));
        let more = wrong.len() - rows.len();
        text.extend((more > 0).then(|| format!("  and {} more\n", grouped(more as u64))));
    }
    if let Some((position, Err(error))) = wrong.iter().find(|(_, answer)| answer.is_err()) {
        text += &format!(
            "\nOn line {}, {}\n",
            position.line,
            words::printable(&error.to_string())
        );
    }
    text
}
