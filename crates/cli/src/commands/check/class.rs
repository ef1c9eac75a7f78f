//! `check` on several Players: each makes one move, and those that cannot are listed by cause.

use std::collections::BTreeMap;

use arena2048_game::agent::Role;
use arena2048_tournament::config::{Absence, Config, Plan};
use arena2048_tournament::kinds::Registry;
use arena2048_tournament::report::words::{counted, grouped};
use arena2048_tournament::runner::{Progress, Tournament};

use crate::commands::{Exit, Failure, interrupt};
use crate::terminal::{self, Cause, Console, RunProgress};

/// Each name with its detail.
type ByCause = BTreeMap<Cause, Vec<(String, String)>>;

/// `plan` is that of `config`.
pub(super) fn examine(
    config: Config,
    plan: &Plan,
    registry: &Registry,
    console: &mut Console,
) -> Result<Exit, Failure> {
    let is_listed_below =
        |it: &&String| it.contains("will forfeit every") || it.contains("gets no grade");
    plan.warnings()
        .iter()
        .filter(|it| !is_listed_below(it))
        .for_each(Console::warn);
    let mut faults = ByCause::new();
    for student in plan.absent() {
        let (cause, detail) = match student.absence {
            Some(Absence::Refused(reason)) => (Cause::of_refusal(&reason), reason),
            Some(Absence::OnlyText) => (Cause::OnlyText, String::new()),
            _ => continue,
        };
        faults
            .entry(cause)
            .or_default()
            .push((student.name, detail));
    }

    let one_move = config.set("games=1")?.set("rules.max_moves=1")?;
    let one_move = one_move.pick_among(plan.entrants(Role::Computer), registry, &["random:"])?;
    let tournament = Tournament::new(one_move.check(registry)?).cancel_on(interrupt::cancels()?);
    let (mut progress, mut sound) = (RunProgress::new(false).without_forfeits(), 0);
    let run = tournament.run_observed(|event| {
        progress.show(event);
        if let Progress::Played { player, record, .. } = event {
            let Some(cause) = Cause::of(player, record) else {
                return sound += 1;
            };
            let detail = record.detail().trim_start_matches("before turn 1: ");
            let found = (
                player.name().to_owned(),
                detail.trim_start_matches("turn 1: ").to_owned(),
            );
            faults.entry(cause).or_default().push(found);
        }
    });
    drop(progress);
    if run?.was_cancelled() {
        return Ok(Exit::Interrupted);
    }

    let all = sound + faults.values().map(Vec::len).sum::<usize>() as u64;
    let mut text = format!(
        "{} of {} start and make a move.\n",
        grouped(sound),
        counted(all, "Player")
    );
    let exit = if sound == all {
        Exit::Done
    } else {
        Exit::Failed
    };
    for (cause, found) in faults {
        text += &terminal::with_cause(&cause, found);
    }
    console.print(&text).map_err(Failure::output)?;
    Ok(exit)
}
