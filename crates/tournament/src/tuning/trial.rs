//! One setting with its games, and playing several settings at once.

use std::collections::HashMap;

use arena2048_game::agent::Role;
use arena2048_game::options::Cancel;
use arena2048_game::referee::GameRecord;

use super::TuneError;
use crate::config::{Config, ConfigError, Entrant};
use crate::kinds::Registry;
use crate::runner::{Progress, RunError, Tournament};

/// Enough that the workers finish at about the same time.
const BATCHES_PER_JOB: u64 = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trial {
    /// Both count from 1. The number runs on through all rounds.
    pub round: u64,
    pub number: u64,
    /// One for each range, as it would be typed.
    pub values: Vec<String>,
    pub games: u64,
    /// A game that the Player forfeits counts as 0, so that a setting that crashes is a bad one.
    pub mean_score: f64,
    pub forfeits: u64,
    /// Why its first forfeit came, or why it could not play.
    pub detail: String,
}

/// Plays settings of the one Player of `config`, against its one Computer.
pub(super) struct TrialPlayer<'a> {
    pub config: Config,
    pub player: &'a Entrant,
    pub registry: &'a Registry,
    pub keys: Vec<&'a str>,
    pub stop: &'a Cancel,
}

impl TrialPlayer<'_> {
    /// Plays each of `trials` on the same deals, and returns those that were finished before `stop`.
    pub fn play(
        &self,
        mut trials: Vec<Trial>,
        on_game: &mut (dyn FnMut() + Send),
    ) -> Result<Vec<Trial>, TuneError> {
        let mut refused = Vec::new();
        while !trials.is_empty() {
            let (index, reason) = match self.play_all(&trials, on_game) {
                Ok(played) => return Ok([played, refused].concat()),
                Err(TuneError::Run(RunError::Cancelled)) => break,
                Err(TuneError::Config(error)) => self.first_refused(&trials).ok_or(error)?,
                Err(TuneError::Run(RunError::Prepare {
                    role: Role::Player,
                    name,
                    reason,
                })) => (index_of(&name), reason),
                Err(other) => return Err(other),
            };
            let mut trial = trials.remove(index);
            (trial.forfeits, trial.detail) = (trial.games, reason);
            refused.push(trial);
        }
        Ok(refused)
    }

    /// `trials` are named by their indices.
    fn config_of(&self, trials: &[Trial]) -> Result<Config, ConfigError> {
        let variant = |(index, trial): (usize, &Trial)| {
            let changes = self.keys.iter().zip(&trial.values);
            (
                index.to_string(),
                changes
                    .map(|(key, value)| format!("{key}={value}"))
                    .collect(),
            )
        };
        let variants = Vec::from_iter(trials.iter().enumerate().map(variant));
        self.config.clone().vary(self.player, &variants)
    }

    /// A kind may refuse values together that it takes one at a time.
    fn first_refused(&self, trials: &[Trial]) -> Option<(usize, String)> {
        trials.chunks(1).enumerate().find_map(|(index, alone)| {
            let checked = self.config_of(alone).and_then(|it| it.check(self.registry));
            Some((index, checked.err()?.first_message()))
        })
    }

    fn play_all(
        &self,
        trials: &[Trial],
        on_game: &mut (dyn FnMut() + Send),
    ) -> Result<Vec<Trial>, TuneError> {
        let plan = self.config_of(trials)?.check(self.registry)?;
        // A bot is started again for each batch, so they are as large as they can be.
        let batch = plan
            .total_games()
            .div_ceil(plan.jobs as u64 * BATCHES_PER_JOB);
        let mut games: HashMap<usize, Vec<GameRecord>> = HashMap::new();
        let tournament = Tournament::new(plan).cancel_on(self.stop.clone());
        let run = tournament.in_batches_of(batch).run_observed(|progress| {
            if let Progress::Played { player, record, .. } = progress {
                games
                    .entry(index_of(player.name()))
                    .or_default()
                    .push(record.clone());
                on_game();
            }
        })?;
        if let Some(edited) = run
            .withdrawals()
            .iter()
            .find(|it| it.changed_file.is_some())
        {
            let is_player = edited.role() == Role::Player;
            let name = if is_player {
                self.player.name()
            } else {
                edited.name()
            };
            return Err(TuneError::Edited(name.to_owned()));
        }
        // One that was withdrawn for being stuck has fewer games, and they count as forfeits.
        let finished = trials.iter().enumerate().filter_map(|(index, trial)| {
            let games = games.remove(&index).unwrap_or_default();
            (games.len() as u64 == trial.games || !run.was_cancelled()).then(|| trial.scored(games))
        });
        Ok(finished.collect())
    }
}

fn index_of(name: &str) -> usize {
    name.parse().expect("each is named by its index")
}

impl Trial {
    fn scored(&self, mut games: Vec<GameRecord>) -> Self {
        games.sort_by_key(GameRecord::deal);
        let forfeited_by = |role| {
            games
                .iter()
                .filter(move |it| it.outcome().forfeited_by() == role)
        };
        let counted = self.games - forfeited_by(Some(Role::Computer)).count() as u64;
        let total: u64 = forfeited_by(None).map(GameRecord::score).sum();
        let first_forfeit = forfeited_by(Some(Role::Player)).next();
        Self {
            // As it is saved, so that a resumed search goes the same way.
            mean_score: (1000.0 * total as f64 / counted.max(1) as f64).round() / 1000.0,
            forfeits: counted - forfeited_by(None).count() as u64,
            detail: first_forfeit.map_or("", GameRecord::detail).to_owned(),
            ..self.clone()
        }
    }
}
