//! A tuning under way: its rounds so far, and playing the next.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use arena2048_game::options::Cancel;
use arena2048_game::random::Digest;

use super::folder::{FORMAT, Record, TuneFolder};
use super::search::{Outlook, Search};
use super::trial::TrialPlayer;
use super::{Range, Trial, TuneError};
use crate::config::{Config, Plan, time_fields};
use crate::kinds::Registry;
use crate::results::Destination;

const MOST_RANGES: usize = 100;

/// Spreadsheets keep 15 digits.
const SEED_LIMIT: u128 = 1_000_000_000_000_000;

pub struct TunerOptions {
    pub ranges: Vec<Range>,
    /// The folder for the results. With none, the next `tune-001` in `results`.
    pub folder: Option<PathBuf>,
    pub results: PathBuf,
    pub resumes: bool,
}

pub struct Tuner<'a> {
    /// With one Player, at its starting values, and one Computer.
    config: Config,
    plan: Plan,
    registry: &'a Registry,
    ranges: Vec<Range>,
    search: Search,
    folder: TuneFolder,
    record: Record,
    /// Those of the whole rounds, in order, and then any of the next.
    trials: Vec<Trial>,
    rounds: usize,
    outlook: Outlook,
}

impl<'a> Tuner<'a> {
    /// `plan` is that of `config`, which has one Player and one Computer.
    pub fn open(
        config: Config,
        plan: Plan,
        registry: &'a Registry,
        options: TunerOptions,
    ) -> Result<Self, TuneError> {
        let ranges = options.ranges;
        check_ranges(&config, &plan, registry, &ranges)?;
        let numbered = Destination::Numbered(options.results);
        let destination = options.folder.map_or(numbered, Destination::Folder);
        let folder = TuneFolder::claim(&destination, options.resumes)?;
        let mut record = Record {
            format: FORMAT,
            seed: plan.seed,
            seconds: 0.0,
            conditions: conditions(&plan, &ranges),
        };
        if let Some(earlier) = folder.read_record()? {
            let differs = |&(key, now): &(&String, _)| earlier.conditions.get(key) != Some(now);
            if let Some((key, _)) = record.conditions.iter().find(differs) {
                return Err(folder.cannot_resume(format!("it differs in its {key}")));
            }
            if !plan.seed_is_drawn && plan.seed != earlier.seed {
                return Err(folder.cannot_resume(format!("its seed is {}", earlier.seed)));
            }
            record = earlier;
        }
        let player = &plan.entrants.player[0];
        let start = ranges
            .iter()
            .flat_map(|it| it.start(player.option(&it.key)));
        let search = Search {
            start: start.collect(),
            seed: record.seed,
            is_of_a_bot: player.has_process,
        };
        let mut tuner = Self {
            outlook: search.after(&[]),
            trials: Vec::new(),
            rounds: 0,
            config,
            plan,
            registry,
            ranges,
            search,
            folder,
            record,
        };
        tuner.take_over(tuner.folder.read_trials(&tuner.ranges)?)?;
        Ok(tuner)
    }

    /// Goes through the saved trials, each of which must be one that the search asks for.
    fn take_over(&mut self, mut saved: Vec<Trial>) -> Result<(), TuneError> {
        // A spreadsheet may have spelt a value another way.
        let is_same = |(a, b): (&String, &String)| {
            a.eq_ignore_ascii_case(b) || a.parse::<f64>().is_ok_and(|a| b.parse() == Ok(a))
        };
        while !saved.is_empty() {
            let (rounds_before, mut found) = (self.rounds, Vec::new());
            for wanted in self.unplayed() {
                let fits = |it: &Trial| {
                    (it.number, it.games) == (wanted.number, wanted.games)
                        && (0.0..f64::MAX).contains(&it.mean_score)
                        && it.values.iter().zip(&wanted.values).all(is_same)
                };
                if let Some(index) = saved.iter().position(fits) {
                    let (round, values) = (wanted.round, wanted.values);
                    found.push(Trial {
                        round,
                        values,
                        ..saved.remove(index)
                    });
                }
            }
            self.add(found);
            if let Some(stray) = saved.first().filter(|_| self.rounds == rounds_before) {
                let reason = format!(
                    "trial {} in trials.csv is not as the search left it",
                    stray.number
                );
                return Err(self.folder.cannot_resume(reason));
            }
        }
        Ok(())
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn seed(&self) -> u64 {
        self.record.seed
    }

    /// The time that the search has taken, before any resuming too.
    pub fn time_spent(&self) -> Duration {
        Duration::try_from_secs_f64(self.record.seconds).unwrap_or_default()
    }

    pub fn trials(&self) -> &[Trial] {
        &self.trials
    }

    /// The whole rounds so far.
    pub fn rounds(&self) -> usize {
        self.rounds
    }

    pub fn games_played(&self) -> u64 {
        self.trials.iter().map(|trial| trial.games).sum()
    }

    /// The games that it takes to finish the next round.
    pub fn games_to_play(&self) -> u64 {
        self.unplayed().iter().map(|trial| trial.games).sum()
    }

    /// The value of each option that seems best so far, as it would be typed.
    pub fn best(&self) -> Vec<String> {
        self.values_at(&self.outlook.best)
    }

    /// Like `room=12`, for each of `values`.
    pub fn assignments(&self, values: &[String]) -> Vec<String> {
        let pairs = self.ranges.iter().zip(values);
        pairs
            .map(|(range, value)| format!("{}={value}", range.key))
            .collect()
    }

    fn values_at(&self, mut point: &[f64]) -> Vec<String> {
        let value = |range: &Range| {
            let own = point.split_off(..range.dimensions());
            range.value_at(own.expect("it has a coordinate for each"))
        };
        self.ranges.iter().map(value).collect()
    }

    /// Those of the next round.
    fn unplayed(&self) -> Vec<Trial> {
        let done = self.rounds * self.search.points_per_round();
        let games = self
            .search
            .games_per_point()
            .nth(self.rounds)
            .unwrap_or_default();
        let trial = |(number, point): (u64, &Vec<f64>)| Trial {
            round: self.rounds as u64 + 1,
            values: self.values_at(point),
            number,
            games,
            ..Trial::default()
        };
        let all = (done as u64 + 1..).zip(&self.outlook.next_round).map(trial);
        let is_played = |it: &Trial| {
            self.trials[done..]
                .iter()
                .any(|own| own.number == it.number)
        };
        all.filter(|trial| !is_played(trial)).collect()
    }

    fn add(&mut self, played: Vec<Trial>) {
        self.trials.extend(played);
        self.trials.sort_by_key(|trial| trial.number);
        if self.trials.len() == (self.rounds + 1) * self.search.points_per_round() {
            self.rounds += 1;
            let scores = Vec::from_iter(self.trials.iter().map(|trial| trial.mean_score));
            self.outlook = self.search.after(&scores);
        }
    }

    /// Plays the next round, or as much of it as comes before `stop`, and saves it.
    pub fn play_round(
        &mut self,
        stop: &Cancel,
        on_game: &mut (dyn FnMut() + Send),
    ) -> Result<(), TuneError> {
        let (started, trials) = (Instant::now(), self.unplayed());
        let player = TrialPlayer {
            config: self.config_on("round", trials[0].games)?,
            player: &self.plan.entrants.player[0],
            registry: self.registry,
            keys: self.ranges.iter().map(|range| range.key.as_str()).collect(),
            stop,
        };
        let played = player.play(trials, on_game)?;
        self.add(played);
        let is_hopeless = |trial: &Trial| trial.forfeits == trial.games;
        if self.rounds == 1 && self.trials.iter().all(is_hopeless) {
            return Err(TuneError::NothingPlays {
                settings: self.assignments(&self.trials[0].values).join(" "),
                detail: self.trials[0].detail.clone(),
            });
        }
        self.record.seconds += started.elapsed().as_secs_f64();
        self.folder.save(&self.record, &self.ranges, &self.trials)
    }

    pub fn save_chart(&self) -> Result<(), TuneError> {
        self.folder
            .save_chart(&self.ranges, &self.trials, &self.best())
    }

    /// A plan in which the best values, and then the starting ones, play up to `deals` deals that
    /// the search has not seen.
    pub fn final_comparison(&self, names: [&str; 2], deals: u64) -> Result<Plan, TuneError> {
        let [tuned, start] = names.map(str::to_owned);
        let variants = [(tuned, self.assignments(&self.best())), (start, Vec::new())];
        let config = self.config_on("comparison", deals)?;
        Ok(config
            .vary(&self.plan.entrants.player[0], &variants)?
            .check(self.registry)?)
    }

    /// The config, with a seed that is used only for this `purpose` after this many rounds. It fails
    /// if an entrant is no longer the same program.
    fn config_on(&self, purpose: &str, games: u64) -> Result<Config, TuneError> {
        let now = self.config.check(self.registry)?;
        for (before, after) in [
            (&self.plan.entrants.player[0], &now.entrants.player[0]),
            (&self.plan.entrants.computer[0], &now.entrants.computer[0]),
        ] {
            if before.fingerprint != after.fingerprint {
                return Err(TuneError::Edited(before.name().to_owned()));
            }
        }
        let parts = [purpose, &self.seed().to_string(), &self.rounds.to_string()];
        let seed = Digest::of(parts).to_u128() % SEED_LIMIT;
        let config = self.config.clone().set(&format!("seed={seed}"))?;
        Ok(config.set(&format!("games={games}"))?)
    }
}

/// Checks each end of each range alone, so that a mistake shows before any game.
fn check_ranges(
    config: &Config,
    plan: &Plan,
    registry: &Registry,
    ranges: &[Range],
) -> Result<(), TuneError> {
    if ranges.len() > MOST_RANGES {
        return Err(TuneError::TooManyRanges(ranges.len(), MOST_RANGES));
    }
    let player = &plan.entrants.player[0];
    for (index, Range { key, .. }) in ranges.iter().enumerate() {
        if ranges[..index]
            .iter()
            .any(|it| player.path_of(&it.key) == player.path_of(key))
        {
            return Err(TuneError::RepeatedKey(key.clone()));
        }
        for value in ranges[index].extremes() {
            let variant = (player.name().to_owned(), vec![format!("{key}={value}")]);
            config.clone().vary(player, &[variant])?.check(registry)?;
        }
    }
    Ok(())
}

fn conditions(plan: &Plan, ranges: &[Range]) -> toml::Table {
    let (player, computer) = (&plan.entrants.player[0], &plan.entrants.computer[0]);
    let time = time_fields(player.time).map(|(key, value)| format!("{key}={value}"));
    let all = [
        (
            "ranges",
            Vec::from_iter(ranges.iter().map(Range::to_string)).join(" "),
        ),
        (
            "player",
            format!("{} {}", player.name(), player.fingerprint),
        ),
        (
            "computer",
            format!("{} {}", computer.name(), computer.fingerprint),
        ),
        ("rules", plan.rules.to_string()),
        ("time", time.join(" ")),
    ];
    all.into_iter()
        .map(|(key, text)| (key.to_owned(), text.into()))
        .collect()
}
