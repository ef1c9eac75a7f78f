//! A table that stands for several entrants, as one of `course` does for a class.

use arena2048_game::options::{Entry, Options, Reading, Value};

use super::sweep::Variant;
use super::table;
use crate::kinds::Member;

/// The keys that a member's own take the place of.
const SPELT_OUT: [&str; 3] = ["name", "path", "roster"];

/// A variant for each member, and a table for each who is missing.
pub(super) fn spell_out(
    variant: &Variant,
    mut options: Options,
    members: fn(&mut Options) -> Vec<Member>,
) -> (Vec<Variant>, Vec<Value>, Reading) {
    let prefix = options
        .given("name")
        .is_some()
        .then(|| options.text("name", "", ""));
    let members = members(&mut options);
    let blamed = ["path", "roster"].iter().find_map(|key| options.given(key));
    let place = blamed
        .map(|setting| setting.place.clone())
        .unwrap_or_default();

    let (mut variants, mut missing) = (Vec::new(), Vec::new());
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
        let mut entries = variant.entries.clone();
        for key in SPELT_OUT
            .into_iter()
            .chain(own.iter().map(|entry| entry.key.as_str()))
        {
            table::remove(&mut entries, &[key]);
        }
        for entry in &mut own {
            entry.setting.place = place.clone();
        }
        entries.append(&mut own);
        let name_suffix = variant.name_suffix.clone();
        variants.push(Variant {
            entries,
            name_suffix,
        });
    }
    (variants, missing, options.finish())
}
