//! Expanding a table that stands for several entrants, as a `course` table stands for a class.

use arena2048_game::agent::Role;
use arena2048_game::options::{CheckedOptions, Entry, Options, Place, Value};

use super::sweep::Combination;
use super::table;
use crate::kinds::Members;

/// The table's keys that each member replaces with its own.
const REPLACED_KEYS: [&str; 4] = ["name", "path", "roster", "students"];

/// Returns the keys of each member who can play, a table for each who is missing, and what reading
/// the options found.
pub(super) fn expand(
    combination: &Combination,
    mut options: Options,
    members: Members,
    role: Role,
) -> (Vec<Combination>, Vec<Value>, CheckedOptions) {
    let prefix = options
        .given("name")
        .is_some()
        .then(|| options.text("name", "", ""));
    let members = members(role, &mut options);
    let origin = ["path", "roster"].iter().find_map(|key| options.given(key));
    let place = origin
        .map(|setting| setting.place.clone())
        .unwrap_or_default();

    let (mut combinations, mut missing) = (Vec::new(), Vec::new());
    for member in members {
        let name = match &prefix {
            Some(name) if member.is_only => name.clone(),
            Some(prefix) => format!("{prefix} {}", member.name),
            None => member.name,
        };
        let mut own = [vec![Entry::new("name", Value::Text(name))], member.entries].concat();
        if member.is_missing {
            missing.push(Value::Table(own));
            continue;
        }
        let mut entries = combination.entries.clone();
        for key in REPLACED_KEYS
            .into_iter()
            .chain(own.iter().map(|entry| entry.key.as_str()))
        {
            table::remove(&mut entries, &[key]);
        }
        for entry in own
            .iter_mut()
            .filter(|it| it.setting.place == Place::default())
        {
            entry.setting.place = place.clone();
        }
        entries.append(&mut own);
        let name_suffix = combination.name_suffix.clone();
        combinations.push(Combination {
            entries,
            name_suffix,
        });
    }
    (combinations, missing, options.finish())
}
