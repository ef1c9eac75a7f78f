//! A stored game, ready to be shown.

use std::iter;
use std::path::Path;
use std::time::Duration;

use arena2048_game::agent::Placement;
use arena2048_game::referee::{Game, GameRecord};
use arena2048_game::rules::{Cell, Direction, Rules, Tile};

use super::{REPLAYS_FILE, Record};
use crate::results::roster::Roster;
use crate::results::{GameId, ReadError};

/// A game from a run's folder. Its steps have been checked against the rules and the seed.
#[derive(Clone, Debug)]
pub struct Replay {
    /// By `Role`.
    pub(super) names: [String; 2],
    pub(super) start: Game,
    pub(super) steps: Vec<Step>,
    pub(super) record: GameRecord,
}

/// What either side did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The Player slid.
    #[non_exhaustive]
    Slide {
        /// Which way.
        direction: Direction,
        /// What the slide scored.
        points: u64,
        /// How long the Player took: within 1 part in 32, or to the microsecond if the run had
        /// `record_moves`.
        time: Duration,
    },
    /// The Computer placed a tile.
    #[non_exhaustive]
    Place {
        /// Where.
        cell: Cell,
        /// Its value.
        tile: Tile,
    },
}

impl Replay {
    pub(super) fn read(
        record: Record,
        id: GameId,
        roster: &Roster,
        folder: &Path,
    ) -> Result<Self, ReadError> {
        let [player, computer] = roster.entrants(id.pairing());
        let mut steps = Vec::new();
        let played = record.play(&roster.run, computer.picks_value, |step| steps.push(step));
        let record = played.map_err(|what| {
            ReadError::malformed(
                &folder.join(REPLAYS_FILE),
                format!("{}: {what}", roster.describe(id)),
            )
        })?;
        Ok(Self {
            names: [player.name.clone(), computer.name.clone()],
            start: Game::new(&roster.run.rules, record.deal()),
            steps,
            record,
        })
    }

    /// The name of the Player.
    pub fn player(&self) -> &str {
        &self.names[0]
    }

    /// The name of the Computer.
    pub fn computer(&self) -> &str {
        &self.names[1]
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
