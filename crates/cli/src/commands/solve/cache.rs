//! `solve --cache` and `solve --clear-cache`.

use arena2048_ai::exact::{Cache, CachedTable};
use arena2048_ai::learn::format_bytes;
use serde_json::json;

use crate::commands::Failure;
use crate::terminal::{self, Console};

/// Removes any tables whose names start with `to_clear`, and lists the others.
pub(super) fn clear_and_list(to_clear: Option<&str>, as_json: bool) -> Result<String, Failure> {
    let cache = Cache::of_user().map_err(Failure::failed)?;
    let is_chosen = |table: &CachedTable| to_clear.is_some_and(|it| table.name.starts_with(it));
    let tables = cache.tables().map_err(Failure::failed)?;
    let (chosen, kept): (Vec<_>, Vec<_>) = tables.into_iter().partition(is_chosen);
    if let Some(name) = to_clear.filter(|name| !name.is_empty() && chosen.is_empty()) {
        return Err(Failure::bad_input(format_args!(
            "--clear-cache: no table's name starts with {name:?}; `arena2048 solve --cache` lists them"
        )));
    }
    for table in chosen {
        table.remove().map_err(Failure::failed)?;
        let (name, bytes) = (table.name, format_bytes(table.bytes));
        Console::note(format_args!("Removed {name} ({bytes})"));
    }
    if !as_json {
        return Ok(terminal::cached_tables(&kept, cache.folder()));
    }
    let describe = |table: &CachedTable| json!({ "name": table.name, "bytes": table.bytes });
    Ok(terminal::json(&json!({
        "tables": Vec::from_iter(kept.iter().map(describe)),
        "cache": cache.folder().display().to_string(),
        "bytes": kept.iter().map(|table| table.bytes).sum::<u64>(),
    })))
}
