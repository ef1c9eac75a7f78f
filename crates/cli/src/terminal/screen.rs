//! Taking over the terminal, and always giving it back.

use std::io::{self, BufRead, BufReader, PipeReader, Write};
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender};
use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};

use super::scene::Scene;
use crate::live::Transcript;
use crate::terminal::{Diversion, Signal};

/// A terminal that a person sits at.
pub(crate) struct Terminal {
    pub(super) output: super::Output,
    pub(super) has_colour: bool,
}

/// Why a full-screen view ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Leaving {
    Quit,
    Interrupted,
    Aborted,
}

pub(super) enum Input {
    /// Letters come in lower case.
    Key(KeyCode),
    Resized,
    Leave(Leaving),
}

/// The alternate screen, with keys read one by one. Dropping it restores the terminal, and both a
/// panic and a signal lead there.
pub(super) struct Screen {
    terminal: Terminal,
    pub inputs: Receiver<Input>,
    /// Would be scribbled over the picture: a compiled-in agent's `println!`, or our own panic.
    diversion: Option<Diversion>,
    drained: Receiver<()>,
    transcript: Transcript,
    /// Whether to print the transcript on the way out, as it holds the reason.
    pub has_failed: bool,
    shown: ((u16, u16), Vec<String>),
}

impl Screen {
    /// Until it is dropped, whatever the process prints goes into `transcript`.
    pub fn open(terminal: Terminal, transcript: &Transcript) -> io::Result<Self> {
        let (sender, inputs) = crossbeam_channel::unbounded();
        let signals = sender.clone();
        super::on_fatal_signal(move |signal| {
            let _ = signals.send(Input::Leave(match signal {
                Signal::Stop => Leaving::Interrupted,
                Signal::Abort => Leaving::Aborted,
            }));
        })?;

        let (diversion, printed) = Diversion::start()?;
        let (draining, drained) = crossbeam_channel::bounded(0);
        let heard = transcript.clone();
        thread::Builder::new().spawn(move || {
            let _draining = draining;
            copy_lines(printed, &heard);
        })?;

        let mut screen = Self {
            terminal,
            inputs,
            diversion: Some(diversion),
            drained,
            transcript: transcript.clone(),
            has_failed: false,
            shown: Default::default(),
        };
        terminal::enable_raw_mode()?;
        execute!(
            screen.terminal.output,
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap,
            cursor::Hide
        )?;
        thread::Builder::new().spawn(move || read_keys(&sender))?;
        Ok(screen)
    }

    /// Writes the lines that have changed, in one go.
    pub fn draw(&mut self, scene: &Scene) -> io::Result<()> {
        // A serial line or a bare pseudo-terminal has no size to tell.
        let size = terminal::size().ok().filter(|size| size.0 > 0);
        let size = size.unwrap_or((80, 24));
        let lines = scene.lay_out(size.0.into(), size.1.into(), self.terminal.has_colour);

        let mut bytes = Vec::new();
        if size != self.shown.0 {
            self.shown.1.clear();
            queue!(bytes, Clear(ClearType::All))?;
        }
        for row in 0..size.1 {
            let line = lines.get(usize::from(row));
            if line != self.shown.1.get(usize::from(row)) {
                queue!(bytes, cursor::MoveTo(0, row), Clear(ClearType::CurrentLine))?;
                bytes.extend(line.map_or("", String::as_str).bytes());
            }
        }
        self.shown = (size, lines);
        self.terminal.output.write_all(&bytes)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // A terminal that has hung up can be told nothing more.
        let _ = execute!(
            self.terminal.output,
            cursor::Show,
            terminal::EnableLineWrap,
            terminal::LeaveAlternateScreen
        );
        let _ = terminal::disable_raw_mode();
        self.diversion = None;

        if self.has_failed || thread::panicking() {
            let _ = self.drained.recv_timeout(Duration::from_secs(1));
            for line in self.transcript.tail(40) {
                let _ = writeln!(self.terminal.output, "{line}");
            }
        }
    }
}

fn copy_lines(printed: PipeReader, transcript: &Transcript) {
    let (mut printed, mut line) = (BufReader::new(printed), Vec::new());
    while let Ok(1..) = io::Read::take(&mut printed, 4096).read_until(b'\n', &mut line) {
        transcript.add(None, &String::from_utf8_lossy(&line));
        line.clear();
    }
}

fn read_keys(inputs: &Sender<Input>) {
    loop {
        let input = match event::read() {
            Ok(Event::Key(key)) if key.kind != KeyEventKind::Release => {
                match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
                    (KeyCode::Char('c'), true) => Input::Leave(Leaving::Interrupted),
                    (KeyCode::Char('d'), true) | (KeyCode::Char('q' | 'Q'), false) => {
                        Input::Leave(Leaving::Quit)
                    }
                    (KeyCode::Char(_), true) => continue,
                    (KeyCode::Char(letter), _) => {
                        Input::Key(KeyCode::Char(letter.to_ascii_lowercase()))
                    }
                    (code, _) => Input::Key(code),
                }
            }
            Ok(Event::Resize(..)) => Input::Resized,
            Ok(_) => continue,
            Err(_) => Input::Leave(Leaving::Interrupted),
        };
        let is_last = matches!(input, Input::Leave(_));
        if inputs.send(input).is_err() || is_last {
            return;
        }
    }
}
