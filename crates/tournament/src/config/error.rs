//! Problems with a config, shown beside the text that has them.
#![warn(missing_docs)]

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use arena2048_game::options::Problem;

const MOST_SHOWN: usize = 10;

/// Text that settings came from: a file, or a flag's argument.
#[derive(Clone, Debug)]
pub(super) struct ConfigText {
    name: String,
    pub text: String,
}

impl ConfigText {
    pub fn new(name: &str, text: impl Into<String>) -> Self {
        let (name, text) = (name.to_owned(), text.into());
        Self { name, text }
    }
}

/// All that is wrong with a config. It displays as a compiler's errors do: each with its file,
/// line and column, the text at fault, and what was expected.
#[derive(Clone)]
pub struct ConfigError {
    sources: Vec<ConfigText>,
    problems: Vec<Problem>,
}

impl ConfigError {
    pub(super) fn new(sources: &[ConfigText], mut problems: Vec<Problem>) -> Self {
        // A sweep reads the same line once for each entrant.
        problems.sort();
        problems.dedup_by(|a, b| (&a.place, &a.message) == (&b.place, &b.message));
        let sources = sources.to_vec();
        Self { sources, problems }
    }

    /// A problem with no text to show.
    pub(super) fn plain(message: String) -> Self {
        Self::new(&[], vec![Problem::new(&Default::default(), message)])
    }

    /// The same text as [`Display`](fmt::Display) gives, coloured for a terminal.
    #[doc(hidden)]
    pub fn to_ansi(&self) -> String {
        self.render(&Renderer::styled())
    }

    /// The first problem, in one line.
    #[doc(hidden)]
    pub fn first_message(&self) -> String {
        let first = self.problems.first();
        first
            .map(|problem| problem.message.clone())
            .unwrap_or_default()
    }

    fn render(&self, renderer: &Renderer) -> String {
        let shown = self.problems.iter().take(MOST_SHOWN);
        let mut parts: Vec<_> = shown
            .map(|problem| renderer.render(&[self.report(problem)]))
            .collect();
        if self.problems.len() > MOST_SHOWN {
            parts.push(format!("and {} more", self.problems.len() - MOST_SHOWN));
        }
        parts.join("\n\n")
    }

    fn report<'a>(&'a self, problem: &'a Problem) -> Group<'a> {
        let mut group = Group::with_title(Level::ERROR.primary_title(&problem.message));
        if let Some(ConfigText { name, text }) = self.sources.get(problem.place.source) {
            let boundary = |at: usize| (0..=at).rfind(|&at| text.is_char_boundary(at));
            let start = boundary(problem.place.start).unwrap_or(0);
            // One line is enough to find a long list or table by.
            let line_end = text[start..].find('\n').map_or(text.len(), |at| start + at);
            let end = boundary(problem.place.end)
                .unwrap_or(0)
                .clamp(start, line_end);
            let mark = AnnotationKind::Primary.span(start..end);
            group = group.element(Snippet::source(text).path(name).annotation(mark));
        }
        // A hint may quote the user's text, and the renderer does not escape control characters in
        // it.
        let help = problem
            .help
            .as_ref()
            .map(|help| help.replace(char::is_control, " "));
        group.elements(help.map(|help| Level::HELP.message(help)))
    }
}

impl fmt::Display for ConfigError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

/// The same as `Display`, so that `?` in `main` and `unwrap` in a test are readable.
impl fmt::Debug for ConfigError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for ConfigError {}
