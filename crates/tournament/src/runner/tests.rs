//! Scheduling, and agents that never return, on a clock that only those agents move.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use arena2048_game::agent::{ByRole, Computer, Placement, Player, Role, Turn};
use arena2048_game::referee::{GameRecord, Offence, Outcome};
use arena2048_game::rules::Direction;
use arena2048_game::sys::{Clock, FakeClock};

use super::schedule::Schedule;
use super::{Progress, Run, Tournament};
use crate::config::{Config, Shard};
use crate::kinds::{Kind, Registry};

/// Takes the first move or cell that there is.
struct First;

impl Player for First {
    fn choose_move(&mut self, turn: &mut Turn) -> Direction {
        turn.legal_moves().next().unwrap()
    }
}

impl Computer for First {
    fn choose_placement(&mut self, turn: &mut Turn) -> Placement {
        Placement::at(turn.grid().empty_cells().next().unwrap())
    }
}

/// Stands in for the shipped kinds, which are not of this crate.
pub(super) fn stand_ins() -> Registry {
    Registry::new()
        .with("random", Kind::player("", |_| || First))
        .with("random", Kind::computer("", |_| || First))
        .with(
            "expectimax",
            Kind::evaluation("", |_| arena2048_ai::search::Corner),
        )
}

#[derive(Clone, Copy, PartialEq)]
enum When {
    Made,
    Turn5,
    Dropped,
}

/// Blocks until the test is over, or until `at_most` has passed on the fake clock.
#[derive(Clone)]
struct Blocker {
    when: When,
    at_most: Duration,
    clock: FakeClock,
    released: Arc<AtomicBool>,
}

impl Blocker {
    fn block_if(&self, now: When) {
        let mut passed = Duration::ZERO;
        while self.when == now && passed < self.at_most && !self.released.load(Ordering::Relaxed) {
            let step = Duration::from_millis(100);
            self.clock.work(step);
            passed += step;
            thread::sleep(Duration::from_millis(3));
        }
    }

    fn agent(&self) -> Blocking {
        self.block_if(When::Made);
        Blocking(self.clone())
    }
}

struct Blocking(Blocker);

impl Player for Blocking {
    fn choose_move(&mut self, turn: &mut Turn) -> Direction {
        if turn.number() == 5 {
            self.0.block_if(When::Turn5);
        }
        turn.legal_moves().next().unwrap()
    }
}

impl Computer for Blocking {
    fn choose_placement(&mut self, turn: &mut Turn) -> Placement {
        if turn.number() == 5 {
            self.0.block_if(When::Turn5);
        }
        Placement::at(turn.grid().empty_cells().next().unwrap())
    }
}

impl Drop for Blocking {
    fn drop(&mut self) {
        self.0.block_if(When::Dropped);
    }
}

/// Plays `blocker` in `role` beside `random`, and returns the blocker's games. One job and no limit
/// for the others keep the blocker's clock from running in anybody else's turn.
fn play(role: Role, when: When, at_most: Duration, turn_ms: u32) -> (Run, Vec<GameRecord>) {
    let (clock, released) = (FakeClock::new(), Arc::new(AtomicBool::new(false)));
    let blocker = Blocker {
        when,
        at_most,
        clock: clock.clone(),
        released: Arc::clone(&released),
    };
    let setup = move |_: &mut _| {
        let blocker = blocker.clone();
        move || blocker.agent()
    };
    let kind = match role {
        Role::Player => Kind::player("", setup),
        Role::Computer => Kind::computer("", setup),
    };
    let side = role.as_str();
    let config = Config::parse("games = 3\njobs = 1\nplayers = [{ kind = 'random' }]").unwrap();
    let entrants = format!("{side}s=[{{kind='blocker', turn_ms={turn_ms}}}, {{kind='random'}}]");
    let config = config
        .set("time.turn_ms=0")
        .unwrap()
        .set(&entrants)
        .unwrap();
    let plan = config.check(&stand_ins().with("blocker", kind)).unwrap();

    let mut tournament = Tournament::new(plan);
    tournament.clock = Clock::Fake(clock);
    let mut records = Vec::new();
    let run = tournament.run_observed(|progress| {
        if let Progress::Played {
            player,
            computer,
            record,
        } = progress
            && (ByRole { player, computer })[role].name() == "blocker"
        {
            records.push(record.clone());
        }
        if let Progress::Withdrawn(_) = progress {
            released.store(true, Ordering::Relaxed);
        }
    });
    (run.unwrap(), records)
}

#[test]
fn a_stuck_agent_loses_that_game_where_it_stood_and_is_withdrawn() {
    for (role, moves) in [(Role::Player, 4), (Role::Computer, 5)] {
        let (run, records) = play(role, When::Turn5, Duration::MAX, 300);
        let [record] = &records[..] else {
            panic!("{records:?}")
        };
        assert_eq!(record.outcome(), Outcome::Forfeit(role, Offence::Timeout));
        assert_eq!(record.moves(), moves);
        assert!(
            record.detail().starts_with("turn 5: stuck"),
            "{}",
            record.detail()
        );
        assert_eq!(
            (run.played(), run.unplayed(), run.was_cancelled()),
            (4, 2, false)
        );
        let [withdrawn] = run.withdrawals() else {
            panic!("{run:?}")
        };
        assert_eq!((withdrawn.role(), withdrawn.name()), (role, "blocker"));
    }
}

#[test]
fn an_agent_less_than_five_seconds_past_its_deadline_is_only_late() {
    let (run, records) = play(Role::Player, When::Turn5, Duration::from_millis(5300), 300);
    assert_eq!(
        (records.len(), run.unplayed(), run.withdrawals()),
        (3, 0, &[][..])
    );
    assert!(
        records
            .iter()
            .all(|record| record.detail().starts_with("turn 5: replied after 5300 ms"))
    );
}

#[test]
fn with_no_limit_an_agent_is_never_stuck() {
    let (run, records) = play(Role::Player, When::Turn5, Duration::from_secs(12), 0);
    assert_eq!((records.len(), run.unplayed()), (3, 0));
    assert!(
        records
            .iter()
            .all(|record| record.outcome() == Outcome::NoMoves)
    );
}

#[test]
fn an_agent_stuck_while_being_made_is_withdrawn() {
    let (run, records) = play(Role::Player, When::Made, Duration::MAX, 300);
    assert!(
        records[0].detail().starts_with("before turn 1: stuck"),
        "{records:?}"
    );
    assert_eq!((run.played(), run.withdrawals().len()), (4, 1));
}

#[test]
fn an_agent_stuck_while_being_dropped_keeps_its_result_and_is_withdrawn() {
    let (run, records) = play(Role::Player, When::Dropped, Duration::MAX, 300);
    assert_eq!(records[0].outcome(), Outcome::NoMoves);
    assert!(
        records[0].detail().starts_with("after the game"),
        "{records:?}"
    );
    assert_eq!((run.played(), run.withdrawals().len()), (4, 1));
}

#[test]
fn every_game_is_assigned_once_and_no_pairing_runs_far_ahead() {
    let games = 10_000;
    let mut schedule = Schedule::new([3, 1], games, Shard::WHOLE, Default::default(), |_| false);
    let mut next = [1; 3];
    let mut batches = [0; 3];
    while let Some(batch) = schedule.next_batch() {
        let player = batch.pairing.player;
        assert_eq!(batch.games[0], next[player]);
        next[player] += batch.len();
        assert_eq!(batch.games.last(), Some(&(next[player] - 1)));
        batches[player] += 1;
        assert!(next[player] - next.iter().min().unwrap() <= games / 20);

        let pace = Duration::from_micros([0, 1_000, 100_000][player]);
        let (total, startup) = (pace * batch.len() as u32, Duration::ZERO);
        schedule.size_batches(&batch, super::schedule::BatchTime { total, startup });
        assert_eq!(
            schedule.unassigned(),
            next.iter().map(|next| games + 1 - next).sum::<u64>()
        );
    }
    assert_eq!(next, [games + 1; 3]);
    // Quick games come in large batches, and slow ones singly.
    assert!(
        batches[0] < 30 && batches[1] < 450 && batches[2] == games,
        "{batches:?}"
    );
}
