//! Asking the tables, without ever losing a turn to a slow disk.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use arena2048_game::agent::{Analysis, Turn};
use arena2048_game::rules::{Direction, Grid};

use super::formations::worth_of_success;
use crate::exact::Endgame;

/// The chance after each move, from the first table that knows the position.
///
/// Tables are mapped files, whose pages the system may drop. Those are waited for during half of
/// the time left. After that the turn counts as cut short, and the other half is for a search.
pub(super) fn look_up(endgames: &[Arc<Endgame>], turn: &mut Turn) -> Option<Analysis> {
    let grid = turn.grid();
    let (name, chances) = match turn.time_left() {
        Some(time) if !endgames.iter().all(|endgame| endgame.is_in_memory(&grid)) => {
            let endgames = endgames.to_vec();
            // By the turn's own clock, on which waiting may be free.
            let patience = || turn.time_left()?.checked_sub(time / 2);
            let answer = wait_for(patience, move || first_answer(&endgames, &grid));
            if answer.is_none() {
                turn.note("the disk was too slow for a table");
                turn.mark_cut_short();
            }
            answer??
        }
        _ => first_answer(endgames, &grid)?,
    };
    turn.note(format_args!("by the table {name}"));
    let rated = |direction: Direction| (direction, chances[direction.index()]);
    Some(Analysis::from_values(turn.legal_moves().map(rated)))
}

fn first_answer(endgames: &[Arc<Endgame>], grid: &Grid) -> Option<(&'static str, [f64; 4])> {
    let (formation, values) =
        (endgames.iter()).find_map(|it| Some((it.formation(), it.chances(grid)?)))?;
    let chance = |value| f64::from(value) / worth_of_success(formation);
    Some((formation.name, values.map(chance)))
}

/// Does `work` on another thread, which is left to finish alone once `patience` gives no more time.
fn wait_for<T: Send + 'static>(
    mut patience: impl FnMut() -> Option<Duration>,
    work: impl FnOnce() -> T + Send + 'static,
) -> Option<T> {
    let (sender, receiver) = mpsc::channel();
    let send = move || _ = sender.send(work());
    thread::Builder::new().spawn(send).ok()?;
    loop {
        match receiver.recv_timeout(patience()?) {
            Err(RecvTimeoutError::Timeout) => {}
            answer => return answer.ok(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_is_waited_for_only_as_long_as_was_allowed() {
        let moment = Some(Duration::from_millis(1));
        let slow = || thread::sleep(Duration::from_millis(20));
        assert_eq!(wait_for(|| moment, slow), Some(()));

        let (mut once, (_never_used, receiver)) = (moment, mpsc::channel::<()>());
        assert_eq!(wait_for(|| once.take(), move || receiver.recv()), None);
    }
}
