//! A game at a person's pace, with undo, hints, and moves that a Player makes for the person.

use std::collections::VecDeque;
use std::time::Duration;

use arena2048_game::agent::{Placement, Role};
use arena2048_game::random::{Deal, Rng};
use arena2048_game::referee::{Game, Outcome, Scoresheet, Seat};
use arena2048_game::rules::{Direction, Rules};
use arena2048_tournament::report::words::printable;

use super::advice::Advice;
#[cfg(feature = "web")]
use super::bookmark::{BadBookmark, Bookmark};
use super::contestant::Contestant;
use super::frame::{Frame, ending};
use super::seat::LiveSeat;
use super::step_error::{StepError, check_moved, check_not_over};
use super::transcript::Transcript;

const MOST_UNDOS: usize = 1000;

/// One deal against one Computer, a whole turn at a time.
///
/// Either a person plays, who may ask any Player for a hint or let it move, or one Player is
/// watched, and then the game is the one that it plays in a tournament.
pub(crate) struct LiveGame {
    now: Position,
    undos: VecDeque<Position>,
    computer: Contestant,
    is_watched: bool,
    /// Seats are given up when the game ends, and started again after an undo.
    computer_seat: Option<LiveSeat>,
    player_seat: Option<LiveSeat>,
    transcript: Transcript,
}

#[derive(Clone)]
struct Position {
    sheet: Scoresheet<Frame>,
    /// How long the last slide took, if an agent made it.
    thinking: Option<Duration>,
    /// The Computer's random stream, so that the same move after an undo brings the same tile.
    stream: Option<Rng>,
}

impl LiveGame {
    /// Deals, and starts the agents. With no Player to watch, the game is a person's.
    pub fn new(
        deal: Deal,
        watched: Option<&Contestant>,
        computer: &Contestant,
        transcript: &Transcript,
    ) -> Self {
        let mut sheet = Frame::scoresheet(Game::new(computer.rules(), deal));
        let player_seat = watched.map(|player| LiveSeat::start(player, &mut sheet, transcript));
        let mut game = Self {
            now: Position {
                sheet,
                thinking: None,
                stream: None,
            },
            undos: VecDeque::new(),
            computer: computer.clone(),
            is_watched: watched.is_some(),
            computer_seat: None,
            player_seat,
            transcript: transcript.clone(),
        };
        game.finish_turn();
        game
    }

    #[cfg_attr(not(feature = "web"), allow(dead_code))]
    pub fn rules(&self) -> &Rules {
        self.computer.rules()
    }

    pub fn deal(&self) -> Deal {
        self.now.sheet.game().deal()
    }

    pub fn frame(&self) -> Frame {
        *self.now.sheet.observer()
    }

    /// How long the last slide took, if an agent made it.
    pub fn thinking(&self) -> Option<Duration> {
        self.now.thinking
    }

    pub fn is_watched(&self) -> bool {
        self.is_watched
    }

    /// How the game ended, and a sentence that says so. An abandoned game has no outcome.
    pub fn end(&self) -> Option<(Option<Outcome>, String)> {
        let (sheet, detail) = (&self.now.sheet, self.now.sheet.detail());
        if let Some((role, _)) = sheet.abandoned() {
            let sentence =
                format!("The game cannot go on, through no fault of the {role}: {detail}");
            return Some((None, printable(&sentence).to_string()));
        }
        let outcome = sheet.outcome()?;
        Some((Some(outcome), ending(outcome, detail)))
    }

    #[cfg_attr(not(feature = "web"), allow(dead_code))]
    pub fn can_undo(&self) -> bool {
        !self.undos.is_empty()
    }

    /// Makes a person's move. One that changes nothing is ignored, even where the rules would
    /// accept it from an agent. Returns whether it counted.
    pub fn slide(&mut self, direction: Direction) -> bool {
        let mut sheet = self.now.sheet.clone();
        let counts = sheet.game().grid().legal_moves().contains(direction)
            && sheet.side_to_move().is_some()
            && sheet.slide(direction, Duration::ZERO).is_ok();
        if counts {
            self.advance_to(sheet, None);
        }
        counts
    }

    /// Plays one turn of the watched Player, who may forfeit. Returns false if there is none to play.
    pub fn step(&mut self) -> bool {
        let Some(seat) = self.player_seat.as_mut().filter(|_| self.is_watched) else {
            return false;
        };
        self.now.thinking = ask_player(seat, &mut self.now.sheet).or(self.now.thinking);
        self.finish_turn();
        true
    }

    /// Lets `player` make one move for the person. Its faults do not end their game.
    pub fn hand_over(&mut self, player: &Contestant) -> Result<(), StepError> {
        let (sheet, thinking) = self.try_with(player, ask_player)?;
        self.advance_to(sheet, thinking);
        Ok(())
    }

    /// What `player` would do now. Asking draws nothing from its random stream.
    pub fn hint(&mut self, player: &Contestant) -> Result<Advice, StepError> {
        let (sheet, analysis) = self.try_with(player, |seat, sheet| {
            let rated = seat.run(sheet, |game, seat| {
                let stream = seat.stream().cloned();
                let analysis = game.ask_for_values(seat);
                rewind(seat, stream);
                analysis
            });
            rated.flatten()
        })?;
        Ok(Advice::new(player, self.frame().grid, &sheet, analysis))
    }

    /// Takes back one turn. Returns false if there is none.
    pub fn undo(&mut self) -> bool {
        let earlier = self.undos.pop_back();
        earlier.map(|earlier| self.now = earlier).is_some()
    }

    /// Repeats a turn that was saved earlier, with its tiles. No agent is asked.
    #[cfg_attr(not(feature = "web"), allow(dead_code))]
    pub fn restore(&mut self, direction: Direction, tiles: &[Placement]) -> Result<(), StepError> {
        check_not_over(&self.now.sheet)?;
        let (mut sheet, turn) = (self.now.sheet.clone(), self.frame().moves + 1);
        let illegal = |step| StepError::IllegalTurn { turn, step };
        sheet.slide(direction, Duration::ZERO).map_err(illegal)?;
        for &tile in tiles {
            sheet.place(tile).map_err(illegal)?;
        }
        if sheet.side_to_move() == Some(Role::Computer) {
            return Err(StepError::MissingTile { turn });
        }
        let mut stream = self.now.stream.clone();
        // One draw for each tile, as the `random` Computer makes.
        (stream.iter_mut()).for_each(|own| tiles.iter().for_each(|_| _ = own.next_u64()));
        self.advance_to(sheet, None);
        self.now.stream = stream;
        Ok(())
    }

    /// Has `player` make `step` in a copy of the game, so that a forfeit ends only the copy.
    fn try_with<T>(
        &mut self,
        player: &Contestant,
        step: fn(&mut LiveSeat, &mut Scoresheet<Frame>) -> Option<T>,
    ) -> Result<(Scoresheet<Frame>, Option<T>), StepError> {
        check_not_over(&self.now.sheet)?;
        let mut sheet = self.now.sheet.clone();
        let kept = self.player_seat.take().filter(|seat| seat.is_for(player));
        let mut seat =
            kept.unwrap_or_else(|| LiveSeat::start(player, &mut sheet, &self.transcript));
        let is_ready = sheet.error().is_none();
        let output = is_ready.then(|| step(&mut seat, &mut sheet)).flatten();
        self.player_seat = Some(check_moved(&mut sheet, player, seat)?);
        Ok((sheet, output))
    }

    /// Continues from `sheet`, on which the slide has been made, and saves the position for an undo.
    fn advance_to(&mut self, sheet: Scoresheet<Frame>, thinking: Option<Duration>) {
        if self.undos.len() == MOST_UNDOS {
            self.undos.pop_front();
        }
        self.undos.push_back(self.now.clone());
        (self.now.sheet, self.now.thinking) = (sheet, thinking);
        self.finish_turn();
    }

    /// Has the Computer place the tiles that are due, and ends the seats if the game is over.
    fn finish_turn(&mut self) {
        let Position { sheet, stream, .. } = &mut self.now;
        if sheet.side_to_move().is_some() {
            let start = || LiveSeat::start(&self.computer, sheet, &self.transcript);
            let (seat, saved) = (self.computer_seat.get_or_insert_with(start), stream.take());
            let placed = seat.run(sheet, |game, seat| {
                rewind(seat, saved);
                while game.side_to_move() == Some(Role::Computer) {
                    game.ask(Role::Computer, seat);
                }
                seat.stream().cloned()
            });
            *stream = placed.flatten();
        }
        if sheet.side_to_move().is_none() {
            let seats = [self.player_seat.take(), self.computer_seat.take()];
            seats
                .into_iter()
                .flatten()
                .for_each(|seat| seat.end_if_over(sheet));
        }
    }
}

#[cfg(feature = "web")]
impl LiveGame {
    /// Of a forfeit.
    pub fn detail(&self) -> &str {
        self.now.sheet.detail()
    }

    pub fn bookmark(&self) -> Bookmark {
        let game = self.now.sheet.game();
        Bookmark {
            grid: game.grid(),
            score: game.score(),
            moves: game.moves(),
            tile_values: game.tile_values().clone(),
            computer_stream: self.now.stream.clone(),
        }
    }

    /// Goes on from `place`, unless it is there already.
    pub fn go_to(&mut self, place: Bookmark) -> Result<(), BadBookmark> {
        if self.is_watched || place.grid.size() != self.rules().size() {
            return Err(BadBookmark);
        } else if place != self.bookmark() {
            let game = self.now.sheet.game().clone();
            let game = game.resumed_at(place.grid, place.score, place.moves, place.tile_values);
            (self.now.sheet, self.now.stream) = (Frame::scoresheet(game), place.computer_stream);
            self.undos.clear();
        }
        Ok(())
    }
}

/// Returns how long the slide took, or `None` if the Player forfeited.
fn ask_player(seat: &mut LiveSeat, sheet: &mut Scoresheet<Frame>) -> Option<Duration> {
    let before = sheet.time_charged(Role::Player);
    seat.run(sheet, |game, seat| game.ask(Role::Player, seat));
    let took = sheet.time_charged(Role::Player) - before;
    sheet.error().is_none().then_some(took)
}

fn rewind(seat: &mut dyn Seat, stream: Option<Rng>) {
    if let (Some(own), Some(stream)) = (seat.stream(), stream) {
        *own = stream;
    }
}
