//! An entrant's code: listing its files, keeping them in a folder, and noticing when they change.

mod compiled;
mod entrant_code;
mod file_list;
mod kept;
mod watch;

pub(crate) use compiled::{CompiledCode, this_program};
pub(crate) use entrant_code::Code;
pub(crate) use file_list::{FileChanges, FileList};
pub(crate) use kept::{KEPT_CODE, KeptCode, VERSION_FILE, is_version_folder};
pub(crate) use watch::{CodeState, CodeWatch};
