//! A stored game, ready to be shown.
#![warn(missing_docs)]

use std::iter;
use std::path::Path;

use arena2048_game::agent::{ByRole, Placement, ReportedNumbers};
use arena2048_game::referee::{Game, GameRecord};
use arena2048_game::rules::{Direction, Rules};

use super::record::ReplayRecord;
use super::steps::{Step, StepReader, StepWriter};
use crate::results::error::ReadError;
use crate::results::file_names::REPLAYS_FILE;
use crate::results::named_game::NamedGame;
use crate::results::plan::{GameId, RecordedPlan};

/// A game from a run's folder. Its steps have been checked against the rules and the seed.
#[derive(Clone, Debug)]
pub struct Replay {
    names: ByRole<String>,
    start: Game,
    steps: Vec<Step>,
    record: GameRecord,
    pub(crate) numbers: ReportedNumbers,
}

impl Replay {
    pub(crate) fn read(
        record: ReplayRecord,
        id: GameId,
        recorded: &RecordedPlan,
        folder: &Path,
    ) -> Result<Self, ReadError> {
        let entrants = recorded.entrants(id.pairing());
        let mut steps = Vec::new();
        let played = record.play(&recorded.run, entrants.computer.picks_value, |step| {
            steps.push(step)
        });
        let (record, numbers) = played.map_err(|what| {
            ReadError::malformed(
                &folder.join(REPLAYS_FILE),
                format!("{}: {what}", recorded.describe(id)),
            )
        })?;
        Ok(Self {
            names: entrants.map(|listed| listed.name.clone()),
            start: Game::new(&recorded.run.rules, record.deal()),
            steps,
            record,
            numbers,
        })
    }

    /// The replay of a game that has just been played.
    pub(crate) fn of_played(
        game: NamedGame,
        numbers: ReportedNumbers,
        written: &StepWriter,
        rules: &Rules,
    ) -> Self {
        let mut bytes = Vec::new();
        written.bits.write_to(&mut bytes);
        let (start, mut steps) = (Game::new(rules, game.record.deal()), Vec::new());
        let reader = StepReader {
            bytes: &bytes,
            steps: written.steps,
            precision: written.precision,
        };
        let played = reader.play(start.clone(), true, |step| steps.push(step));
        played.expect("the referee allowed these steps");
        Self {
            names: ByRole {
                player: game.player.to_owned(),
                computer: game.computer.to_owned(),
            },
            start,
            steps,
            record: game.record.clone(),
            numbers,
        }
    }

    /// The name of the Player.
    pub fn player(&self) -> &str {
        &self.names.player
    }

    /// The name of the Computer.
    pub fn computer(&self) -> &str {
        &self.names.computer
    }

    /// The rules that it was played by.
    pub fn rules(&self) -> &Rules {
        self.start.rules()
    }

    /// Its deal, score, outcome and times, and the detail of a forfeit.
    pub fn record(&self) -> &GameRecord {
        &self.record
    }

    /// Every slide and every new tile, in order. A step that forfeited is not among them.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Each slide, with the game as it stood before.
    #[doc(hidden)]
    pub fn moves(&self) -> impl Iterator<Item = (Game, Direction)> {
        self.positions()
            .zip(&self.steps)
            .filter_map(|(game, step)| match *step {
                Step::Slide { direction, .. } => Some((game, direction)),
                Step::Place { .. } => None,
            })
    }

    /// The game at its start, and then after each of the [`steps`](Self::steps).
    pub fn positions(&self) -> impl Iterator<Item = Game> {
        let mut steps = self.steps.iter();
        iter::successors(Some(self.start.clone()), move |before| {
            let mut game = before.clone();
            let made = match *steps.next()? {
                Step::Slide { direction, .. } => game.slide(direction).map(drop),
                Step::Place { cell, tile } => {
                    game.place(Placement::at(cell).with_tile(tile)).map(drop)
                }
            };
            made.expect("the steps were checked");
            Some(game)
        })
    }
}
