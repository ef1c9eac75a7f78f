//! A progress bar that leaves nothing behind, however the command ends.

use std::ops::Deref;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::streams::ControlEchoOff;

/// The bar that is on the screen. An echoed `^C` would move the cursor off its line, and the wrong
/// line would then be cleared.
static SHOWN: Mutex<Option<(ProgressBar, ControlEchoOff)>> = Mutex::new(None);

/// Draws on standard error, and only if that is a terminal. There is one at a time.
pub(super) struct Bar(ProgressBar);

impl Bar {
    const STEPS: u64 = 10_000;

    pub fn new(template: &str, quiet: bool) -> Self {
        let bar = Self(if quiet {
            ProgressBar::hidden()
        } else {
            ProgressBar::new(Self::STEPS)
        });
        bar.set_template(template);
        if !bar.is_hidden() {
            replace_shown(Some((bar.0.clone(), ControlEchoOff::start())));
            bar.enable_steady_tick(Duration::from_millis(200));
        }
        bar
    }

    pub fn set_template(&self, template: &str) {
        let style = ProgressStyle::with_template(template);
        self.set_style(style.expect("the template is well formed"));
    }

    /// From 0 to 1.
    pub fn set_share(&self, share: f64) {
        self.set_position((share * Self::STEPS as f64) as u64);
    }
}

impl Deref for Bar {
    type Target = ProgressBar;

    fn deref(&self) -> &ProgressBar {
        &self.0
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        if !self.is_hidden() {
            clear_bar();
        }
    }
}

/// Removes the bar and stops it from being drawn again. Any thread may call this.
pub(crate) fn clear_bar() {
    replace_shown(None);
}

fn replace_shown(next: Option<(ProgressBar, ControlEchoOff)>) {
    let mut shown = SHOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((bar, _echo)) = std::mem::replace(&mut *shown, next) {
        bar.finish_and_clear();
        bar.set_draw_target(ProgressDrawTarget::hidden());
    }
}
