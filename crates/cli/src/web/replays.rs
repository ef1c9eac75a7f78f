//! A stored game, with its score curve and its review.

use std::path::Path;

use arena2048_tournament::results::{Mistake, Pick, Replay, Replays, Review};
use serde::Serialize;

use super::game_json::{EndJson, FrameJson, RulesJson};
use super::message::{Refusal, Reply, Request};
use super::runs::Runs;
use crate::live::{Frame, ending};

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
    #[serde(rename = "framesPerReel")]
    frames_per_chunk: usize,
}

#[derive(Serialize)]
struct ReviewJson {
    /// Who judged the moves, or why the review cannot be read.
    note: String,
    mistakes: Vec<MistakeJson>,
}

#[derive(Serialize)]
struct MistakeJson {
    #[serde(rename = "move")]
    turn: u64,
    played: &'static str,
    better: &'static str,
    loss: String,
    text: String,
}

/// The frames of one game, starting at the move in the parameter `from`.
pub(super) fn chunk(runs: &Runs, request: &Request) -> Result<Reply, Refusal> {
    let folder = runs.requested(request)?;
    let run = Replays::open(&folder)?;
    let player: String = request.required("player")?;
    let computer: String = request.required("computer")?;
    let pick = Pick::Game(request.required("game")?);
    let replay = run.find(Some(&player), Some(&computer), pick)?;
    let (record, rules) = (replay.record(), replay.rules());

    let from: usize = request.optional("from")?.unwrap_or(0);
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
        end: EndJson::new(
            Some(record.outcome()),
            ending(record.outcome(), record.detail()),
        ),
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

/// What the `review` command has saved for this game, if anything.
fn saved_review(folder: &Path, replay: &Replay) -> Option<ReviewJson> {
    let review = match Review::load(folder, replay) {
        Ok(review) => review?,
        Err(error) => {
            let (note, mistakes) = (error.to_string(), Vec::new());
            return Some(ReviewJson { note, mistakes });
        }
    };
    let describe = |(rank, mistake): (usize, &Mistake)| MistakeJson {
        turn: mistake.turn,
        played: mistake.played.as_str(),
        better: mistake.better.as_str(),
        loss: mistake.cost(),
        text: review.mark(rank),
    };
    Some(ReviewJson {
        note: format!("Judge: {}. Losses are {}.", review.judge, review.basis()),
        mistakes: review.mistakes.iter().enumerate().map(describe).collect(),
    })
}
