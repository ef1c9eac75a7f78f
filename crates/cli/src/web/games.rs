//! Requests that open a game, and that play it.

use std::time::{Duration, Instant};

use arena2048_game::agent::{Placement, Role};
use arena2048_game::options::one_of;
use arena2048_game::random::Deal;
use arena2048_game::rules::{Cell, Preset, Rules, Tile};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Site;
use super::message::{Refusal, Reply, Request, parse};
use super::open_games::{Open, Table};
use super::shown::{self, Shown};
use super::waiting::{soon, try_lock};
use crate::live::{Frame, LiveGame, Mishap, Transcript};

const MOST_TURNS: u32 = 1000;
/// After this long, a request for several turns starts no more of them.
const SLICE: Duration = Duration::from_millis(50);
const MOST_LINES: usize = 50;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewGame {
    /// Text, since JavaScript's numbers cannot hold every seed.
    seed: String,
    game: u64,
    /// With none of these three, the rules are the config's.
    preset: Option<String>,
    size: Option<String>,
    run: Option<String>,
    computer: Option<String>,
    /// Whom to watch.
    player: Option<String>,
    /// The turns to repeat, each a slide with the tiles that followed it.
    #[serde(default)]
    history: Vec<(String, Vec<NewTile>)>,
    /// The id that the game had. If it is still open, it is better than its history.
    resume: Option<String>,
}

/// Row, column and value.
type NewTile = (u8, u8, u64);

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "snake_case", deny_unknown_fields)]
enum Action {
    Slide {
        direction: String,
    },
    Undo,
    Hint {
        player: String,
    },
    /// The watched Player moves, or `player` does for the person.
    Step {
        player: Option<String>,
        turns: u32,
    },
    Close,
}

impl Site {
    pub(super) fn open_game(&self, request: &Request) -> Result<Reply, Refusal> {
        let wanted: NewGame = request.json()?;
        if wanted.game == 0 {
            return Err(Refusal::bad("`game`: games count from 1"));
        }
        if wanted.player.is_some() && !wanted.history.is_empty() {
            return Err(Refusal::bad("a watched game has no `history`"));
        }
        let deal = Deal::new(parse("seed", &wanted.seed)?, wanted.game);

        // It gets a new id, so that another tab with the old one goes its own way.
        let is_same = |open: &Open| {
            (open.game.deal(), open.game.frame().moves) == (deal, wanted.history.len() as u64)
        };
        let earlier = wanted.resume.as_ref().and_then(|id| self.games.take(id));
        let earlier = earlier.and_then(|table| try_lock(&table)?.take().filter(is_same));

        let table = Table::default();
        let mut seat = try_lock(&table).expect("nobody else has it yet");
        let (id, open) = match earlier {
            Some(open) => (self.games.add(&table)?, open),
            None => self.deal(&wanted, deal, &table)?,
        };
        let open = seat.insert(open);
        let mut reply = state(open, vec![open.game.frame()]);
        reply["id"] = id.into();
        reply["rules"] = shown::describe(open.game.rules());
        Ok(Reply::json(&reply))
    }

    fn deal(&self, wanted: &NewGame, deal: Deal, table: &Table) -> Result<(String, Open), Refusal> {
        let rules = self.rules_for(wanted)?;
        let first = &self.roster.names(Role::Computer)[0];
        let computer = wanted.computer.as_ref().unwrap_or(first);
        let computer = self.roster.find(Role::Computer, computer, &rules)?;
        let find = |name| self.roster.find(Role::Player, name, &rules);
        let player = wanted.player.as_deref().map(find).transpose()?;

        // Room first, since seating the agents may start processes.
        let (id, transcript) = (self.games.add(table)?, Transcript::default());
        let mut game = LiveGame::new(deal, player.as_ref(), &computer, &transcript);
        for (direction, tiles) in &wanted.history {
            let tiles: Result<Vec<_>, _> = tiles.iter().map(placement).collect();
            let restored = game.restore(parse("history", direction)?, &tiles?);
            restored.map_err(|mishap| Refusal::bad(format_args!("`history`: {mishap}")))?;
        }
        Ok((id, Open { game, transcript }))
    }

    fn rules_for(&self, wanted: &NewGame) -> Result<Rules, Refusal> {
        let usual = self.roster.rules();
        let (preset, size) = match (&wanted.run, &wanted.preset, &wanted.size) {
            (None, None, None) => return Ok(usual.clone()),
            (Some(run), None, None) => return self.runs.rules(run),
            (Some(_), ..) => return Err(Refusal::bad("`run` sets the preset and the size")),
            (None, preset, size) => (preset.as_deref(), size.as_deref()),
        };
        let preset = preset.unwrap_or(usual.preset().as_str());
        let Some(preset) = Preset::ALL.into_iter().find(|one| one.as_str() == preset) else {
            let expected = one_of(&Preset::ALL.map(Preset::as_str));
            return Err(Refusal::bad(format_args!("`preset`: expected {expected}")));
        };
        let size = size.map_or(Ok(usual.size()), |size| parse("size", size))?;
        Rules::builder(preset)
            .size(size)
            .build()
            .map_err(Refusal::bad)
    }

    /// Its page is gone, so the game is closed soon, unless a reload resumes it.
    pub(super) fn leave(&self, id: &str) -> Reply {
        self.games.leave(id, Instant::now());
        Reply::json(&json!({}))
    }

    pub(super) fn act(&self, id: &str, request: &Request) -> Result<Reply, Refusal> {
        let action: Action = request.json()?;
        let table = self.games.get(id)?;
        let busy = || Refusal::busy("the game is busy with an earlier request");
        let mut seat = soon(|| try_lock(&table)).ok_or_else(busy)?;
        let closed = || Refusal::not_found("the game has been closed");
        let open = seat.as_mut().ok_or_else(closed)?;

        let game = &mut open.game;
        let (mut frames, mut hint, mut fault) = (Vec::new(), None, None);
        match action {
            Action::Close => {
                *seat = None;
                drop(seat);
                drop(table);
                self.games.take(id);
                return Ok(Reply::json(&json!({})));
            }
            Action::Step { player, turns } => {
                (frames, fault) = self.step(game, player.as_deref(), turns)?;
            }
            _ if game.is_watched() => return Err(Refusal::bad("a watched game only steps")),
            Action::Slide { direction } => {
                let has_moved = game.slide(parse("direction", &direction)?);
                frames.extend(has_moved.then(|| game.frame()));
            }
            Action::Undo => frames.extend(game.undo().then(|| game.frame())),
            Action::Hint { player } => {
                let player = self.roster.find(Role::Player, &player, game.rules())?;
                match game.hint(&player) {
                    Ok(advice) => hint = Some(advice.to_json()),
                    Err(over @ Mishap::Over(_)) => return Err(Refusal::cannot(over)),
                    Err(mishap) => fault = Some(mishap),
                }
            }
        }
        let mut reply = state(open, frames);
        reply["hint"] = hint.into();
        // No refusal, since the page must still hear of the turns before it, and of what was printed.
        reply["fault"] = fault.map(|mishap| mishap.to_string()).into();
        Ok(Reply::json(&reply))
    }

    /// The frames of the turns, and the fault that cut a take-over short.
    fn step(
        &self,
        game: &mut LiveGame,
        player: Option<&str>,
        turns: u32,
    ) -> Result<(Vec<Frame>, Option<Mishap>), Refusal> {
        if !(1..=MOST_TURNS).contains(&turns) {
            return Err(Refusal::bad(format_args!(
                "`turns`: expected 1 to {MOST_TURNS}"
            )));
        }
        let player = match (player, game.is_watched()) {
            (None, true) => None,
            (Some(name), false) => Some(self.roster.find(Role::Player, name, game.rules())?),
            (Some(_), true) => return Err(Refusal::bad("a watched game has its `player`")),
            (None, false) => return Err(Refusal::bad("`player` is missing")),
        };
        let (started, mut frames) = (Instant::now(), Vec::new());
        while game.end().is_none() && frames.len() < turns as usize {
            match player.as_ref().map(|player| game.hand_over(player)) {
                None => _ = game.step(),
                Some(Ok(())) => {}
                Some(Err(mishap)) => return Ok((frames, Some(mishap))),
            }
            frames.push(game.frame());
            if started.elapsed() > SLICE {
                break;
            }
        }
        Ok((frames, None))
    }
}

fn placement(&(row, column, value): &NewTile) -> Result<Placement, Refusal> {
    let no_tile = || Refusal::bad(format_args!("`history`: {value} is no tile"));
    let tile = Tile::new(value).ok_or_else(no_tile)?;
    Ok(Placement::at(Cell::new(row.into(), column.into())).with_tile(tile))
}

/// `frames` are those that the request has led to.
fn state(Open { game, transcript }: &Open, frames: Vec<Frame>) -> Value {
    let shown = |frame| Shown::new(frame, game.rules());
    let end = |(outcome, reason)| json!({ "outcome": format!("{outcome}"), "reason": reason });
    let lines = transcript.tail(MOST_LINES);
    json!({
        "frames": frames.into_iter().map(shown).collect::<Vec<_>>(),
        "end": game.end().map(end),
        "canUndo": game.can_undo(),
        "lines": lines.iter().map(ToString::to_string).collect::<Vec<_>>(),
    })
}
