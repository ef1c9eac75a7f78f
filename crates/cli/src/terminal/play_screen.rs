//! Playing and watching on the full screen.

use std::time::{Duration, Instant};
use std::{io, thread};

use anstyle::Style;
use arena2048_game::random::Deal;
use arena2048_game::rules::Direction;
use arena2048_tournament::report::words;
use crossbeam_channel::{Receiver, Sender, select};
use crossterm::event::KeyCode::{self, Char};

use super::game_text;
use super::layout::ScreenContent;
use super::play_session::{ActionResult, Participants, PlayAction, PlaySession, PlayState};
use super::playback::Playback;
use super::screen::{Input, Screen, ScreenExit, Terminal};
use super::style::{ERROR, FAINT, HEADING, WARNING};

/// At full speed, most moves are never drawn.
const MIN_REDRAW_INTERVAL: Duration = Duration::from_millis(25);
/// What a bot prints is shown within this time, even in the middle of its turn.
const MAX_REDRAW_INTERVAL: Duration = Duration::from_millis(100);
const WAIT_NOTICE_DELAY: Duration = Duration::from_millis(700);

const PERSON_KEYS: &[&str] = &[
    "arrows/wasd move",
    "u undo",
    "h hint",
    "p autoplay",
    "r restart",
    "n new",
    "q quit",
];
const WATCHER_KEYS: &[&str] = &[
    "space pause",
    "right step",
    "+/- speed",
    "r restart",
    "n next game",
    "q quit",
];

struct PlayView {
    participants: Participants,
    state: PlayState,
    playback: Playback,
    actions: Sender<PlayAction>,
    /// How many states the session has yet to send.
    pending: usize,
    waiting_since: Instant,
}

/// Runs until the screen is closed. Returns why it was, and the last grid as plain text.
pub(crate) fn play(
    terminal: Terminal,
    participants: Participants,
    deal: Deal,
    playback: Playback,
) -> io::Result<(ScreenExit, String)> {
    let mut screen = Screen::open(terminal, &participants.transcript)?;
    let (actions, states) = spawn_session(participants.clone(), deal)?;
    let mut view = PlayView {
        state: participants.initial_state(deal),
        participants,
        playback,
        actions,
        pending: 1,
        waiting_since: Instant::now(),
    };
    let exit = view.run(&mut screen, &states)?;
    screen.has_failed = exit == ScreenExit::Aborted;
    drop(screen);

    // Gives the session time to stop its bots, unless one is still thinking.
    drop(view.actions);
    let deadline = Instant::now() + Duration::from_millis(500);
    while states.recv_deadline(deadline).is_ok() {}
    let last = view.state.summary(view.participants.is_watched);
    Ok((exit, last))
}

/// The game has its own thread, so that keys still work while an agent thinks or hangs.
fn spawn_session(
    participants: Participants,
    deal: Deal,
) -> io::Result<(Sender<PlayAction>, Receiver<PlayState>)> {
    let (actions, action_receiver) = crossbeam_channel::unbounded();
    let (state_sender, states) = crossbeam_channel::unbounded();
    thread::Builder::new().spawn(move || {
        let mut session = PlaySession::new(participants, deal);
        let mut sent = state_sender.send(session.state());
        while let (Ok(()), Ok(action)) = (sent, action_receiver.recv()) {
            sent = state_sender.send(session.apply(action));
        }
    })?;
    Ok((actions, states))
}

impl PlayView {
    fn run(&mut self, screen: &mut Screen, states: &Receiver<PlayState>) -> io::Result<ScreenExit> {
        let mut next_draw = Instant::now();
        loop {
            let can_step = self.pending == 0 && self.state.end.is_none();
            if can_step && self.playback.take_move() {
                self.send(PlayAction::Step);
            }
            let mut wait = next_draw.saturating_duration_since(Instant::now());
            if wait.is_zero() {
                screen.draw(&self.content())?;
                (next_draw, wait) = (Instant::now() + MIN_REDRAW_INTERVAL, MAX_REDRAW_INTERVAL);
            }
            if can_step && self.pending == 0 {
                wait = wait.min(self.playback.wait().unwrap_or(wait));
            }
            select! {
                recv(screen.inputs) -> input => match input {
                    Ok(Input::Key(key)) => self.press(key),
                    Ok(Input::Resized) => {}
                    Ok(Input::Exit(exit)) => return Ok(exit),
                    Err(_) => return Ok(ScreenExit::Interrupted),
                },
                recv(states) -> state => match state {
                    Ok(state) => self.update(state),
                    // The session's thread has panicked.
                    Err(_) => return Ok(ScreenExit::Aborted),
                },
                default(wait) => {}
            }
        }
    }

    fn update(&mut self, state: PlayState) {
        let has_failed = matches!(state.result, ActionResult::Failed(_));
        if !self.participants.is_watched && (has_failed || state.end.is_some()) {
            self.playback.is_running = false;
        }
        (self.state, self.waiting_since) = (state, Instant::now());
        self.pending -= 1;
    }

    fn send(&mut self, action: PlayAction) {
        if self.pending == 0 {
            self.waiting_since = Instant::now();
        }
        self.pending += usize::from(self.actions.send(action).is_ok());
    }

    fn press(&mut self, key: KeyCode) {
        let action = match key {
            Char(' ' | 'p') => return self.playback.is_running = !self.playback.is_running,
            Char('+' | '=') => return self.playback.faster(),
            Char('-' | '_') => return self.playback.slower(),
            Char('r') => PlayAction::Restart,
            Char('n') => PlayAction::NextDeal,
            KeyCode::Right | KeyCode::Enter | Char('.' | 's') if self.participants.is_watched => {
                PlayAction::Step
            }
            _ if self.participants.is_watched => return,
            KeyCode::Up | Char('w') => PlayAction::Slide(Direction::Up),
            KeyCode::Down | Char('s') => PlayAction::Slide(Direction::Down),
            KeyCode::Left | Char('a') => PlayAction::Slide(Direction::Left),
            KeyCode::Right | Char('d') => PlayAction::Slide(Direction::Right),
            KeyCode::Backspace | Char('u') => PlayAction::Undo,
            Char('h' | '?') => PlayAction::Hint,
            _ => return,
        };
        // When a person plays, any action stops autoplay. When watching, only a step pauses.
        if !self.participants.is_watched || action == PlayAction::Step {
            self.playback.is_running = false;
        }
        self.send(action);
    }

    fn content(&self) -> ScreenContent<'_> {
        let (state, is_watched) = (&self.state, self.participants.is_watched);
        let mut figures = game_text::figures(&state.frame, &state.rules);
        if is_watched || self.playback.is_running {
            figures.push(self.playback.to_string());
        }
        ScreenContent {
            title: &state.title,
            figures,
            frame: state.frame,
            message: self.message(),
            keys: if is_watched {
                WATCHER_KEYS
            } else {
                PERSON_KEYS
            },
            transcript: &self.participants.transcript,
        }
    }

    fn message(&self) -> (Style, String) {
        let state = &self.state;
        if self.pending > 0 && self.waiting_since.elapsed() > WAIT_NOTICE_DELAY {
            let seconds = self.waiting_since.elapsed().as_secs_f64();
            return (FAINT, format!("Waiting for a reply, {seconds:.0} s so far"));
        }
        let last_move = state.frame.direction.zip(state.thinking);
        let last_move = last_move.map(|(direction, time)| {
            let time = words::time(time.as_secs_f64() * 1e3);
            format!(
                "{} went {direction} in {time}.",
                self.participants.player.name()
            )
        });
        match (
            &state.result,
            state.announcement(self.participants.is_watched),
        ) {
            (ActionResult::Failed(reason), _) => (ERROR, reason.clone()),
            (ActionResult::Hint(hint), _) => (HEADING, hint.clone()),
            (_, Some(announcement)) if state.end.is_some() || last_move.is_none() => {
                (WARNING, announcement)
            }
            (_, announcement) => {
                let parts: Vec<_> = last_move.into_iter().chain(announcement).collect();
                (Style::new(), parts.join(" "))
            }
        }
    }
}
