//! The reviews that the page asks for. One runs at a time, on a thread of its own, and saves what
//! `review` would.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use arena2048_game::agent::{ByRole, Role};
use arena2048_game::rules::Rules;
use arena2048_tournament::results::Replays;
use serde::Serialize;

use super::message::{Refusal, Reply, Request};
use super::replays;
use super::site::Site;
use crate::live::{Contestant, ReviewedGame, default_judge};
use crate::losses::{self, Summary};

const MOVES_KEPT: usize = 10;

#[derive(Clone, Default)]
pub(super) struct Reviewer(Arc<Mutex<Status>>);

/// Of the latest review.
#[derive(Default, Serialize)]
struct Status {
    /// `None` once it has ended.
    share: Option<f64>,
    error: Option<String>,
}

type Progress<'a> = &'a dyn Fn(f64);

/// Reviews the game that the request names, or with no `game` all those of its pairing.
pub(super) fn start(site: &Site, request: &Request) -> Result<Reply, Refusal> {
    if request.number("game")?.is_some() {
        let (folder, replay) = replays::requested(&site.runs, request)?;
        let judge = judge(site, default_judge(replay.rules()).0, replay.rules())?;
        return site.reviewer.start(move |progress| {
            let mut review = ReviewedGame::of(&replay, &judge, progress)?.review;
            review.mistakes.truncate(MOVES_KEPT);
            Ok(review.save(&folder, &replay).map(drop)?)
        });
    }
    let folder = site.runs.requested(request)?;
    let (player, computer): (String, String) =
        (request.required("player")?, request.required("computer")?);
    let run = Replays::open(&folder)?;
    let usual = losses::usual_judge(
        &run,
        ByRole {
            player: &player,
            computer: &computer,
        },
    )?;
    let judge = judge(site, usual, run.rules())?;
    site.reviewer.start(move |progress| {
        let names = ByRole {
            player: &*player,
            computer: &*computer,
        };
        let findings = losses::examine(&run, names, &judge, progress)?;
        Ok(Summary::new(&findings, judge.name(), MOVES_KEPT).save(&folder, names)?)
    })
}

fn judge(site: &Site, name: &str, rules: &Rules) -> Result<Contestant, Refusal> {
    let judge = site.catalog.prepare(Role::Player, name, rules)?;
    Ok(judge.with_time(|time| time.turn(None::<Duration>)))
}

impl Reviewer {
    pub fn status(&self) -> Reply {
        Reply::json(&*self.lock())
    }

    fn start(
        &self,
        work: impl FnOnce(Progress) -> Result<(), Box<dyn std::error::Error>> + Send + 'static,
    ) -> Result<Reply, Refusal> {
        let mut status = self.lock();
        if let Some(share) = status.share {
            let percent = 100.0 * share;
            let reason =
                format!("another review is {percent:.0}% done; try again when it has ended");
            return Err(Refusal::cannot(reason));
        }
        let own = self.clone();
        let review = move || {
            let error = work(&|share| own.lock().share = Some(share)).err();
            let error = error.map(|error| error.to_string());
            *own.lock() = Status { share: None, error };
        };
        thread::Builder::new()
            .spawn(review)
            .map_err(Refusal::busy)?;
        *status = Status {
            share: Some(0.0),
            error: None,
        };
        Ok(Reply::json(&*status))
    }

    fn lock(&self) -> MutexGuard<'_, Status> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
