//! `games.csv`: a row for each game.

use arena2048_game::referee::{GameRecord, Outcome};
use arena2048_game::rules::Size;

use super::columns::{append_row, micros};
use super::lines::Fields;
use super::roster::Roster;
use super::{Column, Field, GameId};

pub const GAMES_FILE: &str = "games.csv";

#[derive(Clone, Copy, Debug)]
pub struct GameRow<'a> {
    pub player: &'a str,
    pub computer: &'a str,
    /// The preset and what overrides it.
    pub rules: &'a str,
    pub record: &'a GameRecord,
}

impl GameRow<'_> {
    const COLUMNS: [Column<Self>; 16] = [
        ("player", |row| Field::Text(row.player)),
        ("computer", |row| Field::Text(row.computer)),
        ("seed", |row| Field::Count(row.record.deal().seed())),
        ("game", |row| Field::Count(row.record.deal().game())),
        ("score", |row| Field::Count(row.record.score())),
        ("max_tile", |row| {
            Field::Count(row.record.max_tile().value())
        }),
        ("moves", |row| Field::Count(row.record.moves())),
        ("won", |row| Field::Flag(row.record.won())),
        ("outcome", |row| Field::Shown(&row.record.outcome)),
        ("player_ms", |row| Field::Time(row.record.player_time())),
        ("max_turn_ms", |row| Field::Time(row.record.max_turn_time())),
        ("computer_ms", |row| Field::Time(row.record.computer_time())),
        ("short_turns", |row| Field::Count(row.record.short_turns())),
        ("rules", |row| Field::Text(row.rules)),
        ("final_grid", |row| Field::Shown(&row.record.final_grid)),
        ("detail", |row| Field::Text(row.record.detail())),
    ];

    pub(super) fn header() -> [&'static str; 16] {
        Self::COLUMNS.map(|(name, _)| name)
    }

    pub(super) fn append_to(&self, text: &mut Vec<u8>) {
        append_row(text, Self::COLUMNS.iter().map(|(_, field)| field(self)));
    }
}

/// A row as it was read, of a game that is in the plan.
pub(super) struct SavedRow<'a> {
    pub id: GameId,
    fields: Fields<'a>,
}

impl<'a> SavedRow<'a> {
    pub fn identify(fields: Fields<'a>, roster: &Roster) -> Result<Self, String> {
        let id = roster.identify([&fields[0], &fields[1]], &fields[3])?;
        Ok(Self { id, fields })
    }

    pub fn score(&self) -> Option<u64> {
        self.fields[4].parse().ok()
    }

    /// Checks that each field could be one of ours, and returns the outcome and the moves.
    pub fn check(&self, roster: &Roster) -> Result<(Outcome, u64), String> {
        let (mut outcome, mut moves) = (Outcome::NoMoves, 0);
        for (column, (name, _)) in GameRow::COLUMNS.iter().enumerate() {
            let text = &self.fields[column];
            let expected = match *name {
                "seed" if text.parse() != Ok(roster.run.seed) => &roster.run.seed.to_string(),
                "rules" if text != roster.rules_label => &roster.rules_label,
                "score" | "max_tile" | "moves" | "short_turns" => match text.parse() {
                    Ok(count) if *name == "moves" => {
                        moves = count;
                        continue;
                    }
                    Ok(_) => continue,
                    Err(_) => "a whole number",
                },
                "won" if read_flag(text).is_none() => "true or false",
                "outcome" => match Outcome::ALL.iter().find(|known| known.as_str() == text) {
                    Some(&known) => {
                        outcome = known;
                        continue;
                    }
                    None => "an outcome",
                },
                "player_ms" | "max_turn_ms" | "computer_ms" if read_micros(text).is_none() => {
                    "milliseconds"
                }
                "final_grid" if !is_shaped_like_a_grid(text, roster.run.rules.size()) => "a grid",
                _ => continue,
            };
            return Err(format!("expected {expected} for `{name}`, found {text:?}"));
        }
        Ok((outcome, moves))
    }

    /// Words for each field that differs from that of `true_row`. Spelling is no difference.
    pub fn differences(&self, true_row: &GameRow) -> Vec<String> {
        let differs = |(column, (name, field)): (usize, &Column<_>)| {
            let (text, field) = (&self.fields[column], field(true_row));
            let is_same = match field {
                Field::Count(count) => text.parse() == Ok(count),
                Field::Flag(flag) => read_flag(text) == Some(flag),
                Field::Time(time) => read_micros(text) == Some(micros(time)),
                _ => field.is_written(text),
            };
            (!is_same).then(|| {
                format!(
                    "`{name}` is {text:?}, and its replay gives {:?}",
                    field.to_string()
                )
            })
        };
        GameRow::COLUMNS
            .iter()
            .enumerate()
            .filter_map(differs)
            .collect()
    }
}

/// Spreadsheets and pandas change the letter case.
fn read_flag(text: &str) -> Option<bool> {
    let words = [("false", false), ("true", true)];
    words
        .into_iter()
        .find_map(|(word, flag)| text.eq_ignore_ascii_case(word).then_some(flag))
}

fn read_micros(text: &str) -> Option<u64> {
    let millis: f64 = text.parse().ok()?;
    (millis.is_finite() && millis >= 0.0).then(|| (millis * 1000.0).round() as u64)
}

/// Far quicker than reading the grid, and enough to tell that a spreadsheet took it for a date.
fn is_shaped_like_a_grid(text: &str, size: Size) -> bool {
    let marks = text.bytes().filter(|byte| !byte.is_ascii_digit());
    marks.eq((1..size.area()).map(|cell| {
        if cell % size.columns() == 0 {
            b'/'
        } else {
            b','
        }
    }))
}
