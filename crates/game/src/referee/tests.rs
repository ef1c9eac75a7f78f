//! The time rules, on a clock that only the agents move.

use std::time::Duration;

use super::*;
use crate::agent::{ByRole, Computer, Placement, Player, Role, Turn};
use crate::random::Deal;
use crate::rules::{Direction, Rules};
use crate::sys::{Clock, FakeClock};

const DEAL: Deal = Deal::new(1, 1);

fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// Plays either side with the first legal reply, after doing whatever its closure does.
struct Scripted<F>(F);

impl<F: FnMut(&mut Turn) + Send> Player for Scripted<F> {
    fn choose_move(&mut self, turn: &mut Turn) -> Direction {
        (self.0)(turn);
        turn.legal_moves().next().unwrap()
    }
}

impl<F: FnMut(&mut Turn) + Send> Computer for Scripted<F> {
    fn choose_placement(&mut self, turn: &mut Turn) -> Placement {
        (self.0)(turn);
        Placement::at(turn.grid().empty_cells().next().unwrap())
    }
}

fn prompt() -> Scripted<impl FnMut(&mut Turn) + Send> {
    Scripted(|_: &mut Turn| {})
}

fn manager(clock: &FakeClock, time: TimeControl) -> GameManager {
    GameManager::new(Rules::default())
        .time(time)
        .clock(Clock::Fake(clock.clone()))
}

/// A game in which `role` passes some time on turn 3, and no other time passes.
fn slow_on_turn_3(role: Role, time: TimeControl, pass: impl Fn(&FakeClock) + Sync) -> GameRecord {
    let clock = FakeClock::new();
    let slow = Scripted(|turn: &mut Turn| {
        if turn.number() == 3 {
            pass(&clock);
        }
    });
    match role {
        Role::Player => manager(&clock, time).play(DEAL, slow, prompt()),
        Role::Computer => manager(&clock, time).play(DEAL, prompt(), slow),
    }
}

#[test]
fn a_reply_at_the_very_end_of_the_allowance_counts() {
    let record = slow_on_turn_3(Role::Player, TimeControl::default(), |clock| {
        clock.work(ms(350))
    });
    assert_eq!(record.outcome(), Outcome::NoMoves);
    assert_eq!(
        (record.player_time(), record.max_turn_time()),
        (ms(350), ms(350))
    );
    assert_eq!(record.computer_time(), Duration::ZERO);
}

#[test]
fn a_microsecond_later_forfeits_and_the_move_is_not_made() {
    for (role, moves) in [(Role::Player, 2), (Role::Computer, 3)] {
        let late = |clock: &FakeClock| clock.sleep(Duration::from_micros(350_001));
        let record = slow_on_turn_3(role, TimeControl::default(), late);
        assert_eq!(record.outcome(), Outcome::Forfeit(role, Offence::Timeout));
        assert_eq!(record.moves(), moves);
        assert_eq!(
            record.detail(),
            "turn 3: replied after 350.001 ms; the limit is 300 ms + 50 ms allowance"
        );
    }
}

#[test]
fn late_turns_draw_on_their_own_sides_bank_which_is_full_again_in_each_game() {
    let clock = FakeClock::new();
    let manager = manager(&clock, TimeControl::default().bank(ms(1000)));
    for _ in 0..2 {
        let (mut banks, mut times) = (Vec::new(), [350, 950, 10, 700, 401].into_iter());
        let player = Scripted(|turn: &mut Turn| {
            banks.push(turn.bank().as_millis());
            clock.work(ms(times.next().unwrap()));
        });
        let computer = Scripted(|_: &mut Turn| clock.work(ms(600)));
        let record = manager.play(DEAL, player, computer);
        assert_eq!(banks, [1000, 1000, 400, 400, 50]);
        assert_eq!(
            record.detail(),
            "turn 5: replied after 401 ms; the limit is 300 ms + 50 ms allowance + 50 ms left in the bank"
        );
    }
}

#[test]
fn with_no_limit_nothing_is_late() {
    let unlimited = TimeControl::default().turn(None);
    let record = slow_on_turn_3(Role::Player, unlimited, |clock| clock.work(ms(86_400_000)));
    assert_eq!(record.outcome(), Outcome::NoMoves);
}

#[cfg(unix)]
#[test]
fn the_cpu_clock_charges_work_and_not_waiting_up_to_its_wall_limit() {
    let cpu = TimeControl::default().clock(ClockKind::Cpu);
    let waited = slow_on_turn_3(Role::Player, cpu, |clock| clock.sleep(ms(3500)));
    assert_eq!(
        (waited.outcome(), waited.player_time()),
        (Outcome::NoMoves, Duration::ZERO)
    );

    let timeout = Outcome::Forfeit(Role::Player, Offence::Timeout);
    let worked = slow_on_turn_3(Role::Player, cpu, |clock| clock.work(ms(351)));
    assert_eq!(worked.outcome(), timeout);
    let slept = slow_on_turn_3(Role::Player, cpu, |clock| clock.sleep(ms(3501)));
    assert_eq!(slept.outcome(), timeout);
    assert!(
        slept.detail().contains("3501 ms wall, 0 ms CPU"),
        "{}",
        slept.detail()
    );
}

#[test]
fn each_side_has_its_own_limit_and_each_turn_starts_from_zero() {
    let clock = FakeClock::new();
    let taking = |limit: u64| {
        let clock = &clock;
        Scripted(move |turn: &mut Turn| {
            assert_eq!(turn.time_left(), Some(ms(limit)));
            clock.work(ms(limit - 1));
            assert_eq!(
                (turn.time_left(), turn.elapsed()),
                (Some(ms(1)), ms(limit - 1))
            );
        })
    };
    let record = manager(&clock, TimeControl::default())
        .time_for(Role::Computer, TimeControl::default().turn(ms(1000)))
        .play(DEAL, taking(300), taking(1000));
    assert_eq!(record.outcome(), Outcome::NoMoves, "{}", record.detail());
    assert_eq!(record.player_time(), ms(299 * record.moves()));
    assert_eq!(record.computer_time(), ms(999 * record.moves()));
}

#[test]
fn an_observers_time_is_charged_to_nobody() {
    let clock = FakeClock::new();
    let slow_observer = |_, _: &Game| clock.work(ms(10_000));
    let manager = manager(&clock, TimeControl::default());
    let record = manager.play_observed(DEAL, prompt(), prompt(), slow_observer);
    assert_eq!(record.outcome(), Outcome::NoMoves);
    assert_eq!(
        record.player_time() + record.computer_time(),
        Duration::ZERO
    );
}

#[test]
fn making_an_agent_is_held_to_the_startup_limit_and_not_charged_to_a_turn() {
    let play = |making: Duration| {
        let clock = FakeClock::new();
        let make = || {
            clock.work(making);
            Agent::player(prompt())
        };
        let mut player = InProcess::new(make, Clock::Fake(clock.clone()));
        let mut computer = InProcess::once(Agent::computer(prompt()), Clock::Fake(clock.clone()));
        let settings = GameSettings {
            rules: Rules::default(),
            time: ByRole::default(),
            picks_value: false,
        };
        let seats = ByRole::<&mut dyn Seat> {
            player: &mut player,
            computer: &mut computer,
        };
        let sheet = Scoresheet::new(Game::new(&settings.rules, DEAL), |_, _: &Game| {});
        let sheet = SteppedGame::unwatched(&settings, sheet, |game| game.play(seats));
        sheet.into_record().0
    };
    let in_time = play(ms(10_000));
    assert_eq!(
        (in_time.outcome(), in_time.player_time()),
        (Outcome::NoMoves, Duration::ZERO)
    );
    let late = play(ms(10_001));
    assert_eq!(
        late.outcome(),
        Outcome::Forfeit(Role::Player, Offence::Timeout)
    );
    assert_eq!(
        late.detail(),
        "before turn 1: was made in 10001 ms; `startup_ms` allows 10000 ms"
    );
}
