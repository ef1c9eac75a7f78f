//! `solve`: the exact answers for a small board, or the champion's tables ahead of time.

mod cache;

use std::collections::BTreeMap;
use std::sync::Arc;

use arena2048_ai::champion;
use arena2048_ai::exact::{Answers, Cache, Endgame, OnProgress, SolveError, TableError};
use arena2048_game::rules::Tile;
use clap::Args;
use clap::builder::NonEmptyStringValueParser;
use serde::Serialize;

use super::config_args::{ConfigArgs, with_flags};
use super::{Exit, Failure, interrupt};
use crate::terminal::{self, Console, WorkProgress};

/// Solve a board of up to 9 cells exactly, or the champion's endgames
#[derive(Args)]
#[command(after_help = "Examples:
  arena2048 solve --size 2x3
  arena2048 solve --size 3x3 --tile 512 --set rules.four_chance=0.5 --json
  arena2048 solve --champion
  arena2048 solve --cache

The tables are kept in your cache folder, or in the one that ARENA2048_CACHE names.")]
pub(super) struct Solve {
    /// Rows x columns, like 3x3 [default: as in the config]
    #[arg(long, value_name = "RxC")]
    size: Option<String>,

    /// Solve only for the chance of reaching this tile, and keep the table that perfect:goal=TILE uses
    #[arg(long, value_name = "TILE", value_parser = parse_tile)]
    tile: Option<Tile>,

    /// Build the 4x4 endgame tables of `champion` now, instead of before its first game
    #[arg(long, conflicts_with_all = ["size", "tile"])]
    champion: bool,

    /// Solve nothing, and list the tables in the cache
    #[arg(long, conflicts_with_all = ["size", "tile", "champion"])]
    cache: bool,

    /// Remove the tables whose names start with this, or all of them; they are built again when needed
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    #[arg(conflicts_with_all = ["size", "tile", "champion"])]
    clear_cache: Option<Option<String>>,

    /// Print the results as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    config: ConfigArgs,
}

#[derive(Serialize)]
struct SolutionJson {
    rules: String,
    size: String,
    positions: u64,
    best_mean_score: f64,
    forced_tile: u64,
    /// The best chance of reaching each tile.
    chances: BTreeMap<u64, f64>,
    cache: String,
    bytes: u64,
}

#[derive(Serialize)]
struct EndgamesJson {
    tables: Vec<EndgameJson>,
    cache: String,
    bytes: u64,
}

#[derive(Serialize)]
struct EndgameJson {
    name: &'static str,
    plan: String,
    target: u64,
    positions: u64,
    bytes: u64,
}

impl Solve {
    pub fn execute(self, console: &mut Console) -> Result<Exit, Failure> {
        let text = if self.cache || self.clear_cache.is_some() {
            let to_clear = self.clear_cache.map(Option::unwrap_or_default);
            cache::clear_and_list(to_clear.as_deref(), self.json)?
        } else if self.champion {
            self.solve_endgames()?
        } else {
            self.solve_board()?
        };
        console.print(&text).map_err(Failure::output)?;
        Ok(Exit::Done)
    }

    fn solve_board(self) -> Result<String, Failure> {
        let flags = [("--size", "rules.size", self.size.as_deref())];
        let config = with_flags(self.config.load()?, &flags)?;
        let rules = config.check_rules()?;
        let cache = Cache::of_user().map_err(Failure::failed)?;
        let answers = with_bar(&format!("solving {}", rules.size()), |progress| {
            Answers::of(&rules, self.tile, &cache, progress)
        })?;

        Ok(if self.json {
            let chance = |&(tile, chance): &(Tile, f64)| (tile.value(), chance);
            terminal::json(&SolutionJson {
                rules: rules.to_string(),
                size: rules.size().to_string(),
                positions: answers.positions,
                best_mean_score: answers.best_mean,
                forced_tile: answers.forced_tile,
                chances: answers.chances.iter().map(chance).collect(),
                cache: cache.folder().display().to_string(),
                bytes: answers.bytes,
            })
        } else {
            terminal::answers(&rules, &answers, cache.folder())
        })
    }

    fn solve_endgames(self) -> Result<String, Failure> {
        let cache = Cache::of_user().map_err(Failure::failed)?;
        let endgames = with_bar("solving the endgames of 4x4", |progress| {
            Ok(champion::open_tables(&cache, progress)?)
        })?;
        if !self.json {
            return Ok(terminal::endgames(&endgames, cache.folder()));
        }
        let describe = |endgame: &Arc<Endgame>| {
            let formation = endgame.formation();
            EndgameJson {
                name: formation.name,
                plan: formation.plan.join("/"),
                target: 1 << formation.target,
                positions: endgame.positions(),
                bytes: endgame.bytes(),
            }
        };
        Ok(terminal::json(&EndgamesJson {
            tables: endgames.iter().map(describe).collect(),
            cache: cache.folder().display().to_string(),
            bytes: endgames.iter().map(|endgame| endgame.bytes()).sum(),
        }))
    }
}

/// Builds tables under a progress bar, until they are done or Ctrl-C is pressed.
fn with_bar<T>(
    label: &str,
    build: impl FnOnce(OnProgress) -> Result<T, SolveError>,
) -> Result<T, Failure> {
    let cancel = interrupt::cancels()?;
    let bar = WorkProgress::new(label);
    let built = build(&|share| {
        bar.show(share);
        if cancel.is_cancelled() {
            Err("interrupted; run the same command again to resume".into())
        } else {
            Ok(())
        }
    });
    built.map_err(|error| match error {
        SolveError::Table(TableError::Stopped(why)) => {
            Failure::Other(Exit::Interrupted, why.to_string())
        }
        SolveError::Table(error) => Failure::failed(error),
        refusal => Failure::bad_input(refusal),
    })
}

#[derive(Debug, thiserror::Error)]
#[error("expected a power of two, like 512")]
struct NotATile;

/// clap adds the flag and its value to the error.
fn parse_tile(text: &str) -> Result<Tile, NotATile> {
    let tile = text.trim().parse().ok().and_then(Tile::new);
    tile.ok_or(NotATile)
}
