//! What the `--json` of `run`, `compare` and `report` have in common.

use std::io::{self, BufWriter, Write};

use arena2048_tournament::config::Plan;
use arena2048_tournament::report::{Report, ReportTables};
use serde::Serialize;

use crate::terminal::Console;

/// The keys that describe the tournament.
#[derive(Serialize)]
pub(super) struct PlanJson {
    name: String,
    seed: u64,
    pub games: u64,
    rules: String,
}

impl PlanJson {
    pub fn new(plan: &Plan) -> Self {
        Self {
            name: plan.name().to_owned(),
            seed: plan.seed(),
            games: plan.games(),
            rules: plan.rules().to_string(),
        }
    }
}

/// Prints one object: the keys of a command, and then the tables of its report.
pub(super) fn print_with_tables(
    console: &mut Console,
    keys: &impl Serialize,
    report: &Report,
) -> io::Result<()> {
    #[derive(Serialize)]
    struct Output<'a> {
        // As a value, so that the code for the tables is compiled once for all commands.
        #[serde(flatten)]
        keys: serde_json::Value,
        #[serde(flatten)]
        tables: ReportTables<'a>,
    }
    let output = Output {
        keys: serde_json::to_value(keys).expect("every key is text"),
        tables: report.tables(),
    };
    let mut buffered = BufWriter::new(console);
    serde_json::to_writer_pretty(&mut buffered, &output)?;
    writeln!(buffered)?;
    buffered.flush()
}
