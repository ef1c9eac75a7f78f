//! A stored game, to step through on the full screen or to print.

use std::io;
use std::time::Duration;

use anstyle::Style;
use arena2048_tournament::results::{Replay, Review};
use crossbeam_channel::RecvTimeoutError;
use crossterm::event::KeyCode::{self, Char};

use super::scene::Scene;
use super::screen::{Input, Leaving, Screen, Terminal};
use super::{Console, HEADING, Pace, WARNING, grouped, lines, sitting};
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
pub(crate) struct Reel<'a> {
    replay: &'a Replay,
    title: String,
    frames: Vec<Frame>,
    review: Option<Review>,
}

struct View<'a> {
    reel: &'a Reel<'a>,
    at: usize,
    pace: Pace,
    /// The move to jump to, as far as it has been typed.
    typed: Option<usize>,
    transcript: Transcript,
}

impl<'a> Reel<'a> {
    pub fn new(replay: &'a Replay, review: Option<Review>) -> Self {
        let names = [replay.player(), replay.computer()];
        Self {
            replay,
            title: sitting::title(names, replay.rules(), replay.record().deal()),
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

    /// Starts after move `at`. Returns why the person left, with the last grid as plain text.
    pub fn show(&self, terminal: Terminal, at: usize, pace: Pace) -> io::Result<(Leaving, String)> {
        let transcript = Transcript::default();
        let mut screen = Screen::open(terminal, &transcript)?;
        let mut view = View {
            reel: self,
            at,
            pace,
            typed: None,
            transcript,
        };
        loop {
            if screen.inputs.is_empty() {
                screen.draw(&view.scene())?;
            }
            let wait = view.pace.wait().unwrap_or(Duration::MAX);
            let leaving = match screen.inputs.recv_timeout(wait) {
                Ok(Input::Leave(leaving)) => leaving,
                Err(RecvTimeoutError::Disconnected) => Leaving::Interrupted,
                input => {
                    if let Ok(Input::Key(key)) = input {
                        view.press(key);
                    }
                    view.run_on();
                    continue;
                }
            };
            screen.has_failed = leaving == Leaving::Aborted;
            return Ok((leaving, format!("{}\n{}", self.title, self.plain(view.at))));
        }
    }

    fn plain(&self, at: usize) -> String {
        let verdict = self
            .verdict(at)
            .or(self.mark(at))
            .map(|verdict| verdict + "\n");
        lines::turn(&self.frames[at], self.replay.rules()) + &verdict.unwrap_or_default()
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

    /// The next costliest, and after the last the first.
    fn next_marked(&self, at: usize) -> Option<usize> {
        let next = self.marked().skip_while(|&marked| marked != at).nth(1);
        next.or(self.marked().next())
    }

    fn verdict(&self, at: usize) -> Option<String> {
        let record = self.replay.record();
        let reason = || format!("Game over! {}", ending(record.outcome(), record.detail()));
        (at == self.last()).then(reason)
    }
}

impl View<'_> {
    fn run_on(&mut self) {
        if self.pace.take_move() {
            self.at = self.reel.last().min(self.at + 1);
        }
        self.pace.is_running &= self.at < self.reel.last();
    }

    fn press(&mut self, key: KeyCode) {
        let typed = self.typed.take();
        let wanted = match key {
            Char(digit @ '0'..='9') => {
                let tens = typed.unwrap_or(0).saturating_mul(10);
                return self.typed = Some(tens.saturating_add(usize::from(digit as u8 - b'0')));
            }
            KeyCode::Backspace => return self.typed = typed.map(|typed| typed / 10),
            Char('+' | '=') => return self.pace.faster(),
            Char('-' | '_') => return self.pace.slower(),
            Char(' ' | 'p') => {
                if self.at == self.reel.last() {
                    self.at = 0;
                }
                return self.pace.is_running = !self.pace.is_running;
            }
            KeyCode::Enter => typed.unwrap_or(self.at + 1),
            KeyCode::Right | Char('d' | '.') => self.at + 1,
            KeyCode::Left | Char('a' | ',') => self.at.saturating_sub(1),
            KeyCode::Down | Char('s') => self.at + 10,
            KeyCode::Up | Char('w') => self.at.saturating_sub(10),
            KeyCode::PageDown => self.at + 100,
            KeyCode::PageUp => self.at.saturating_sub(100),
            Char('n') => self.reel.next_marked(self.at).unwrap_or(self.at),
            KeyCode::Home | Char('b') => 0,
            KeyCode::End | Char('e') => usize::MAX,
            _ => return,
        };
        (self.at, self.pace.is_running) = (wanted.min(self.reel.last()), false);
    }

    fn scene(&self) -> Scene<'_> {
        let (reel, frame) = (self.reel, self.reel.frames[self.at]);
        let (at, last) = (grouped(frame.moves), grouped(reel.last() as u64));
        let figures = vec![
            format!("Score {}", grouped(frame.score)),
            format!("Move {at} of {last}"),
            self.pace.to_string(),
        ];
        let notice = reel.verdict(self.at).or(reel.mark(self.at));
        let message = match (self.typed, notice, frame.direction) {
            (Some(typed), ..) => (HEADING, format!("Jump to move {typed}, with enter")),
            (_, Some(notice), _) => (WARNING, notice),
            (.., Some(direction)) => (Style::new(), format!("After {direction}.")),
            _ => (Style::new(), "The start.".to_owned()),
        };
        Scene {
            title: &reel.title,
            figures,
            frame,
            message,
            keys: &KEYS[usize::from(reel.review.is_none())..],
            transcript: &self.transcript,
        }
    }
}
