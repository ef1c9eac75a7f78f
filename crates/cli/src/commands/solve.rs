//! `solve`: the exact answers for a small board, and tables ahead of time.

use std::sync::Arc;

use arena2048_ai::champion;
use arena2048_ai::exact::{Answers, Cache, Endgame, Progress, SolveError, TableError};
use arena2048_game::rules::Tile;
use clap::Args;
use serde_json::json;

use super::config_args::{Setup, with_flags};
use super::{Exit, Failure, interrupt};
use crate::terminal::{self, Console, WorkProgress};

/// Solve a board of up to 9 cells exactly, or the champion's endgames
#[derive(Args)]
#[command(after_help = "Examples:
  arena2048 solve --size 2x3
  arena2048 solve --size 3x3 --tile 512 --set rules.four_chance=0.5 --json
  arena2048 solve --champion

The tables are kept in your cache folder, or in the one that ARENA2048_CACHE names.")]
pub(super) struct Solve {
    /// Rows x columns, like 3x3 [default: as in the config]
    #[arg(long, value_name = "RxC")]
    size: Option<String>,

    /// Give the chance of this tile alone, and keep the table that perfect:goal=TILE plays by
    #[arg(long, value_name = "TILE", value_parser = tile)]
    tile: Option<Tile>,

    /// Build the 4x4 endgame tables of `champion`, which otherwise does so before its first game
    #[arg(long, conflicts_with_all = ["size", "tile"])]
    champion: bool,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    setup: Setup,
}

impl Solve {
    pub fn execute(self, console: &mut Console) -> Result<Exit, Failure> {
        let text = if self.champion {
            self.solve_endgames()?
        } else {
            self.solve_board()?
        };
        console.print(&text).map_err(Failure::output)?;
        Ok(Exit::Done)
    }

    fn solve_board(self) -> Result<String, Failure> {
        let flags = [("--size", "rules.size", self.size.as_deref())];
        let config = with_flags(self.setup.load()?, &flags)?;
        let rules = config.check_rules()?;
        let cache = Cache::of_user().map_err(Failure::failed)?;
        let answers = with_bar(&format!("solving {}", rules.size()), |progress| {
            Answers::of(&rules, self.tile, &cache, progress)
        })?;

        Ok(if self.json {
            let chance = |&(tile, chance): &(Tile, f64)| (tile.to_string(), json!(chance));
            let object = json!({
                "rules": rules.to_string(),
                "size": rules.size().to_string(),
                "positions": answers.positions,
                "best_mean_score": answers.best_mean,
                "forced_tile": answers.forced_tile,
                "chances": serde_json::Map::from_iter(answers.chances.iter().map(chance)),
                "cache": cache.folder().to_string_lossy(),
                "bytes": answers.bytes,
            });
            format!("{object:#}\n")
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
            json!({
                "name": formation.name,
                "plan": formation.plan.join("/"),
                "target": 1 << formation.target,
                "positions": endgame.positions(),
                "bytes": endgame.bytes(),
            })
        };
        let object = json!({
            "tables": Vec::from_iter(endgames.iter().map(describe)),
            "cache": cache.folder().to_string_lossy(),
            "bytes": endgames.iter().map(|endgame| endgame.bytes()).sum::<u64>(),
        });
        Ok(format!("{object:#}\n"))
    }
}

/// Builds tables under a progress bar, until they are done or Ctrl-C is pressed.
fn with_bar<T>(
    label: &str,
    build: impl FnOnce(Progress) -> Result<T, SolveError>,
) -> Result<T, Failure> {
    let cancel = interrupt::cancels()?;
    let bar = WorkProgress::new(label);
    let built = build(&|share| {
        bar.show(share);
        if cancel.is_cancelled() {
            Err("interrupted; the same command goes on from here".into())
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

fn tile(text: &str) -> Result<Tile, &'static str> {
    let tile = text.trim().parse().ok().and_then(Tile::new);
    tile.ok_or("expected a power of two, like 512")
}
