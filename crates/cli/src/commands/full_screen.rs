//! How a command ends after a full-screen view.

use std::io;

use super::{Exit, Failure};
use crate::terminal::{Console, ScreenExit};

/// Takes what the view returned. If the person quit, prints its last position.
pub(super) fn finish(
    shown: io::Result<(ScreenExit, String)>,
    console: &mut Console,
) -> Result<Exit, Failure> {
    let cannot_draw = |error| Failure::failed(format_args!("cannot use the terminal: {error}"));
    match shown.map_err(cannot_draw)? {
        (ScreenExit::Aborted, _) => Err(Failure::failed("the program aborted; see above")),
        (ScreenExit::Interrupted, _) => Ok(Exit::Interrupted),
        (ScreenExit::Quit, last) => {
            console.print(&last).map_err(Failure::output)?;
            Ok(Exit::Done)
        }
    }
}
