//! Going through every game of one pairing, on all cores.

use std::ops::ControlFlow;
use std::{panic, thread};

use arena2048_game::agent::ByRole;
use arena2048_game::referee::STACK_BYTES;
use arena2048_game::rules::Size;
use arena2048_game::sys;
use arena2048_tournament::results::{Pick, ReadError, Replays};
use crossbeam_channel::bounded;

use super::judge::Judge;
use super::{Findings, GameFindings};
use crate::live::{Contestant, JudgeError, default_judge};

#[derive(Debug, thiserror::Error)]
pub(crate) enum ExamineError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Judge(#[from] JudgeError),
    #[error("cannot start a thread: {0}")]
    Thread(#[from] std::io::Error),
}

/// On 4x4, the network says little of the first stages, in which a weak Player loses. So
/// `expectimax` judges a Player whose best game is below its own mean.
pub(crate) fn usual_judge(run: &Replays, names: ByRole<&str>) -> Result<&'static str, ReadError> {
    const MEAN_OF_EXPECTIMAX: u64 = 85_000;
    let best = run.find(Some(names.player), Some(names.computer), Pick::Best);
    let is_weak = best?.record().score() < MEAN_OF_EXPECTIMAX;
    Ok(match run.rules().size() {
        Size::CLASSIC if is_weak => "expectimax:depth=3",
        Size::CLASSIC => "ntuple:depth=2",
        _ => default_judge(run.rules()).0,
    })
}

/// `progress` is told the share that is done.
pub(crate) fn examine(
    run: &Replays,
    names: ByRole<&str>,
    judge: &Contestant,
    progress: impl Fn(f64),
) -> Result<Findings, ExamineError> {
    let (sender, replays) = bounded(0);
    thread::scope(|scope| {
        let mut workers = Vec::new();
        for replays in vec![replays; sys::cores().min(run.games() as usize)] {
            let work = move || -> Result<Vec<GameFindings>, JudgeError> {
                let mut judge = Judge::new(judge);
                replays
                    .iter()
                    .map(|replay| GameFindings::of(&replay, &mut judge))
                    .collect()
            };
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            workers.push(builder.spawn_scoped(scope, work)?);
        }
        let mut sent = 0;
        let read = run.visit(names, &mut |replay| {
            progress(f64::from(sent) / run.games() as f64);
            sent += 1;
            // A worker ends early only if its judge has failed.
            if workers.iter().any(|worker| worker.is_finished()) || sender.send(replay).is_err() {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        });
        drop(sender);
        let mut games = Vec::new();
        for worker in workers {
            games.extend(
                worker
                    .join()
                    .unwrap_or_else(|cause| panic::resume_unwind(cause))?,
            );
        }
        read?;
        Ok(Findings::new(games))
    })
}
