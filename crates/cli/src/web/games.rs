//! The requests that open a game and play it.

use std::time::{Duration, Instant};

use arena2048_game::agent::{Placement, Role};
use arena2048_game::options::one_of;
use arena2048_game::random::Deal;
use arena2048_game::rules::{Cell, Preset, Rules, Tile};
use serde::{Deserialize, Serialize};

use super::game_json::{EndJson, FrameJson, RulesJson};
use super::message::{Refusal, Reply, Request, parse, parse_number};
use super::open_games::{GameSlot, OpenGame};
use super::site::Site;
use super::waiting::{retry_briefly, try_lock};
use crate::live::{Advice, Bookmark, LiveGame, StepError, Transcript};

const MAX_TURNS: u32 = 1000;
/// After this long, a request for several turns starts no more of them.
const STEP_TIME: Duration = Duration::from_millis(50);
const MAX_PRINTED_LINES: usize = 50;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewGame {
    /// Text, since JavaScript's numbers cannot hold every seed.
    seed: String,
    game: u64,
    /// Without `preset`, `size` or `run`, the rules are the config's.
    preset: Option<String>,
    size: Option<String>,
    run: Option<String>,
    computer: Option<String>,
    /// The Player to watch. Without one, a person plays.
    player: Option<String>,
    /// The bookmark to go on from.
    at: Option<String>,
    /// The turns to repeat after that, each a slide with the tiles that followed it. Release 0.1
    /// saved games so.
    #[serde(default)]
    history: Vec<(String, Vec<NewTile>)>,
    /// The id that the game had. If it is still open, it is used, and so its bots play on.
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
    /// The watched Player moves, or `player` moves for the person.
    Step {
        player: Option<String>,
        turns: u32,
    },
    Close,
}

#[derive(Serialize)]
struct OpenReply {
    #[serde(flatten)]
    state: StateJson,
    id: String,
    rules: RulesJson,
}

#[derive(Serialize)]
struct ActionReply {
    #[serde(flatten)]
    state: StateJson,
    hint: Option<Advice>,
    /// Why the Player gave no hint or no move. This is not a refusal, since the page still needs
    /// the turns before it, and what the Player printed.
    fault: Option<String>,
}

#[derive(Serialize)]
struct EmptyReply {}

/// A game after a request.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct StateJson {
    /// The positions that the request led to.
    frames: Vec<FrameJson>,
    end: Option<EndJson>,
    can_undo: bool,
    /// The last lines that its bots printed.
    lines: Vec<String>,
}

impl StateJson {
    fn new(OpenGame { game, transcript }: &OpenGame, frames: Vec<FrameJson>) -> Self {
        let lines = transcript.tail(MAX_PRINTED_LINES);
        Self {
            frames,
            end: EndJson::of(game),
            can_undo: game.can_undo(),
            lines: lines.iter().map(ToString::to_string).collect(),
        }
    }
}

pub(super) fn open(site: &Site, request: &Request) -> Result<Reply, Refusal> {
    let wanted: NewGame = request.json()?;
    if wanted.game == 0 {
        return Err(Refusal::bad("`game`: games count from 1"));
    }
    if wanted.player.is_some() && !wanted.history.is_empty() {
        return Err(Refusal::bad("a watched game takes no `history`"));
    }
    let deal = Deal::new(parse_number("seed", &wanted.seed)?, wanted.game);

    // A resumed game gets a new id, so that another tab with the old id does not share it.
    let is_same = |open: &OpenGame| {
        let is_there = open.game.frame().moves == wanted.history.len() as u64;
        open.game.deal() == deal && (is_there || wanted.at.is_some())
    };
    let resumed = wanted.resume.as_ref().and_then(|id| site.games.take(id));
    let resumed = resumed.and_then(|slot| try_lock(&slot)?.take().filter(is_same));

    let slot = GameSlot::default();
    let mut locked = try_lock(&slot).expect("nobody else has it yet");
    let (id, open) = match resumed {
        Some(mut open) => {
            go_to(&mut open.game, wanted.at.as_deref())?;
            (site.games.add(&slot)?, open)
        }
        None => start(site, &wanted, deal, &slot)?,
    };
    let open = locked.insert(open);
    Ok(Reply::json(&OpenReply {
        state: StateJson::new(open, vec![FrameJson::of(&open.game)]),
        id,
        rules: RulesJson::new(open.game.rules()),
    }))
}

/// Starts a game and replays its history. Returns it with the id of `slot`.
fn start(
    site: &Site,
    wanted: &NewGame,
    deal: Deal,
    slot: &GameSlot,
) -> Result<(String, OpenGame), Refusal> {
    let rules = rules_for(site, wanted)?;
    let first = &site.catalog.names(Role::Computer)[0];
    let computer = wanted.computer.as_ref().unwrap_or(first);
    let computer = site.catalog.find(Role::Computer, computer, &rules)?;
    let find = |name| site.catalog.find(Role::Player, name, &rules);
    let player = wanted.player.as_deref().map(find).transpose()?;

    // The limit on open games is applied first, since starting the agents may start processes.
    let (id, transcript) = (site.games.add(slot)?, Transcript::default());
    let mut game = LiveGame::new(deal, player.as_ref(), &computer, &transcript);
    go_to(&mut game, wanted.at.as_deref())?;
    for (direction, tiles) in &wanted.history {
        let tiles: Result<Vec<_>, _> = tiles.iter().map(placement).collect();
        let restored = game.restore(parse("history", direction)?, &tiles?);
        restored.map_err(|error| Refusal::bad(format_args!("`history`: {error}")))?;
    }
    Ok((id, OpenGame { game, transcript }))
}

/// The page says where its game stands, since a reply may have been lost, or a move undone.
fn go_to(game: &mut LiveGame, bookmark: Option<&str>) -> Result<(), Refusal> {
    let go = |text: &str| text.parse::<Bookmark>().and_then(|place| game.go_to(place));
    bookmark
        .map_or(Ok(()), go)
        .map_err(|error| Refusal::bad(format_args!("`at`: {error}")))
}

fn placement(&(row, column, value): &NewTile) -> Result<Placement, Refusal> {
    let no_tile = || Refusal::bad(format_args!("`history`: {value} is not a tile"));
    let tile = Tile::new(value).ok_or_else(no_tile)?;
    Ok(Placement::at(Cell::new(row.into(), column.into())).with_tile(tile))
}

fn rules_for(site: &Site, wanted: &NewGame) -> Result<Rules, Refusal> {
    let default = site.catalog.rules();
    let (preset, size) = match (&wanted.run, &wanted.preset, &wanted.size) {
        (None, None, None) => return Ok(default.clone()),
        (Some(run), None, None) => return site.runs.rules(run),
        (Some(_), ..) => return Err(Refusal::bad("`run` takes no `preset` or `size`")),
        (None, preset, size) => (preset.as_deref(), size.as_deref()),
    };
    let preset = preset.unwrap_or(default.preset().as_str());
    let Some(preset) = Preset::ALL.into_iter().find(|one| one.as_str() == preset) else {
        let expected = one_of(&Preset::ALL.map(Preset::as_str));
        return Err(Refusal::bad(format_args!("`preset`: expected {expected}")));
    };
    let size = size.map_or(Ok(default.size()), |size| parse("size", size))?;
    Rules::builder(preset)
        .size(size)
        .build()
        .map_err(Refusal::bad)
}

/// The game's page is gone, so the game will be closed soon, unless a reload resumes it.
pub(super) fn leave(site: &Site, id: &str) -> Reply {
    site.games.leave(id, Instant::now());
    Reply::json(&EmptyReply {})
}

pub(super) fn act(site: &Site, id: &str, request: &Request) -> Result<Reply, Refusal> {
    let action: Action = request.json()?;
    let slot = site.games.get(id)?;
    let busy = || Refusal::busy("the game is busy with an earlier request");
    let mut locked = retry_briefly(|| try_lock(&slot)).ok_or_else(busy)?;
    let closed = || Refusal::not_found("the game has been closed");
    let open = locked.as_mut().ok_or_else(closed)?;

    let game = &mut open.game;
    go_to(game, request.optional::<String>("at")?.as_deref())?;
    let (mut frames, mut hint, mut fault) = (Vec::new(), None, None);
    match action {
        Action::Close => {
            *locked = None;
            drop(locked);
            drop(slot);
            site.games.take(id);
            return Ok(Reply::json(&EmptyReply {}));
        }
        Action::Step { player, turns } => {
            (frames, fault) = step(site, game, player.as_deref(), turns)?;
        }
        _ if game.is_watched() => {
            return Err(Refusal::bad("a watched game takes only `step` and `close`"));
        }
        Action::Slide { direction } => {
            let has_moved = game.slide(parse("direction", &direction)?);
            frames.extend(has_moved.then(|| FrameJson::of(game)));
        }
        Action::Undo => frames.extend(game.undo().then(|| FrameJson::of(game))),
        Action::Hint { player } => {
            let player = site.catalog.find(Role::Player, &player, game.rules())?;
            match game.hint(&player) {
                Ok(advice) => hint = Some(advice),
                Err(over @ StepError::Over(_)) => return Err(Refusal::cannot(over)),
                Err(error) => fault = Some(error),
            }
        }
    }
    Ok(Reply::json(&ActionReply {
        state: StateJson::new(open, frames),
        hint,
        fault: fault.map(|error| error.to_string()),
    }))
}

/// Plays up to `turns` turns. Returns their frames, and the error if `player` failed to move.
fn step(
    site: &Site,
    game: &mut LiveGame,
    player: Option<&str>,
    turns: u32,
) -> Result<(Vec<FrameJson>, Option<StepError>), Refusal> {
    if !(1..=MAX_TURNS).contains(&turns) {
        return Err(Refusal::bad(format_args!(
            "`turns`: expected 1 to {MAX_TURNS}"
        )));
    }
    let player = match (player, game.is_watched()) {
        (None, true) => None,
        (Some(name), false) => Some(site.catalog.find(Role::Player, name, game.rules())?),
        (Some(_), true) => return Err(Refusal::bad("a watched game already has a `player`")),
        (None, false) => return Err(Refusal::bad("`player` is missing")),
    };
    let (started, mut frames) = (Instant::now(), Vec::new());
    while game.end().is_none() && frames.len() < turns as usize {
        match player.as_ref().map(|player| game.hand_over(player)) {
            None => _ = game.step(),
            Some(Ok(())) => {}
            Some(Err(error)) => return Ok((frames, Some(error))),
        }
        frames.push(FrameJson::of(game));
        if started.elapsed() > STEP_TIME {
            break;
        }
    }
    Ok((frames, None))
}
