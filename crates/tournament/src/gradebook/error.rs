//! Why a gradebook cannot be used.

use std::io;

use crate::csv_input::{CsvError, Place};

#[derive(Debug, thiserror::Error)]
pub(crate) enum GradebookError {
    #[error("cannot read it: {0}")]
    Read(#[from] io::Error),
    #[error("it is over the limit of 64 MiB")]
    TooLong,
    #[error(transparent)]
    Csv(#[from] CsvError),
    #[error(
        "expected Canvas's export, with the columns `Student` and `ID`, or Moodle's grading \
         worksheet in English, with `Identifier` and `Grade`"
    )]
    Unknown,
    #[error("it has no row `Points Possible`; export it again")]
    NoPointsRow,
    #[error("it has no student; export it again")]
    NoStudents,
    #[error("it has no assignment that takes a grade; publish one, and export it again")]
    NoAssignment,
    #[error("it has several assignments; set `column` to one of `{}`", .0.join("`, `"))]
    SeveralAssignments(Vec<String>),
    #[error("it has no assignment `{0}`; {1}")]
    NoSuchAssignment(String, String),
    #[error(
        "{0}: expected the points of a full grade, found {1:?}; grade the assignment in points"
    )]
    NoPoints(Place, String),
    #[error(
        "{0}: expected an id, found {1:?}; export it again, and do not save it from a spreadsheet"
    )]
    BadId(Place, String),
    #[error("line {0}: it has more cells than there are headings; export it again")]
    TooManyCells(u64),
    #[error("[grading] gives no points, so there is nothing to scale")]
    NoScale,
}
