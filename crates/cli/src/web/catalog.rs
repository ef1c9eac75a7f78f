//! The Players and Computers that a request may name. The list is made at start-up, and a request
//! gives no options, so nothing in a request can become a command or a path.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use arena2048_game::agent::{ByRole, Role};
use arena2048_game::options::{Cancel, suggestion};
use arena2048_game::referee::TimeControl;
use arena2048_game::rules::{Preset, Rules};
use arena2048_tournament::runner::Progress;
use serde::Serialize;

use super::message::{Refusal, Reply};
use super::prepare_hint::prepare_command;
use super::waiting::retry_briefly;
use crate::live::{Contestant, DEFAULT_ADVISER, LiveSetup};

const MAX_TURN: Duration = Duration::from_secs(5);
const MAX_ALLOWANCE: Duration = Duration::from_secs(1);
const MAX_STARTUP: Duration = Duration::from_secs(30);
const MAX_PREPARATION: Duration = Duration::from_secs(3);
const MAX_JOBS: usize = 64;

pub(crate) struct Catalog {
    setup: Arc<LiveSetup>,
    /// The config's entrants, then those of `--prepare`, then the kinds that need no options.
    names: ByRole<Vec<String>>,
    /// Those that were prepared at start-up.
    ready: Vec<Contestant>,
    /// The oldest first.
    jobs: Mutex<Vec<Arc<PrepareJob>>>,
}

/// A preparation that a request has started, on a thread of its own, and its result.
struct PrepareJob {
    role: Role,
    name: String,
    rules: Rules,
    prepared: OnceLock<Result<Contestant, Refusal>>,
}

/// What the page's forms offer.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ChoicesReply<'a> {
    players: &'a [String],
    /// The Players that the user named, in the config or with `--prepare`.
    entered: Vec<&'a String>,
    computers: &'a [String],
    adviser: &'a str,
    presets: &'a [&'a str],
    preset: &'a str,
    size: String,
    /// The config's rules, if they are more than a preset and a size.
    own_rules: Option<String>,
}

impl Catalog {
    /// `ready` have been prepared for the rules of `setup`.
    pub fn new(setup: LiveSetup, ready: Vec<Contestant>) -> Self {
        let names = ByRole::from_fn(|role| {
            // An external kind runs what its options name, and so takes part only as an entrant.
            let kinds = setup.registry.kinds(role).filter(|(_, kind)| {
                !kind.is_external && kind.default_options().problems.is_empty()
            });
            let entrants = setup.entrants(role).iter().map(|entrant| entrant.name());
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
        let limit = |contestant: Contestant| contestant.with_time(cap_time);
        Self {
            setup: Arc::new(setup),
            names,
            ready: ready.into_iter().map(limit).collect(),
            jobs: Mutex::default(),
        }
    }

    /// The config's rules.
    pub(super) fn rules(&self) -> &Rules {
        &self.setup.rules
    }

    /// Kills every bot, even one that a request is waiting for.
    pub(super) fn kill_bots(&self) {
        self.setup.clear();
    }

    pub(super) fn names(&self, role: Role) -> &[String] {
        &self.names[role]
    }

    pub(super) fn choices(&self) -> Reply {
        let (rules, players) = (self.rules(), self.names(Role::Player));
        let plain = Rules::builder(rules.preset()).size(rules.size()).build();
        let is_entered = |name: &&String| self.is_entered(Role::Player, name);
        Reply::json(&ChoicesReply {
            players,
            entered: players.iter().filter(is_entered).collect(),
            computers: self.names(Role::Computer),
            adviser: DEFAULT_ADVISER,
            presets: &Preset::ALL.map(Preset::as_str),
            preset: rules.preset().as_str(),
            size: rules.size().to_string(),
            own_rules: (plain.as_ref() != Ok(rules)).then(|| rules.to_string()),
        })
    }

    fn is_entered(&self, role: Role, name: &str) -> bool {
        let is_it = |ready: &Contestant| (ready.role(), ready.name()) == (role, name);
        let mut entrants = self.setup.entrants(role).iter();
        entrants.any(|entrant| entrant.name() == name) || self.ready.iter().any(is_it)
    }

    /// Prepares `name` for `rules` if need be. While that lasts, the request is refused as busy.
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
        self.prepare(role, name, rules)
    }

    /// Like [`find`](Self::find), for a `name` that no request has given, such as a judge's.
    pub(super) fn prepare(
        &self,
        role: Role,
        name: &str,
        rules: &Rules,
    ) -> Result<Contestant, Refusal> {
        let job = self.job_for(role, name, rules)?;
        let slow = || {
            Err(Refusal::busy(format_args!(
                "`{name}` is still getting ready"
            )))
        };
        retry_briefly(|| job.prepared.get().cloned()).unwrap_or_else(slow)
    }

    /// Starts the preparation, unless an earlier request has.
    fn job_for(&self, role: Role, name: &str, rules: &Rules) -> Result<Arc<PrepareJob>, Refusal> {
        let mut all = self.jobs.lock().unwrap_or_else(PoisonError::into_inner);
        // A failed preparation is tried again, since its cause may have been fixed.
        all.retain(|job| !matches!(job.prepared.get(), Some(Err(_))));
        // While a job holds a thread, no other starts for that name, so that threads cannot pile up.
        for job in all
            .iter()
            .filter(|one| (one.role, &*one.name) == (role, name))
        {
            if job.rules == *rules {
                return Ok(Arc::clone(job));
            }
            match job.prepared.get() {
                None => return Err(Refusal::busy(format_args!("`{name}` is getting ready"))),
                Some(_) if job.holds_a_thread() => {
                    let reason = format_args!(
                        "`{name}` got stuck earlier, and cannot play again until `serve` is restarted"
                    );
                    return Err(Refusal::cannot(reason));
                }
                Some(_) => {}
            }
        }
        let spare = all.iter().position(|job| !job.holds_a_thread());
        if let Some(oldest) = spare.filter(|_| all.len() >= MAX_JOBS) {
            all.remove(oldest);
        }

        let job = Arc::new(PrepareJob {
            role,
            name: name.to_owned(),
            rules: rules.clone(),
            prepared: OnceLock::new(),
        });
        let (own, setup) = (Arc::clone(&job), Arc::clone(&self.setup));
        let prepare = move || _ = own.prepared.set(own.prepare(&setup));
        thread::Builder::new()
            .spawn(prepare)
            .map_err(Refusal::busy)?;
        all.push(Arc::clone(&job));
        Ok(job)
    }
}

impl PrepareJob {
    fn holds_a_thread(&self) -> bool {
        let prepared = self.prepared.get();
        prepared.is_none_or(|prepared| prepared.as_ref().is_ok_and(Contestant::is_stuck))
    }

    /// It is cancelled at the first report of progress after [`MAX_PREPARATION`].
    fn prepare(&self, setup: &LiveSetup) -> Result<Contestant, Refusal> {
        let (cancel, mut started) = (Cancel::new(), None);
        let mut on_progress = |progress: Progress| {
            if let Progress::Preparing { share, .. } = progress
                && started.get_or_insert_with(Instant::now).elapsed() > MAX_PREPARATION
                && share < 1.0
            {
                cancel.cancel();
            }
        };
        let name = Some(&*self.name);
        let other_rules = Some(&self.rules).filter(|rules| **rules != setup.rules);
        match setup.prepare(self.role, name, &self.rules, &cancel, &mut on_progress) {
            Ok(contestant) => Ok(contestant.with_time(cap_time)),
            Err(_) if cancel.is_cancelled() => Err(Refusal::cannot(format_args!(
                "`{}` needs a long preparation, which the page may not start; stop this \
                 server, and run `{}`",
                self.name,
                prepare_command(self.role, &self.name, other_rules),
            ))),
            Err(error) => Err(Refusal::cannot(error)),
        }
    }
}

/// Caps the config's time limits, so that no request waits for long.
fn cap_time(time: TimeControl) -> TimeControl {
    let (turn, allowance) = match time.turn {
        Some(turn) if turn <= MAX_TURN => (turn, time.allowance.min(MAX_ALLOWANCE)),
        _ => (MAX_TURN, MAX_ALLOWANCE),
    };
    let startup = time.startup.unwrap_or(Duration::MAX).min(MAX_STARTUP);
    let time = time.turn(turn).allowance(allowance).startup(startup);
    time.bank(time.bank.min(MAX_TURN))
}
