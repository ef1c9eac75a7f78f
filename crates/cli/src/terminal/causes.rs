//! Why some Players of a class cannot start, and how to fix that.

use std::fmt::Write;

use arena2048_game::agent::Role;
use arena2048_game::referee::{GameRecord, Offence, Outcome};
use arena2048_game::sys::shell_word;
use arena2048_tournament::config::Entrant;
use arena2048_tournament::report::words::{self, grouped};

use super::style::HEADING;

const SEVERAL_AGENTS: &str = "could each be the agent";

/// In the order that they are listed. The instructor can fix the first few.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cause {
    /// A module, and the interpreter that lacks it.
    Lacks(String, String),
    Python2,
    SeveralAgents,
    Refused,
    NoAgent,
    OnlyText,
    Syntax,
    Slow,
    NoLegalMove,
    Crash,
}

/// `found` has each name, with its detail.
pub(crate) fn with_cause(cause: &Cause, mut found: Vec<(String, String)>) -> String {
    found.sort();
    let (count, heading) = (grouped(found.len() as u64), cause.heading(found.len()));
    let mut text = format!(
        "\n{HEADING}{count} {}{HEADING:#}\n",
        words::printable(&heading)
    );
    for (name, detail) in &found {
        // The heading says the rest.
        let is_said = matches!(cause, Cause::Lacks(..) | Cause::Python2);
        let detail = detail
            .split(": ")
            .next()
            .filter(|_| is_said)
            .unwrap_or(detail);
        let line = format!("  {}  {}", words::name(name), words::shortened(detail, 200));
        let _ = writeln!(text, "{}", line.trim_end());
    }
    let (fix, option) = cause.fix();
    if !fix.is_empty() {
        let _ = writeln!(text, "  To fix it: {}", words::printable(&fix));
    }
    for (name, _) in found.iter().filter(|_| !option.is_empty()) {
        let _ = writeln!(
            text,
            "    students.{}.{option}",
            toml::Value::from(name.as_str())
        );
    }
    text
}

impl Cause {
    pub fn of_refusal(reason: &str) -> Self {
        if reason.contains(SEVERAL_AGENTS) {
            Self::SeveralAgents
        } else {
            Self::Refused
        }
    }

    /// `None` if the Player made its move.
    pub fn of(player: &Entrant, record: &GameRecord) -> Option<Self> {
        let Outcome::Forfeit(Role::Player, offence) = record.outcome() else {
            return None;
        };
        let (detail, python) = (record.detail(), player.option("python"));
        let module = detail.split_once("No module named ").map(|(_, rest)| {
            let mut names = rest.split(|c: char| !c.is_alphanumeric() && c != '_');
            names
                .find(|name| !name.is_empty())
                .unwrap_or_default()
                .to_owned()
        });
        Some(match (offence, module.zip(python)) {
            (Offence::Timeout, _) => Self::Slow,
            (Offence::Illegal, _) => Self::NoLegalMove,
            _ if detail.contains("looks like Python 2") => Self::Python2,
            _ if detail.contains("which Python does not find") => Self::Crash,
            (_, Some((module, python))) => Self::Lacks(module, python.to_string()),
            _ if detail.contains(SEVERAL_AGENTS) => Self::SeveralAgents,
            _ if detail.contains("no Python file in it") || detail.contains("no .py file") => {
                Self::NoAgent
            }
            _ if ["SyntaxError", "IndentationError"]
                .iter()
                .any(|it| detail.contains(it)) =>
            {
                Self::Syntax
            }
            _ => Self::Crash,
        })
    }

    /// What follows their `count`.
    fn heading(&self, count: usize) -> String {
        let (s, has, is) = if count == 1 {
            ("s", "has", "is")
        } else {
            ("", "have", "are")
        };
        match self {
            Self::Lacks(module, _) => format!("import{s} {module}, which this Python lacks"),
            Self::Python2 => format!("need{s} Python 2"),
            Self::SeveralAgents => format!("{has} several agents"),
            Self::Refused => format!("cannot be read, and get{s} no grade"),
            Self::NoAgent => format!("{has} no agent"),
            Self::OnlyText => format!("handed in only text or a link, and get{s} no grade"),
            Self::Syntax => format!("{has} a syntax error"),
            Self::Slow => format!("{is} too slow"),
            Self::NoLegalMove => format!("return{s} no legal move"),
            Self::Crash => format!("end{s} in an error"),
        }
    }

    /// The advice, and any option to give each student.
    fn fix(&self) -> (String, &'static str) {
        let add = |first: &str| format!("{first} add this to the class's [[players]] table:");
        match self {
            Self::Lacks(module, python) => {
                let pip = format!("{} -m pip install {module}", shell_word(python));
                (
                    format!(
                        "if it is a package that you allow, {pip}; it may also be a file that was left out"
                    ),
                    "",
                )
            }
            Self::Python2 => (add("install it, and"), "python = \"python2.7\""),
            Self::SeveralAgents => (add("choose a file, and"), "agent = \"FILE\""),
            Self::Refused | Self::OnlyText => {
                (add("put any code in a folder, and"), "path = \"FOLDER\"")
            }
            _ => (String::new(), ""),
        }
    }
}
