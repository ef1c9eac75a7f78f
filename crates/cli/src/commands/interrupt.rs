//! What Ctrl-C does. A request to terminate does the same. The process has one handler, and each
//! command sets its action.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use arena2048_game::options::Cancel;
use arena2048_game::sys::Children;

use super::{Exit, Failure};
use crate::terminal::{self, Console, StopSignal};

/// A wrapper such as `timeout` sends one Ctrl-C twice: to its child, and to the whole job. One that
/// comes this soon after the first is no second press.
const SAME_PRESS: Duration = Duration::from_millis(500);

enum OnInterrupt {
    Cancel(Cancel),
    Exit(Children),
    /// A full-screen view gets the signal too, and must restore the terminal first.
    LeaveToScreen,
}

/// `None` until the handler is installed.
static ON_INTERRUPT: Mutex<Option<OnInterrupt>> = Mutex::new(None);

/// From now on the first Ctrl-C triggers the returned `Cancel`, so that the command can stop
/// cleanly. A second one ends the program, in case a preparation ignores the first. No other signal
/// does that, since a cluster may send several, and the report must still be written.
pub(super) fn cancels() -> Result<Cancel, Failure> {
    let cancel = Cancel::new();
    set(OnInterrupt::Cancel(cancel.clone()))?;
    terminal::survive_closed_stderr()
        .map_err(|error| Failure::failed(format_args!("cannot start a thread: {error}")))?;
    Ok(cancel)
}

/// Does `work`, unless Ctrl-C ends the program first. The bots among `children` are then killed,
/// and their scratch folders removed.
pub(super) fn exits_during<T>(children: &Children, work: impl FnOnce() -> T) -> Result<T, Failure> {
    set(OnInterrupt::Exit(children.clone()))?;
    let result = work();
    // If the handler cut `work` short, this waits for its exit.
    drop(lock());
    Ok(result)
}

pub(super) fn leave_to_screen() -> Result<(), Failure> {
    set(OnInterrupt::LeaveToScreen)
}

fn set(action: OnInterrupt) -> Result<(), Failure> {
    if lock().replace(action).is_some() {
        return Ok(());
    }
    terminal::on_stop_signal(handle)
        .map_err(|error| Failure::failed(format_args!("cannot handle Ctrl-C: {error}")))
}

fn handle(signal: StopSignal) {
    let action = lock();
    match &*action {
        None | Some(OnInterrupt::LeaveToScreen) => return,
        Some(OnInterrupt::Cancel(_)) if signal == StopSignal::CtrlC && is_second_press() => {}
        Some(OnInterrupt::Cancel(cancel)) => return cancel.cancel(),
        Some(OnInterrupt::Exit(children)) => {
            // Otherwise `work` would report the killed bots as crashes.
            Console::mute();
            children.dismiss(Duration::ZERO);
        }
    }
    terminal::clear_bar();
    std::process::exit(Exit::Interrupted as i32);
}

fn is_second_press() -> bool {
    static FIRST: OnceLock<Instant> = OnceLock::new();
    FIRST.get_or_init(Instant::now).elapsed() > SAME_PRESS
}

fn lock() -> MutexGuard<'static, Option<OnInterrupt>> {
    ON_INTERRUPT.lock().unwrap_or_else(PoisonError::into_inner)
}
