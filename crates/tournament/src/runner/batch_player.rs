//! Players that answer many games in one call, on the thread that started the tournament.
//!
//! Their games are played first and alone, so that no other game slows them. No watchdog can end
//! such a call; its caller has Ctrl-C.

#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use arena2048_game::agent::{Question, ReportedNumbers, Role};
use arena2048_game::referee::{
    Answer, Briefing, Fault, GameSettings, RefereeError, Reply, Slot, Spent, SteppedGame,
};

use super::schedule::{Batch, BatchTime};
use super::seats::Seats;
use super::worker::{Recorder, Worker};
use crate::results::Pairing;

/// Each game under way needs a Computer of its own. If that is a process, there are no more than this.
const MOST_PROCESSES: usize = 8;

/// A Player that is asked about many games at once. Each is charged an equal share of the call.
pub trait BatchPlayer {
    /// The most games in one call.
    fn batch_size(&self) -> usize;

    /// Is called before the games against each Computer. Ignore its `seed` and `game`.
    fn start(&mut self, _briefing: &Briefing) -> Result<(), RefereeError> {
        Ok(())
    }

    /// Gives a reply for each request. An error stops the run, and drops the games under way.
    fn answer(&mut self, requests: &[Request]) -> Result<Vec<Result<Reply, Fault>>, RefereeError>;

    /// What it reported in the game that has just ended. That takes a `batch_size` of 1.
    fn take_numbers(&mut self) -> ReportedNumbers {
        ReportedNumbers::default()
    }
}

/// One game's part of a call.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    pub question: Question<'a>,
    /// The Player's own seed in this game.
    pub seed: u32,
    /// What is left of its bank.
    pub bank: Duration,
}

struct OpenGame<'a> {
    game: SteppedGame<'a, Recorder>,
    seed: u32,
    reusable: Reusable<'a>,
}

/// What a game needs, and leaves to the next when it ends.
struct Reusable<'a> {
    slot: &'a Slot<Recorder>,
    seats: Seats,
}

impl Worker {
    /// Plays `batch` with as many games at once as `player` takes. Calls `when_free` between calls.
    pub fn play_at_once(
        &self,
        batch: Batch,
        player: &mut dyn BatchPlayer,
        when_free: &mut dyn FnMut(),
    ) {
        let started = Instant::now();
        if self.play_games_at_once(&batch, player, when_free).is_some() {
            let (total, startup) = (started.elapsed(), Duration::ZERO);
            // The supervisor may have gone.
            let _ = self
                .batches_done
                .send((batch, BatchTime { total, startup }));
        }
    }

    fn play_games_at_once(
        &self,
        batch: &Batch,
        player: &mut dyn BatchPlayer,
        when_free: &mut dyn FnMut(),
    ) -> Option<()> {
        let (entrants, pairing) = (&self.entrants, batch.pairing);
        let settings = entrants.settings(pairing);
        let stop = |game, cause| self.stop_run(pairing, Role::Player, game, cause);
        let briefing = settings.briefing(entrants.deal(0), Role::Player);
        (player
            .start(&briefing)
            .map_err(|cause| stop(batch.games[0], cause)))
        .ok()?;

        let mut at_once = player.batch_size().min(batch.games.len());
        if entrants.has_process(pairing, Role::Computer) {
            at_once = at_once.min(MOST_PROCESSES);
        }
        let slots = Vec::from_iter((0..at_once).map(|_| Slot::default()));
        let reusable = |slot| Reusable {
            slot,
            seats: Seats::default(),
        };
        let mut free = Vec::from_iter(slots.iter().map(reusable));
        let (mut open, mut requests) = (Vec::<OpenGame>::new(), Vec::new());
        let mut numbers = batch.games.iter().copied().peekable();

        while entrants.is_playing(pairing) && (!open.is_empty() || numbers.peek().is_some()) {
            for number in numbers.by_ref().take(free.len()) {
                open.push(self.open_game(&settings, pairing, number, free.pop()?));
            }
            requests.clear();
            for index in (0..open.len()).rev() {
                if open[index].game.side_to_move().is_none() {
                    free.push(self.close_game(open.swap_remove(index), player)?);
                }
            }
            requests.extend(open.iter_mut().filter_map(OpenGame::request));
            if requests.is_empty() {
                continue;
            }

            let started = Instant::now();
            let replies = player.answer(&requests);
            let wall = started.elapsed() / requests.len() as u32;
            let replies = replies.map_err(|cause| stop(batch.games[0], cause)).ok()?;
            for (game, reply) in open.iter_mut().zip(replies) {
                game.step(reply, Spent { wall, cpu: None });
            }
            when_free();
        }
        // A game that ended in the last call is kept, even if the run has been stopped since.
        open.retain_mut(|open| open.game.side_to_move().is_none());
        open.into_iter()
            .try_for_each(|game| self.close_game(game, player).map(drop))
    }

    fn open_game<'a>(
        &self,
        settings: &'a GameSettings,
        pairing: Pairing,
        number: u64,
        mut reusable: Reusable<'a>,
    ) -> OpenGame<'a> {
        let entrants = &self.entrants;
        let restarts = entrants.restarts(pairing);
        let computer = reusable
            .seats
            .keep(entrants, pairing, Role::Computer, restarts.computer);
        let sheet = self.new_sheet(settings, pairing, number, restarts);
        let mut game = SteppedGame::new(settings, sheet, reusable.slot);
        game.start(Role::Computer, computer);
        let seed = settings.briefing(entrants.deal(number), Role::Player).seed;
        OpenGame {
            game,
            seed,
            reusable,
        }
    }

    fn close_game<'a>(
        &self,
        open: OpenGame<'a>,
        player: &mut dyn BatchPlayer,
    ) -> Option<Reusable<'a>> {
        let OpenGame {
            mut game,
            mut reusable,
            ..
        } = open;
        if let Some(outcome) = game.outcome() {
            game.end(Role::Computer, reusable.seats.computer(), outcome, None);
        }
        self.hand_in(game.into_sheet()?, &player.take_numbers())?;
        Some(reusable)
    }
}

impl<'a> OpenGame<'a> {
    #[inline]
    fn request(&mut self) -> Option<Request<'a>> {
        let question = self.game.question(Role::Player)?;
        Some(Request {
            question,
            seed: self.seed,
            bank: self.game.bank(Role::Player)?,
        })
    }

    /// Makes the Player's move, and has the Computer place its tiles.
    #[inline]
    fn step(&mut self, reply: Result<Reply, Fault>, spent: Spent) {
        let answer = Answer {
            reply,
            spent,
            cut_short: false,
        };
        self.game.judge(Role::Player, &answer);
        while self.game.side_to_move() == Some(Role::Computer) {
            self.game
                .ask(Role::Computer, self.reusable.seats.computer());
        }
    }
}
