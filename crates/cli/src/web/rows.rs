//! A page of a run's games, to pick a replay from.

use std::collections::BinaryHeap;
use std::path::Path;

use arena2048_tournament::results::{GAMES_FILE, unguarded};
use csv::{Position, StringRecord};
use serde_json::{Value, json};

use super::message::{Refusal, Reply, Request};
use super::runs::Runs;

const ROWS_PER_PAGE: usize = 25;
/// Bounds the memory of a request. Any game past it is found by its number.
const MOST_PAGES: usize = 4000;

const COLUMNS: [&str; 8] = [
    "player", "computer", "outcome", "detail", "game", "score", "max_tile", "moves",
];

#[derive(Clone, Copy)]
enum Order {
    Best,
    Worst,
    Number,
    Forfeits,
}

struct Wanted {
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
    let wanted = Wanted {
        player: request.optional("player")?,
        computer: request.optional("computer")?,
        game: request.optional("game")?,
        order,
        page: request.optional("page")?.unwrap_or(0),
    };
    if wanted.page >= MOST_PAGES {
        return Err(Refusal::bad(format_args!(
            "`page`: expected less than {MOST_PAGES}"
        )));
    }
    let file = runs.requested(request)?.join(GAMES_FILE);
    let unreadable = |error| Refusal::cannot(format_args!("{}: {error}", file.display()));
    Ok(Reply::json(&read(&file, &wanted).map_err(unreadable)?))
}

/// One pass finds where the page's rows are, and then just those are read again.
fn read(file: &Path, wanted: &Wanted) -> Result<Value, Box<dyn std::error::Error>> {
    let mut reader = csv::ReaderBuilder::new().flexible(true).from_path(file)?;
    let header = reader.headers()?.clone();
    let mut columns = [0; COLUMNS.len()];
    for (column, name) in columns.iter_mut().zip(COLUMNS) {
        let found = header.iter().position(|title| title == name);
        *column = found.ok_or_else(|| format!("it has no column `{name}`, as a run writes it"))?;
    }

    let (mut record, mut first, mut total) = (StringRecord::new(), BinaryHeap::new(), 0_usize);
    loop {
        let start = reader.position().byte();
        let is_whole = reader.read_record(&mut record).is_ok() && record.len() == header.len();
        let Some(row) = Row::of(&record, columns).filter(|_| is_whole) else {
            // A run under way may be in the middle of its last row.
            if reader.is_done() || !reader.read_record(&mut StringRecord::new())? {
                break;
            }
            return Err(format!("the row at byte {start} is not as a run writes it").into());
        };
        if let Some(rank) = row.rank(wanted) {
            first.push((rank, row.game, start));
            total += 1;
        }
        if first.len() > (wanted.page + 1) * ROWS_PER_PAGE {
            first.pop();
        }
    }

    let mut rows = Vec::new();
    for &(.., start) in first
        .into_sorted_vec()
        .iter()
        .skip(wanted.page * ROWS_PER_PAGE)
    {
        reader.seek(Position::new().set_byte(start).clone())?;
        reader.read_record(&mut record)?;
        rows.extend(
            Row::of(&record, columns)
                .map(serde_json::to_value)
                .transpose()?,
        );
    }
    let pages = total.div_ceil(ROWS_PER_PAGE).min(MOST_PAGES);
    Ok(json!({ "rows": rows, "total": total, "pages": pages }))
}

#[derive(serde::Serialize)]
struct Row<'a> {
    player: &'a str,
    computer: &'a str,
    outcome: &'a str,
    detail: &'a str,
    game: u64,
    score: u64,
    max_tile: u64,
    moves: u64,
}

impl<'a> Row<'a> {
    fn of(record: &'a StringRecord, columns: [usize; COLUMNS.len()]) -> Option<Self> {
        let text = |index: usize| record.get(columns[index]).map(unguarded);
        let number = |index| text(index)?.parse().ok();
        Some(Self {
            player: text(0)?,
            computer: text(1)?,
            outcome: text(2)?,
            detail: text(3)?,
            game: number(4)?,
            score: number(5)?,
            max_tile: number(6)?,
            moves: number(7)?,
        })
    }

    /// The lowest comes first. `None` if the row is not wanted.
    fn rank(&self, wanted: &Wanted) -> Option<u64> {
        let is_named = |name: &Option<String>, own| name.as_deref().is_none_or(|name| name == own);
        let is_wanted = is_named(&wanted.player, self.player)
            && is_named(&wanted.computer, self.computer)
            && wanted.game.is_none_or(|game| game == self.game);
        let is_forfeit = ["player_", "computer_"]
            .iter()
            .any(|by| self.outcome.starts_with(by));
        match wanted.order {
            _ if !is_wanted => None,
            Order::Best => Some(u64::MAX - self.score),
            Order::Worst => Some(self.score),
            Order::Number => Some(0),
            Order::Forfeits => is_forfeit.then_some(0),
        }
    }
}
