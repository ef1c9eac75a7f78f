//! Prepares the PLAYER or COMPUTER that an argument names, for games outside a tournament.

use std::time::Duration;

use arena2048_game::agent::Role;
use arena2048_game::options::Cancel;
use arena2048_game::rules::Rules;
use arena2048_tournament::runner::Progress;

use super::{Failure, interrupt};
use crate::live::{Contestant, EntryError, LiveSetup};
use crate::terminal::RunProgress;

/// Shows a progress bar meanwhile. Without an `argument`, prepares the first entrant of `role`.
pub(super) fn prepare(
    setup: &LiveSetup,
    role: Role,
    argument: Option<&str>,
) -> Result<Contestant, Failure> {
    prepare_for_rules(&setup.rules, setup, role, argument)
}

/// Like [`prepare`], for rules other than the config's.
pub(super) fn prepare_for_rules(
    rules: &Rules,
    setup: &LiveSetup,
    role: Role,
    argument: Option<&str>,
) -> Result<Contestant, Failure> {
    let mut progress = RunProgress::new(false);
    let mut show = |event: Progress| progress.show(event);
    let prepare = || setup.prepare(role, argument, rules, &Cancel::new(), &mut show);
    let prepared = interrupt::exits_during(&setup.children, prepare)?;
    prepared.map_err(|error| match error {
        EntryError::Config(error) => error.into(),
        EntryError::Preparation(error) => error.into(),
    })
}

pub(super) fn without_time_limits(contestant: Contestant) -> Contestant {
    let no_limit = None::<Duration>;
    contestant.with_time(|time| time.turn(no_limit).startup(no_limit))
}
