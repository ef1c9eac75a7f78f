//! A game at a person's pace, with undo, hints and take-over.

use std::collections::VecDeque;
use std::time::Duration;

use arena2048_game::agent::{Placement, Role};
use arena2048_game::random::{Deal, Rng};
use arena2048_game::referee::{Bout, Event, GameManager, Observer, Outcome, Phase, Reply, Seat};
use arena2048_game::rules::{Direction, Rules};

use super::detached::Detached;
use super::{Advice, Contestant, Frame, Mishap, Transcript, ending};

const MOST_UNDOS: usize = 1000;

/// One deal against one Computer, a whole turn at a time.
///
/// Either a person plays, who may ask any Player for a hint or let it move, or one Player is
/// watched, and then the game is the one that it plays in a tournament.
pub(crate) struct LiveGame {
    now: Position,
    past: VecDeque<Position>,
    computer: Contestant,
    watched: Option<Contestant>,
    /// Seats are given up when the game ends, and taken again after an undo.
    computer_seat: Option<Detached>,
    player_seat: Option<(Contestant, Detached)>,
    transcript: Transcript,
}

#[derive(Clone)]
struct Position {
    bout: Bout,
    frame: Frame,
    /// What the last slide took, if an agent made it.
    thinking: Option<Duration>,
    /// The Computer's, so that the same move after an undo brings the same tile.
    stream: Option<Rng>,
}

impl LiveGame {
    /// Deals, and seats the agents. With no Player to watch, the game is a person's.
    pub fn new(
        deal: Deal,
        watched: Option<&Contestant>,
        computer: &Contestant,
        transcript: &Transcript,
    ) -> Self {
        let manager = GameManager::new(computer.rules.clone())
            .time_for(Role::Computer, computer.entrant.time)
            .picks_value(computer.entrant.picks_value);
        let bout = Bout::new(manager, deal);
        let now = Position {
            frame: Frame::of(bout.game().grid()),
            bout,
            thinking: None,
            stream: None,
        };
        let mut game = Self {
            now,
            past: VecDeque::new(),
            computer: computer.clone(),
            watched: watched.cloned(),
            computer_seat: None,
            player_seat: None,
            transcript: transcript.clone(),
        };
        if let Some(player) = watched {
            let (bout, seat) = game.invite(player);
            (game.now.bout, game.player_seat) = (bout, Some((player.clone(), seat)));
        }
        game.seat_computer();
        game.finish_turn();
        game
    }

    pub fn rules(&self) -> &Rules {
        &self.computer.rules
    }

    pub fn deal(&self) -> Deal {
        self.now.bout.game().deal()
    }

    pub fn frame(&self) -> Frame {
        self.now.frame
    }

    /// What the last slide took, if an agent made it.
    pub fn thinking(&self) -> Option<Duration> {
        self.now.thinking
    }

    pub fn is_watched(&self) -> bool {
        self.watched.is_some()
    }

    /// How the game ended, and that in words.
    pub fn end(&self) -> Option<(Outcome, String)> {
        match self.now.bout.phase() {
            Phase::Over(outcome) => Some((outcome, ending(outcome, self.now.bout.detail()))),
            _ => None,
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    /// Makes a person's move. One that changes nothing is ignored, even where the rules would
    /// accept it from an agent. Returns whether it counted.
    pub fn slide(&mut self, direction: Direction) -> bool {
        let mut bout = self.now.bout.clone();
        let counts = self.now.frame.grid.legal_moves().contains(direction)
            && self.end().is_none()
            && bout.enter(Reply::Slide(direction)).is_ok();
        if counts {
            self.go_on(bout);
            self.now.thinking = None;
        }
        counts
    }

    /// Plays one turn of the watched Player, who may forfeit. Returns false if there is none to play.
    pub fn step(&mut self) -> bool {
        let Some((_, seat)) = self.player_seat.as_mut().filter(|_| self.watched.is_some()) else {
            return false;
        };
        self.now.bout.ask(Role::Player, seat);
        self.finish_turn();
        true
    }

    /// Lets `player` make one move for the person. Its faults do not end their game.
    pub fn hand_over(&mut self, player: &Contestant) -> Result<(), Mishap> {
        Mishap::unless_playing(&self.now.bout)?;
        let (mut bout, mut seat) = self.invite(player);
        if bout.phase() == Phase::Slide {
            bout.ask(Role::Player, &mut seat);
        }
        Mishap::unless_honest(&bout, player, &mut seat)?;
        self.player_seat = Some((player.clone(), seat));
        self.go_on(bout);
        Ok(())
    }

    /// What `player` would do now. Asking draws nothing from its random stream.
    pub fn hint(&mut self, player: &Contestant) -> Result<Advice, Mishap> {
        Mishap::unless_playing(&self.now.bout)?;
        let (trial, mut seat) = self.invite(player);
        let stream = seat.stream().cloned();
        let advice = Advice::ask(trial, player, &mut seat)?;
        rewind(&mut seat, stream);
        self.player_seat = Some((player.clone(), seat));
        Ok(advice)
    }

    /// Takes back one turn. Returns false if there is none.
    pub fn undo(&mut self) -> bool {
        self.past.pop_back().map(|past| self.now = past).is_some()
    }

    /// Repeats a turn of an earlier sitting, with its tiles. No agent is asked.
    pub fn restore(&mut self, direction: Direction, tiles: &[Placement]) -> Result<(), Mishap> {
        Mishap::unless_playing(&self.now.bout)?;
        let (mut bout, turn) = (self.now.bout.clone(), self.now.frame.moves + 1);
        let refuse = |reason| Mishap::BadTurn { turn, reason };
        let placements = tiles.iter().copied().map(Reply::Place);
        for step in [Reply::Slide(direction)].into_iter().chain(placements) {
            bout.enter(step).map_err(|fault| refuse(fault.what))?;
        }
        if bout.phase() == Phase::Place {
            return Err(refuse("a tile is missing".to_owned()));
        }
        self.go_on(bout);
        Ok(())
    }

    /// A copy of the game with `player` at the board, and its seat.
    fn invite(&mut self, player: &Contestant) -> (Bout, Detached) {
        let mut bout = self.now.bout.clone();
        bout.set_time(Role::Player, player.entrant.time);
        let seated = self.player_seat.take();
        let seat = match seated.filter(|(seated, _)| seated.is(player)) {
            Some((_, seat)) => seat,
            None => {
                let mut seat = player.seat(&self.transcript);
                bout.start(Role::Player, &mut seat);
                seat
            }
        };
        (bout, seat)
    }

    fn seat_computer(&mut self) {
        if self.computer_seat.is_none() && self.end().is_none() {
            let seat = self.computer.seat(&self.transcript);
            let seat = self.computer_seat.insert(seat);
            self.now.bout.start(Role::Computer, seat);
            self.now.stream = self.now.stream.take().or_else(|| seat.stream().cloned());
        }
    }

    /// Moves on to `bout`, in which the slide has been made.
    fn go_on(&mut self, bout: Bout) {
        if self.past.len() == MOST_UNDOS {
            self.past.pop_front();
        }
        self.past.push_back(self.now.clone());
        self.now.bout = bout;
        self.seat_computer();
        self.finish_turn();
    }

    /// Has the tiles placed that are due, and brings the frame up to date.
    fn finish_turn(&mut self) {
        let now = &mut self.now;
        if let Some(seat) = &mut self.computer_seat {
            rewind(seat, now.stream.take());
            while now.bout.phase() == Phase::Place {
                now.bout.ask(Role::Computer, seat);
            }
            now.stream = seat.stream().cloned();
        }
        for event in now.bout.take_events() {
            now.frame.observe(event, now.bout.game());
            if let Event::Slid { time, .. } = event {
                now.thinking = Some(time);
            }
        }
        if let Phase::Over(outcome) = now.bout.phase() {
            let player_seat = self.player_seat.take().map(|(_, seat)| seat);
            for mut seat in player_seat.into_iter().chain(self.computer_seat.take()) {
                seat.end(now.frame.score, outcome);
            }
        }
    }
}

fn rewind(seat: &mut dyn Seat, stream: Option<Rng>) {
    if let (Some(own), Some(stream)) = (seat.stream(), stream) {
        *own = stream;
    }
}
