//! What Ctrl-C does, and a request to end. A process has one handler, so this chooses among them.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use arena2048_game::options::Cancel;
use arena2048_game::sys::Children;

use super::{Exit, Failure};
use crate::terminal::{self, Console};

enum Response {
    Cancel(Cancel),
    Exit(Children),
    /// A full-screen view hears of the signal too, and must restore the terminal first.
    LeaveToScreen,
}

/// `None` until the handler is installed.
static RESPONSE: Mutex<Option<Response>> = Mutex::new(None);

/// From now on the first Ctrl-C raises this, so that the command can stop in good order. A second
/// one ends the program, for a preparation that does not listen.
pub(super) fn cancels() -> Result<Cancel, Failure> {
    let cancel = Cancel::new();
    choose(Response::Cancel(cancel.clone()))?;
    Ok(cancel)
}

/// Does `work`, unless Ctrl-C ends the program first. The bots among `children` are then put away,
/// with their scratch folders.
pub(super) fn exits_during<T>(children: &Children, work: impl FnOnce() -> T) -> Result<T, Failure> {
    choose(Response::Exit(children.clone()))?;
    let result = work();
    // If the handler cut `work` short, this waits for its exit.
    drop(lock());
    Ok(result)
}

pub(super) fn leave_to_screen() -> Result<(), Failure> {
    choose(Response::LeaveToScreen)
}

fn choose(response: Response) -> Result<(), Failure> {
    if lock().replace(response).is_some() {
        return Ok(());
    }
    ctrlc::set_handler(respond)
        .map_err(|error| Failure::failed(format_args!("cannot handle Ctrl-C: {error}")))
}

fn respond() {
    let response = lock();
    match &*response {
        None | Some(Response::LeaveToScreen) => return,
        Some(Response::Cancel(cancel)) if !cancel.is_cancelled() => return cancel.cancel(),
        Some(Response::Cancel(_)) => {}
        Some(Response::Exit(children)) => {
            // To the work, a bot that is killed has crashed.
            Console::mute();
            children.dismiss(Duration::ZERO);
        }
    }
    terminal::clear_bar();
    std::process::exit(Exit::Interrupted as i32);
}

fn lock() -> MutexGuard<'static, Option<Response>> {
    RESPONSE.lock().unwrap_or_else(PoisonError::into_inner)
}
