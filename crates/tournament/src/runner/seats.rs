//! A worker's two seats, which it keeps for as long as the same entrants play.

use std::time::Duration;

use arena2048_game::agent::Role;
use arena2048_game::referee::Seat;

use super::field::Field;
use super::schedule::Pairing;

/// By [`Role`]. So no worker ever has more than two bots alive.
#[derive(Default)]
pub(super) struct Seats([Option<Taken>; 2]);

struct Taken {
    seat: Box<dyn Seat>,
    pairing: Pairing,
    /// Whether its entrant had been moved into a process when it was made.
    is_moved: bool,
}

impl Seats {
    pub fn for_game(&mut self, field: &Field, pairing: Pairing) -> [&mut dyn Seat; 2] {
        let [player, computer] = &mut self.0;
        [(Role::Player, player), (Role::Computer, computer)].map(|(role, place)| {
            let is_moved = field.is_moved(pairing, role);
            place.take_if(|taken| {
                taken.pairing.index(role) != pairing.index(role) || taken.is_moved != is_moved
            });
            let is_new_pairing = place.as_ref().is_none_or(|taken| taken.pairing != pairing);
            let taken = place.get_or_insert_with(|| Taken {
                seat: field.seat(pairing, role),
                pairing,
                is_moved,
            });
            taken.pairing = pairing;
            if is_new_pairing && let Some(listener) = field.listener(pairing, role) {
                taken.seat.listen(listener);
            }
            taken.seat.as_mut() as &mut dyn Seat
        })
    }

    /// What it would cost to leave these seats and come back.
    pub fn startup_time(&self) -> Duration {
        let taken = self.0.iter().flatten();
        taken.map(|taken| taken.seat.startup_time()).sum()
    }
}
