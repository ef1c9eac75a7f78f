//! A page of a run's games, to pick a replay from.

use std::collections::BinaryHeap;
use std::fs::File;
use std::path::Path;

use arena2048_tournament::csv_input::{CsvError, Sheet};
use arena2048_tournament::results::{GAMES_FILE, unguarded};
use serde::{Deserialize, Serialize};

use super::message::{Refusal, Reply, Request};
use super::runs::Runs;

const ROWS_PER_PAGE: usize = 25;
/// Limits the memory that a request takes. A game beyond these pages can be found by its number.
const MOST_PAGES: usize = 4000;

const COLUMNS: &[&str] = &[
    "player", "computer", "outcome", "detail", "game", "score", "max_tile", "moves",
];

#[derive(Clone, Copy)]
enum Order {
    Best,
    Worst,
    Number,
    Forfeits,
}

struct PageQuery {
    player: Option<String>,
    computer: Option<String>,
    game: Option<u64>,
    order: Order,
    /// From 0.
    page: usize,
}

pub(super) fn page(runs: &Runs, request: &Request) -> Result<Reply, Refusal> {
    let order = match request.optional::<String>("order")?.as_deref() {
        None | Some("best") => Order::Best,
        Some("worst") => Order::Worst,
        Some("number") => Order::Number,
        Some("forfeits") => Order::Forfeits,
        Some(_) => {
            return Err(Refusal::bad(
                "`order`: expected best, worst, number or forfeits",
            ));
        }
    };
    let query = PageQuery {
        player: request.optional("player")?,
        computer: request.optional("computer")?,
        game: request.number("game")?,
        order,
        page: request
            .number("page")?
            .unwrap_or(0)
            .min(MOST_PAGES as u64 - 1) as usize,
    };
    let file = runs.requested(request)?.join(GAMES_FILE);
    let unreadable = |error| Refusal::cannot(format_args!("{}: {error}", file.display()));
    Ok(Reply::json(&read(&file, &query).map_err(unreadable)?))
}

#[derive(Serialize)]
struct GamesPage {
    /// The last one, if the one that was asked for lies beyond it.
    page: usize,
    pages: usize,
    rows: Vec<ListedGame>,
    total: usize,
}

#[derive(Deserialize, Serialize, PartialEq, Eq, PartialOrd, Ord)]
struct ListedGame {
    computer: String,
    detail: String,
    game: u64,
    max_tile: u64,
    moves: u64,
    outcome: String,
    player: String,
    score: u64,
}

/// Keeps only the rows up to the end of the page, however long the file is.
fn read(file: &Path, query: &PageQuery) -> Result<GamesPage, CsvError> {
    let mut sheet = Sheet::open(File::open(file)?, COLUMNS)?;
    let (mut first, mut total) = (BinaryHeap::new(), 0_usize);
    // A run under way may be in the middle of its last row.
    while let Some(row) = sheet.next_whole_row(&mut None)? {
        let mut game: ListedGame = row.deserialize()?;
        for text in [&mut game.player, &mut game.computer, &mut game.detail] {
            *text = unguarded(text).into_owned();
        }
        if let Some(rank) = query.rank(&game) {
            first.push((rank, game.game, row.line, game));
            total += 1;
        }
        if first.len() > (query.page + 1) * ROWS_PER_PAGE {
            first.pop();
        }
    }
    let sorted = first.into_sorted_vec().into_iter().map(|(.., game)| game);
    let pages = total.div_ceil(ROWS_PER_PAGE).min(MOST_PAGES);
    let page = query.page.min(pages.saturating_sub(1));
    Ok(GamesPage {
        page,
        pages,
        rows: sorted.skip(page * ROWS_PER_PAGE).collect(),
        total,
    })
}

impl PageQuery {
    /// The lowest comes first. `None` if the game is not to be listed.
    fn rank(&self, game: &ListedGame) -> Option<u64> {
        let is_named = |name: &Option<String>, own| name.as_ref().is_none_or(|name| name == own);
        let is_listed = is_named(&self.player, &game.player)
            && is_named(&self.computer, &game.computer)
            && self.game.is_none_or(|number| number == game.game);
        let is_forfeit = ["player_", "computer_"]
            .iter()
            .any(|by| game.outcome.starts_with(by));
        match self.order {
            _ if !is_listed => None,
            Order::Best => Some(u64::MAX - game.score),
            Order::Worst => Some(game.score),
            Order::Number => Some(0),
            Order::Forfeits => is_forfeit.then_some(0),
        }
    }
}
