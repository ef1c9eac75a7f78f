//! Which handler answers which request.
//!
//! This is a `match` and not axum's router, which would save no code and add about 25 CPU seconds to a
//! release build.

use hyper::{Method, StatusCode};

use super::message::{Refusal, Reply, Request};
use super::site::Site;
use super::{assets, games, replays, reviewer, reviews, rows};

type Handler<'a> = &'a dyn Fn() -> Result<Reply, Refusal>;

pub(super) fn respond(site: &Site, request: &Request) -> Result<Reply, Refusal> {
    let (path, runs) = (&request.path, &site.runs);
    let not_found = || Refusal::not_found(format_args!("there is nothing at {path}"));
    let segments: Vec<_> = path.split('/').skip(1).collect();

    #[rustfmt::skip]
    let (method, handler): (Method, Handler) = match segments[..] {
        ["api", "choices"]            => (Method::GET,  &|| Ok(site.catalog.choices())),
        ["api", "games"]              => (Method::POST, &|| games::open(site, request)),
        ["api", "games", id]          => (Method::POST, &|| games::act(site, id, request)),
        ["api", "games", id, "leave"] => (Method::POST, &|| Ok(games::leave(site, id))),
        ["api", "runs"]               => (Method::GET,  &|| Ok(runs.list())),
        ["api", "standings"]          => (Method::GET,  &|| runs.standings(request)),
        ["api", "rows"]               => (Method::GET,  &|| rows::page(runs, request)),
        ["api", "replay"]             => (Method::GET,  &|| replays::chunk(runs, request)),
        ["api", "review"]             => (Method::GET,  &|| reviews::of_game(runs, request)),
        ["api", "losses"]             => (Method::GET,  &|| reviews::of_pairings(runs, request)),
        ["api", "reviewer"]           => (Method::GET,  &|| Ok(site.reviewer.status())),
        ["api", "reviewer", "start"]  => (Method::POST, &|| reviewer::start(site, request)),
        ["report"]                    => (Method::GET,  &|| runs.report(request)),
        [file]                        => (Method::GET,  &|| assets::find(file).ok_or_else(not_found)),
        _ => return Err(not_found()),
    };

    if request.method == method || (request.method == Method::HEAD && method == Method::GET) {
        handler()
    } else {
        let reason = format_args!("{path} takes {method}");
        Err(Refusal::new(StatusCode::METHOD_NOT_ALLOWED, reason))
    }
}
