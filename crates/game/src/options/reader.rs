//! Declaring an option and reading it, in one call.
#![warn(missing_docs)]

use std::fmt::Display;
use std::ops::{Bound, RangeBounds};
use std::path::{Path, PathBuf};

use super::{
    CheckedOptions, DeclaredOption, Entry, Place, Problem, Setting, Value, nearest, one_of,
    same_word,
};
use crate::random::Digest;

/// The options that an entrant was given, for its `Kind` to read.
///
/// Each call declares an option and returns its value. From these calls alone the arena lists the
/// options, checks a config, suggests names for misspelt keys, and records what was used. A bad
/// value is reported with its place before any game; meanwhile the call returns the default.
///
/// ```
/// # use arena2048::prelude::*;
/// # let kind = Kind::evaluation("", |options| {
/// let rollouts: u32 = options.integer("rollouts", 100, 1.., "games per legal move");
/// let greed = options.number("greed", 0.5, 0.0..=1.0, "weight of points");
/// let is_tall = options.choice("stack", &[("wide", false), ("tall", true)], "how to pile tiles");
/// # |_: &Grid| 0.0 });
/// # let config = arena2048::Config::parse("players = [{ kind = 'mine', stack = 'tall' }]").unwrap();
/// # config.check(&arena2048::Registry::builtin().with("mine", kind)).unwrap();
/// ```
#[derive(Debug)]
pub struct Options {
    given: Vec<Entry>,
    /// The place of the whole table, for problems that belong to no single key.
    place: Place,
    /// The config's folder, if it is a file.
    pub(super) folder: Option<PathBuf>,
    pub(super) checked: CheckedOptions,
}

impl Options {
    /// A `true` or `false`.
    pub fn flag(&mut self, name: &str, default: bool, help: &str) -> bool {
        let flag = self.optional_flag(name, help).unwrap_or(default);
        self.record(name, Value::Flag(flag));
        flag
    }

    /// A whole number within `range`.
    pub fn integer<T>(
        &mut self,
        name: &str,
        default: T,
        range: impl RangeBounds<T>,
        help: &str,
    ) -> T
    where
        T: Copy + Display + PartialOrd + TryFrom<i64> + TryInto<i64>,
    {
        let expected = describe_range("a whole number", &range);
        let read = |value: &Value| {
            let integer = value.as_integer()?;
            let typed = T::try_from(integer)
                .ok()
                .filter(|typed| range.contains(typed))?;
            Some((typed, Value::Integer(integer)))
        };
        let shown = default.try_into().ok().map(Value::Integer);
        self.custom(name, &expected, shown, help, read)
            .unwrap_or(default)
    }

    /// A finite number within `range`; `..` takes any.
    pub fn number(
        &mut self,
        name: &str,
        default: f64,
        range: impl RangeBounds<f64>,
        help: &str,
    ) -> f64 {
        let expected = describe_range("a number", &range);
        let read = |value: &Value| {
            let number = value.as_number().filter(|number| range.contains(number))?;
            Some((number, Value::Number(number)))
        };
        self.custom(name, &expected, Some(Value::Number(default)), help, read)
            .unwrap_or(default)
    }

    /// One of a few words, in any letter case, each standing for a value. The first is the default.
    ///
    /// # Panics
    ///
    /// If there are no choices.
    pub fn choice<T: Clone>(&mut self, name: &str, choices: &[(&str, T)], help: &str) -> T {
        let (default_word, default) = &choices[0];
        let words: Vec<_> = choices.iter().map(|(word, _)| *word).collect();
        let read = |value: &Value| {
            let typed = value.as_text()?;
            let (word, chosen) = choices.iter().find(|(word, _)| same_word(word, typed))?;
            Some((chosen.clone(), Value::text(*word)))
        };
        let chosen = self.custom(
            name,
            &one_of(&words),
            Some(Value::text(*default_word)),
            help,
            read,
        );

        let typed = self.given(name).and_then(|setting| setting.value.as_text());
        if let (None, Some(word)) = (&chosen, typed.and_then(|typed| nearest(typed, &words)))
            && let Some(problem) = self.checked.problems.last_mut()
        {
            problem.help = Some(format!("did you mean `{word}`?"));
        }
        chosen.unwrap_or_else(|| default.clone())
    }

    /// Any text.
    pub fn text(&mut self, name: &str, default: &str, help: &str) -> String {
        let read = |value: &Value| Some((value.as_text()?.to_owned(), value.clone()));
        self.custom(
            name,
            "text in quotes",
            Some(Value::text(default)),
            help,
            read,
        )
        .unwrap_or_else(|| default.to_owned())
    }

    /// Refuses the option `name` for a reason that its type cannot express, such as a clash with
    /// another option.
    pub fn reject(&mut self, name: &str, reason: impl Display) {
        let place = self
            .given(name)
            .map_or(&self.place, |setting| &setting.place);
        self.report(Problem::new(place, format!("`{name}`: {reason}")));
    }

    #[doc(hidden)]
    pub fn new(given: Vec<Entry>, place: Place) -> Self {
        Self {
            given,
            place,
            folder: None,
            checked: CheckedOptions::default(),
        }
    }

    /// Sets the folder that the config's paths are relative to.
    #[doc(hidden)]
    pub fn in_folder(self, folder: Option<&Path>) -> Self {
        let folder = folder.map(Path::to_owned);
        Self { folder, ..self }
    }

    /// A flag that is recorded only where it is given.
    #[doc(hidden)]
    pub fn optional_flag(&mut self, name: &str, help: &str) -> Option<bool> {
        let read = |value: &Value| match *value {
            Value::Flag(flag) => Some((flag, Value::Flag(flag))),
            _ => None,
        };
        self.custom(name, "true or false", None, help, read)
    }

    /// Declares an option of any type. `read` returns the typed value and the standard spelling to
    /// record, or `None` for a value that is not as `expected`. Returns `None` unless a valid value
    /// was given.
    #[doc(hidden)]
    pub fn custom<T>(
        &mut self,
        name: &str,
        expected: &str,
        default: Option<Value>,
        help: &str,
        read: impl FnOnce(&Value) -> Option<(T, Value)>,
    ) -> Option<T> {
        if self
            .checked
            .declared
            .iter()
            .any(|option| option.name == name)
        {
            self.reject(
                name,
                "the kind declares this option twice, or arena2048 already uses its name",
            );
        }
        let mut found = None;
        if let Some(setting) = self.given(name) {
            found = read(&setting.value);
            if found.is_none() {
                let reason = format!("expected {expected}, found {}", setting.value.describe());
                self.reject(name, reason);
            }
        }
        let (meaning, value) = found.unzip();
        self.checked.declared.push(DeclaredOption {
            name: name.to_owned(),
            expected: expected.to_owned(),
            help: help.to_owned(),
            value: value.or(default),
        });
        meaning
    }

    /// What was written for `name`, without declaring it.
    #[doc(hidden)]
    pub fn given(&self, name: &str) -> Option<&Setting> {
        let entry = self.given.iter().find(|entry| entry.key == name)?;
        Some(&entry.setting)
    }

    #[doc(hidden)]
    pub fn report(&mut self, problem: Problem) {
        self.checked.problems.push(problem);
    }

    /// Adds a hash to the entrant's fingerprint, such as that of a file that an option names.
    #[doc(hidden)]
    pub fn depend_on(&mut self, digest: Digest) {
        self.checked.dependencies.push(digest);
    }

    #[doc(hidden)]
    pub fn leave_out_of_fingerprint(&mut self, name: &str) {
        self.checked.not_in_fingerprint.push(name.to_owned());
    }

    /// Sets the value recorded for a declared option, where it differs from what was written.
    #[doc(hidden)]
    pub fn record(&mut self, name: &str, value: Value) {
        let mut declared = self.checked.declared.iter_mut();
        if let Some(option) = declared.rfind(|option| option.name == name) {
            option.value = Some(value);
        }
    }

    #[doc(hidden)]
    pub fn warn(&mut self, warning: String) {
        self.checked.warnings.push(warning);
    }

    #[doc(hidden)]
    pub fn finish(mut self) -> CheckedOptions {
        let names = self.checked.names();
        self.given
            .retain(|entry| !names.contains(&entry.key.as_str()));
        self.checked.unread = self.given;
        self.checked
    }
}

fn describe_range<T: Display>(noun: &str, range: &impl RangeBounds<T>) -> String {
    use Bound::{Excluded, Included, Unbounded};
    let from = match range.start_bound() {
        Included(low) => format!(" from {low}"),
        Excluded(low) => format!(" above {low}"),
        Unbounded => String::new(),
    };
    let to = match (range.start_bound(), range.end_bound()) {
        (Included(_), Unbounded) => " up".to_owned(),
        (_, Unbounded) => String::new(),
        (Unbounded, Included(high)) => format!(" up to {high}"),
        (Unbounded, Excluded(high)) => format!(" below {high}"),
        (_, Included(high)) => format!(" to {high}"),
        (_, Excluded(high)) => format!(" to below {high}"),
    };
    format!("{noun}{from}{to}")
}
