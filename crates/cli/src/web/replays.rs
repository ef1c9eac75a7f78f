//! A stored game, with its score curve and its review.

use std::path::PathBuf;

use arena2048_game::agent::ByRole;
use arena2048_tournament::report::ForfeitText;
use arena2048_tournament::results::{Pick, Replay, Replays};
use serde::Serialize;

use super::game_json::{EndJson, FrameJson, RulesJson};
use super::message::{Refusal, Reply, Request, parse_number};
use super::reviews::{ReviewJson, saved_review};
use super::runs::Runs;
use crate::live::Frame;

/// Enough for nearly every game on 4x4. A longer one is sent in several chunks.
const FRAMES_PER_CHUNK: usize = 1 << 15;
const MAX_CURVE_POINTS: u64 = 600;

#[derive(Serialize)]
struct ChunkReply {
    about: GameSummary,
    /// The move of the first frame.
    from: usize,
    frames: Vec<FrameJson>,
}

#[derive(Serialize)]
struct GameSummary {
    /// Text, since JavaScript's numbers cannot hold every seed.
    seed: String,
    rules: RulesJson,
    moves: u64,
    end: EndJson,
    /// Pairs of move and score.
    curve: Vec<[u64; 2]>,
    review: Option<ReviewJson>,
    version: String,
    #[serde(rename = "framesPerReel")]
    frames_per_chunk: usize,
}

/// The frames of one game, starting at the move in the parameter `from`.
pub(super) fn chunk(runs: &Runs, request: &Request) -> Result<Reply, Refusal> {
    let (folder, replay) = requested(runs, request)?;
    let (record, rules) = (replay.record(), replay.rules());

    let from = request.number("from")?.unwrap_or(0) as usize;
    let (mut frames, mut curve) = (Vec::new(), Vec::new());
    let stride = record.moves().div_ceil(MAX_CURVE_POINTS).max(1);
    for (index, frame) in Frame::all_of(&replay).enumerate() {
        if (from..from.saturating_add(FRAMES_PER_CHUNK)).contains(&index) {
            frames.push(FrameJson::new(frame, rules));
        }
        if frame.moves % stride == 0 || frame.moves == record.moves() {
            curve.push([frame.moves, frame.score]);
        }
    }
    let about = GameSummary {
        seed: record.deal().seed().to_string(),
        rules: RulesJson::new(rules),
        moves: record.moves(),
        end: EndJson::new(record.outcome(), |role| {
            let (player, computer) = (replay.player(), replay.computer());
            let (names, game) = (ByRole { player, computer }, record.deal().game());
            ForfeitText::of(record.detail()).with_log(&folder, names, role, game)
        }),
        version: version(&replay),
        curve,
        review: saved_review(&folder, &replay),
        frames_per_chunk: FRAMES_PER_CHUNK,
    };
    Ok(Reply::json(&ChunkReply {
        about,
        from,
        frames,
    }))
}

/// The game that a request names, and its run's folder.
pub(super) fn requested(runs: &Runs, request: &Request) -> Result<(PathBuf, Replay), Refusal> {
    let folder = runs.requested(request)?;
    let player: String = request.required("player")?;
    let computer: String = request.required("computer")?;
    let game = parse_number("game", &request.required::<String>("game")?)?;
    let replay = Replays::open(&folder)?.find(Some(&player), Some(&computer), Pick::Game(game))?;
    Ok((folder, replay))
}

/// It changes if the game is played again, and goes another way.
pub(super) fn version(replay: &Replay) -> String {
    let record = replay.record();
    format!(
        "{} {} {} {}",
        record.moves(),
        record.score(),
        record.final_grid(),
        record.outcome()
    )
}
