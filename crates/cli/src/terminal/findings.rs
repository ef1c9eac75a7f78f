//! What `check` found.

use anstyle::{AnsiColor, Style};
use arena2048_tournament::bots::{CheckResult, Finding};

use super::style::{ERROR, WARNING};

const PASSED: Style = AnsiColor::Green.on_default();

pub(crate) fn finding(finding: &Finding) -> String {
    let (style, word) = match finding.verdict {
        CheckResult::Passed => (PASSED, "ok"),
        CheckResult::Warning => (WARNING, "warn"),
        CheckResult::Failed => (ERROR, "FAIL"),
    };
    // It may quote the bot.
    let what = finding.what.replace(char::is_control, " ");
    let line = format!(
        "{style}{word:<4}{style:#}  {:<13}  {what}\n",
        finding.subject
    );
    match finding.advice {
        Some(advice) => format!("{line}      To fix it: {advice}.\n"),
        None => line,
    }
}
