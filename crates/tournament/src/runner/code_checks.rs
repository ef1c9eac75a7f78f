//! Holds each game back until it is sure that the code that played it had not changed.
//!
//! A check vouches for the time since the one before. If it leaves a doubt, the entrant's processes
//! are restarted, and every game that an earlier process played is played again.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use arena2048_game::agent::{ByRole, Role};
use arena2048_game::options::{EntrantFile, FileUsage};

use super::entrants::PreparedEntrants;
use super::progress::{ChangedFile, Withdrawal};
use super::retries::Decision;
use super::worker::FinishedGame;
use crate::code::{CodeState, CodeWatch, KeptCode};
use crate::config::{Entrant, Plan, RunFile};
use crate::results::{GameId, Pairing, WriteError};

/// The next check waits this many times as long as the last one took, so that looking at many
/// files, or at a slow disk, takes little of the run's time.
const WAIT_PER_CHECK: u32 = 20;
const LONGEST_WAIT: Duration = Duration::from_secs(1);

pub(super) struct CodeChecks {
    sides: ByRole<Vec<Checked>>,
    /// This program, once an entrant is started by its path.
    program: Option<EntrantFile>,
    held: Vec<FinishedGame>,
    next_check: Instant,
}

struct Checked {
    watch: CodeWatch,
    kept: Option<KeptCode>,
    has_changed: bool,
}

/// What a round of checks found.
#[derive(Default)]
pub(super) struct Findings {
    /// For each game that was held, unless its entrant is withdrawn.
    pub decisions: Vec<Decision>,
    /// Each with a pairing that the entrant plays in.
    pub withdrawals: Vec<(Pairing, Withdrawal)>,
    pub warnings: Vec<String>,
}

impl CodeChecks {
    pub fn new(plan: &Plan) -> Self {
        let checked = |entrant: &Entrant| Checked {
            watch: CodeWatch::new(&entrant.code),
            kept: None,
            has_changed: false,
        };
        let mut checks = Self {
            sides: ByRole::from_fn(|role| plan.entrants(role).iter().map(checked).collect()),
            program: None,
            held: Vec::new(),
            next_check: Instant::now(),
        };
        for role in Role::BOTH {
            for (index, entrant) in plan.entrants(role).iter().enumerate() {
                if entrant.starts_isolated {
                    checks.note_isolation(index, entrant);
                }
            }
        }
        checks
    }

    /// Copies each entrant's code to where `run`, the record of `plan` in `folder`, says it is.
    pub fn keep_code(
        &mut self,
        plan: &Plan,
        run: &RunFile,
        folder: &Path,
    ) -> Result<(), WriteError> {
        for role in Role::BOTH {
            for (index, recorded) in run.entrants(role).iter().enumerate() {
                if let Some(kept) = recorded.identity.kept_in(folder) {
                    let code = &plan.entrants(role)[index].code;
                    kept.keep(code).map_err(WriteError::at(kept.folder()))?;
                    self.sides[role][index].kept = Some(kept);
                }
            }
        }
        Ok(())
    }

    /// From now on, this compiled-in entrant plays in processes of its own.
    pub fn note_isolation(&mut self, index: usize, entrant: &Entrant) {
        let by_path = entrant
            .isolated
            .as_ref()
            .filter(|isolated| isolated.containment.is_sandboxed() || !cfg!(target_os = "linux"));
        let program = by_path.map(|isolated| {
            let read = || {
                EntrantFile::read(
                    String::new(),
                    isolated.host.program.clone(),
                    FileUsage::Fixed,
                )
            };
            self.program.get_or_insert_with(read).clone()
        });
        (self.sides[entrant.role][index].watch).add_loaded_files(&entrant.code, program);
    }

    /// Returns the game at once if neither entrant has a file to check.
    pub fn hold(&mut self, finished: FinishedGame) -> Option<FinishedGame> {
        let has_no_files = |role| self.checked(finished.pairing, role).watch.is_empty();
        let is_unaffected = finished.restarts == ByRole::default();
        if is_unaffected && Role::BOTH.into_iter().all(has_no_files) {
            return Some(finished);
        }
        self.held.push(finished);
        None
    }

    pub fn is_holding(&self) -> bool {
        !self.held.is_empty()
    }

    pub fn is_due(&self, now: Instant) -> bool {
        self.is_holding() && now >= self.next_check
    }

    /// Checks the entrants of the games that are held, and decides on those games.
    pub fn check(&mut self, plan: &Plan, entrants: &PreparedEntrants) -> Findings {
        let (started, mut findings) = (Instant::now(), Findings::default());
        let mut held = std::mem::take(&mut self.held);
        let is_sound = |game: &FinishedGame| game.restarts == entrants.restarts(game.pairing);
        for role in Role::BOTH {
            let mut games = Vec::from_iter(held.iter().map(|game| (game.pairing, is_sound(game))));
            games.sort_by_key(|(pairing, _)| pairing.index(role));
            for own in games.chunk_by(|a, b| a.0.index(role) == b.0.index(role)) {
                let (pairing, index) = (own[0].0, own[0].0.index(role));
                let (checked, entrant) =
                    (&mut self.sides[role][index], &plan.entrants(role)[index]);
                let sound = own.iter().filter(|(_, is_sound)| *is_sound).count();
                match checked.check(entrant, sound as u64, &mut findings.warnings) {
                    CodeState::Unchanged => {}
                    CodeState::InDoubt => entrants.restart(pairing, role),
                    CodeState::Changed(file) => {
                        checked.has_changed = true;
                        let withdrawal = checked.withdrawal(entrant, file);
                        findings.withdrawals.push((pairing, withdrawal));
                    }
                }
            }
        }

        held.retain(|game| {
            !(Role::BOTH.iter()).any(|&role| self.checked(game.pairing, role).has_changed)
        });
        findings.decisions.extend(held.into_iter().map(|game| {
            if is_sound(&game) {
                Decision::Keep(game)
            } else {
                Decision::PlayAgain(GameId::new(game.pairing, game.record.deal().game()))
            }
        }));
        self.next_check = Instant::now() + LONGEST_WAIT.min(WAIT_PER_CHECK * started.elapsed());
        findings
    }

    /// Notes the files that the bots wrote as they quit, so that those do not stop a resumed run.
    pub fn finish(&mut self, plan: &Plan) -> Vec<String> {
        let mut warnings = Vec::new();
        for role in Role::BOTH {
            for (checked, entrant) in self.sides[role].iter_mut().zip(plan.entrants(role)) {
                checked.check(entrant, 0, &mut warnings);
            }
        }
        warnings
    }

    fn checked(&self, pairing: Pairing, role: Role) -> &Checked {
        &self.sides[role][pairing.index(role)]
    }
}

impl Checked {
    fn check(&mut self, entrant: &Entrant, games: u64, warnings: &mut Vec<String>) -> CodeState {
        if self.has_changed {
            return CodeState::Unchanged;
        }
        let mut written = Vec::new();
        let state = self.watch.check(games, Instant::now(), &mut written);
        for file in written {
            // Without the mark, a resumed run only refuses more than it need.
            let _ = (self.kept.as_ref()).map(|kept| kept.mark_as_written(&file.name));
            warnings.push(format!(
                "{} changed during the run, and is taken to be written by the {} `{}` itself; \
                 if not, its games are those of two programs",
                file.name.escape_debug(),
                entrant.role,
                entrant.name
            ));
        }
        state
    }

    fn withdrawal(&self, entrant: &Entrant, file: EntrantFile) -> Withdrawal {
        let kept_copy: Option<PathBuf> =
            self.kept.as_ref().and_then(|kept| kept.copy_of(&file.name));
        let path = file.path.display().to_string();
        Withdrawal {
            role: entrant.role,
            name: entrant.name.clone(),
            reason: format!(
                "{} changed during the run",
                path.replace(char::is_control, " ")
            ),
            changed_file: Some(ChangedFile {
                is_this_program: file.name.is_empty(),
                path: file.path,
                kept_copy,
            }),
        }
    }
}
