//! `bench`: how fast the referee and the searches are here, and whether they still play the same.

mod work;

use arena2048_game::options::same_word;
use arena2048_game::random::Digest;
use arena2048_game::rules::VectorPath;
use clap::Args;
use serde_json::json;
use work::{Done, WORK};

use super::{Exit, Failure};
use crate::terminal::table::{self, Align};
use crate::terminal::{Console, grouped};

/// Measure the referee and the searches, and sign the games that they play
#[derive(Args)]
#[command(after_help = "Examples:
  arena2048 bench
  arena2048 bench --path portable --rounds 1 --json

The signature is the same on every machine, and changes only when play does.")]
pub(super) struct Bench {
    /// The vector instructions to use: portable, avx2 or avx512 [default: the quickest here]
    #[arg(long, value_name = "NAME")]
    path: Option<String>,

    /// How often to play everything; the quickest round counts
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,

    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

impl Bench {
    pub fn execute(self, console: &mut Console) -> Result<Exit, Failure> {
        let paths = VectorPath::available();
        let names: Vec<_> = paths.iter().map(VectorPath::to_string).collect();
        if let Some(wanted) = &self.path {
            let Some(index) = names.iter().position(|name| same_word(name, wanted)) else {
                let names = names.join(", ");
                return Err(Failure::bad_input(format_args!(
                    "--path: this CPU has no path called {wanted:?}; it has {names}"
                )));
            };
            paths[index].select();
        }

        let mut rows = WORK.each_ref().map(|work| work.play());
        for _ in 1..self.rounds {
            for (done, work) in rows.iter_mut().zip(&WORK) {
                done.time = done.time.min(work.play().time);
            }
        }
        let signature = Digest::of(rows.iter().map(|done| done.games)).to_string();
        let path = VectorPath::in_use().to_string();

        let text = if self.json {
            let work: Vec<_> = rows.iter().map(row_as_json).collect();
            let object =
                json!({"path": path, "paths": names, "signature": signature, "work": work});
            format!("{object:#}\n")
        } else {
            let (table, names) = (rows_as_table(&rows), names.join(", "));
            format!("{table}\nvector path: {path} (of {names})\nsignature: {signature}\n")
        };
        console.print(&text).map_err(Failure::output)?;
        Ok(Exit::Done)
    }
}

fn row_as_json(done: &Done) -> serde_json::Value {
    json!({
        "name": done.name,
        "moves": done.moves,
        "nodes": done.nodes,
        "seconds": done.time.as_secs_f64(),
        "moves_per_second": done.per_second(done.moves),
        "nodes_per_second": done.nodes.map(|nodes| done.per_second(nodes)),
    })
}

fn rows_as_table(rows: &[Done]) -> String {
    let columns = [
        ("work", Align::Left),
        ("moves", Align::Right),
        ("moves/s", Align::Right),
        ("nodes/s", Align::Right),
    ];
    let cells = |done: &Done| {
        let rate = |count| grouped(done.per_second(count));
        let nodes = done.nodes.map(rate).unwrap_or_default();
        vec![
            done.name.to_owned(),
            grouped(done.moves),
            rate(done.moves),
            nodes,
        ]
    };
    table::render(&columns, &rows.iter().map(cells).collect::<Vec<_>>(), 0)
}
