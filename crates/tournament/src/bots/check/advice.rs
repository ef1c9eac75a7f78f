//! How to fix each fault that a check finds.

use arena2048_game::referee::{Fault, Offence};

pub(super) const FOR_HUGE_TILES: &str = "allow for tiles of 65536 and more, which fit neither in 16 bits nor \
     as a rank in 4; until then it forfeits only a game that gets that far";

pub(super) fn advice(fault: &Fault) -> &'static str {
    let own_words = without_quotes(&fault.what);
    let says = |words| own_words.contains(words);
    match fault.offence {
        Offence::Timeout if says("no line end") => "end each reply with a line break",
        Offence::Timeout if says("not ready") => {
            "answer the first line with `ready`, and flush stdout: print(..., flush=True) in Python, \
             std::endl in C++, fflush(stdout) in C; if it is only slow to load, raise `startup_ms`"
        }
        Offence::Timeout if says("after a game") => {
            "to work between games off the clock, answer the first line with \
             `ready each_game=true`, and each `game` with `ready`"
        }
        Offence::Timeout => {
            "if it used much CPU time, stop thinking sooner, or raise `turn_ms`; if it used little \
             and prints its own replies, flush stdout after each"
        }
        Offence::Illegal if says("expected `ready`") => "answer the first line with `ready`",
        Offence::Illegal if says("getMove") => {
            "return 0 to 3 from getMove, or as a Computer (row, column)"
        }
        Offence::Illegal if says("changes nothing") => {
            "reply with one of the moves in `legal=`, even when all of them lose"
        }
        Offence::Illegal if says("already holds") || says("is off the") => {
            "reply with a cell that holds 0; rows and columns count from 0"
        }
        Offence::Illegal => {
            "stdout is for one reply to each request; print all else to stderr, or start it with #"
        }
        Offence::Crash if says("after a game: ") => {
            "on `end`, print nothing to stdout, and keep reading"
        }
        Offence::Crash if says("memory_mb") => "use less memory, or raise `memory_mb`",
        Offence::Crash if says("exited with status 0") => {
            "keep reading lines until `quit`, and skip those that you do not know"
        }
        Offence::Crash if says("could each be") || says("has a class") => {
            "hand in one file with the agent's class"
        }
        Offence::Crash if fault.what.contains(".py:") => "start at the file and line shown",
        _ => "start from that error; a bot must skip words and keys that it does not know",
    }
}

/// Leaves out what the bot printed, so that it is not taken for the referee's description.
fn without_quotes(what: &str) -> String {
    let before_stderr = what.split("; stderr ends: ").next().unwrap_or(what);
    let unescaped = before_stderr.replace(r"\\", "").replace("\\\"", "");
    unescaped.split('"').step_by(2).collect()
}
