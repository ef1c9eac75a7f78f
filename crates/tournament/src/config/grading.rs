//! The `[grading]` table.

use std::path::{Path, PathBuf};

use arena2048_game::options::{Entry, Options, Place, Problem, Value};
use arena2048_game::rules::Tile;

use super::{Student, table};
use crate::gradebook::{Gradebook, GradebookError};

const USUAL_POINTS: [(u64, f64); 4] = [(256, 25.0), (512, 50.0), (1024, 75.0), (2048, 100.0)];

/// How largest tiles become a grade.
#[derive(Clone, Debug, PartialEq)]
pub struct Grading {
    /// How many games count.
    pub best: u64,
    /// From the smallest tile up.
    points: Vec<(u64, f64)>,
    /// The Computer whose games count, if it is not simply the first.
    pub computer: Option<String>,
    gradebook: Option<PathBuf>,
    /// The gradebook's assignment.
    column: Option<String>,
}

impl Grading {
    /// What a game with this largest tile is worth: the points of the last step that it reached.
    pub fn points(&self, max_tile: u64) -> f64 {
        let reached = self.points.iter().rfind(|(tile, _)| *tile <= max_tile);
        reached.map_or(0.0, |(_, points)| *points)
    }

    /// Each tile with its points, from the smallest up.
    pub(crate) fn steps(&self) -> &[(u64, f64)] {
        &self.points
    }

    pub(crate) fn full_grade(&self) -> f64 {
        self.points.iter().map(|it| it.1).fold(0.0, f64::max)
    }

    /// It is read anew each time, since the instructor may have exported it again. An error is a
    /// whole message.
    pub(crate) fn read_gradebook(
        &self,
        warn: impl FnMut(String),
    ) -> Option<Result<Gradebook, String>> {
        let path = self.gradebook.as_ref()?;
        let has_scale = (self.full_grade() > 0.0)
            .then_some(())
            .ok_or(GradebookError::NoScale);
        let read = has_scale.and_then(|()| Gradebook::read(path, self.column.as_deref(), warn));
        Some(read.map_err(|error| format!("{}: {error}", path.display())))
    }

    /// A warning if there are too few `games` to pick the best from.
    pub fn warning(&self, games: u64) -> Option<String> {
        let best = self.best;
        let text = format!("[grading] has best = {best} and games = {games}, so every game counts");
        (best > games).then_some(text)
    }

    /// Reads `[grading]` from `root`, if it is there. Also returns the table with every default
    /// filled in, for `run.toml`. `computers` are the valid names for `computer`, where they are
    /// known. The gradebook is relative to `folder`, and is not opened.
    pub(super) fn read(
        root: &mut Options,
        folder: Option<&Path>,
        computers: Option<&[&str]>,
        problems: &mut Vec<Problem>,
    ) -> Option<(Self, Entry)> {
        let mut options = table::open(root, "grading").in_folder(folder);
        root.given("grading")?;
        let best = options.integer("best", 5, 1.., "");
        let points = read_points(&mut options);
        let read_name = |value: &Value| Some((value.as_text()?.to_owned(), value.clone()));
        let computer = options.custom("computer", "a name in quotes", None, "", read_name);
        if let (Some(name), Some(known), Some(given)) =
            (&computer, computers, options.given("computer"))
            && !known.contains(&name.as_str())
        {
            let problem = Problem::new(&given.place, format!("no Computer is named `{name}`"));
            problems.push(problem.suggest(name, known));
        }
        let gradebook = options.custom("gradebook", "a path in quotes", None, "", read_name);
        let gradebook = gradebook.map(|path| options.folder_of("gradebook").join(path));
        if let Some(path) = &gradebook {
            options.record("gradebook", Value::path(path));
        }
        let column = options.custom("column", "a name in quotes", None, "", read_name);
        if column.is_some() && options.given("gradebook").is_none() {
            options.reject("column", "it has no effect without `gradebook`");
        }
        let written = table::close(options, "[grading]", problems).values();
        let grading = Self {
            best,
            points,
            computer,
            gradebook,
            column,
        };
        Some((grading, Entry::new("grading", Value::Table(written))))
    }

    /// Opens the gradebook, if there is one, and warns of whoever is not both in it and among
    /// `students`. `config` has the `[grading]` table, for the place of a problem.
    pub(super) fn check_gradebook(
        &self,
        config: &[Entry],
        mut students: Vec<Student>,
    ) -> Result<Vec<String>, Problem> {
        let mut warnings = Vec::new();
        let mut warn = |warning| warnings.push(warning);
        let mut root = Options::new(config.to_vec(), Place::default());
        let place = table::open(&mut root, "grading")
            .given("gradebook")
            .map(|it| it.place.clone());
        let read = self.read_gradebook(&mut warn).transpose();
        if let Some(book) = read.map_err(|error| Problem::new(&place.unwrap_or_default(), error))? {
            book.join(&mut students, warn);
        }
        Ok(warnings)
    }

    pub(super) fn gradebook_file(&self) -> Option<PathBuf> {
        self.gradebook.clone()
    }
}

fn read_points(options: &mut Options) -> Vec<(u64, f64)> {
    let entry = |(tile, points): (u64, f64)| Entry::new(tile.to_string(), Value::Number(points));
    let usual = Value::Table(USUAL_POINTS.map(entry).into());
    let read = |value: &Value| match value {
        Value::Table(entries) if !entries.is_empty() => Some((entries.clone(), value.clone())),
        _ => None,
    };
    let expected = "a table from tiles to points, like { 1024 = 75, 2048 = 100 }";
    let Some(entries) = options.custom("points", expected, Some(usual), "", read) else {
        return USUAL_POINTS.into();
    };
    let mut points = Vec::new();
    for entry in entries {
        let tile = entry.key.parse().ok().and_then(Tile::new);
        match (tile, entry.setting.value.as_number()) {
            (Some(tile), Some(worth)) => points.push((tile.value(), worth)),
            (Some(_), None) => {
                options.report(table::mismatch(&entry.key, "a number", &entry.setting))
            }
            (None, _) => {
                let message = format!("expected a tile, like 2048, found `{}`", entry.key);
                options.report(Problem::new(&entry.key_place, message));
            }
        }
    }
    points.sort_by_key(|&(tile, _)| tile);
    points
}
