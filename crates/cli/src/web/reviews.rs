//! Why a Player loses: where its games end, and what reviews have found.

use std::path::Path;

use arena2048_game::agent::ByRole;
use arena2048_tournament::report::Standing;
use arena2048_tournament::results::{Mistake, Pick, Replay, Replays, Review};
use serde::Serialize;

use super::message::{Refusal, Reply, Request};
use super::replays;
use super::runs::Runs;
use crate::losses::Summary;

const MOST_PAIRINGS: usize = 30;
const MOST_REVIEWS: usize = 25;

#[derive(Serialize)]
pub(super) struct ReviewJson {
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

#[derive(Serialize)]
struct GameReply {
    review: Option<ReviewJson>,
    version: String,
}

#[derive(Serialize)]
struct PairingJson<'a> {
    player: &'a str,
    computer: &'a str,
    /// From the first stage in which a game was lost.
    stages: Vec<StageJson>,
    /// Of all its games.
    findings: Option<Summary>,
    /// Whether its games are no longer those that were judged.
    is_outdated: bool,
    /// Of single games, by their numbers.
    reviews: Vec<(u64, ReviewJson)>,
}

#[derive(Serialize)]
struct StageJson {
    stage: String,
    reached: u64,
    lost: u64,
    low: f64,
    high: f64,
}

/// The review of one game. An open replay asks for it again and again.
pub(super) fn of_game(runs: &Runs, request: &Request) -> Result<Reply, Refusal> {
    let (folder, replay) = replays::requested(runs, request)?;
    let (review, version) = (saved_review(&folder, &replay), replays::version(&replay));
    Ok(Reply::json(&GameReply { review, version }))
}

/// The first pairings that have the `player` and the `computer` of the request, if it names any.
pub(super) fn of_pairings(runs: &Runs, request: &Request) -> Result<Reply, Refusal> {
    let folder = runs.requested(request)?;
    let (run, report) = (Replays::open(&folder)?, runs.read(&folder)?);
    let (player, computer) = (
        request.optional::<String>("player")?,
        request.optional::<String>("computer")?,
    );
    let is = |wanted: &Option<String>, own| wanted.as_ref().is_none_or(|name| name == own);
    let rows = report
        .standings()
        .filter(|row| is(&player, row.player()) && is(&computer, row.computer()));
    let pairings = rows
        .take(MOST_PAIRINGS)
        .map(|row| PairingJson::new(row, &folder, &run));
    Ok(Reply::json(&Vec::from_iter(pairings)))
}

impl<'a> PairingJson<'a> {
    fn new(row: &'a Standing, folder: &Path, run: &Replays) -> Self {
        let (player, computer, endings) = (row.player(), row.computer(), row.endings());
        let stages = endings.stages().take(1).flat_map(|first| first.onward());
        let stages = stages.map_while(|stage| {
            let risk = endings.risk(stage)?;
            let (reached, lost, interval) = (risk.reached, risk.lost, risk.interval());
            Some(StageJson {
                stage: stage.to_string(),
                reached,
                lost,
                low: interval.low,
                high: interval.high,
            })
        });
        let saved = std::fs::read(Summary::path(folder, ByRole { player, computer })).ok();
        let findings: Option<Summary> = saved.and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let is_current = |it: &Summary| {
            it.games == row.games()
                && row
                    .mean_score()
                    .is_some_and(|mean| (mean - it.mean_score).abs() < 0.01)
        };
        let review = |game| {
            let replay = run
                .find(Some(player), Some(computer), Pick::Game(game))
                .ok()?;
            Some((game, saved_review(folder, &replay)?))
        };
        let games = Review::games(folder, player, computer).into_iter();
        Self {
            player,
            computer,
            stages: stages.collect(),
            is_outdated: findings.as_ref().is_some_and(|it| !is_current(it)),
            findings,
            reviews: games.take(MOST_REVIEWS).filter_map(review).collect(),
        }
    }
}

/// What the `review` command has saved for this game, if anything.
pub(super) fn saved_review(folder: &Path, replay: &Replay) -> Option<ReviewJson> {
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
