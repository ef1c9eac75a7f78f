//! The command that starts this server again, with one more entrant prepared.

use arena2048_game::agent::Role;
use arena2048_game::rules::Rules;
use arena2048_game::sys::{arguments, shell_flag, shell_program, shell_word};

/// `--prepare` prepares for the config's rules, so `other_rules` replace those. What was prepared
/// for the old rules is then left out, since it may not play under the new.
pub(super) fn prepare_command(role: Role, name: &str, other_rules: Option<&Rules>) -> String {
    let flag = match role {
        Role::Player => "--prepare",
        Role::Computer => "--prepare-computer",
    };
    let mut words = vec![shell_flag(flag, name)];

    let given = arguments().map(|word| word.to_string_lossy().into_owned());
    let mut given = given.skip(1).skip_while(|word| word != "serve").skip(1);
    while let Some(word) = given.next() {
        if other_rules.is_none() || !word.starts_with("--prepare") {
            words.push(shell_word(&word));
        } else if !word.contains('=') {
            given.next();
        }
    }
    if let Some(rules) = other_rules {
        words.push(shell_flag("--set", &format!("rules={}", as_table(rules))));
    }
    format!("{} serve {}", shell_program(), words.join(" "))
}

/// The preset, and what overrides it, as an inline table of TOML.
fn as_table(rules: &Rules) -> String {
    let mut keys = vec![format!("preset=\"{}\"", rules.preset())];
    // A label is the preset, and then each override as KEY=VALUE.
    for rule in rules.without_starts().to_string().split(' ').skip(1) {
        keys.push(match rule.strip_prefix("size=") {
            Some(size) => format!("size=\"{size}\""),
            None => rule.to_owned(),
        });
    }
    let starts: Vec<_> = rules.starts().iter().map(ToString::to_string).collect();
    keys.extend((!starts.is_empty()).then(|| format!("start={starts:?}")));
    format!("{{{}}}", keys.join(","))
}
