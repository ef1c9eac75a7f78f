//! What the commands that show a game have in common.

use std::time::Duration;

use arena2048_game::agent::Role;
use arena2048_game::options::Cancel;
use arena2048_game::rules::Rules;
use arena2048_tournament::runner::Progress;

use super::{Exit, Failure, interrupt};
use crate::live::{Contestant, EntryError, Stage};
use crate::terminal::{Console, Leaving, RunProgress};

/// Prepares what `argument` stands for, with a progress bar; with none, the first of that side.
pub(super) fn contestant(
    stage: &Stage,
    role: Role,
    argument: Option<&str>,
) -> Result<Contestant, Failure> {
    contestant_under(&stage.rules, stage, role, argument)
}

/// Likewise, for other rules than the config's.
pub(super) fn contestant_under(
    rules: &Rules,
    stage: &Stage,
    role: Role,
    argument: Option<&str>,
) -> Result<Contestant, Failure> {
    let mut progress = RunProgress::new(false);
    let mut show = |news: Progress| progress.show(news);
    let prepare = || stage.prepare(role, argument, rules, &Cancel::new(), &mut show);
    let prepared = interrupt::exits_during(&stage.children, prepare)?;
    prepared.map_err(|error| match error {
        EntryError::Config(error) => error.into(),
        EntryError::Preparation(error) => error.into(),
    })
}

/// For `--no-clock`.
pub(super) fn off_the_clock(contestant: Contestant, is_off: bool) -> Contestant {
    let no_limit = None::<Duration>;
    if is_off {
        contestant.with_time(|time| time.turn(no_limit).startup(no_limit))
    } else {
        contestant
    }
}

/// Leaves `last` in the terminal, once the full screen is gone.
pub(super) fn leave(
    shown: std::io::Result<(Leaving, String)>,
    console: &mut Console,
) -> Result<Exit, Failure> {
    let cannot_draw = |error| Failure::failed(format_args!("cannot use the terminal: {error}"));
    match shown.map_err(cannot_draw)? {
        (Leaving::Aborted, _) => Err(Failure::failed("the program aborted; see above")),
        (Leaving::Interrupted, _) => Ok(Exit::Interrupted),
        (Leaving::Quit, last) => {
            console.print(&last).map_err(Failure::output)?;
            Ok(Exit::Done)
        }
    }
}
