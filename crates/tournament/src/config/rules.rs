//! The `[rules]` table.

use arena2048_game::options::{Entry, Options, Problem, Setting, Value};
use arena2048_game::rules::{Grid, Preset, Rules, Size, Tile};

use super::{read_positions, table};

/// If a problem is reported to `options`, the rules returned are only a placeholder.
pub(super) fn read(options: &mut Options) -> Rules {
    let presets = Preset::ALL.map(|preset| (preset.as_str(), preset));
    let preset = options.choice("preset", &presets, "");
    let usual = Rules::from(preset);

    let mut builder = Rules::builder(preset)
        .four_chance(options.number("four_chance", usual.four_chance(), 0.0..=1.0, ""))
        .start_tiles(options.integer("start_tiles", usual.start_tiles(), 1..=64, ""))
        .tiles_per_turn(options.integer("tiles_per_turn", usual.tiles_per_turn(), 1..=64, ""))
        .win_tile(read_win_tile(options).unwrap_or(usual.win_tile()))
        .stop_at_win(options.flag("stop_at_win", usual.stop_at_win(), ""))
        .allow_idle_moves(options.flag("allow_idle_moves", usual.allow_idle_moves(), ""))
        .max_moves(options.integer("max_moves", usual.max_moves(), 1.., ""));
    let start_four_chance = options.number("start_four_chance", 0.0, 0.0..=1.0, "");
    if options.given("start_four_chance").is_some() {
        builder = builder.start_four_chance(start_four_chance);
    }
    if let Some(size) = read_size(options) {
        builder = builder.size(size);
    }
    let starts = read_starts(options);

    let grids = starts.iter().map(|(grid, _)| *grid);
    builder.starts(grids).build().unwrap_or_else(|error| {
        let at_fault = match error.start_index() {
            Some(index) => Some(&starts[index].1),
            None => options.given(error.key()),
        };
        let place = at_fault.map(|setting| setting.place.clone());
        options.report(Problem::new(&place.unwrap_or_default(), error.to_string()));
        usual
    })
}

fn read_size(options: &mut Options) -> Option<Size> {
    let expected = "a size like 4 or \"3x4\" (rows x columns, 2 to 8 each)";
    let read = |value: &Value| Some((value.to_string().parse().ok()?, value.clone()));
    options.custom("size", expected, None, "", read)
}

fn read_win_tile(options: &mut Options) -> Option<Tile> {
    let read = |value: &Value| {
        let tile = Tile::new(value.as_integer()?.try_into().ok()?)?;
        (tile >= Tile::FOUR).then(|| (tile, value.clone()))
    };
    options.custom("win_tile", "a power of two from 4 to 2^48", None, "", read)
}

/// Each start grid, with the setting that it came from.
fn read_starts(options: &mut Options) -> Vec<(Grid, Setting)> {
    const ONE_GRID: &str = "a grid like \"2,2/0,4\"";
    let whole = options.given("start").cloned();
    let read = |value: &Value| match value {
        Value::Text(_) => Some((Vec::from_iter(whole), value.clone())),
        Value::List(items) if !items.is_empty() => Some((items.clone(), value.clone())),
        _ => None,
    };
    let expected = format!("{ONE_GRID}, a list of them, or a CSV file of them");
    let settings = options.custom("start", &expected, None, "", read);

    let mut starts = Vec::new();
    for setting in settings.unwrap_or_default() {
        let text = setting.value.as_text();
        if let Some(file) = text.filter(|text| text.to_lowercase().ends_with(".csv")) {
            match read_positions(&options.folder_of("start").join(file)) {
                Ok(all) => starts.extend(all.iter().map(|it| (it.grid, setting.clone()))),
                Err(error) => options.reject("start", error),
            }
            continue;
        }
        match text.map(str::parse) {
            Some(Ok(grid)) => starts.push((grid, setting)),
            Some(Err(error)) => {
                options.report(Problem::new(&setting.place, format!("`start`: {error}")));
            }
            None => options.report(table::mismatch("start", ONE_GRID, &setting)),
        }
    }
    starts
}

/// The table that gives `rules`, with every key.
pub(super) fn write(rules: &Rules) -> Vec<Entry> {
    let whole = |count: u64| Value::Integer(count as i64);
    let grids = rules
        .starts()
        .iter()
        .map(|grid| Value::Text(grid.to_string()));
    let mut entries = vec![
        Entry::new("preset", Value::text(rules.preset().as_str())),
        Entry::new("size", Value::Text(rules.size().to_string())),
        Entry::new("four_chance", Value::Number(rules.four_chance())),
        Entry::new("start_tiles", whole(rules.start_tiles() as u64)),
        Entry::new(
            "start_four_chance",
            Value::Number(rules.start_four_chance()),
        ),
        Entry::new("tiles_per_turn", whole(rules.tiles_per_turn() as u64)),
        Entry::new("win_tile", whole(rules.win_tile().value())),
        Entry::new("stop_at_win", Value::Flag(rules.stop_at_win())),
        Entry::new("allow_idle_moves", Value::Flag(rules.allow_idle_moves())),
        Entry::new("max_moves", whole(rules.max_moves())),
    ];
    if !rules.starts().is_empty() {
        entries.push(Entry::new("start", Value::list(grids)));
    }
    entries
}

/// A warning about rules that are valid but probably not intended.
pub(super) fn warnings(rules: &Rules) -> Option<String> {
    let is_over = |grid: &&Grid| {
        let is_won = rules.stop_at_win() && grid.max_tile() >= Some(rules.win_tile());
        is_won || grid.legal_moves().is_empty()
    };
    let grid = rules.starts().iter().find(is_over)?;
    Some(format!(
        "a game that starts from {grid} is over before its first move"
    ))
}
