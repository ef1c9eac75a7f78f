//! Training on several threads, in rounds. No thread runs between rounds, so it is safe to save
//! then.

use std::path::Path;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;
use std::{io, thread};

use arena2048_game::options::Cancel;
use arena2048_game::rules::Rules;

use super::duel_play::DuelPlay;
use super::environment::training_deal;
use super::error::FileProblem;
use super::file::{self, Header, WeightsFile};
use super::learner::{BYTES_PER_WEIGHT, Learner};
use super::self_play::{GameEnd, SelfPlay};
use super::{
    LearningMethod, NetworkError, TooLarge, TrainingSettings, TrainingStats, value_function,
};

/// A round ends at whichever of these comes first.
#[derive(Clone, Copy, Debug)]
pub struct RoundLimits {
    /// Counted from the start of training, as is `moves`.
    pub games: u64,
    pub moves: u64,
    /// Games under way are played out, so that the result does not depend on when rounds end.
    pub pause_at: Option<Instant>,
    /// Long games under way are dropped.
    pub stop_at: Option<Instant>,
}

impl RoundLimits {
    pub const ENDLESS: Self = Self {
        games: u64::MAX,
        moves: u64::MAX,
        pause_at: None,
        stop_at: None,
    };
}

#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    #[error("cannot start a thread: {0}")]
    Thread(#[from] io::Error),
}

pub struct Trainer {
    rules: Rules,
    header: Header,
    learner: Learner,
}

impl Trainer {
    pub fn new(rules: &Rules, settings: TrainingSettings) -> Result<Self, TooLarge> {
        TooLarge::check(
            value_function::weight_count(&settings.tuples),
            BYTES_PER_WEIGHT,
        )?;
        let learner = Learner::new(settings.tuples_after(0))?;
        if settings.optimism != 0.0 {
            learner.fill(settings.optimism as f32);
        }
        Ok(Self {
            rules: rules.clone(),
            header: Header::new(rules, learner.tuples.clone(), settings),
            learner,
        })
    }

    /// Resumes from a checkpoint.
    pub fn resume(rules: &Rules, path: &Path) -> Result<Self, NetworkError> {
        let resume = || -> Result<Self, FileProblem> {
            let bytes = file::map(path)?;
            let file = WeightsFile::check(&bytes)?;
            if file.header.rules != rules.to_string() || file.header.tuples.size() != rules.size() {
                let (trained, given) = (file.header.rules, rules.to_string());
                return Err(FileProblem::OtherRules { trained, given });
            }
            TooLarge::check(
                value_function::weight_count(&file.header.settings.tuples),
                BYTES_PER_WEIGHT,
            )?;
            Ok(Self {
                rules: rules.clone(),
                learner: file.learner()?,
                header: file.header,
            })
        };
        resume().map_err(|problem| problem.in_file(path))
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn settings(&self) -> &TrainingSettings {
        &self.header.settings
    }

    pub fn games(&self) -> u64 {
        self.header.games
    }

    pub fn moves(&self) -> u64 {
        self.header.moves
    }

    /// The memory that it needs, in bytes, once the tuples have all their cells.
    pub fn memory(&self) -> u64 {
        value_function::weight_count(&self.settings().tuples) * BYTES_PER_WEIGHT
    }

    pub fn set_method(&mut self, method: LearningMethod) {
        let old = std::mem::replace(&mut self.header.settings.method, method);
        if old != method {
            let before = format!("{old} up to game {}", self.games());
            self.header.earlier_methods.push(before);
        }
    }

    /// Plays one round. With one job, the weights depend only on the settings and on the games so
    /// far.
    pub fn train(
        &mut self,
        limits: RoundLimits,
        jobs: usize,
        cancel: &Cancel,
    ) -> Result<TrainingStats, TrainError> {
        let tuples = self.settings().tuples_after(self.moves());
        if tuples != self.learner.tuples {
            self.learner = self.learner.grown(tuples.clone(), self.moves())?;
            self.header.typical_error = self.learner.typical_error;
            self.header.tuples = tuples;
        }
        let settings = &self.header.settings;
        let is_grown = self.learner.tuples == settings.tuples;
        let pause_moves = if is_grown {
            u64::MAX
        } else {
            settings.grow_after
        };

        let (games, moves) = (AtomicU64::new(self.games()), AtomicU64::new(self.moves()));
        let is_past = |time: Option<Instant>| time.is_some_and(|time| Instant::now() >= time);
        let must_stop = |more_moves: u64| {
            let has_moves = moves.load(Relaxed) + more_moves >= limits.moves;
            has_moves || cancel.is_cancelled() || is_past(limits.stop_at)
        };
        let next_game = || {
            let must_pause = moves.load(Relaxed) >= pause_moves || is_past(limits.pause_at);
            let may_continue = !must_pause && !must_stop(0);
            let take = |game: u64| (may_continue && game < limits.games).then_some(game + 1);
            games.fetch_update(Relaxed, Relaxed, take).ok()
        };
        let work = || {
            let mut stats = TrainingStats::default();
            let (learner, rules, method) = (&self.learner, &self.rules, &settings.method);
            let mut self_play = SelfPlay::new(learner, rules, method);
            let mut duel = (settings.has_adversary).then(|| DuelPlay::new(learner, rules, method));
            while let Some(game) = next_game() {
                let deal = training_deal(settings.seed, game);
                let played = match &mut duel {
                    Some(duel) => duel.play(deal, &must_stop),
                    None => self_play.play(deal, &must_stop),
                };
                moves.fetch_add(played.moves, Relaxed);
                if played.end != GameEnd::Abandoned {
                    stats.count(played.score, played.grid.max_tile());
                }
            }
            stats
        };

        let stats = thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work);
            let threads = (1..jobs).map(spawn).collect::<io::Result<Vec<_>>>()?;
            let mut stats = work();
            for handle in threads {
                stats.add(
                    &handle
                        .join()
                        .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                );
            }
            Ok::<_, io::Error>(stats)
        });
        (self.header.games, self.header.moves) = (games.into_inner(), moves.into_inner());
        Ok(stats?)
    }

    /// Atomically replaces `path` with a checkpoint.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        file::save(path, &self.header, &self.learner)
    }

    /// Like [`save`](Self::save), with the weights packed as finely as `most_bytes` allows.
    pub fn save_packed(&self, path: &Path, most_bytes: u64) -> io::Result<()> {
        file::save_packed(path, &self.header, &self.learner, most_bytes)
    }

    pub(super) fn learner(&self) -> &Learner {
        &self.learner
    }
}
