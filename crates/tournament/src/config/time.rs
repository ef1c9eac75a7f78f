//! The `[time]` table.

use std::time::Duration;

use arena2048_game::options::{Options, Value};
use arena2048_game::referee::{ClockKind, TimeControl};
use arena2048_game::sys::HAS_CPU_CLOCK;

/// One day. Anything longer is surely a mistake, since 0 already means no limit.
const LONGEST_MS: f64 = 86_400_000.0;

pub(super) fn read(options: &mut Options) -> TimeControl {
    let usual = TimeControl::default();
    let turn = read_turn(options, &usual);
    let allowance = read_millis(options, "allowance_ms", Some(usual.allowance));
    let bank = read_millis(options, "bank_ms", None);
    let startup = read_millis(options, "startup_ms", usual.startup);
    let clocks = [ClockKind::Wall, ClockKind::Cpu].map(|clock| (clock.as_str(), clock));
    let clock = options.choice("clock", &clocks, "");
    if clock == ClockKind::Cpu && !HAS_CPU_CLOCK {
        options.reject("clock", "CPU time cannot be measured on this system");
    }
    let time = usual.turn(turn).startup(startup).clock(clock);
    time.allowance(allowance.unwrap_or_default())
        .bank(bank.unwrap_or_default())
}

/// `turn_ms`, which an entrant may set too.
pub(super) fn read_turn(options: &mut Options, usual: &TimeControl) -> Option<Duration> {
    read_millis(options, "turn_ms", usual.turn)
}

/// `None` stands for 0. Fractions are allowed, and a whole number is recorded as one.
fn read_millis(options: &mut Options, name: &str, default: Option<Duration>) -> Option<Duration> {
    let plainest = |millis: f64| {
        let number = Value::Number(millis);
        number.as_integer().map_or(number, Value::Integer)
    };
    let read = |value: &Value| {
        let millis = value
            .as_number()
            .filter(|millis| (0.0..=LONGEST_MS).contains(millis))?;
        let time = Duration::from_nanos((millis * 1e6).round() as u64);
        Some(((millis > 0.0).then_some(time), plainest(millis)))
    };
    let default_millis = default.unwrap_or_default().as_nanos() as f64 / 1e6;
    let expected = format!("a number of milliseconds from 0 to {LONGEST_MS}");
    let given = options.custom(name, &expected, Some(plainest(default_millis)), "", read);
    given.unwrap_or(default)
}
