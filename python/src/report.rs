//! Saved games and their standings.

use std::path::PathBuf;

use arena2048_tournament::report::{self, Games, Markup, Pool};
use arena2048_tournament::results::plain_games_csv;
use pyo3::prelude::*;

use crate::setup::value_error;

#[pyclass(frozen, module = "arena2048._native")]
pub struct Report {
    report: report::Report,
    /// See [`Games::labels`].
    #[pyo3(get)]
    labels: Vec<(usize, &'static str, String, String, Option<String>)>,
}

#[pymethods]
impl Report {
    /// `pools` has a name and a pattern for each.
    #[new]
    fn new(py: Python, paths: Vec<PathBuf>, pools: Vec<(String, String)>) -> PyResult<Self> {
        let pools: Result<Vec<_>, _> = pools
            .iter()
            .map(|(name, pattern)| Pool::new(name, pattern))
            .collect();
        py.detach(|| {
            let mut games = Games::read(&paths).map_err(value_error)?;
            pools
                .and_then(|pools| games.pool(&pools))
                .map_err(value_error)?;
            let labels = games.labels();
            Ok(Self {
                report: report::Report::new(games),
                labels,
            })
        })
    }

    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.report.warnings().to_vec()
    }

    /// Of the summary, and of the pairs.
    #[getter]
    fn column_names(&self) -> [Vec<String>; 2] {
        self.report.column_names()
    }

    /// The tables of `report --json`.
    fn json(&self, py: Python) -> String {
        py.detach(|| serde_json::to_string(&self.report.tables()).expect("every key is text"))
    }

    /// The standings in `latex`, `markdown` or `html`, or else as the terminal has them.
    fn table(&self, markup: &str) -> String {
        match markup {
            "latex" => self.report.paper_tables(Markup::Latex),
            "markdown" => self.report.paper_tables(Markup::Markdown),
            "html" => self.report.paper_tables(Markup::Html),
            _ => arena2048_cli::plain_standings(&self.report),
        }
    }
}

#[pyfunction]
pub fn games_csv(py: Python, folder: PathBuf) -> PyResult<Vec<u8>> {
    py.detach(|| plain_games_csv(&folder)).map_err(value_error)
}
