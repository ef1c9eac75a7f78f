//! The page of findings of `review --all`.

use arena2048_game::agent::Role;
use arena2048_tournament::report::words::{self, counted, grouped, percent};
use arena2048_tournament::stats::{Interval, Stage};

use super::style::HEADING;
use super::table::{self, Align};
use crate::losses::{CornerFindings, Findings, HORIZON, KeyPosition};

/// The stages before the first loss that the table shows.
const EARLIER_STAGES: usize = 3;

/// A loss is sudden if it comes within this many moves of a safe position.
const SUDDEN: u64 = 2;

/// `title` names the pairing. The `top` costliest moves are listed.
pub(crate) fn losses(title: &str, judge: &str, findings: &Findings, top: usize) -> String {
    let games = findings.games.len() as u64;
    let mean = findings.games.iter().map(|it| it.score as f64).sum::<f64>() / games as f64;
    let (games, mean, corner) = (
        counted(games, "game"),
        words::score(mean),
        findings.corner(),
    );
    let sections = [
        ("What stands out", highlights(findings, &corner)),
        ("Where games end", stages(findings)),
        ("The corner", corner_text(findings, &corner)),
        ("The last chance", last_chances(findings)),
        ("The moves that mattered", mistakes(findings, top)),
    ];
    let mut text = format!(
        "{HEADING}{title}{HEADING:#}\n{games}, with a mean score of {mean}. Judge: {judge}.\n"
    );
    for (heading, body) in sections.iter().filter(|(_, body)| !body.is_empty()) {
        text += &format!("\n{HEADING}{heading}{HEADING:#}\n{body}");
    }
    text
}

fn highlights(findings: &Findings, corner: &CornerFindings) -> String {
    let mut lines = Vec::new();
    let mut forfeits = findings
        .games
        .iter()
        .filter(|it| it.outcome.forfeited_by() == Some(Role::Player));
    if let Some(first) = forfeits.next() {
        let games = counted(1 + forfeits.count() as u64, "game");
        lines.push(format!(
            "It forfeits {games}, such as game {}, by `{}`.",
            first.number, first.outcome
        ));
    }
    if let Some(decline) = findings.decline() {
        let (before, after) = (percent(decline.before), percent(decline.after));
        lines.push(format!(
            "It plays much worse once it has {}: its looseness goes from {before} to {after}.",
            decline.stage
        ));
    }
    if let Some(share) = corner.share_of_loss.filter(|_| corner.is_flaw) {
        let moves: u64 = findings.games.iter().map(|game| game.moves).sum();
        lines.push(format!(
            "It slides its largest tile out of the corner when it need not: that is 1 move in {}, \
             and {} of all that it loses.",
            grouped(moves / corner.chosen_exits.max(1)),
            percent(share.value)
        ));
    }
    let (lost, sudden) = (
        findings.lost_games().count() as u64,
        findings.thrown_away_within(SUDDEN),
    );
    if lines.is_empty() && lost >= 10 && 2 * sudden > lost {
        lines.push(format!(
            "It walks into dead ends: {} of {} were safe until one of their last {SUDDEN} moves. \
             Looking further ahead would save those.",
            grouped(sudden),
            counted(lost, "lost game")
        ));
    }
    if lines.is_empty() {
        lines.push(match findings.looseness(&findings.stages()) {
            Some(all) => format!(
                "No stage is much looser than the one before, and chosen exits from the corner cost \
                 little. Its looseness is {} in all.",
                percent(all.value)
            ),
            None => "There are too few games to see a pattern.".to_owned(),
        });
    }
    lines.iter().map(|line| paragraph(line)).collect()
}

fn stages(findings: &Findings) -> String {
    let mut stages = findings.stages();
    stages.extend(
        findings
            .endings
            .stages()
            .filter(|it| Some(it) > findings.stages().last()),
    );
    let first_loss = findings.endings.stages().next().or(stages.last().copied());
    let first_shown = findings
        .decline()
        .map(|it| it.stage)
        .into_iter()
        .chain(first_loss)
        .min();
    let earlier = stages.partition_point(|&stage| Some(stage) < first_shown);
    let row = |&stage: &Stage| {
        let (risk, looseness) = (findings.endings.risk(stage)?, findings.looseness(&[stage]));
        Some(vec![
            stage.to_string(),
            grouped(risk.reached),
            percent(risk.chance()),
            span(risk.interval()),
            looseness.map(|it| percent(it.value)).unwrap_or_default(),
            looseness.map(|it| span(it.interval())).unwrap_or_default(),
        ])
    };
    let rows = Vec::from_iter(
        stages[earlier.saturating_sub(EARLIER_STAGES)..]
            .iter()
            .filter_map(row),
    );
    let columns = [
        ("stage", Align::Left),
        ("reached by", Align::Right),
        ("lost there", Align::Right),
        ("95% interval", Align::Left),
        ("looseness", Align::Right),
        ("95% interval", Align::Left),
    ];
    let key = "Looseness is 0% for the judge's own moves, and 100% for random ones.";
    table::render(&columns, &rows, 2) + &paragraph(key)
}

fn corner_text(findings: &Findings, corner: &CornerFindings) -> String {
    let (lost, mut text) = (findings.lost_games().count() as u64, String::new());
    if lost > 0 {
        let (outside, lost) = (grouped(corner.ended_outside), counted(lost, "lost game"));
        text += &format!(
            "In {outside} of {lost}, the largest tile left its corner before the end and never came back"
        );
        text += &match corner.moves_before_end {
            Some(moves) => format!(
                ": a median of {} earlier, and in {} of them by choice. ",
                counted(moves, "move"),
                grouped(corner.left_by_choice)
            ),
            None => ". ".to_owned(),
        };
    }
    text += &format!(
        "In all, it left by choice {}",
        counted(corner.chosen_exits, "time")
    );
    if let Some(share) = corner.share_of_loss.filter(|_| corner.chosen_exits > 0) {
        let (value, interval) = (percent(share.value), span(share.interval()));
        text += &format!(", which makes up {value} ({interval}) of all that its moves lose");
    }
    paragraph(&(text + "."))
}

fn last_chances(findings: &Findings) -> String {
    let lost = findings.lost_games().count() as u64;
    let Some(moves) = findings.moves_from_last_chance() else {
        let none = "The judge would have saved none of its lost games from near their end.";
        return if lost > 0 {
            paragraph(none)
        } else {
            String::new()
        };
    };
    let saved = findings
        .games
        .iter()
        .flat_map(|game| &game.last_chance)
        .count() as u64;
    paragraph(&format!(
        "The judge would have saved {} of {}, from a median of {} before the end. In {} of those \
         positions the move played was a bad one.",
        grouped(saved),
        counted(lost, "lost game"),
        counted(moves, "move"),
        grouped(findings.thrown_away_within(u64::MAX)),
    ))
}

fn mistakes(findings: &Findings, top: usize) -> String {
    let (all, moves) = (
        findings.mistakes(),
        findings.games.iter().map(|it| it.moves).sum(),
    );
    let mut text = paragraph(&format!(
        "{} of {} cut the judge's chance of lasting {HORIZON} more moves by 25 points or more.",
        grouped(all.len() as u64),
        counted(moves, "move")
    ));
    let row = |position: &&KeyPosition| {
        let with_chance = |direction| {
            let chance = position.chance(direction).map(percent).unwrap_or_default();
            format!("{:<5} {chance:>4}", direction.as_str())
        };
        vec![
            position.game.to_string(),
            position.turn.to_string(),
            with_chance(position.played),
            with_chance(position.best()),
            position.grid.to_string(),
        ]
    };
    let rows = Vec::from_iter(all.iter().take(top).map(row));
    let columns = [
        ("game", Align::Right),
        ("move", Align::Right),
        ("played", Align::Left),
        ("better", Align::Left),
        ("grid before it", Align::Left),
    ];
    text.extend((!rows.is_empty()).then(|| table::render(&columns, &rows, 2)));
    text
}

fn span(Interval { low, high }: Interval) -> String {
    format!(
        "{}-{}%",
        (100.0 * low.max(0.0)).floor(),
        (100.0 * high).ceil()
    )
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
