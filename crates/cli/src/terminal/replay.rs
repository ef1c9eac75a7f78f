//! A stored game, to step through on the full screen or to print.

use std::io;
use std::time::Duration;

use anstyle::Style;
use arena2048_tournament::report::words::grouped;
use arena2048_tournament::results::{Replay, Review};
use crossbeam_channel::RecvTimeoutError;
use crossterm::event::KeyCode::{self, Char};

use super::console::Console;
use super::game_text;
use super::layout::ScreenContent;
use super::playback::Playback;
use super::screen::{Input, Screen, ScreenExit, Terminal};
use super::style::{HEADING, WARNING};
use crate::live::{Frame, Transcript, ending};

/// The first is only for a game that has been reviewed.
const KEYS: &[&str] = &[
    "n next mistake",
    "left/right step",
    "up/down by 10",
    "pgup/pgdn by 100",
    "home/end",
    "NUMBER enter jump",
    "space play",
    "+/- speed",
    "q quit",
];

/// Every position of a replay, from the start.
pub(crate) struct ReplayViewer<'a> {
    replay: &'a Replay,
    title: String,
    frames: Vec<Frame>,
    review: Option<Review>,
}

struct ReplayView<'a> {
    viewer: &'a ReplayViewer<'a>,
    at: usize,
    playback: Playback,
    /// The move to jump to, as far as it has been typed.
    typed: Option<usize>,
    transcript: Transcript,
}

impl<'a> ReplayViewer<'a> {
    pub fn new(replay: &'a Replay, review: Option<Review>) -> Self {
        Self {
            replay,
            title: game_text::replay_title(replay),
            frames: Frame::all_of(replay).collect(),
            review,
        }
    }

    /// The number of moves.
    pub fn last(&self) -> usize {
        self.frames.len() - 1
    }

    /// Prints the position after move `only`, or else every one.
    pub fn print(&self, only: Option<usize>, console: &mut Console) -> io::Result<()> {
        console.print(&format!("{}\n", self.title))?;
        for at in only.unwrap_or(0)..=only.unwrap_or(self.last()) {
            console.print(&format!("\n{}", self.plain(at)))?;
        }
        Ok(())
    }

    /// Starts after move `at`. Returns why the screen was closed, and the last grid as text.
    pub fn show(
        &self,
        terminal: Terminal,
        at: usize,
        playback: Playback,
    ) -> io::Result<(ScreenExit, String)> {
        let transcript = Transcript::default();
        let mut screen = Screen::open(terminal, &transcript)?;
        let mut view = ReplayView {
            viewer: self,
            at,
            playback,
            typed: None,
            transcript,
        };
        loop {
            if screen.inputs.is_empty() {
                screen.draw(&view.content())?;
            }
            let wait = view.playback.wait().unwrap_or(Duration::MAX);
            let exit = match screen.inputs.recv_timeout(wait) {
                Ok(Input::Exit(exit)) => exit,
                Err(RecvTimeoutError::Disconnected) => ScreenExit::Interrupted,
                input => {
                    if let Ok(Input::Key(key)) = input {
                        view.press(key);
                    }
                    view.advance();
                    continue;
                }
            };
            screen.has_failed = exit == ScreenExit::Aborted;
            return Ok((exit, format!("{}\n{}", self.title, self.plain(view.at))));
        }
    }

    fn plain(&self, at: usize) -> String {
        let notice = self
            .ending_line(at)
            .or(self.mark(at))
            .map(|line| line + "\n");
        game_text::position(&self.frames[at], self.replay.rules()) + &notice.unwrap_or_default()
    }

    /// The positions just before the mistakes, the costliest first.
    fn marked(&self) -> impl Iterator<Item = usize> {
        let mistakes = self.review.iter().flat_map(|review| &review.mistakes);
        mistakes.map(|mistake| mistake.turn as usize - 1)
    }

    fn mark(&self, at: usize) -> Option<String> {
        let rank = self.marked().position(|marked| marked == at)?;
        Some(self.review.as_ref()?.mark(rank))
    }

    /// The position before the next costliest mistake. After the last it wraps around.
    fn next_marked(&self, at: usize) -> Option<usize> {
        let next = self.marked().skip_while(|&marked| marked != at).nth(1);
        next.or(self.marked().next())
    }

    fn ending_line(&self, at: usize) -> Option<String> {
        let record = self.replay.record();
        let reason = || format!("Game over! {}", ending(record.outcome(), record.detail()));
        (at == self.last()).then(reason)
    }
}

impl ReplayView<'_> {
    fn advance(&mut self) {
        if self.playback.take_move() {
            self.at = self.viewer.last().min(self.at + 1);
        }
        self.playback.is_running &= self.at < self.viewer.last();
    }

    fn press(&mut self, key: KeyCode) {
        let typed = self.typed.take();
        let wanted = match key {
            Char(digit @ '0'..='9') => {
                let tens = typed.unwrap_or(0).saturating_mul(10);
                return self.typed = Some(tens.saturating_add(usize::from(digit as u8 - b'0')));
            }
            KeyCode::Backspace => return self.typed = typed.map(|typed| typed / 10),
            Char('+' | '=') => return self.playback.faster(),
            Char('-' | '_') => return self.playback.slower(),
            Char(' ' | 'p') => {
                if self.at == self.viewer.last() {
                    self.at = 0;
                }
                return self.playback.is_running = !self.playback.is_running;
            }
            KeyCode::Enter => typed.unwrap_or(self.at + 1),
            KeyCode::Right | Char('d' | '.') => self.at + 1,
            KeyCode::Left | Char('a' | ',') => self.at.saturating_sub(1),
            KeyCode::Down | Char('s') => self.at + 10,
            KeyCode::Up | Char('w') => self.at.saturating_sub(10),
            KeyCode::PageDown => self.at + 100,
            KeyCode::PageUp => self.at.saturating_sub(100),
            Char('n') => self.viewer.next_marked(self.at).unwrap_or(self.at),
            KeyCode::Home | Char('b') => 0,
            KeyCode::End | Char('e') => usize::MAX,
            _ => return,
        };
        (self.at, self.playback.is_running) = (wanted.min(self.viewer.last()), false);
    }

    fn content(&self) -> ScreenContent<'_> {
        let (viewer, frame) = (self.viewer, self.viewer.frames[self.at]);
        let (at, last) = (grouped(frame.moves), grouped(viewer.last() as u64));
        let figures = vec![
            format!("Score {}", grouped(frame.score)),
            format!("Move {at} of {last}"),
            self.playback.to_string(),
        ];
        let notice = viewer.ending_line(self.at).or(viewer.mark(self.at));
        let message = match (self.typed, notice, frame.direction) {
            (Some(typed), ..) => (HEADING, format!("Jump to move {typed}: press enter")),
            (_, Some(notice), _) => (WARNING, notice),
            (.., Some(direction)) => (Style::new(), format!("After {direction}.")),
            _ => (Style::new(), "The start.".to_owned()),
        };
        ScreenContent {
            title: &viewer.title,
            figures,
            frame,
            message,
            keys: &KEYS[usize::from(viewer.review.is_none())..],
            transcript: &self.transcript,
        }
    }
}
