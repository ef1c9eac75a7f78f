//! What `solve` found.

use std::path::Path;
use std::sync::Arc;

use arena2048_ai::exact::{Answers, CachedTable, Endgame};
use arena2048_ai::learn::format_bytes;
use arena2048_game::rules::{Rules, Tile};
use arena2048_tournament::report::words::grouped;

use super::style::HEADING;
use super::table::{self, Align};

pub(crate) fn answers(rules: &Rules, answers: &Answers, cache: &Path) -> String {
    let figure = |name: &str, value: String, note: &str| vec![name.into(), value, note.into()];
    let figures = [
        figure(
            "positions",
            grouped(answers.positions),
            "with the Player to move; symmetric ones count once",
        ),
        figure(
            "best mean score",
            format!("{:.6}", answers.best_mean),
            "against random tiles",
        ),
        figure(
            "forced tile",
            answers.forced_tile.to_string(),
            "against a Computer that picks cell and value",
        ),
    ];
    let columns = [("", Align::Left), ("", Align::Right), ("", Align::Left)];
    let figures = table::render(&columns, &figures, 0);

    let row = |&(tile, chance): &(Tile, f64)| match chance {
        0.999_999_5..1.0 => vec![tile.to_string(), ">0.999999".to_owned()],
        0.0 | 1e-4.. => vec![tile.to_string(), format!("{chance:.6}")],
        _ => vec![tile.to_string(), format!("{chance:.3e}")],
    };
    let rows: Vec<_> = answers.chances.iter().map(row).collect();
    let columns = [("tile", Align::Right), ("best chance", Align::Right)];
    let chances = table::render(&columns, &rows, 0);

    let (bytes, cache) = (format_bytes(answers.bytes), cache.display());
    format!(
        "{HEADING}Solved: {rules}{HEADING:#}\n\n{figures}\n{chances}\n{bytes} of tables, in {cache}\n"
    )
}

pub(crate) fn endgames(endgames: &[Arc<Endgame>], cache: &Path) -> String {
    let row = |endgame: &Arc<Endgame>| {
        let formation = endgame.formation();
        vec![
            formation.name.into(),
            formation.plan.join("/"),
            grouped(endgame.positions()),
            format_bytes(endgame.bytes()),
        ]
    };
    let columns = [
        ("table", Align::Left),
        ("walls (#) and goals (*)", Align::Left),
        ("positions", Align::Right),
        ("size", Align::Right),
    ];
    let rows = table::render(&columns, &Vec::from_iter(endgames.iter().map(row)), 0);
    let bytes = format_bytes(endgames.iter().map(|endgame| endgame.bytes()).sum());
    format!("{rows}\n{bytes} of tables, in {}\n", cache.display())
}

pub(crate) fn cached_tables(tables: &[CachedTable], cache: &Path) -> String {
    if tables.is_empty() {
        return format!("No tables in {}\n", cache.display());
    }
    let row = |table: &CachedTable| vec![table.name.clone(), format_bytes(table.bytes)];
    let columns = [("table", Align::Left), ("size", Align::Right)];
    let rows = table::render(&columns, &Vec::from_iter(tables.iter().map(row)), 0);
    let bytes = format_bytes(tables.iter().map(|table| table.bytes).sum());
    format!("{rows}\n{bytes} of tables, in {}\n", cache.display())
}
