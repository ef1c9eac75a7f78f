//! An instructor's gradebook: a Canvas export or a Moodle grading worksheet. We `read` it, `join`
//! its rows with the students of a run, and `fill` in one column.

mod error;
mod fill;
mod join;
mod read;

pub(crate) use error::GradebookError;
pub(crate) use join::Placing;

pub(crate) struct Gradebook {
    /// For messages.
    file_name: String,
    /// With its own line ends and byte-order mark.
    text: String,
    delimiter: u8,
    /// The one to fill in.
    column: usize,
    /// What a full grade is worth.
    points: f64,
    has_decimal_comma: bool,
    /// Whether it is the worksheet of an assignment that groups hand in.
    has_groups: bool,
    rows: Vec<Row>,
}

/// One student.
#[derive(Default)]
struct Row {
    line: u64,
    name: String,
    /// Each with the heading of a student's column that it may equal. The system's own is first.
    ids: Vec<(&'static str, String)>,
    /// Moodle gives these two.
    group: String,
    late: String,
    is_excused: bool,
}
