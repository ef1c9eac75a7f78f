//! The findings in words, which the terminal and the browser both show, and a run's folder keeps.

use std::path::{Path, PathBuf};

use arena2048_game::agent::{ByRole, Role};
use arena2048_game::sys;
use arena2048_tournament::report::words::{self, counted, grouped, percent};
use arena2048_tournament::results::Review;
use arena2048_tournament::stats::{Interval, Stage};
use serde::{Deserialize, Serialize};

use super::findings::CornerFindings;
use super::judge::HORIZON;
use super::{Findings, KeyPosition};

/// The stages before the first loss that the table shows.
const EARLIER_STAGES: usize = 3;

/// A loss is sudden if it comes within this many moves of a safe position.
const SUDDEN: u64 = 2;

#[derive(Serialize, Deserialize)]
pub(crate) struct Summary {
    pub judge: String,
    /// Of the games that were judged.
    pub games: u64,
    pub mean_score: f64,
    pub highlights: Vec<String>,
    /// For each: its name, the games that reached it, the share lost there, its looseness, and an
    /// interval after each of those two.
    pub stages: Vec<Vec<String>>,
    pub corner: String,
    pub last_chance: String,
    pub about_moves: String,
    pub moves: Vec<ListedMove>,
}

/// Each direction comes with the judge's chance of lasting after it.
#[derive(Serialize, Deserialize)]
pub(crate) struct ListedMove {
    pub game: u64,
    pub turn: u64,
    pub played: String,
    pub better: String,
    pub grid: String,
}

impl Summary {
    /// The `top` costliest moves are listed.
    pub fn new(findings: &Findings, judge: &str, top: usize) -> Self {
        let (games, corner) = (findings.games.len() as u64, findings.corner());
        Self {
            judge: words::name(judge.trim_end_matches(':')),
            games,
            mean_score: findings.games.iter().map(|it| it.score as f64).sum::<f64>() / games as f64,
            highlights: highlights(findings, &corner),
            stages: stages(findings),
            corner: corner_text(findings, &corner),
            last_chance: last_chances(findings),
            about_moves: mistakes(findings),
            moves: findings
                .mistakes()
                .into_iter()
                .take(top)
                .map(ListedMove::of)
                .collect(),
        }
    }

    pub fn path(run: &Path, names: ByRole<&str>) -> PathBuf {
        Review::path(run, names.player, names.computer, "all.json")
    }

    /// An error is a whole message.
    pub fn save(&self, run: &Path, names: ByRole<&str>) -> Result<(), String> {
        let path = Self::path(run, names);
        let text = serde_json::to_vec_pretty(self).expect("every key is text");
        let folder = std::fs::create_dir_all(path.parent().unwrap_or(run));
        let written = folder.and_then(|()| sys::replace_file(&path, &text));
        written.map_err(|error| format!("cannot write {}: {error}", path.display()))
    }
}

fn highlights(findings: &Findings, corner: &CornerFindings) -> Vec<String> {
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
    lines
}

fn stages(findings: &Findings) -> Vec<Vec<String>> {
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
    let shown = &stages[earlier.saturating_sub(EARLIER_STAGES)..];
    shown.iter().filter_map(row).collect()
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
    text + "."
}

fn last_chances(findings: &Findings) -> String {
    let lost = findings.lost_games().count() as u64;
    let Some(moves) = findings.moves_from_last_chance() else {
        let none = "The judge would have saved none of its lost games from near their end.";
        return if lost > 0 {
            none.to_owned()
        } else {
            String::new()
        };
    };
    let saved = findings
        .games
        .iter()
        .flat_map(|game| &game.last_chance)
        .count() as u64;
    format!(
        "The judge would have saved {} of {}, from a median of {} before the end. In {} of those \
         positions the move played was a bad one.",
        grouped(saved),
        counted(lost, "lost game"),
        counted(moves, "move"),
        grouped(findings.thrown_away_within(u64::MAX)),
    )
}

fn mistakes(findings: &Findings) -> String {
    let moves = findings.games.iter().map(|it| it.moves).sum();
    format!(
        "{} of {} cut the judge's chance of lasting {HORIZON} more moves by 25 points or more.",
        grouped(findings.mistakes().len() as u64),
        counted(moves, "move")
    )
}

impl ListedMove {
    fn of(position: &KeyPosition) -> Self {
        let with_chance = |direction| {
            let chance = position.chance(direction).map(percent).unwrap_or_default();
            format!("{:<5} {chance:>4}", direction.as_str())
        };
        Self {
            game: position.game,
            turn: position.turn,
            played: with_chance(position.played),
            better: with_chance(position.best()),
            grid: position.grid.to_string(),
        }
    }
}

fn span(Interval { low, high }: Interval) -> String {
    format!(
        "{}-{}%",
        (100.0 * low.max(0.0)).floor(),
        (100.0 * high).ceil()
    )
}
