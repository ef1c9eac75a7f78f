//! `new`: write a working bot to start from.

mod library;

use std::path::{Path, PathBuf};

use arena2048_game::agent::Role;
use arena2048_game::sys::shell_program;
use arena2048_tournament::config::Config;
use arena2048_tournament::kinds::Registry;
use clap::{Args, ValueEnum};
use library::Library;

use super::config_args::DEFAULT_CONFIG;
use super::{Exit, Failure, files};
use crate::terminal::Console;

const RUST_BOT: &str = include_str!("templates/player.rs");

/// `cargo package` would leave out a folder that held a real Cargo.toml.
const CRATE: [(&str, &str); 4] = [
    ("src/player.rs", RUST_BOT),
    ("src/main.rs", include_str!("templates/main.rs")),
    ("Cargo.toml", include_str!("templates/manifest.toml")),
    (".gitignore", "/results\n/target\n"),
];

const FIRST_CONFIG: &str = include_str!("templates/entered.toml");

const CARGO_RUN: &str = "cargo run --release --";

/// What `new` needs of the package `arena2048`, whose files lie outside this crate.
#[derive(Clone, Copy, Debug)]
pub struct Package {
    /// The folder that it was built from.
    pub folder: &'static str,
    /// The text of `bots/bot.py`.
    pub python_bot: &'static str,
    /// The text of `bots/arena2048.py`.
    pub python_helper: &'static str,
}

/// Write a working bot to start from
#[derive(Args)]
#[command(after_help = "Examples:
  arena2048 new mine --lang python --enter
  arena2048 new mine --lang rust
  arena2048 new mine --lang rust --library https://example.org/arena2048.git

In arena2048's own source, a Rust Player is one file in players/. Anywhere else it is a small crate, \
which builds a program with your Player and all of these commands.")]
pub(super) struct New {
    /// Its name: letters, digits, - and _
    name: String,

    /// The language to write it in
    #[arg(long, value_enum, ignore_case = true, default_value = "rust")]
    lang: Language,

    /// Also add it to arena.toml, or write one if there is none
    #[arg(long)]
    enter: bool,

    /// Make a crate that takes arena2048 from this folder or repository [default: the one that this program was built from]
    #[arg(long, value_name = "PATH|GIT-URL", value_hint = clap::ValueHint::DirPath)]
    library: Option<Library>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Language {
    Rust,
    Python,
}

/// The files of a new bot, and what to do with them.
struct Scaffold {
    files: Vec<(PathBuf, String)>,
    /// The lines of its table in this folder's config. A crate has a config of its own.
    keys: Option<Vec<String>>,
    /// How to start the program that can play it.
    program: String,
}

impl New {
    pub fn execute(
        self,
        registry: &Registry,
        package: Package,
        console: &mut Console,
    ) -> Result<Exit, Failure> {
        let Scaffold {
            mut files,
            keys,
            program,
        } = self.scaffold(registry, package)?;
        let (name, config) = (&self.name, Path::new(DEFAULT_CONFIG));
        let mut edited_config = None;
        match keys.as_ref().filter(|_| self.enter) {
            Some(keys) if config.exists() => {
                edited_config = Some(Config::text_with_player(config, name, keys)?);
            }
            Some(keys) => files.push((config.to_owned(), first_config(keys, &program))),
            None => {}
        }
        files::write_new(&files)?;
        let written = Vec::from_iter(files.iter().map(|(path, _)| path.to_string_lossy()));
        let mut advice = format!("Wrote {}.\n", written.join(", "));
        if let Some(text) = edited_config {
            files::replace(config, &text)?;
            advice += &format!("Added it to {DEFAULT_CONFIG}.\n");
        }

        advice += "Examine it, see whether it beats a built-in Player, and keep this version:\n\n";
        advice.extend(keys.is_none().then(|| format!("  cd {name}\n")));
        for command in ["check NAME", "compare NAME greedy", "save NAME v1"] {
            advice += &format!("  {program} {}\n", command.replace("NAME", name));
        }
        if let Some(keys) = keys.filter(|_| !self.enter) {
            let table = keys.join("\n");
            advice += &format!(
                "\nTo enter it in tournaments, add this to {DEFAULT_CONFIG}:\n\n[[players]]\n{table}\n"
            );
        }
        console.print(&advice).map_err(Failure::output)?;
        Ok(Exit::Done)
    }

    fn scaffold(&self, registry: &Registry, package: Package) -> Result<Scaffold, Failure> {
        let name = &self.name;
        let is_allowed = |c: char| c.is_alphanumeric() || "-_".contains(c);
        if !name.starts_with(char::is_alphanumeric)
            || !name.chars().all(is_allowed)
            || name.len() > 100
        {
            return Err(Failure::bad_input(format_args!(
                "expected a name of up to 100 letters, digits, - and _, found {name:?}"
            )));
        }
        let is_kind = registry.find(Role::Player, name).is_some();
        match (self.lang, &self.library) {
            (Language::Python, None) => {
                if is_kind && !self.enter {
                    Console::warn(format_args!(
                        "`{name}` is a kind too; until it is entered, name this bot as ./{name}"
                    ));
                }
                Ok(python(name, package))
            }
            (Language::Python, Some(_)) => Err(Failure::bad_input("--library is for --lang rust")),
            _ if is_kind => Err(Failure::bad_input(format_args!(
                "there is already a kind called `{name}`"
            ))),
            (_, None) if library::is_source(Path::new(".")) => Ok(rust_file(name)),
            (_, Some(library)) => Ok(rust_crate(name, library)),
            (_, None) => match Library::of_this_program(package.folder) {
                Some(library) => Ok(rust_crate(name, &library)),
                None => Err(Failure::bad_input(
                    "the new crate needs arena2048's source, and the one that this program was built from is not here; \
                     give its folder or git URL with --library",
                )),
            },
        }
    }
}

fn rust_file(name: &str) -> Scaffold {
    let file = Path::new("players").join(format!("{name}.rs"));
    Scaffold {
        files: vec![(file, RUST_BOT.to_owned())],
        keys: Some(vec![format!("kind = \"{name}\"")]),
        program: CARGO_RUN.to_owned(),
    }
}

fn rust_crate(name: &str, library: &Library) -> Scaffold {
    // Cargo refuses many names as they stand, like `2up`, `build` and that of the library.
    let safe = name.replace(|c: char| !c.is_ascii(), "_");
    let (package, source) = (format!("arena-{safe}"), library.to_toml());
    let fill = |template: &str| {
        (template.replace("{name}", name))
            .replace("{package}", &package)
            .replace("\"{library}\"", &source)
    };
    let files = CRATE.map(|(file, template)| (Path::new(name).join(file), fill(template)));
    let config = first_config(&[format!("kind = \"{name}\"")], CARGO_RUN);
    Scaffold {
        files: [
            &files[..],
            &[(Path::new(name).join(DEFAULT_CONFIG), config)],
        ]
        .concat(),
        keys: None,
        program: CARGO_RUN.to_owned(),
    }
}

fn python(name: &str, package: Package) -> Scaffold {
    let files = [
        ("bot.py", package.python_bot),
        ("arena2048.py", package.python_helper),
    ];
    let files = files.map(|(file, text)| (Path::new(name).join(file), text.to_owned()));
    let keys = [
        "kind = \"command\"".to_owned(),
        format!("name = \"{name}\""),
        format!("dir = \"{name}\""),
        "command = [\"python3\", \"bot.py\"]".to_owned(),
    ];
    Scaffold {
        files: files.into(),
        keys: Some(keys.into()),
        program: shell_program(),
    }
}

fn first_config(keys: &[String], program: &str) -> String {
    (FIRST_CONFIG.replace("{program}", program)).replace("{keys}", &keys.join("\n"))
}
