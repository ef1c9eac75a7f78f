//! `feedback/`: a self-contained page for each student, with nothing of any other on it.

mod private_paths;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use arena2048_game::agent::Role;
use arena2048_game::referee::{Offence, Outcome};
use arena2048_game::rules::{Cell, Grid};
use askama::Template;
use private_paths::PrivatePaths;

use super::error::ReportError;
use super::games::Source;
use super::grades::{Grade, GradedBy, GradedGame};
use super::{save, words};
use crate::config::{Grading, RunFile, about};
use crate::results::{Log, Pick, Replay, Replays, file_stem};

const STYLE: &str = concat!(
    include_str!("../page/page.css"),
    include_str!("feedback.css")
);

const GENERATOR: &str = r#"<meta name="generator" content="arena2048 feedback">"#;

/// Of the worst game.
const LAST_MOVES: usize = 5;
const LONGEST_LINE: usize = 400;

/// A run that may have a student's games.
struct Run {
    folder: PathBuf,
    record: RunFile,
    replays: Replays,
    private_paths: PrivatePaths,
}

#[derive(Template)]
#[template(path = "feedback.html")]
struct Page<'a> {
    name: String,
    grade: &'a Grade,
    grading: &'a Grading,
    /// Why there is no grade.
    reason: String,
    games: Vec<GameRow<'a>>,
    forfeits: Vec<Forfeit>,
    worst: Option<WorstGame>,
    command: Option<String>,
}

struct GameRow<'a> {
    game: &'a GradedGame,
    counts: bool,
    ending: &'static str,
}

/// The games that were forfeited in one way.
struct Forfeit {
    games: Vec<String>,
    detail: String,
    /// In the first of them.
    printed: String,
}

struct WorstGame {
    number: u64,
    ending: &'static str,
    /// Each with what happened on it.
    boards: Vec<(Vec<Vec<u64>>, String)>,
}

pub(super) fn file_name(grade: &Grade) -> String {
    file_stem(&grade.player) + ".html"
}

/// Saves nothing for games that no run has played.
pub(super) fn save(
    grades: &[Grade],
    by: &GradedBy,
    sources: &[Source],
    folder: &Path,
) -> Result<(), ReportError> {
    let runs = Vec::from_iter(sources.iter().filter_map(Run::open));
    if runs.is_empty() {
        return Ok(());
    }
    fs::create_dir_all(folder).map_err(ReportError::writing(folder))?;
    let write = |grade| {
        save::write(
            &folder.join(file_name(grade)),
            Page::new(grade, by, &runs).to_string(),
        )
    };
    grades.iter().try_for_each(write)?;

    // The whole folder is handed out, so it keeps no page under a name that a student had earlier.
    let current = HashSet::<_>::from_iter(grades.iter().map(|it| folder.join(file_name(it))));
    let all = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|it| it.path());
    let is_ours =
        |path: &PathBuf| fs::read_to_string(path).is_ok_and(|text| text.contains(GENERATOR));
    let mut outdated = all.filter(|path| !current.contains(path) && is_ours(path));
    outdated.try_for_each(|path| fs::remove_file(&path).map_err(ReportError::writing(&path)))
}

impl Run {
    fn open(source: &Source) -> Option<Self> {
        let folder = source.games_file.parent().filter(|_| source.is_run)?;
        let record = RunFile::load(folder).ok()?;
        let around = [
            std::path::absolute(folder).ok(),
            std::env::home_dir(),
            Some(std::env::temp_dir()),
        ];
        let around = around.iter().flatten().map(PathBuf::as_path);
        Some(Self {
            folder: folder.to_owned(),
            replays: Replays::open(folder).ok()?,
            private_paths: PrivatePaths::new(record.paths().chain(around)),
            record,
        })
    }
}

/// Text from a student's program, made fit to show.
fn shown(text: &str, runs: &[Run]) -> String {
    let hidden = runs.iter().fold(text.replace('\t', "    "), |text, run| {
        run.private_paths.hide(&text)
    });
    words::shortened(&hidden, LONGEST_LINE)
}

impl<'a> Page<'a> {
    fn new(grade: &'a Grade, by: &'a GradedBy, runs: &[Run]) -> Self {
        let mut counted = grade.tiles.clone();
        let row = |game: &'a GradedGame| {
            let at = counted
                .iter()
                .position(|&tile| tile == game.max_tile && is_graded(game));
            GameRow {
                game,
                counts: at.map(|at| counted.remove(at)).is_some(),
                ending: ending(game.outcome),
            }
        };
        let worst = grade
            .games
            .iter()
            .filter(|it| is_graded(it))
            .min_by_key(|it| it.score);
        let worst = worst.and_then(|it| it.number);
        let (player, computer) = (grade.player.as_str(), by.computer.as_str());
        let replay = |game| {
            let find = |run: &Run| {
                run.replays
                    .find(Some(player), Some(computer), Pick::Game(game))
                    .ok()
            };
            runs.iter().find_map(find)
        };
        let command = |game| {
            runs.iter()
                .find_map(|run| run.record.command_to_repeat(player, computer, game))
        };
        let student = Some(grade.student.column(about::STUDENT)).filter(|it| !it.is_empty());
        Self {
            name: words::name(student.unwrap_or(player)),
            grade,
            grading: &by.grading,
            reason: shown(&grade.detail, runs),
            games: grade.games.iter().map(row).collect(),
            forfeits: forfeits(grade, computer, runs),
            worst: worst.and_then(replay).map(|replay| WorstGame::new(&replay)),
            command: worst.and_then(command),
        }
    }

    fn games_that_count(&self) -> String {
        words::counted(self.grade.tiles.len() as u64, "game")
    }

    fn points(&self, tile: &u64) -> String {
        words::grade(self.grading.points(*tile))
    }
}

/// A game that the Computer forfeited says nothing about the Player.
fn is_graded(game: &GradedGame) -> bool {
    game.outcome.and_then(Outcome::forfeited_by) != Some(Role::Computer)
}

fn forfeits(grade: &Grade, computer: &str, runs: &[Run]) -> Vec<Forfeit> {
    let logs = runs.iter().filter(|_| grade.forfeits > 0);
    let logs =
        Vec::from_iter(logs.map(|run| Log::new(&run.folder, Role::Player, &grade.player).read()));
    let mut found = Vec::<Forfeit>::new();
    for game in &grade.games {
        let (Some(Outcome::Forfeit(Role::Player, _)), Some(number)) = (game.outcome, game.number)
        else {
            continue;
        };
        let detail = shown(&game.detail, runs);
        let after_turn = |detail: &str| detail.split_once(": ").map(|it| it.1.to_owned());
        if let Some(alike) = found
            .iter_mut()
            .find(|it| after_turn(&it.detail) == after_turn(&detail))
        {
            alike.games.push(number.to_string());
            continue;
        }
        let lines = logs
            .iter()
            .flat_map(|log| log.before_forfeit(number, computer));
        found.push(Forfeit {
            games: vec![number.to_string()],
            detail,
            printed: Vec::from_iter(lines.map(|line| shown(line, runs))).join("\n"),
        });
    }
    found
}

fn ending(outcome: Option<Outcome>) -> &'static str {
    match outcome {
        Some(Outcome::NoMoves) => "no move was left",
        Some(Outcome::MoveLimit) => "reached the limit of moves",
        Some(Outcome::Forfeit(Role::Computer, _)) => "the Computer failed, so it does not count",
        Some(Outcome::Forfeit(_, Offence::Timeout)) => "forfeit: too slow",
        Some(Outcome::Forfeit(_, Offence::Illegal)) => "forfeit: no legal move was returned",
        Some(Outcome::Forfeit(..)) => "forfeit: crashed",
        Some(_) => "won",
        None => "",
    }
}

impl WorstGame {
    fn new(replay: &Replay) -> Self {
        let record = replay.record();
        let earlier = record.moves().saturating_sub(LAST_MOVES as u64) as usize;
        let last = replay.moves().skip(earlier);
        let moves = last.map(|(game, way)| {
            (
                rows(game.grid()),
                format!("move {}: {way}", words::grouped(game.moves() + 1)),
            )
        });
        Self {
            number: record.deal().game(),
            ending: ending(Some(record.outcome())),
            boards: moves
                .chain([(rows(record.final_grid()), "the end".to_owned())])
                .collect(),
        }
    }
}

/// The value of each tile, or 0.
fn rows(grid: Grid) -> Vec<Vec<u64>> {
    let value = |row, column| {
        grid.get(Cell::new(row, column))
            .map_or(0, |tile| tile.value())
    };
    let row = |row| {
        (0..grid.size().columns())
            .map(|column| value(row, column))
            .collect()
    };
    (0..grid.size().rows()).map(row).collect()
}
