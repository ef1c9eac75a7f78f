//! `review --all`: going through every game of one pairing, on all cores.

use std::ops::ControlFlow;
use std::path::Path;
use std::{panic, thread};

use arena2048_game::agent::{ByRole, Role};
use arena2048_game::referee::STACK_BYTES;
use arena2048_game::rules::Size;
use arena2048_game::sys::{self, shell_flag, shell_path, shell_program, shell_values, shell_word};
use arena2048_tournament::kinds::Registry;
use arena2048_tournament::report::words::{self, counted};
use arena2048_tournament::results::{Pick, Replays};
use arena2048_tournament::stats::Stage;
use crossbeam_channel::bounded;

use super::{Review, default_judge};
use crate::commands::stored_game::unreadable;
use crate::commands::{Exit, Failure, files, interrupt};
use crate::live::{Contestant, JudgeError};
use crate::losses::{self, Findings, GameFindings, Judge};
use crate::terminal::{self, Console, WorkProgress};

impl Review {
    pub(super) fn review_all_games(
        &self,
        registry: &Registry,
        console: &mut Console,
    ) -> Result<Exit, Failure> {
        self.positions
            .as_deref()
            .map(files::check_is_new)
            .transpose()?;
        let (folder, run) = self.game.open()?;
        let names = self.game.pairing(&run)?;
        if !run.has_all_games() {
            Console::warn("this run has no replay of some games, so these are not typical of all");
        }
        if let Some((stage, file)) = self.stage.zip(self.positions.as_deref()) {
            let text = save_stage_entries(&run, names, stage, file)?;
            return console
                .print(&text)
                .map(|()| Exit::Done)
                .map_err(Failure::output);
        }

        let (setup, judge) =
            self.prepare_judge(usual_judge(&run, names)?, run.rules(), registry)?;
        let findings = interrupt::exits_during(&setup.children, || examine(&run, names, &judge))??;
        let [player, computer] = [names.player, names.computer].map(words::name);
        let title = format!("{player} against {computer}, in {}", folder.display());
        let judge = words::name(judge.name().trim_end_matches(':'));
        let mut text = terminal::losses(&title, &judge, &findings, self.top.get());

        let program = shell_program();
        if let Some(worst) = findings.mistakes().first() {
            let mut flags = shell_flag("--player", names.player);
            if run.names(Role::Computer).nth(1).is_some() {
                flags += &format!(" {}", shell_flag("--computer", names.computer));
            }
            let (folder, game, before) = (shell_path(&folder), worst.game, worst.turn - 1);
            text += &format!(
                "\nTo see the first: {program} replay {folder} {flags} --game {game} --move {before}\n"
            );
        }
        console.print(&text).map_err(Failure::output)?;
        if let Some(file) = &self.positions {
            let saved = save(
                file,
                losses::key_positions_csv(&findings),
                "the judge found none",
            )?;
            let (player, file) = (shell_values(&[names.player]), shell_path(file));
            let text = format!(
                "\n{saved} To score a Player on them:\n  {program} check --positions {file} {player}\n"
            );
            console.print(&text).map_err(Failure::output)?;
        }
        Ok(Exit::Done)
    }
}

/// On 4x4, the network says little of the first stages, in which a weak Player loses. So
/// `expectimax` judges a Player whose best game is below its own mean.
fn usual_judge(run: &Replays, names: ByRole<&str>) -> Result<&'static str, Failure> {
    const MEAN_OF_EXPECTIMAX: u64 = 85_000;
    let best = run.find(Some(names.player), Some(names.computer), Pick::Best);
    let is_weak = best.map_err(unreadable)?.record().score() < MEAN_OF_EXPECTIMAX;
    Ok(match run.rules().size() {
        Size::CLASSIC if is_weak => "expectimax:depth=3",
        Size::CLASSIC => "ntuple:depth=2",
        _ => default_judge(run.rules()).0,
    })
}

fn examine(run: &Replays, names: ByRole<&str>, judge: &Contestant) -> Result<Findings, Failure> {
    let (bar, (sender, replays)) = (WorkProgress::new("reviewing"), bounded(0));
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
            workers.push(builder.spawn_scoped(scope, work).map_err(Failure::failed)?);
        }
        let mut sent = 0;
        let read = run.visit(names, &mut |replay| {
            bar.show(f64::from(sent) / run.games() as f64);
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
        read.map_err(unreadable)?;
        Ok(Findings::new(games))
    })
}

/// Returns what to say of it.
fn save_stage_entries(
    run: &Replays,
    names: ByRole<&str>,
    stage: Stage,
    file: &Path,
) -> Result<String, Failure> {
    let mut entries = Vec::new();
    let read = run.visit(names, &mut |replay| {
        entries.extend(losses::stage_entry(&replay, stage));
        ControlFlow::Continue(())
    });
    read.map_err(unreadable)?;
    let if_none = format!(
        "no game of `{}` was in the stage {stage}",
        words::name(names.player)
    );
    let saved = save(file, losses::stage_entries_csv(entries), &if_none)?;
    let start = shell_word(&format!("rules.start={}", file.display()));
    Ok(format!(
        "{saved} To start games from them:\n  {} run --set {start}\n",
        shell_program()
    ))
}

fn save(file: &Path, (text, count): (String, usize), if_none: &str) -> Result<String, Failure> {
    if count == 0 {
        return Err(Failure::failed(format_args!(
            "there are no positions to save: {if_none}"
        )));
    }
    files::write_new(&[(file.to_owned(), text)])?;
    Ok(format!(
        "Saved {} in {}.",
        counted(count as u64, "position"),
        file.display()
    ))
}
