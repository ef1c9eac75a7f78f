//! Training on several threads, in rounds. Between two rounds all is still, and can be saved.

use std::path::Path;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;
use std::{io, thread};

use arena2048_game::options::Cancel;
use arena2048_game::random::Deal;
use arena2048_game::rules::Rules;
use arena2048_game::sys::Mapped;

use super::error::Fault;
use super::file::{self, Header, WeightsFile};
use super::learner::{BYTES_PER_WEIGHT, Learner};
use super::self_play::{End, SelfPlay};
use super::{Method, Network, NetworkError, Recipe, Tally, TooLarge, model};

/// A round ends at whichever of these comes first.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// Since training began, as are `moves`.
    pub games: u64,
    pub moves: u64,
    /// Games under way are played out, so that the result does not depend on when rounds end.
    pub pause_at: Option<Instant>,
    /// Long games under way are dropped.
    pub stop_at: Option<Instant>,
}

impl Goal {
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
    pub fn new(rules: &Rules, recipe: Recipe) -> Result<Self, TooLarge> {
        TooLarge::check(model::weight_count(&recipe.tuples), BYTES_PER_WEIGHT)?;
        let learner = Learner::new(recipe.tuples_after(0))?;
        if recipe.optimism != 0.0 {
            learner.fill(recipe.optimism as f32);
        }
        Ok(Self {
            rules: rules.clone(),
            header: Header::new(rules, learner.tuples.clone(), recipe),
            learner,
        })
    }

    /// Goes on from a checkpoint.
    pub fn resume(rules: &Rules, path: &Path) -> Result<Self, NetworkError> {
        let resume = || -> Result<Self, Fault> {
            let bytes = file::map(path)?;
            let file = WeightsFile::check(&bytes)?;
            if file.header.rules != rules.to_string() || file.header.tuples.size() != rules.size() {
                return Err(Fault::OtherRules(file.header.rules, rules.to_string()));
            }
            TooLarge::check(
                model::weight_count(&file.header.recipe.tuples),
                BYTES_PER_WEIGHT,
            )?;
            Ok(Self {
                rules: rules.clone(),
                learner: file.learner()?,
                header: file.header,
            })
        };
        resume().map_err(|fault| fault.of(path))
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn recipe(&self) -> &Recipe {
        &self.header.recipe
    }

    pub fn games(&self) -> u64 {
        self.header.games
    }

    pub fn moves(&self) -> u64 {
        self.header.moves
    }

    /// The bytes that it takes once the tuples have all their cells.
    pub fn memory(&self) -> u64 {
        model::weight_count(&self.recipe().tuples) * BYTES_PER_WEIGHT
    }

    pub fn set_method(&mut self, method: Method) {
        let old = std::mem::replace(&mut self.header.recipe.method, method);
        if old != method {
            let before = format!("{old} up to game {}", self.games());
            self.header.earlier_methods.push(before);
        }
    }

    /// Plays one round. With one job, the weights depend only on the recipe and on the games so far.
    pub fn train(&mut self, goal: Goal, jobs: usize, cancel: &Cancel) -> Result<Tally, TrainError> {
        let tuples = self.recipe().tuples_after(self.moves());
        if tuples != self.learner.tuples {
            self.learner = self.learner.grown(tuples.clone(), self.moves())?;
            self.header.typical_error = self.learner.typical_error;
            self.header.tuples = tuples;
        }
        let recipe = &self.header.recipe;
        let is_grown = self.learner.tuples == recipe.tuples;
        let pause_moves = if is_grown {
            u64::MAX
        } else {
            recipe.grow_after
        };

        let (games, moves) = (AtomicU64::new(self.games()), AtomicU64::new(self.moves()));
        let is_past = |time: Option<Instant>| time.is_some_and(|time| Instant::now() >= time);
        let must_stop = |more_moves: u64| {
            let has_moves = moves.load(Relaxed) + more_moves >= goal.moves;
            has_moves || cancel.is_cancelled() || is_past(goal.stop_at)
        };
        let next_game = || {
            let must_pause = moves.load(Relaxed) >= pause_moves || is_past(goal.pause_at);
            let may_go_on = !must_pause && !must_stop(0);
            let take = |game: u64| (may_go_on && game < goal.games).then_some(game + 1);
            games.fetch_update(Relaxed, Relaxed, take).ok()
        };
        let work = || {
            let mut tally = Tally::default();
            let mut self_play = SelfPlay::new(&self.learner, &self.rules, &recipe.method);
            while let Some(game) = next_game() {
                let played = self_play.play(Deal::for_training(recipe.seed, game), &must_stop);
                moves.fetch_add(played.moves, Relaxed);
                if played.end != End::Abandoned {
                    tally.count(played.score, played.grid.max_tile());
                }
            }
            tally
        };

        let tally = thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work);
            let helpers = (1..jobs).map(spawn).collect::<io::Result<Vec<_>>>()?;
            let mut tally = work();
            for helper in helpers {
                tally.add(
                    &helper
                        .join()
                        .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                );
            }
            Ok::<_, io::Error>(tally)
        });
        (self.header.games, self.header.moves) = (games.into_inner(), moves.into_inner());
        Ok(tally?)
    }

    /// Replaces `path` with a checkpoint, whole or not at all.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        file::save(path, &self.header, &self.learner)
    }

    /// Likewise, with weights packed as finely as `most_bytes` allows.
    pub fn save_packed(&self, path: &Path, most_bytes: u64) -> io::Result<()> {
        file::save_packed(path, &self.header, &self.learner, most_bytes)
    }

    /// A copy of the weights as they are now.
    pub(super) fn network(&self) -> io::Result<Network> {
        let weights = &*self.learner.weights;
        let bytes = Mapped::filled(4 * weights.len(), |bytes| {
            for (bytes, weight) in bytes.as_chunks_mut().0.iter_mut().zip(weights) {
                *bytes = weight.get().to_le_bytes();
            }
        })?;
        Ok(Network::new(self.learner.tuples.clone(), bytes, 0))
    }
}
