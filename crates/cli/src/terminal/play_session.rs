//! The games of one `play` command and the actions on them, with or without a full screen.

use std::time::Duration;

use arena2048_game::agent::ByRole;
use arena2048_game::random::Deal;
use arena2048_game::referee::{Game, Outcome};
use arena2048_game::rules::{Direction, Rules};

use super::{advice, game_text};
use crate::live::{Contestant, Frame, LiveGame, Transcript};

#[derive(Clone)]
pub(crate) struct Participants {
    /// The Player to watch. If a person plays, the Player that gives hints and takes over.
    pub player: Contestant,
    pub is_watched: bool,
    pub computer: Contestant,
    pub transcript: Transcript,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PlayAction {
    Slide(Direction),
    Undo,
    Hint,
    /// The Player makes one move.
    Step,
    Restart,
    NextDeal,
}

/// What to show after an action.
#[derive(Clone)]
pub(super) struct PlayState {
    pub title: String,
    pub rules: Rules,
    pub frame: Frame,
    pub thinking: Option<Duration>,
    pub end: Option<(Option<Outcome>, String)>,
    pub result: ActionResult,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum ActionResult {
    Done,
    /// The action changed nothing, for this reason.
    Ignored(String),
    Hint(String),
    Failed(String),
}

pub(super) struct PlaySession {
    participants: Participants,
    game: LiveGame,
}

impl Participants {
    fn new_game(&self, deal: Deal) -> LiveGame {
        let watched = self.is_watched.then_some(&self.player);
        LiveGame::new(deal, watched, &self.computer, &self.transcript)
    }

    /// What to show while the agents start, which can take a while.
    pub(super) fn initial_state(&self, deal: Deal) -> PlayState {
        let rules = self.computer.rules();
        let player = if self.is_watched {
            self.player.name()
        } else {
            "You"
        };
        let computer = self.computer.name();
        PlayState {
            title: game_text::title(ByRole { player, computer }, rules, deal),
            rules: rules.clone(),
            frame: Frame::of(Game::new(rules, deal).grid()),
            thinking: None,
            end: None,
            result: ActionResult::Done,
        }
    }
}

impl PlaySession {
    pub fn new(participants: Participants, deal: Deal) -> Self {
        let game = participants.new_game(deal);
        Self { participants, game }
    }

    pub fn state(&self) -> PlayState {
        PlayState {
            frame: self.game.frame(),
            thinking: self.game.thinking(),
            end: self.game.end(),
            ..self.participants.initial_state(self.game.deal())
        }
    }

    pub fn apply(&mut self, action: PlayAction) -> PlayState {
        let result = self.perform(action);
        PlayState {
            result,
            ..self.state()
        }
    }

    fn perform(&mut self, action: PlayAction) -> ActionResult {
        let (game, player) = (&mut self.game, &self.participants.player);
        let done_if = |is_done, otherwise: &str| {
            if is_done {
                ActionResult::Done
            } else {
                ActionResult::Ignored(otherwise.to_owned())
            }
        };
        match action {
            PlayAction::Restart | PlayAction::NextDeal => {
                let (seed, number) = (game.deal().seed(), game.deal().game());
                let number = number.saturating_add(u64::from(action == PlayAction::NextDeal));
                *game = self.participants.new_game(Deal::new(seed, number));
                ActionResult::Done
            }
            PlayAction::Undo => done_if(game.undo(), "there is nothing to undo"),
            _ if game.end().is_some() => ActionResult::Ignored("the game is over".to_owned()),
            PlayAction::Slide(direction) => done_if(
                game.slide(direction),
                &format!("{direction} changes nothing"),
            ),
            PlayAction::Step if game.is_watched() => done_if(game.step(), "the game is over"),
            PlayAction::Step => match game.hand_over(player) {
                Ok(()) => ActionResult::Done,
                Err(error) => ActionResult::Failed(error.to_string()),
            },
            PlayAction::Hint => match game.hint(player) {
                Ok(advice) => ActionResult::Hint(advice::hint(&advice)),
                Err(error) => ActionResult::Failed(error.to_string()),
            },
        }
    }
}

impl PlayState {
    /// The line that says that the game is won or over, if it is.
    pub fn announcement(&self, is_watched: bool) -> Option<String> {
        let has_won = self.frame.is_won(&self.rules);
        let win = if is_watched {
            format!("It has reached {}.", self.rules.win_tile())
        } else {
            "You win!".to_owned()
        };
        match &self.end {
            Some((Some(Outcome::Won), _)) => Some(win),
            Some((_, reason)) => Some(format!("Game over! {reason}")),
            None if has_won && is_watched => Some(win),
            None if has_won => {
                let target = self.frame.target(&self.rules);
                Some(format!("{win} Keep going for {target}."))
            }
            None => None,
        }
    }

    /// The text that stays in the terminal after the full screen is closed.
    pub fn summary(&self, is_watched: bool) -> String {
        let position = game_text::position(&self.frame, &self.rules);
        let ending = self.announcement(is_watched).map(|line| line + "\n");
        format!("{}\n{position}{}", self.title, ending.unwrap_or_default())
    }
}
