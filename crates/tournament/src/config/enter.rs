//! Adding a Player to a tournament file, and leaving the rest of its text as it is.

use std::fs;
use std::path::Path;

use arena2048_game::agent::Role;
use arena2048_game::options::{Place, Problem, Setting, Value};

use super::{Config, ConfigError, table};
use crate::text;

impl Config {
    /// The text of the file at `path`, with one more Player after the others. `keys` are the lines
    /// of its table.
    pub fn text_with_player(
        path: &Path,
        name: &str,
        keys: &[String],
    ) -> Result<String, ConfigError> {
        let (config, bytes) = (Self::load(path)?, fs::read(path).unwrap_or_default());
        let refuse = |place: &Place, message: String, help: &str| {
            Err(config.error(Problem::new(place, message).help(help)))
        };
        if text::from_bytes(&bytes).is_ok_and(|text| text.guessed_encoding.is_some()) {
            let message = "this file is not UTF-8, so an edit could spoil its text".to_owned();
            return refuse(&Place::default(), message, "save it as UTF-8");
        }
        let players =
            table::find(&config.entries, Role::Player.key()).map_or(&[][..], Value::items);
        if let Some(taken) = players.iter().find(|player| name_of(player) == Some(name)) {
            let message = format!("a Player is named `{name}` already");
            return refuse(&taken.place, message, "choose another name");
        }

        let mut text = config.text().to_owned();
        if !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
        let table = format!("\n[[players]]\n{}\n", keys.join("\n"));
        match players.last() {
            Some(last) if text[last.place.start..].starts_with('{') => {
                text.insert_str(last.place.end, &format!(", {{ {} }}", keys.join(", ")));
            }
            Some(last) => text.insert_str(end_of_paragraph(&text, end_of(last)), &table),
            None => text += &table,
        }
        if Self::parse(&text).is_err() {
            let message = "cannot add to this file's `players`".to_owned();
            return refuse(
                &Place::default(),
                message,
                "give each Player a [[players]] table",
            );
        }
        if bytes.contains(&b'\r') {
            text = text.replace('\n', "\r\n");
        }
        Ok(text)
    }
}

fn name_of(entrant: &Setting) -> Option<&str> {
    let Value::Table(entries) = &entrant.value else {
        return None;
    };
    table::find(entries, "name")
        .or(table::find(entries, "kind"))?
        .as_text()
}

/// Where the last thing within it ends.
fn end_of(setting: &Setting) -> usize {
    let inner = match &setting.value {
        Value::Table(entries) => entries.iter().map(|entry| end_of(&entry.setting)).max(),
        other => other.items().iter().map(end_of).max(),
    };
    inner.unwrap_or(0).max(setting.place.end)
}

/// After the line that has the byte `within`, and the comments right below it.
fn end_of_paragraph(text: &str, within: usize) -> usize {
    let lines = text[within..].split_inclusive('\n').enumerate();
    let own = lines.take_while(|(index, line)| *index == 0 || line.trim_start().starts_with('#'));
    let lengths = Vec::from_iter(own.map(|(_, line)| line.len()));
    let end = within + lengths.iter().sum::<usize>();
    // Comments right above the next table are about that one.
    if text[end..].trim_start_matches([' ', '\t']).starts_with('[') {
        within + lengths[0]
    } else {
        end
    }
}
