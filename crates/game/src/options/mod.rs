//! The options that a kind of AI reads, and the preparation before its first game.

mod checked;
mod entrant_file;
mod paths;
mod preparation;
mod problem;
mod reader;
mod spelling;
mod value;
mod version;

pub use checked::{CheckedOptions, DeclaredOption};
pub use entrant_file::{CoveredFolder, EntrantFile, FileUsage};
pub use preparation::{Cancel, Preparation, PrepareError, ProcessContext};
pub use problem::Problem;
pub use reader::Options;
pub use spelling::{is_unprintable, lookalikes, nearest, one_of, same_word, suggestion};
pub use value::{Entry, Place, Setting, Value};
pub use version::Version;
