//! The list of kinds and their options, and that of versions.

use arena2048_game::agent::Role;
use arena2048_game::options::{DeclaredOption, Value};
use arena2048_tournament::config::SavedVersion;
use arena2048_tournament::kinds::Kind;
use arena2048_tournament::report::words::{printable, shortened};

use super::style::HEADING;
use super::table::{self, Align};

/// Describes `kinds`, which are all of one role.
pub(crate) fn kinds(role: Role, kinds: &[(&str, &Kind)]) -> String {
    let mut text = format!("{HEADING}{role}s{HEADING:#}, for [[{}s]]\n", role.as_str());
    for (name, kind) in kinds {
        text += &format!("\n  {HEADING}{name}{HEADING:#}: {}\n", kind.description());
        let declared = kind.default_options().declared;
        let rows: Vec<_> = declared
            .iter()
            .filter(|option| !option.help.is_empty() || !kind.is_external)
            .map(row)
            .collect();
        text += &table::render(&[("", Align::Left); 2], &rows, 4);
    }
    let also = match role {
        Role::Player => "",
        Role::Computer => "`picks_value`, ",
    };
    text + &format!(
        "\n  Every {role} also takes {also}`name`, `sweep`, `turn_ms`, `isolation`, `memory_mb` and `sandbox`.\n"
    )
}

pub(crate) fn versions(versions: &[SavedVersion]) -> String {
    let row = |it: &SavedVersion| vec![printable(&it.title()), shortened(&it.params(), 70)];
    let rows = Vec::from_iter(versions.iter().map(row));
    format!(
        "{HEADING}Versions{HEADING:#}, the oldest first; NAME@* stands for all of a bot's\n\n{}",
        table::render(&[("", Align::Left); 2], &rows, 2)
    )
}

fn row(option: &DeclaredOption) -> Vec<String> {
    let name = &option.name;
    let setting = match &option.value {
        Some(Value::Text(text)) => format!("{name} = {text:?}"),
        Some(value) => format!("{name} = {value}"),
        None => name.clone(),
    };
    vec![setting, format!("{} ({})", option.help, option.expected)]
}
