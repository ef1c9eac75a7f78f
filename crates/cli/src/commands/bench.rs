//! `bench`: how fast the referee and the searches are here, and whether they still play the same.

use arena2048_ai::bench::{Measurement, WORKLOADS};
use arena2048_game::options::same_word;
use arena2048_game::random::Digest;
use arena2048_game::rules::VectorPath;
use clap::Args;
use serde::Serialize;

use super::{Exit, Failure};
use crate::terminal::table::{self, Align};
use crate::terminal::{self, Console, grouped};

/// Measure the speed of the referee and the searches, and print a signature of their games
#[derive(Args)]
#[command(after_help = "Examples:
  arena2048 bench
  arena2048 bench --path portable --rounds 1 --json

The signature is the same on every machine, and changes only if the games change.")]
pub(super) struct Bench {
    /// The vector instructions to use: portable, avx2 or avx512 [default: the fastest that this CPU has]
    #[arg(long, value_name = "NAME")]
    path: Option<String>,

    /// How many times to play everything; the fastest time counts
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,

    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct BenchJson {
    path: String,
    paths: Vec<String>,
    signature: String,
    work: Vec<MeasurementJson>,
}

#[derive(Serialize)]
struct MeasurementJson {
    name: &'static str,
    moves: u64,
    nodes: Option<u64>,
    seconds: f64,
    moves_per_second: u64,
    nodes_per_second: Option<u64>,
}

impl Bench {
    pub fn execute(self, console: &mut Console) -> Result<Exit, Failure> {
        let paths = VectorPath::available();
        let names: Vec<_> = paths.iter().map(VectorPath::to_string).collect();
        if let Some(wanted) = &self.path {
            let Some(index) = names.iter().position(|name| same_word(name, wanted)) else {
                let names = names.join(", ");
                return Err(Failure::bad_input(format_args!(
                    "--path: this CPU has no vector path called {wanted:?}; it has {names}"
                )));
            };
            paths[index].select();
        }

        let mut rows = WORKLOADS.each_ref().map(|work| work.play());
        for _ in 1..self.rounds {
            for (row, work) in rows.iter_mut().zip(&WORKLOADS) {
                row.time = row.time.min(work.play().time);
            }
        }
        let signature = Digest::of(rows.iter().map(|row| row.games)).to_string();
        let path = VectorPath::in_use().to_string();

        let text = if self.json {
            let work = rows.iter().map(row_as_json).collect();
            terminal::json(&BenchJson {
                path,
                paths: names,
                signature,
                work,
            })
        } else {
            let (table, names) = (rows_as_table(&rows), names.join(", "));
            format!("{table}\nvector path: {path} (of {names})\nsignature: {signature}\n")
        };
        console.print(&text).map_err(Failure::output)?;
        Ok(Exit::Done)
    }
}

fn row_as_json(row: &Measurement) -> MeasurementJson {
    MeasurementJson {
        name: row.name,
        moves: row.moves,
        nodes: row.nodes,
        seconds: row.time.as_secs_f64(),
        moves_per_second: row.per_second(row.moves),
        nodes_per_second: row.nodes.map(|nodes| row.per_second(nodes)),
    }
}

fn rows_as_table(rows: &[Measurement]) -> String {
    let columns = [
        ("work", Align::Left),
        ("moves", Align::Right),
        ("moves/s", Align::Right),
        ("nodes/s", Align::Right),
    ];
    let cells = |row: &Measurement| {
        let rate = |count| grouped(row.per_second(count));
        let nodes = row.nodes.map(rate).unwrap_or_default();
        vec![
            row.name.to_owned(),
            grouped(row.moves),
            rate(row.moves),
            nodes,
        ]
    };
    table::render(&columns, &rows.iter().map(cells).collect::<Vec<_>>(), 0)
}
