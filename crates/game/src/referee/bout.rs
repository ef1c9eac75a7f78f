//! A refereed game that its owner steps, for those who watch or take part.

use super::scoresheet::{Scoresheet, Stage};
use super::seat::{Answer, Fault, Reply, Seat};
use super::time::Spent;
use super::{Event, Game, GameManager, Observer, Phase, TimeControl};
use crate::agent::{Analysis, Role};
use crate::random::Deal;

/// One game under a [`GameManager`], a step at a time. The manager puts the same questions and
/// makes the same judgements as in a tournament. A clone is a position to come back to.
#[derive(Clone)]
pub struct Bout {
    manager: GameManager,
    sheet: Scoresheet<Unread>,
}

/// The events that nobody has taken yet.
#[derive(Clone, Default)]
struct Unread(Vec<Event>);

impl Observer for Unread {
    fn observe(&mut self, event: Event, _: &Game) {
        self.0.push(event);
    }
}

impl Bout {
    pub fn new(manager: GameManager, deal: Deal) -> Self {
        let game = Game::new(manager.briefing(deal, Role::Player).rules, deal);
        let sheet = Scoresheet::new(game, Unread::default());
        Self { manager, sheet }
    }

    pub fn game(&self) -> &Game {
        &self.sheet.game
    }

    /// The game's phase, unless a forfeit has ended it.
    pub fn phase(&self) -> Phase {
        self.sheet.phase()
    }

    /// The reason for a forfeit.
    pub fn detail(&self) -> &str {
        &self.sheet.detail
    }

    /// What has happened since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.sheet.observer.0)
    }

    /// Changes one side's limits, for another agent that takes its seat.
    pub fn set_time(&mut self, role: Role, time: TimeControl) {
        self.manager = self.manager.clone().time_for(role, time);
    }

    /// Briefs `seat`. One that fails to get ready forfeits.
    pub fn start(&mut self, role: Role, seat: &mut dyn Seat) {
        if let Err(fault) = seat.start(&self.manager.briefing(self.game().deal(), role)) {
            self.sheet.forfeit(role, Stage::Start, fault);
        }
    }

    /// Asks `seat`, which is that of the side to move, and makes its step or has it forfeit.
    pub fn ask(&mut self, role: Role, seat: &mut dyn Seat) {
        let question = self.manager.question(&self.sheet, role);
        let answer = seat.ask(&question, &self.time(role));
        self.judge(role, answer);
    }

    /// Like [`ask`](Self::ask) of the Player, and returns its move values if it has any.
    pub fn ask_for_values(&mut self, seat: &mut dyn Seat) -> Option<Analysis> {
        let question = self.manager.question(&self.sheet, Role::Player);
        let (answer, analysis) = seat.rate(&question, &self.time(Role::Player));
        self.judge(Role::Player, answer);
        analysis
    }

    /// Makes a step that came from no seat, and so is on no clock and may name its tile. One that
    /// the rules forbid forfeits nothing, and leaves the game as it was.
    pub fn enter(&mut self, reply: Reply) -> Result<(), Fault> {
        let role = match reply {
            Reply::Slide(_) => Role::Player,
            Reply::Place(_) => Role::Computer,
        };
        let answer = Answer {
            reply: Ok(reply),
            spent: Spent::default(),
            cut_short: false,
        };
        let manager = self.manager.clone().picks_value(true);
        manager.apply(&mut self.sheet, role, &answer)
    }

    fn time(&self, role: Role) -> TimeControl {
        *self.manager.briefing(self.game().deal(), role).time
    }

    fn judge(&mut self, role: Role, answer: Answer) {
        if let Err(fault) = self.manager.apply(&mut self.sheet, role, &answer) {
            self.sheet.forfeit(role, Stage::Turn, fault);
        }
    }
}
