use arena2048_game::referee::{GameRecord, Offence, Outcome};

use super::*;
use crate::config::Config;
use crate::runner::tests::stand_ins;
use crate::runner::{Progress, Run, RunError, Tournament};

/// Gets the number of the call, and may change its replies or fail.
type Spoiler = fn(usize, &mut [Result<Reply, Fault>]) -> Result<(), RefereeError>;

/// Makes the first legal move, as the stand-in for `random` does, unless `fault` says otherwise.
struct First {
    calls: usize,
    fault: Spoiler,
}

impl BatchPlayer for First {
    fn batch_size(&self) -> usize {
        4
    }

    fn answer(&mut self, requests: &[Request]) -> Result<Vec<Result<Reply, Fault>>, RefereeError> {
        assert!((1..=4).contains(&requests.len()));
        let first = |request: &Request| request.question.grid.legal_moves().next().unwrap();
        let mut replies = Vec::from_iter(requests.iter().map(|it| Ok(Reply::Slide(first(it)))));
        self.calls += 1;
        (self.fault)(self.calls, &mut replies).map(|()| replies)
    }
}

/// Returns the games of `player`, and those of the same Player in a seat, by their numbers.
fn play(player: First, rules: &str) -> (Result<Run, RunError>, [Vec<GameRecord>; 2]) {
    let config = format!(
        "games = 10\ntime.turn_ms = 0\nrules = {rules}\n\
         players = [{{ kind = 'random' }}, {{ kind = 'random', name = 'batched' }}]"
    );
    let plan = Config::parse(&config).unwrap().check(&stand_ins()).unwrap();
    let mut games = [Vec::new(), Vec::new()];
    let mut note = |progress: Progress| {
        if let Progress::Played { player, record, .. } = progress {
            games[usize::from(player.name() == "random")].push(record.clone());
        }
    };
    let opened = Tournament::new(plan).open().unwrap();
    let run = opened.play_with(&mut [(1, Box::new(player))], &mut || {}, &mut note);
    games
        .iter_mut()
        .for_each(|games| games.sort_by_key(GameRecord::deal));
    (run, games)
}

fn endings(games: &[GameRecord]) -> Vec<String> {
    let ending =
        |game: &GameRecord| format!("{} {} {}", game.score(), game.outcome(), game.final_grid());
    games.iter().map(ending).collect()
}

#[test]
fn its_games_are_those_of_a_seat_even_if_some_are_over_at_the_start() {
    for rules in [
        "{}",
        "{ preset = 'double' }",
        "{ size = 2, start = ['2,4/4,2', '2,0/0,0'] }",
    ] {
        let (run, [batched, seated]) = play(
            First {
                calls: 0,
                fault: |_, _| Ok(()),
            },
            rules,
        );
        assert_eq!(run.unwrap().played(), 20);
        assert_eq!(endings(&batched), endings(&seated));
    }
}

#[test]
fn a_fault_forfeits_one_game() {
    let fault = |call, replies: &mut [_]| {
        if call == 3 {
            replies[1] = Err(Fault::new(Offence::Illegal, "no"));
        }
        Ok(())
    };
    let (_, [mut batched, mut seated]) = play(First { calls: 0, fault }, "{}");
    let (forfeited, _) = (batched.remove(1), seated.remove(1));
    let illegal = Outcome::Forfeit(Role::Player, Offence::Illegal);
    assert_eq!(
        (forfeited.outcome(), forfeited.detail()),
        (illegal, "turn 3: no")
    );
    assert_eq!(endings(&batched), endings(&seated));
}

#[test]
fn an_error_stops_the_run_and_keeps_the_games_that_had_ended() {
    let fault = |call, _: &mut [_]| match call {
        7 => Err(RefereeError::new(std::fmt::Error)),
        _ => Ok(()),
    };
    let (run, [batched, seated]) = play(First { calls: 0, fault }, "{ max_moves = 3 }");
    assert!(matches!(run, Err(RunError::Referee { .. })));
    assert_eq!((batched.len(), seated.len()), (8, 0));
}
