//! The command with which a student plays one game of a run again, on any machine.

use std::path::Path;

use arena2048_game::agent::Role;
use arena2048_game::options::{Entry, Options, Place, Value};
use arena2048_game::sys::{shell_flag, shell_word};

use super::{RunFile, rules, table, time, toml_text};

/// Those options of a submission that say how it is run, with their defaults.
const COURSE_OPTIONS: [(&str, &str); 3] =
    [("agent", ""), ("flavour", "auto"), ("python", "python3")];

impl RunFile {
    /// It is for the folder that has the Player's code, and has no path of this machine. `None` if
    /// the Computer needs files.
    pub(crate) fn command_to_repeat(
        &self,
        player: &str,
        computer: &str,
        game: u64,
    ) -> Option<String> {
        let own = self.table_of(Role::Player, player)?;
        let option = |(key, usual): (&str, &str)| {
            let given = table::find(own, key)?.as_text()?;
            // An interpreter goes by its name alone.
            let given = if key == "python" {
                Path::new(given).file_name()?.to_str()?
            } else {
                given
            };
            let is_usual = given == usual || key == "python" && !given.starts_with("python2");
            (!is_usual).then(|| written(&Entry::new(key, Value::text(given))))
        };
        let options = Vec::from_iter(COURSE_OPTIONS.into_iter().flat_map(option)).join(",");
        let mut words = vec![
            "arena2048 play".to_owned(),
            shell_flag("--player", format!(".:{options}").trim_end_matches(':')),
            format!(
                "--seed {} --game {game} --preset {}",
                self.seed,
                self.rules.preset().as_str()
            ),
        ];

        let opponent = self.table_of(Role::Computer, computer)?;
        let is_own = |entry: &&Entry| !["kind", "name", "about"].contains(&entry.key.as_str());
        let options = Vec::from_iter(opponent.iter().filter(is_own).map(written)).join(",");
        let argument = format!("{}:{options}", table::find(opponent, "kind")?);
        if argument.contains(['/', '\\']) {
            return None;
        }
        words.extend((argument != "random:").then(|| shell_flag("--computer", &argument)));

        let usual_rules = rules::write(&arena2048_game::rules::Rules::from(self.rules.preset()));
        let mut usual_time = Options::new(Vec::new(), Place::default());
        let _ = time::read(&mut usual_time);
        let mut own_time = match table::find(&self.config, "time") {
            Some(Value::Table(entries)) => entries.clone(),
            _ => Vec::new(),
        };
        if let Some(turn) = table::find(own, "turn_ms") {
            table::insert(&mut own_time, &[], Entry::new("turn_ms", turn.clone())).ok()?;
        }
        for (name, given, usual) in [
            ("rules", rules::write(&self.rules), usual_rules),
            ("time", own_time, usual_time.finish().values()),
        ] {
            let usual = Vec::from_iter(usual.iter().map(written));
            let changed = given.iter().map(written).filter(|it| !usual.contains(it));
            words
                .extend(changed.map(|it| format!("--set {}", shell_word(&format!("{name}.{it}")))));
        }
        Some(words.join(" "))
    }

    /// The paths that its entrants' options name.
    pub(crate) fn paths(&self) -> impl Iterator<Item = &Path> {
        let entries = Role::BOTH
            .into_iter()
            .flat_map(|role| self.tables(role))
            .flatten();
        let texts = entries.flat_map(|entry| entry.setting.value.as_text());
        texts.map(Path::new).filter(|path| path.is_absolute())
    }

    fn tables(&self, role: Role) -> impl Iterator<Item = &[Entry]> {
        let items = table::find(&self.config, role.key()).map_or(&[][..], Value::items);
        items.iter().filter_map(|item| match &item.value {
            Value::Table(entries) => Some(&entries[..]),
            _ => None,
        })
    }

    fn table_of(&self, role: Role, name: &str) -> Option<&[Entry]> {
        let is_named =
            |own: &&[Entry]| table::find(own, "name").and_then(Value::as_text) == Some(name);
        self.tables(role).find(is_named)
    }
}

/// A plain word needs no quotes.
fn written(entry: &Entry) -> String {
    let is_word =
        |text: &&str| text.starts_with(char::is_alphabetic) && !text.contains([',', '"', '\'']);
    match entry.setting.value.as_text().filter(is_word) {
        Some(word) => format!("{}={word}", entry.key),
        None => format!("{}={}", entry.key, toml_text::write_value(&entry.setting)),
    }
}
