//! The slow step between checking an entrant and its first game.
#![warn(missing_docs)]

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::rules::Rules;
use crate::sys::Children;

/// Why an entrant could not be prepared. Any error converts to it with `?`, and so does text.
pub type PrepareError = Box<dyn std::error::Error + Send + Sync>;

/// A request to stop, such as Ctrl-C. Clones share one flag.
///
/// ```
/// use arena2048::registry::Cancel;
/// use arena2048::tournament::Progress;
/// use arena2048::{Config, Registry, Tournament};
///
/// let config = Config::parse("games = 1_000_000\nplayers = [{ kind = 'random' }]")?;
/// let cancel = Cancel::new();
/// let tournament = Tournament::new(config.check(&Registry::builtin())?).cancel_on(cancel.clone());
/// let run = tournament.run_observed(|progress| {
///     if let Progress::Played { .. } = progress {
///         cancel.cancel();
///     }
/// })?;
/// assert!(run.was_cancelled() && run.unplayed() > 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A flag that has not been raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks the work to stop.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether a stop has been requested.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// What an entrant that runs in its own process needs from the run: where to register the process,
/// and which files a sandbox hides.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct ProcessContext {
    pub children: Children,
    /// Hidden from every entrant: the config, a roster, the results.
    pub secrets: Vec<PathBuf>,
    /// Hidden from every entrant but the one that owns them.
    pub entrants_files: Vec<PathBuf>,
    /// Whether this process serves one entrant to a referee, as many others like it may. They map
    /// their weights, to share one copy.
    pub is_bot_process: bool,
}

impl ProcessContext {
    /// Also hides the files that `other` hides.
    pub fn also_hide(&mut self, other: &Self) {
        self.secrets.extend_from_slice(&other.secrets);
        self.entrants_files.extend_from_slice(&other.entrants_files);
    }
}

/// Given to a kind while it loads weights or builds tables. No time limit applies.
pub struct Preparation<'a> {
    rules: &'a Rules,
    process_context: &'a ProcessContext,
    cancel: &'a Cancel,
    on_progress: &'a (dyn Fn(f64) + Sync),
    picks_value: bool,
}

impl<'a> Preparation<'a> {
    #[doc(hidden)]
    pub fn new(
        rules: &'a Rules,
        process_context: &'a ProcessContext,
        cancel: &'a Cancel,
        on_progress: &'a (dyn Fn(f64) + Sync),
    ) -> Self {
        Self {
            rules,
            process_context,
            cancel,
            on_progress,
            picks_value: false,
        }
    }

    #[doc(hidden)]
    pub fn picking_values(mut self, picks_value: bool) -> Self {
        self.picks_value = picks_value;
        self
    }

    /// Whether the entrant is a Computer that may name the values of its tiles.
    pub fn picks_value(&self) -> bool {
        self.picks_value
    }

    /// The rules that the entrant will play under.
    pub fn rules(&self) -> &Rules {
        self.rules
    }

    #[doc(hidden)]
    pub fn process_context(&self) -> &ProcessContext {
        self.process_context
    }

    /// Reports the share of the work that is done, from 0 to 1. Fails once the run has been
    /// cancelled, so that `preparation.progress(share)?` is all that a long loop needs.
    pub fn progress(&self, share: f64) -> Result<(), PrepareError> {
        if self.cancel.is_cancelled() {
            return Err("cancelled".into());
        }
        (self.on_progress)(share.clamp(0.0, 1.0));
        Ok(())
    }
}

impl fmt::Debug for Preparation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Preparation({})", self.rules)
    }
}
