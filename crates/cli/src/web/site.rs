//! Which request goes where. docs/browser.md lists them all.

use std::path::PathBuf;

use arena2048_game::agent::Role;
use arena2048_game::rules::{Preset, Rules};
use hyper::{Method, StatusCode};
use serde_json::json;

use super::message::{Refusal, Reply, Request};
use super::open_games::OpenGames;
use super::runs::Runs;
use super::{Roster, assets, rows};
use crate::live::DEFAULT_ADVISER;

/// All that the server knows.
pub(crate) struct Site {
    pub(super) roster: Roster,
    pub(super) games: OpenGames,
    pub(super) runs: Runs,
}

impl Site {
    /// `results` is the folder that holds the runs.
    pub fn new(roster: Roster, results: PathBuf) -> Self {
        Self {
            roster,
            games: OpenGames::default(),
            runs: Runs::new(results),
        }
    }

    /// Idle bots are told to quit, and the rest are killed.
    pub(super) fn close(&self) {
        self.games.close_all();
        self.roster.clear();
    }

    pub(super) fn respond(&self, request: &Request) -> Result<Reply, Refusal> {
        let only = |method: Method| {
            let is_meant = request.method == method
                || (request.method == Method::HEAD && method == Method::GET);
            let reason = format!("{} takes {method}", request.path);
            let refusal = Refusal(StatusCode::METHOD_NOT_ALLOWED, reason);
            is_meant.then_some(()).ok_or(refusal)
        };
        let nothing = || Refusal::not_found(format_args!("there is nothing at {}", request.path));
        let (get, post) = (only(Method::GET), only(Method::POST));

        match request.path.split('/').skip(1).collect::<Vec<_>>()[..] {
            ["api", "choices"] => get.map(|()| self.choices()),
            ["api", "games"] => post.and_then(|()| self.open_game(request)),
            ["api", "games", id] => post.and_then(|()| self.act(id, request)),
            ["api", "games", id, "leave"] => post.map(|()| self.leave(id)),
            ["api", "runs"] => get.map(|()| self.runs.list()),
            ["api", "standings"] => get.and_then(|()| self.runs.standings(request)),
            ["api", "rows"] => get.and_then(|()| rows::page(&self.runs, request)),
            ["api", "replay"] => get.and_then(|()| self.runs.replay(request)),
            ["report"] => get.and_then(|()| self.runs.report(request)),
            [name] => get.and_then(|()| assets::find(name).ok_or_else(nothing)),
            _ => Err(nothing()),
        }
    }

    /// What the page's forms offer.
    fn choices(&self) -> Reply {
        let rules = self.roster.rules();
        let plain = Rules::builder(rules.preset()).size(rules.size()).build();
        let players = self.roster.names(Role::Player);
        let is_entered = |name: &&String| self.roster.is_entered(Role::Player, name);
        Reply::json(&json!({
            "players": players,
            "entered": Vec::from_iter(players.iter().filter(is_entered)),
            "computers": self.roster.names(Role::Computer),
            "adviser": DEFAULT_ADVISER,
            "presets": Preset::ALL.map(Preset::as_str),
            "preset": rules.preset().as_str(),
            "size": rules.size().to_string(),
            "ownRules": (plain.as_ref() != Ok(rules)).then(|| rules.to_string()),
        }))
    }
}
