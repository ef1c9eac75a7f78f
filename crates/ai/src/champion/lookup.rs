//! Asking the tables, without ever losing a turn to a slow disk.

use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use arena2048_game::agent::{Analysis, Turn};
use arena2048_game::rules::{Direction, Grid};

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
            let answer = within(time / 2, move || first_answer(&endgames, &grid));
            if answer.is_none() {
                turn.note("the disk was too slow for a table");
                turn.mark_cut_short();
            }
            answer??
        }
        _ => first_answer(endgames, &grid)?,
    };
    turn.note(format_args!("by the table {name}"));
    let rated = |direction: Direction| (direction, f64::from(chances[direction.index()]));
    Some(Analysis::from_values(turn.legal_moves().map(rated)))
}

fn first_answer(endgames: &[Arc<Endgame>], grid: &Grid) -> Option<(&'static str, [f32; 4])> {
    let answer = |endgame: &Arc<Endgame>| Some((endgame.formation().name, endgame.chances(grid)?));
    endgames.iter().find_map(answer)
}

/// Does `work` on another thread, which is left to finish alone if it takes longer than `time`.
fn within<T: Send + 'static>(
    time: Duration,
    work: impl FnOnce() -> T + Send + 'static,
) -> Option<T> {
    let (sender, receiver) = mpsc::channel();
    let send = move || _ = sender.send(work());
    thread::Builder::new().spawn(send).ok()?;
    receiver.recv_timeout(time).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_is_waited_for_only_as_long_as_was_allowed() {
        assert_eq!(within(Duration::from_secs(600), || 7), Some(7));
        let (_never_used, receiver) = mpsc::channel::<()>();
        assert_eq!(
            within(Duration::from_millis(1), move || receiver.recv()),
            None
        );
    }
}
