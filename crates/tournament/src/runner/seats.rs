//! A worker's two seats, which it keeps for as long as the same entrants play.

use std::time::Duration;

use arena2048_game::agent::{ByRole, Role};
use arena2048_game::referee::Seat;

use super::entrants::PreparedEntrants;
use crate::results::Pairing;

/// One for each side, so that no worker ever has more than two bots alive.
#[derive(Default)]
pub(super) struct Seats(ByRole<Option<KeptSeat>>);

struct KeptSeat {
    seat: Box<dyn Seat>,
    pairing: Pairing,
    /// Whether its entrant had been moved into a process when it was made.
    is_isolated: bool,
    /// How often its entrant had been restarted then.
    restarts: u32,
}

impl Seats {
    pub fn for_game(
        &mut self,
        entrants: &PreparedEntrants,
        pairing: Pairing,
        restarts: ByRole<u32>,
    ) -> ByRole<&mut dyn Seat> {
        ByRole {
            player: keep_or_replace(
                &mut self.0.player,
                entrants,
                pairing,
                Role::Player,
                restarts.player,
            ),
            computer: keep_or_replace(
                &mut self.0.computer,
                entrants,
                pairing,
                Role::Computer,
                restarts.computer,
            ),
        }
    }

    /// The seat of one side alone, for a game in which the other needs none.
    pub fn keep(
        &mut self,
        entrants: &PreparedEntrants,
        pairing: Pairing,
        role: Role,
        restarts: u32,
    ) -> &mut dyn Seat {
        keep_or_replace(&mut self.0[role], entrants, pairing, role, restarts)
    }

    #[inline]
    pub fn computer(&mut self) -> &mut dyn Seat {
        let kept = self.0.computer.as_mut().expect("a game has been opened");
        kept.seat.as_mut()
    }

    /// What it would cost to drop these seats and start them again.
    pub fn startup_time(&self) -> Duration {
        let kept = self.0.player.iter().chain(&self.0.computer);
        kept.map(|kept| kept.seat.startup_time()).sum()
    }
}

fn keep_or_replace<'a>(
    place: &'a mut Option<KeptSeat>,
    entrants: &PreparedEntrants,
    pairing: Pairing,
    role: Role,
    restarts: u32,
) -> &'a mut dyn Seat {
    let is_isolated = entrants.is_isolated(pairing, role);
    place.take_if(|kept| {
        kept.pairing.index(role) != pairing.index(role)
            || kept.is_isolated != is_isolated
            || kept.restarts != restarts
    });
    let is_new_pairing = place.as_ref().is_none_or(|kept| kept.pairing != pairing);
    let kept = place.get_or_insert_with(|| KeptSeat {
        seat: entrants.seat(pairing, role),
        pairing,
        is_isolated,
        restarts,
    });
    kept.pairing = pairing;
    if is_new_pairing && let Some(listener) = entrants.listener(pairing, role) {
        kept.seat.listen(listener);
    }
    kept.seat.as_mut()
}
