//! Turning an agent's panic into a message.

use std::any::Any;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static LOCATION: Cell<Option<String>> = const { Cell::new(None) };
}

/// A panic in someone else's code.
#[derive(Debug, thiserror::Error)]
pub enum Panic {
    #[error("panicked at {location}: {message}")]
    At { location: String, message: String },
    /// Another panic hook has replaced ours, so the place is not known.
    #[error("panicked: {message}")]
    Unlocated { message: String },
}

/// Runs someone else's code, and catches its panic.
#[inline]
pub fn catch_panic<T>(code: impl FnOnce() -> T) -> Result<T, Box<Panic>> {
    static HOOK: Once = Once::new();
    HOOK.call_once(install_hook);

    let outer = CATCHING.replace(true);
    // Whatever the panic leaves half done belongs to the agent, which is not asked again.
    let result = panic::catch_unwind(AssertUnwindSafe(code));
    CATCHING.set(outer);

    result.map_err(describe)
}

#[cold]
fn describe(payload: Box<dyn Any + Send>) -> Box<Panic> {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    let text = text.or_else(|| payload.downcast_ref::<&str>().copied());
    let message = text.unwrap_or("no message").to_owned();
    Box::new(match LOCATION.take() {
        Some(location) => Panic::At { location, message },
        None => Panic::Unlocated { message },
    })
}

/// A caught panic goes into its game's record and not to stderr, where a thousand of them would
/// bury the progress bar. All other panics still reach the hook that was there before.
fn install_hook() {
    let earlier_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if CATCHING.get() {
            let location = info.location();
            LOCATION.set(location.map(|at| format!("{}:{}", at.file(), at.line())));
        } else {
            earlier_hook(info);
        }
    }));
}
