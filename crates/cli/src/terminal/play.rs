//! Playing and watching on the full screen.

use std::time::{Duration, Instant};
use std::{io, thread};

use anstyle::Style;
use arena2048_game::random::Deal;
use arena2048_game::rules::Direction;
use arena2048_tournament::report::words;
use crossbeam_channel::{Receiver, Sender, select};
use crossterm::event::KeyCode::{self, Char};

use super::scene::Scene;
use super::screen::{Input, Leaving, Screen, Terminal};
use super::sitting::{self, Cast, Order, Response, Sitting, Status};
use super::{ERROR, FAINT, HEADING, Pace, WARNING};

/// At full speed, most moves are never drawn.
const REDRAW: Duration = Duration::from_millis(25);
/// What a bot prints is shown within this time, even in the middle of its turn.
const LOOK_IN: Duration = Duration::from_millis(100);
const LONG_WAIT: Duration = Duration::from_millis(700);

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

struct View {
    cast: Cast,
    status: Status,
    pace: Pace,
    orders: Sender<Order>,
    /// The statuses that are still to come.
    pending: usize,
    last_news: Instant,
}

/// Runs until the person leaves, and returns why, with the last grid as plain text.
pub(crate) fn play(
    terminal: Terminal,
    cast: Cast,
    deal: Deal,
    pace: Pace,
) -> io::Result<(Leaving, String)> {
    let mut screen = Screen::open(terminal, &cast.transcript)?;
    let (orders, statuses) = start_sitting(cast.clone(), deal)?;
    let mut view = View {
        status: cast.opening(deal),
        cast,
        pace,
        orders,
        pending: 1,
        last_news: Instant::now(),
    };
    let leaving = view.run(&mut screen, &statuses)?;
    screen.has_failed = leaving == Leaving::Aborted;
    drop(screen);

    // Lets the bots be put away, unless one is still thinking.
    drop(view.orders);
    let deadline = Instant::now() + Duration::from_millis(500);
    while statuses.recv_deadline(deadline).is_ok() {}
    let last = super::lines::summary(&view.status, view.cast.is_watched);
    Ok((leaving, last))
}

/// The game has its own thread, so that keys still work while an agent thinks or hangs.
fn start_sitting(cast: Cast, deal: Deal) -> io::Result<(Sender<Order>, Receiver<Status>)> {
    let (orders, waiting) = crossbeam_channel::unbounded();
    let (news, statuses) = crossbeam_channel::unbounded();
    thread::Builder::new().spawn(move || {
        let mut sitting = Sitting::new(cast, deal);
        let mut sent = news.send(sitting.status());
        while let (Ok(()), Ok(order)) = (sent, waiting.recv()) {
            sent = news.send(sitting.carry_out(order));
        }
    })?;
    Ok((orders, statuses))
}

impl View {
    fn run(&mut self, screen: &mut Screen, statuses: &Receiver<Status>) -> io::Result<Leaving> {
        let mut next_draw = Instant::now();
        loop {
            let can_step = self.pending == 0 && self.status.end.is_none();
            if can_step && self.pace.take_move() {
                self.order(Order::Step);
            }
            let mut wait = next_draw.saturating_duration_since(Instant::now());
            if wait.is_zero() {
                screen.draw(&self.scene())?;
                (next_draw, wait) = (Instant::now() + REDRAW, LOOK_IN);
            }
            if can_step && self.pending == 0 {
                wait = wait.min(self.pace.wait().unwrap_or(wait));
            }
            select! {
                recv(screen.inputs) -> input => match input {
                    Ok(Input::Key(key)) => self.press(key),
                    Ok(Input::Resized) => {}
                    Ok(Input::Leave(leaving)) => return Ok(leaving),
                    Err(_) => return Ok(Leaving::Interrupted),
                },
                recv(statuses) -> status => match status {
                    Ok(status) => self.update(status),
                    // Its thread has panicked.
                    Err(_) => return Ok(Leaving::Aborted),
                },
                default(wait) => {}
            }
        }
    }

    fn update(&mut self, status: Status) {
        let has_failed = matches!(status.response, Response::Failed(_));
        if !self.cast.is_watched && (has_failed || status.end.is_some()) {
            self.pace.is_running = false;
        }
        (self.status, self.last_news) = (status, Instant::now());
        self.pending -= 1;
    }

    fn order(&mut self, order: Order) {
        if self.pending == 0 {
            self.last_news = Instant::now();
        }
        self.pending += usize::from(self.orders.send(order).is_ok());
    }

    fn press(&mut self, key: KeyCode) {
        let order = match key {
            Char(' ' | 'p') => return self.pace.is_running = !self.pace.is_running,
            Char('+' | '=') => return self.pace.faster(),
            Char('-' | '_') => return self.pace.slower(),
            Char('r') => Order::Restart,
            Char('n') => Order::NextDeal,
            KeyCode::Right | KeyCode::Enter | Char('.' | 's') if self.cast.is_watched => {
                Order::Step
            }
            _ if self.cast.is_watched => return,
            KeyCode::Up | Char('w') => Order::Slide(Direction::Up),
            KeyCode::Down | Char('s') => Order::Slide(Direction::Down),
            KeyCode::Left | Char('a') => Order::Slide(Direction::Left),
            KeyCode::Right | Char('d') => Order::Slide(Direction::Right),
            KeyCode::Backspace | Char('u') => Order::Undo,
            Char('h' | '?') => Order::Hint,
            _ => return,
        };
        // A person's key takes the game back, and a watcher's step pauses it.
        if !self.cast.is_watched || order == Order::Step {
            self.pace.is_running = false;
        }
        self.order(order);
    }

    fn scene(&self) -> Scene<'_> {
        let (status, is_watched) = (&self.status, self.cast.is_watched);
        let mut figures = sitting::figures(&status.frame, &status.rules);
        if is_watched || self.pace.is_running {
            figures.push(self.pace.to_string());
        }
        Scene {
            title: &status.title,
            figures,
            frame: status.frame,
            message: self.message(),
            keys: if is_watched {
                WATCHER_KEYS
            } else {
                PERSON_KEYS
            },
            transcript: &self.cast.transcript,
        }
    }

    fn message(&self) -> (Style, String) {
        let status = &self.status;
        if self.pending > 0 && self.last_news.elapsed() > LONG_WAIT {
            let seconds = self.last_news.elapsed().as_secs_f64();
            return (FAINT, format!("Waiting for a reply, {seconds:.0} s so far"));
        }
        let last_move = status.frame.direction.zip(status.thinking);
        let last_move = last_move.map(|(direction, time)| {
            let time = words::time(time.as_secs_f64() * 1e3);
            format!("{} went {direction} in {time}.", self.cast.player.name())
        });
        match (&status.response, status.verdict(self.cast.is_watched)) {
            (Response::Failed(reason), _) => (ERROR, reason.clone()),
            (Response::Hint(hint), _) => (HEADING, hint.clone()),
            (_, Some(verdict)) if status.end.is_some() || last_move.is_none() => (WARNING, verdict),
            (_, verdict) => {
                let parts: Vec<_> = last_move.into_iter().chain(verdict).collect();
                (Style::new(), parts.join(" "))
            }
        }
    }
}
