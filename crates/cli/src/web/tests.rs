//! What a request can and cannot make an agent do. tests/suite/serve.rs goes through HTTP.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use arena2048_game::agent::{Player, Role, Turn};
use arena2048_game::options::{Cancel, Preparation};
use arena2048_game::rules::Direction;
use arena2048_tournament::config::Config;
use arena2048_tournament::kinds::{Kind, Registry};
use hyper::{Method, StatusCode};
use serde_json::{Value, json};

use super::message::{Reply, Request};
use super::open_games::{GameSlot, MAX_OPEN_GAMES, OpenGames, RELOAD_GRACE};
use super::{Catalog, Site, assets, routes};
use crate::live::LiveSetup;

/// Calls the function on each turn, and plays the first legal move.
struct HookedPlayer<F>(F);

impl<F: FnMut(&mut Turn) + Send> Player for HookedPlayer<F> {
    fn choose_move(&mut self, turn: &mut Turn) -> Direction {
        (self.0)(turn);
        turn.legal_moves().next().unwrap()
    }
}

fn site(registry: Registry, players: &str, prepared: &[&str]) -> Site {
    let config = Config::parse(&format!("time.turn_ms = 0\nplayers = [{players}]")).unwrap();
    let (setup, cancel) = (LiveSetup::new(config, &registry).unwrap(), Cancel::new());
    let prepare = |&name| {
        let prepared = setup.prepare(Role::Player, Some(name), &setup.rules, &cancel, &mut |_| {});
        prepared.unwrap()
    };
    let ready = prepared.iter().map(prepare).collect();
    Site::new(Catalog::new(setup, ready), "none".into())
}

/// Tries again while the server says that it is busy, as the page does.
fn post(site: &Site, path: &str, body: Value) -> (StatusCode, Value) {
    let request = Request {
        method: Method::POST,
        path: path.to_owned(),
        query: String::new(),
        body: body.to_string().into(),
    };
    loop {
        let reply = routes::respond(site, &request).unwrap_or_else(Reply::from);
        if reply.status != StatusCode::CONFLICT {
            return (reply.status, serde_json::from_slice(&reply.body).unwrap());
        }
    }
}

fn watch(site: &Site, player: &str) -> (StatusCode, Value) {
    post(
        site,
        "/api/games",
        json!({ "seed": "1", "game": 1, "player": player }),
    )
}

fn step(site: &Site, game: &Value) -> Value {
    let path = format!("/api/games/{}", game["id"].as_str().unwrap());
    post(site, &path, json!({ "action": "step", "turns": 1 })).1
}

#[test]
fn a_request_names_no_command_and_no_path() {
    let learner = Kind::player("", |options| {
        options.file("weights", "");
        || HookedPlayer(|_: &mut Turn| {})
    });
    let site = site(
        Registry::from(arena2048::Registry::builtin()).with("learner", learner),
        "{ kind = 'learner', name = 'mine', weights = 'Cargo.toml' }",
        &[],
    );
    for name in ["mine", "learner", "greedy"] {
        assert_eq!(watch(&site, name).0, StatusCode::OK);
    }
    for name in [
        "command",
        "Command",
        "course",
        "command:command=true",
        "course:path=.",
        "learner:weights=Cargo.toml",
        "mine:weights=Cargo.toml",
        "greedy:",
    ] {
        let (status, reply) = watch(&site, name);
        let reason = reply["error"].as_str().unwrap_or_default();
        assert_eq!(status, StatusCode::BAD_REQUEST, "{name}");
        assert!(reason.starts_with("no Player on offer"), "{reason}");
    }
}

#[test]
fn a_long_preparation_runs_only_at_start_up() {
    let is_endless = Arc::new(AtomicBool::new(true));
    let own = Arc::clone(&is_endless);
    let kind = Kind::prepared_player("", move |_| {
        let is_endless = Arc::clone(&own);
        move |preparation: &Preparation| {
            preparation.progress(0.1)?;
            while is_endless.load(Ordering::Relaxed) {
                std::thread::sleep(Duration::from_millis(10));
                preparation.progress(0.5)?;
            }
            Ok(|| HookedPlayer(|_: &mut Turn| {}))
        }
    });
    let registry = Registry::from(arena2048::Registry::builtin()).with("learner", kind);

    let (status, reply) = watch(
        &site(registry.clone(), "{ kind = 'learner' }", &[]),
        "learner",
    );
    assert_eq!(status, StatusCode::UNPROCESSABLE_ENTITY);
    assert!(
        reply["error"]
            .as_str()
            .unwrap()
            .contains("serve --prepare learner")
    );

    is_endless.store(false, Ordering::Relaxed);
    let prepared = site(registry, "{ kind = 'learner' }", &["learner"]);
    is_endless.store(true, Ordering::Relaxed);
    assert_eq!(watch(&prepared, "learner").0, StatusCode::OK);
}

#[test]
fn thinking_time_is_bounded_and_a_slow_bot_delays_no_other_game() {
    let (thinking, is_thinking) = crossbeam_channel::bounded(1);
    let (release, released) = crossbeam_channel::bounded::<()>(0);
    let kind = Kind::player("", move |_| {
        let (thinking, released) = (thinking.clone(), released.clone());
        move || {
            let (thinking, released) = (thinking.clone(), released.clone());
            HookedPlayer(move |turn: &mut Turn| {
                thinking.send(turn.time_left()).unwrap();
                let _ = released.recv();
            })
        }
    });
    let site = site(
        Registry::from(arena2048::Registry::builtin()).with("slow", kind),
        "{ kind = 'slow' }",
        &[],
    );
    let (slow, quick) = (watch(&site, "slow").1, watch(&site, "greedy").1);
    std::thread::scope(|scope| {
        let slow = scope.spawn(|| step(&site, &slow));
        let time_left = is_thinking.recv().unwrap();
        assert!(time_left.is_some_and(|left| left <= Duration::from_secs(5)));
        assert_eq!(step(&site, &quick)["frames"][0]["moves"], 1);
        assert!(!slow.is_finished());
        drop(release);
    });
}

#[test]
fn only_idle_games_are_closed_to_make_room() {
    let (games, mut busy) = (OpenGames::default(), Vec::new());
    let [first, second] = [(); 2].map(|()| games.add(&GameSlot::default()).unwrap());
    games.get(&first).unwrap();
    while busy.len() <= MAX_OPEN_GAMES {
        let slot = GameSlot::default();
        let added = games.add(&slot);
        busy.push(slot);
        match busy.len() {
            count if count == MAX_OPEN_GAMES - 1 => {
                assert!(games.get(&second).is_err() && games.get(&first).is_ok());
            }
            count if count > MAX_OPEN_GAMES => {
                assert_eq!(added.unwrap_err().status, StatusCode::TOO_MANY_REQUESTS);
            }
            _ => assert!(added.is_ok()),
        }
    }
}

#[test]
fn a_game_that_was_left_is_closed_after_a_delay_once_it_is_idle() {
    let (games, now) = (OpenGames::default(), Instant::now());
    let [left, kept] = [(); 2].map(|()| games.add(&GameSlot::default()).unwrap());
    games.leave(&left, now);
    assert!(games.take_abandoned(now + RELOAD_GRACE / 2).is_empty());
    let request = games.get(&left).unwrap();
    assert!(games.take_abandoned(now + RELOAD_GRACE).is_empty());
    drop(request);
    assert_eq!(games.take_abandoned(now + RELOAD_GRACE).len(), 1);
    assert!(games.get(&left).is_err() && games.get(&kept).is_ok());
}

#[test]
fn every_file_of_the_page_is_embedded() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/web/page");
    let entries = std::fs::read_dir(folder).unwrap().flatten();
    let names = entries.map(|entry| entry.file_name().into_string().unwrap());
    for name in names.filter(|name| !name.starts_with('.')) {
        assert!(assets::find(&name).is_some(), "{name}");
    }
}
