//! `review --all`: why a Player loses, from every game of one pairing.

use std::ops::ControlFlow;
use std::path::Path;

use arena2048_game::agent::{ByRole, Role};
use arena2048_game::sys::{shell_flag, shell_path, shell_program, shell_values, shell_word};
use arena2048_tournament::kinds::Registry;
use arena2048_tournament::report::words::{self, counted};
use arena2048_tournament::results::Replays;
use arena2048_tournament::stats::Stage;

use super::Review;
use crate::commands::stored_game::unreadable;
use crate::commands::{Exit, Failure, files, interrupt};
use crate::losses::{self, ExamineError, Summary};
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

        let usual = losses::usual_judge(&run, names).map_err(unreadable)?;
        let (setup, judge) = self.prepare_judge(usual, run.rules(), registry)?;
        let findings = interrupt::exits_during(&setup.children, || {
            let bar = WorkProgress::new("reviewing");
            losses::examine(&run, names, &judge, |share| bar.show(share))
        })?;
        let findings = findings.map_err(|error| match error {
            ExamineError::Read(error) => unreadable(error),
            ExamineError::Judge(error) => error.into(),
            other => Failure::failed(other),
        })?;
        let [player, computer] = [names.player, names.computer].map(words::name);
        let title = format!("{player} against {computer}, in {}", folder.display());
        let summary = Summary::new(&findings, judge.name(), self.top.get());
        // Only `serve` reads it, so the findings are worth having without.
        summary.save(&folder, names).unwrap_or_else(Console::warn);
        let mut text = terminal::losses(&title, &summary);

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
