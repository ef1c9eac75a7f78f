//! What `play` does, whichever way it is shown: one game after another, on a person's orders.

use std::time::Duration;

use arena2048_game::random::Deal;
use arena2048_game::referee::{Game, Outcome};
use arena2048_game::rules::{Direction, Rules};
use arena2048_tournament::report::words;

use super::grouped;
use crate::live::{Contestant, Frame, LiveGame, Transcript};

/// Who takes part.
#[derive(Clone)]
pub(crate) struct Cast {
    /// The one who is watched, or else the one who gives hints and takes over.
    pub player: Contestant,
    pub is_watched: bool,
    pub computer: Contestant,
    pub transcript: Transcript,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    Slide(Direction),
    Undo,
    Hint,
    /// The Player makes one move.
    Step,
    Restart,
    NextDeal,
}

/// How things stand after an order.
#[derive(Clone)]
pub(super) struct Status {
    pub title: String,
    pub rules: Rules,
    pub frame: Frame,
    pub thinking: Option<Duration>,
    pub end: Option<(Outcome, String)>,
    pub response: Response,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Response {
    Done,
    /// The order changed nothing, for this reason.
    Ignored(String),
    Hint(String),
    Failed(String),
}

pub(super) struct Sitting {
    cast: Cast,
    game: LiveGame,
}

impl Cast {
    fn deal(&self, deal: Deal) -> LiveGame {
        let watched = self.is_watched.then_some(&self.player);
        LiveGame::new(deal, watched, &self.computer, &self.transcript)
    }

    /// How things stand before the agents are ready, which can take a while.
    pub(super) fn opening(&self, deal: Deal) -> Status {
        let rules = self.computer.rules();
        let player = if self.is_watched {
            self.player.name()
        } else {
            "You"
        };
        Status {
            title: title([player, self.computer.name()], rules, deal),
            rules: rules.clone(),
            frame: Frame::of(Game::new(rules, deal).grid()),
            thinking: None,
            end: None,
            response: Response::Done,
        }
    }
}

impl Sitting {
    pub fn new(cast: Cast, deal: Deal) -> Self {
        let game = cast.deal(deal);
        Self { cast, game }
    }

    pub fn status(&self) -> Status {
        Status {
            frame: self.game.frame(),
            thinking: self.game.thinking(),
            end: self.game.end(),
            ..self.cast.opening(self.game.deal())
        }
    }

    pub fn carry_out(&mut self, order: Order) -> Status {
        let response = self.respond(order);
        Status {
            response,
            ..self.status()
        }
    }

    fn respond(&mut self, order: Order) -> Response {
        let (game, player) = (&mut self.game, &self.cast.player);
        let done_if = |is_done, otherwise: &str| {
            if is_done {
                Response::Done
            } else {
                Response::Ignored(otherwise.to_owned())
            }
        };
        match order {
            Order::Restart | Order::NextDeal => {
                let (seed, number) = (game.deal().seed(), game.deal().game());
                let number = number.saturating_add(u64::from(order == Order::NextDeal));
                *game = self.cast.deal(Deal::new(seed, number));
                Response::Done
            }
            Order::Undo => done_if(game.undo(), "there is nothing to undo"),
            _ if game.end().is_some() => Response::Ignored("the game is over".to_owned()),
            Order::Slide(direction) => done_if(
                game.slide(direction),
                &format!("{direction} changes nothing"),
            ),
            Order::Step if game.is_watched() => done_if(game.step(), "the game is over"),
            Order::Step => match game.hand_over(player) {
                Ok(()) => Response::Done,
                Err(mishap) => Response::Failed(mishap.to_string()),
            },
            Order::Hint => match game.hint(player) {
                Ok(advice) => Response::Hint(super::advice::hint(&advice)),
                Err(mishap) => Response::Failed(mishap.to_string()),
            },
        }
    }
}

impl Status {
    /// That the game is won or over, if it is.
    pub fn verdict(&self, is_watched: bool) -> Option<String> {
        let has_won = self.frame.is_won(&self.rules);
        let win = if is_watched {
            format!("It has reached {}.", self.rules.win_tile())
        } else {
            "You win!".to_owned()
        };
        match &self.end {
            Some((Outcome::Won, _)) => Some(win),
            Some((_, reason)) => Some(format!("Game over! {reason}")),
            None if has_won && is_watched => Some(win),
            None if has_won => {
                let target = self.frame.target(&self.rules);
                Some(format!("{win} Keep going for {target}."))
            }
            None => None,
        }
    }
}

/// The deal comes before the rules, since a narrow window cuts the line short.
pub(super) fn title([player, computer]: [&str; 2], rules: &Rules, deal: Deal) -> String {
    let (seed, game) = (deal.seed(), deal.game());
    let [player, computer] = [player, computer].map(words::name);
    format!("{player} against {computer}; seed {seed}, game {game}; rules {rules}")
}

pub(super) fn figures(frame: &Frame, rules: &Rules) -> Vec<String> {
    vec![
        format!("Score {}", grouped(frame.score)),
        format!("Moves {}", grouped(frame.moves)),
        format!("Target {}", frame.target(rules)),
    ]
}
