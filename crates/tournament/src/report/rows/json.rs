//! The tables of a report as JSON, for `--json` and the server.

use serde::Serialize;
use serde_json::{Map, Value};

use super::computers::{self, ComputerRow};
use super::summary::SummaryRows;
use super::{grades, pairs, summary};
use crate::report::standings::Report;

#[derive(Serialize)]
pub struct ReportTables<'a> {
    summary: SummaryRows<'a>,
    #[serde(serialize_with = "pairs::serialize")]
    pairs: &'a Report,
    computers: Vec<ComputerRow<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    grades: Option<Vec<Map<String, Value>>>,
}

impl Report {
    #[doc(hidden)]
    pub fn tables(&self) -> ReportTables<'_> {
        let grades = self.grades.as_ref().and_then(|grades| grades.as_ref().ok());
        ReportTables {
            summary: self.summary_rows(),
            pairs: self,
            computers: computers::rows(self).collect(),
            grades: grades.map(|grades| grades::rows(grades).map(Map::from_iter).collect()),
        }
    }

    /// The columns of the summary and of the pairs, for when there is no row to tell them by.
    #[doc(hidden)]
    pub fn column_names(&self) -> [Vec<String>; 2] {
        let blanks = [summary::blank_row(self), pairs::blank_row()];
        blanks.map(|blank| blank.into_iter().map(|(name, _)| name).collect())
    }

    /// The summary alone, which is much smaller than the pairs.
    #[doc(hidden)]
    pub fn summary_rows(&self) -> SummaryRows<'_> {
        SummaryRows(self)
    }
}
