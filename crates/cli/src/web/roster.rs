//! Whom a request may name. It picks from a list made at start-up, and gives no options, so nothing
//! in it can become a command or a path.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

use arena2048_game::agent::Role;
use arena2048_game::options::{Cancel, suggestion};
use arena2048_game::referee::TimeControl;
use arena2048_game::rules::Rules;
use arena2048_tournament::runner::Progress;

use super::message::Refusal;
use super::waiting::soon;
use crate::live::{Contestant, Stage};

const LONGEST_TURN: Duration = Duration::from_secs(5);
const LONGEST_ALLOWANCE: Duration = Duration::from_secs(1);
const LONGEST_STARTUP: Duration = Duration::from_secs(30);
const MOST_KEPT: usize = 64;

pub(crate) struct Roster {
    stage: Arc<Stage>,
    /// By [`Role`]: the config's entrants, then the kinds that need no options.
    names: [Vec<String>; 2],
    /// Those that were prepared at start-up.
    ready: Vec<Contestant>,
    /// Those that requests have asked for, oldest first.
    asked: Mutex<Vec<Arc<Asked>>>,
}

struct Asked {
    role: Role,
    name: String,
    rules: Rules,
    prepared: OnceLock<Result<Contestant, Refusal>>,
}

impl Roster {
    /// `ready` have been prepared for the rules of `stage`.
    pub fn new(stage: Stage, ready: Vec<Contestant>) -> Self {
        let names = Role::BOTH.map(|role| {
            // An external kind runs what its options name, and so takes part only as an entrant.
            let kinds = stage.registry.kinds(role).filter(|(_, kind)| {
                !kind.is_external && kind.default_options().problems.is_empty()
            });
            let entrants = stage.entrants(role).iter().map(|entrant| entrant.name());
            let prepared = ready.iter().filter(|ready| ready.role() == role);
            let mut names: Vec<_> = entrants.map(str::to_owned).collect();
            for name in prepared
                .map(Contestant::name)
                .chain(kinds.map(|kind| kind.0))
            {
                if !names.iter().any(|known| known == name) {
                    names.push(name.to_owned());
                }
            }
            names
        });
        let limit = |contestant: Contestant| contestant.with_time(bounded);
        Self {
            stage: Arc::new(stage),
            names,
            ready: ready.into_iter().map(limit).collect(),
            asked: Mutex::default(),
        }
    }

    /// The config's.
    pub(super) fn rules(&self) -> &Rules {
        &self.stage.rules
    }

    /// Ends every bot, even one that a request is waiting for.
    pub(super) fn clear(&self) {
        self.stage.clear();
    }

    pub(super) fn names(&self, role: Role) -> &[String] {
        &self.names[role as usize]
    }

    /// Whether the user named it, in the config or by `--prepare`.
    pub(super) fn is_entered(&self, role: Role, name: &str) -> bool {
        let is_it = |ready: &Contestant| (ready.role(), ready.name()) == (role, name);
        let mut entrants = self.stage.entrants(role).iter();
        entrants.any(|entrant| entrant.name() == name) || self.ready.iter().any(is_it)
    }

    pub(super) fn find(
        &self,
        role: Role,
        name: &str,
        rules: &Rules,
    ) -> Result<Contestant, Refusal> {
        let names: Vec<_> = self.names(role).iter().map(String::as_str).collect();
        if !names.contains(&name) {
            let shown: String = name.chars().take(200).collect();
            let help = suggestion(&shown, &names);
            let reason = format_args!("no {role} on offer is called {shown:?}; {help}");
            return Err(Refusal::bad(reason));
        }
        let is_it = |ready: &&Contestant| (ready.role(), ready.name()) == (role, name);
        if let Some(ready) = self
            .ready
            .iter()
            .find(is_it)
            .filter(|_| rules == self.rules())
        {
            return Ok(ready.clone());
        }
        let asked = self.ask_for(role, name, rules)?;
        let slow = || {
            Err(Refusal::busy(format_args!(
                "`{name}` is still getting ready"
            )))
        };
        soon(|| asked.prepared.get().cloned()).unwrap_or_else(slow)
    }

    /// Starts the preparation, unless an earlier request has.
    fn ask_for(&self, role: Role, name: &str, rules: &Rules) -> Result<Arc<Asked>, Refusal> {
        let mut all = self.asked.lock().unwrap_or_else(PoisonError::into_inner);
        // A failure may be mended by now. One that holds a thread stands for all its namesakes.
        all.retain(|asked| !matches!(asked.prepared.get(), Some(Err(_))));
        for asked in all
            .iter()
            .filter(|one| (one.role, &*one.name) == (role, name))
        {
            if asked.rules == *rules {
                return Ok(Arc::clone(asked));
            }
            match asked.prepared.get() {
                None => return Err(Refusal::busy(format_args!("`{name}` is getting ready"))),
                Some(_) if asked.holds_a_thread() => {
                    let reason = format_args!("`{name}` got stuck earlier, and plays no more");
                    return Err(Refusal::cannot(reason));
                }
                Some(_) => {}
            }
        }
        let spare = all.iter().position(|asked| !asked.holds_a_thread());
        if let Some(oldest) = spare.filter(|_| all.len() >= MOST_KEPT) {
            all.remove(oldest);
        }

        let asked = Arc::new(Asked {
            role,
            name: name.to_owned(),
            rules: rules.clone(),
            prepared: OnceLock::new(),
        });
        let (own, stage) = (Arc::clone(&asked), Arc::clone(&self.stage));
        let prepare = move || _ = own.prepared.set(own.prepare(&stage));
        thread::Builder::new()
            .spawn(prepare)
            .map_err(Refusal::busy)?;
        all.push(Arc::clone(&asked));
        Ok(asked)
    }
}

impl Asked {
    fn holds_a_thread(&self) -> bool {
        let prepared = self.prepared.get();
        prepared.is_none_or(|prepared| prepared.as_ref().is_ok_and(Contestant::is_stuck))
    }

    /// Only a long preparation has progress to report, and its first report calls it off.
    fn prepare(&self, stage: &Stage) -> Result<Contestant, Refusal> {
        let (cancel, mut is_announced) = (Cancel::new(), false);
        let mut on_progress = |progress: Progress| {
            // The first is the arena's own, before the kind has done anything.
            if let Progress::Preparing { share, .. } = progress
                && std::mem::replace(&mut is_announced, true)
                && share < 1.0
            {
                cancel.cancel();
            }
        };
        let name = Some(&*self.name);
        match stage.prepare(self.role, name, &self.rules, &cancel, &mut on_progress) {
            Ok(contestant) => Ok(contestant.with_time(bounded)),
            Err(_) if cancel.is_cancelled() => Err(Refusal::cannot(format_args!(
                "`{0}` needs a long preparation, which the page may not start; to have it ready \
                 under the config's rules, run `arena2048 serve --prepare{1} {0}`",
                self.name,
                ["", "-computer"][self.role as usize],
            ))),
            Err(error) => Err(Refusal::cannot(error)),
        }
    }
}

/// The config's limits, as far as a request can be kept waiting.
fn bounded(time: TimeControl) -> TimeControl {
    let (turn, allowance) = match time.turn {
        Some(turn) if turn <= LONGEST_TURN => (turn, time.allowance.min(LONGEST_ALLOWANCE)),
        _ => (LONGEST_TURN, LONGEST_ALLOWANCE),
    };
    let startup = time.startup.unwrap_or(Duration::MAX).min(LONGEST_STARTUP);
    time.turn(turn).allowance(allowance).startup(startup)
}
