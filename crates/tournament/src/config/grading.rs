//! The `[grading]` table.

use arena2048_game::options::{Entry, Options, Problem, Value};
use arena2048_game::rules::Tile;

use super::table;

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
}

impl Grading {
    /// What a game with this largest tile is worth: the points of the last step that it reached.
    pub fn points(&self, max_tile: u64) -> f64 {
        let reached = self.points.iter().rfind(|(tile, _)| *tile <= max_tile);
        reached.map_or(0.0, |(_, points)| *points)
    }

    /// A warning if there are too few `games` to pick the best from.
    pub fn warning(&self, games: u64) -> Option<String> {
        let best = self.best;
        let text = format!("[grading] has best = {best} and games = {games}, so every game counts");
        (best > games).then_some(text)
    }

    /// Reads `[grading]` from `root`, if it is there. Also returns the table with every default
    /// filled in, for `run.toml`. `computers` are the valid names for `computer`, where they are
    /// known.
    pub(super) fn read(
        root: &mut Options,
        computers: Option<&[&str]>,
        problems: &mut Vec<Problem>,
    ) -> Option<(Self, Entry)> {
        let mut options = table::open(root, "grading");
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
        let written = table::close(options, "[grading]", problems).values();
        let grading = Self {
            best,
            points,
            computer,
        };
        Some((grading, Entry::new("grading", Value::Table(written))))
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
