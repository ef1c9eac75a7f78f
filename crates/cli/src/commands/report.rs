//! `report`: the standings of saved games.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use arena2048_tournament::config::{Class, Grading};
use arena2048_tournament::report::{self, ColumnChoice, Games, Markup, Pool, ReportError, words};
use clap::{Args, ValueEnum};
use serde::Serialize;

use super::files::newest_run;
use super::{Exit, Failure, json};
use crate::terminal::{self, Console};

/// Print the standings of saved games, and write summary.csv, pairs.csv and report.html
#[derive(Args)]
#[command(after_help = "Examples:
  arena2048 report
  arena2048 report results/arena-001 theirs.csv --out both
  arena2048 report theirs.csv --column player=Heuristic --column score=Points
  arena2048 report --pool 'ours=ours-*' --table latex")]
pub(super) struct Report {
    /// Run folders, or CSVs with a row for each game [default: the newest run in results/]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// The folder for the report's files [default: the run's own, for one run with no --pool]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Read a column of games.csv from the one that a CSV heads TITLE, or with no TITLE from none
    #[arg(long, value_name = "NAME=TITLE")]
    column: Vec<ColumnChoice>,

    /// Also write each chart as an SVG file, in figures/
    #[arg(long)]
    figures: bool,

    /// Grade the games by the [grading] table of this TOML file
    #[arg(long, value_name = "FILE")]
    grading: Option<PathBuf>,

    /// Also write moves.csv in each run's folder, from its replays
    #[arg(long)]
    moves: bool,

    /// Count the Players that match PATTERN, where * is any text, as training seeds of one method
    #[arg(long, value_name = "NAME=PATTERN")]
    pool: Vec<Pool>,

    /// Print the standings as a table for a paper
    #[arg(
        long,
        value_enum,
        ignore_case = true,
        value_name = "FORMAT",
        conflicts_with = "json"
    )]
    table: Option<TableFormat>,

    /// Print the standings as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum TableFormat {
    Latex,
    Markdown,
}

/// The keys of `--json`, before the tables.
#[derive(Serialize)]
struct ReportJson<'a> {
    folder: Option<Cow<'a, str>>,
    repeats: u64,
}

impl Report {
    pub fn execute(mut self, console: &mut Console) -> Result<Exit, Failure> {
        if self.paths.is_empty() {
            self.paths.push(newest_run()?);
        }
        let folder = self.folder()?;
        if self.figures && folder.is_none() {
            return Err(Failure::bad_input(
                "--figures needs a folder for them; add --out DIR",
            ));
        }
        let grading = self.grading.as_deref().map(Grading::load).transpose()?;
        for path in self.paths.iter().filter(|_| self.moves) {
            write_moves(report::folder_of_games(path).unwrap_or(path))?;
        }
        let paths: Vec<_> = self.paths.iter().map(PathBuf::as_path).collect();
        let mut games = Games::read_with(&paths, &self.column)?;
        if let Some(grading) = grading {
            let is_in_run = folder.is_some_and(report::is_run);
            warn_of_regrading(&grading, &games.class, is_in_run);
            games.class.grading = Some(grading);
        }
        games.pool(&self.pool).map_err(Failure::bad_input)?;
        let report = report::Report::new(games);
        if let (Some(_), Some(Err(reason))) = (&self.grading, &report.grades) {
            return Err(Failure::bad_input(words::printable(&reason.to_string())));
        }
        for warning in report.warnings() {
            Console::warn(words::printable(warning));
        }
        if report.standings().next().is_none() {
            let paths: Vec<_> = self
                .paths
                .iter()
                .map(|path| path.to_string_lossy())
                .collect();
            let paths = paths.join(" or ");
            return Err(Failure::bad_input(format_args!(
                "there are no games in {paths}"
            )));
        }

        // The standings are worth having even if the folder cannot be written to.
        let saved = folder.map(|folder| self.save(&report, folder)).transpose();
        let printed = if self.json {
            let folder = folder.filter(|_| saved.is_ok()).map(Path::to_string_lossy);
            let repeats = report.repeats();
            json::print_with_tables(console, &ReportJson { folder, repeats }, &report)
        } else {
            console.print(&match self.table {
                Some(TableFormat::Latex) => report.paper_tables(Markup::Latex),
                Some(TableFormat::Markdown) => report.paper_tables(Markup::Markdown),
                None => terminal::report(&report),
            })
        };
        printed.map_err(Failure::output)?;
        saved?;
        Console::note(match folder {
            Some(folder) => format!(
                "\nThe full report is {}",
                folder.join(report::PAGE_FILE).display()
            ),
            None => "\nAdd --out DIR to save summary.csv, pairs.csv and report.html".to_owned(),
        });
        Ok(Exit::Done)
    }

    fn save(&self, report: &report::Report, folder: &Path) -> Result<(), ReportError> {
        report.save(folder)?;
        if self.figures {
            report.save_figures(folder.join("figures"))
        } else {
            Ok(())
        }
    }

    /// Where the files go. A run's folder holds the report of that run, and no other.
    fn folder(&self) -> Result<Option<&Path>, Failure> {
        let own = match self.paths.as_slice() {
            [only] if self.pool.is_empty() => report::folder_of_games(only),
            _ => None,
        };
        let Some(out) = self.out.as_deref() else {
            return Ok(own);
        };
        let is_own = own.is_some_and(|own| own.canonicalize().ok() == out.canonicalize().ok());
        if report::is_run(out) && !is_own {
            return Err(Failure::bad_input(format_args!(
                "{} holds a run, whose own report would be lost; choose another folder",
                out.display()
            )));
        }
        let outputs = report::FILES.map(|name| out.join(name).canonicalize().ok());
        let is_output =
            |path: &&PathBuf| path.exists() && outputs.contains(&path.canonicalize().ok());
        match self.paths.iter().find(is_output) {
            Some(input) => Err(Failure::bad_input(format_args!(
                "the report would be written over {}; choose another folder",
                input.display()
            ))),
            None => Ok(Some(out)),
        }
    }
}

fn warn_of_regrading(grading: &Grading, class: &Class, is_in_run: bool) {
    if let Some(warning) = class.games.and_then(|games| grading.warning(games)) {
        Console::warn(warning);
    }
    if is_in_run && class.grading.as_ref().is_some_and(|own| own != grading) {
        Console::warn(
            "the next `report` or `run --resume` writes grades.csv by the run's own [grading] \
             again; add --out DIR to keep these grades",
        );
    }
}

fn write_moves(run: &Path) -> Result<(), Failure> {
    let games = words::counted(arena2048_tournament::results::write_moves(run)?, "game");
    let file = run.join("moves.csv");
    Console::note(format_args!(
        "Wrote the moves of {games} in {}",
        file.display()
    ));
    Ok(())
}
