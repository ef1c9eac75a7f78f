//! What messages suggest, taken from the message and run by a shell.

use crate::support::{Printed, Workspace};

const SETTINGS: &str = "games = 2\ntime.turn_ms = 0\nrules.max_moves = 20";

/// Each could be taken for something else by a shell, as a flag, or in a PLAYER argument.
pub const NAMES: [&str; 4] = ["-x", "1.5", "a:b=c,d", r#"it's "my" $HOME\*"#];

struct Hint {
    /// Shell commands, of which the last prints the hint. `$N` is the name under test.
    provoke: &'static str,
    /// The text on either side of the hint.
    between: [&'static str; 2],
    /// Shell commands with `{}` for the hint, which must succeed.
    follow: &'static str,
}

const WITH_NAMES: [Hint; 13] = [
    Hint {
        provoke: r#"arena2048 init -- "$N""#,
        between: ["Play it with `", "`"],
        follow: r#"cp arena.toml "./$N" && {}"#,
    },
    Hint {
        provoke: "arena2048 run named.toml --out out
                  arena2048 run named.toml --out out --resume --set players.1.kind=random",
        between: ["resume, add ", "\n"],
        follow: "arena2048 run named.toml --out out --resume --set players.1.kind=random {}",
    },
    Hint {
        provoke: "arena2048 run named.toml --out out; arena2048 run --out out --resume",
        between: ["resume, add ", "\n"],
        follow: "arena2048 run --out out --resume {}",
    },
    Hint {
        provoke: r#"arena2048 run --out="$N"; arena2048 run --out="$N" --resume --seed 2"#,
        between: ["as it was: ", "\n"],
        follow: "{} 2>&1 | grep '2 of 2 games saved'",
    },
    Hint {
        provoke: r#"cp arena.toml "./$N.toml"; ulimit -f 8
                    arena2048 run --games 200 --out="$N" -- "$N.toml""#,
        between: ["resume with: ", "\n"],
        follow: r#"{} && arena2048 verify "./$N" | grep '^200 games verified'"#,
    },
    Hint {
        provoke: r#"arena2048 run --shard 1/2 --out a; arena2048 merge a --out="$N""#,
        between: ["To play them here: ", "\n"],
        follow: r#"{} && arena2048 verify "./$N""#,
    },
    Hint {
        provoke: r#"arena2048 run --out="$N"; echo damaged >"./$N/games.csv"
                    arena2048 run --out="$N" --resume"#,
        between: ["move it away, and `", "`"],
        follow: r#"rm "./$N/games.csv" && {} && arena2048 verify "./$N""#,
    },
    Hint {
        provoke: r#"arena2048 run --out="$N"; for file in "./$N"/replays*; do echo damaged by an edit, and long >"$file"; done
                    arena2048 run --out="$N" --resume"#,
        between: ["resume without it: `", "`"],
        follow: "{} 2>&1 | grep '2 of 2 games saved'",
    },
    Hint {
        provoke: r#"arena2048 run --out="$N" --set record_moves=true; echo damaged >"./$N/moves.csv"
                    arena2048 run --out="$N" --set record_moves=true --resume"#,
        between: ["resume without it: `", "`"],
        follow: "{} 2>&1 | grep '2 of 2 games saved'",
    },
    Hint {
        provoke: r#"arena2048 train --games 1 --tuples 0,1 --out="$N""#,
        between: ["To play with it, use ", " as a Player"],
        follow: "arena2048 play --player {}",
    },
    Hint {
        provoke: r#"arena2048 save --config named.toml -- "$N" v1"#,
        between: ["changed:\n\n  ", "\n"],
        follow: "cp named.toml arena.toml && {}",
    },
    Hint {
        provoke: r#"cp named.toml arena.toml; arena2048 run --out="$N" --set rules.max_moves=999
                    arena2048 review --all --positions="$N.csv" -- "$N""#,
        between: ["To see the first: ", "\n"],
        follow: "{}",
    },
    Hint {
        provoke: r#"cp named.toml arena.toml; arena2048 run --set rules.max_moves=999
                    arena2048 review --all --positions="$N.csv""#,
        between: ["on them:\n  ", "\n"],
        follow: "{}",
    },
];

const WITHOUT_NAMES: [Hint; 11] = [
    Hint {
        provoke: "rm arena.toml; arena2048 run",
        between: ["in this folder; `", "`"],
        follow: "{} && test -f arena.toml",
    },
    Hint {
        provoke: "arena2048 report",
        between: ["start with `", "`"],
        follow: "{} && arena2048 report",
    },
    Hint {
        provoke: "arena2048 run --out out; arena2048 run --out out",
        between: ["or add ", " to continue"],
        follow: "arena2048 run --out out {}",
    },
    Hint {
        provoke: "arena2048 run --set games",
        between: ["for example ", " or "],
        follow: "arena2048 run --set {}",
    },
    Hint {
        provoke: "arena2048 run --set games",
        between: ["rules.size=5 or ", "\n"],
        follow: "arena2048 run --set {}",
    },
    Hint {
        provoke: "arena2048 play --player greedy:goal",
        between: ["for example ", "\n"],
        follow: "arena2048 play --player {}",
    },
    Hint {
        provoke: "arena2048 run --jobs 1000 --set time.turn_ms=60000",
        between: [", or ", "\n"],
        follow: "arena2048 run --jobs 1000 --set time.turn_ms=60000 {} 2>said && ! grep share said",
    },
    Hint {
        provoke: "arena2048 train --games 1 --tuples 0,1/1,2 --out a",
        between: ["seed 1\n", "\n"],
        follow: "arena2048 train --games 1 --out b {}",
    },
    Hint {
        provoke: "arena2048 train --games 1 --tuples 0,1 --out a; arena2048 train --games 2 --out a",
        between: ["exists; add ", " to train"],
        follow: "arena2048 train --games 2 --out a {}",
    },
    Hint {
        provoke: "echo a | arena2048 play",
        between: ["and d, add ", "\n"],
        follow: "echo a | arena2048 play {}",
    },
    Hint {
        provoke: r#"ln -s "$(command -v arena2048)" own; ./own init other.toml"#,
        between: ["Play it with `", "`"],
        follow: "cp arena.toml other.toml && PATH= {}",
    },
];

#[track_caller]
fn text_between<'a>(text: &'a str, [before, after]: [&str; 2]) -> &'a str {
    let rest = text.rsplit_once(before).map(|(_, rest)| rest);
    let found = rest.and_then(|rest| rest.split_once(after));
    found
        .unwrap_or_else(|| panic!("no {before:?} in\n{text}"))
        .0
}

fn assert_works(hint: &Hint, name: &str) {
    let config = |name: &str| {
        let name = toml::Value::from(name);
        format!("{SETTINGS}\n[[players]]\nkind = 'greedy'\nname = {name}")
    };
    let workspace = Workspace::with_config(config("greedy"));
    workspace.write("named.toml", config(name));
    let run = |script: &str| {
        let mut shell = workspace.shell_command(&format!("exec 2>&1\n{script}"));
        Printed::from(shell.env("N", name).output().unwrap())
    };

    let message = run(hint.provoke).stdout;
    let script = (hint.follow).replace("{}", text_between(&message, hint.between));
    let Printed { code, stdout, .. } = run(&script);
    assert_eq!(code, Some(0), "{message}\n$ {script}\n{stdout}");
}

#[test]
fn a_hint_works_whatever_name_it_holds() {
    for hint in &WITH_NAMES {
        NAMES.iter().for_each(|name| assert_works(hint, name));
    }
}

#[test]
fn the_other_hints_work() {
    for hint in &WITHOUT_NAMES {
        assert_works(hint, "unused");
    }
}

#[test]
fn a_path_that_is_no_bot_is_refused_with_the_way_on() {
    let workspace = Workspace::new();
    workspace.ok("new snake --lang rust");
    workspace.write("notes/bot.txt", "");
    for (path, help) in [
        ("./snake", "`cd ./snake`, and there start each command with"),
        ("notes", "otherwise name that file"),
        ("notes/bot.txt", "enter any other like"),
        ("./nothing", "no such file or folder"),
    ] {
        let said = workspace.arena(&format!("compare {path} greedy")).stderr;
        assert!(said.contains(help) && !said.contains("write"), "{said}");
    }
}

#[cfg(feature = "web")]
mod serve {
    use std::fs::{self, DirEntry, File};
    use std::io::{BufRead, BufReader, Read, Write};
    use std::net::TcpStream;
    use std::process::Stdio;
    use std::{io, thread};

    use serde_json::{Value, json};

    use super::{Workspace, text_between};

    /// Starts a server, asks it for one game, and stops it.
    fn open_game(workspace: &Workspace, command: &str, game: &Value) -> Value {
        let mut server = workspace.shell_command(&format!("exec {command}"));
        let mut server = server.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(server.stdout.take().unwrap()).lines();
        let url = lines.next().expect(command).unwrap();
        let (address, body) = (text_between(&url, ["http://", "/"]), game.to_string());
        let request = format!(
            "POST /api/games HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\
             Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        );
        let mut reply = String::new();
        while reply.is_empty() || reply.starts_with("HTTP/1.1 409") {
            reply.clear();
            let mut stream = TcpStream::connect(address).unwrap();
            stream.write_all(request.as_bytes()).unwrap();
            stream.read_to_string(&mut reply).unwrap();
        }
        server.kill().unwrap();
        server.wait().unwrap();
        reply.split_once("\r\n\r\n").unwrap().1.parse().unwrap()
    }

    /// Until these are dropped, a build of any table that the cache has a folder for waits.
    fn lock_tables(workspace: &Workspace) -> Vec<File> {
        let lock = |table: io::Result<DirEntry>| {
            let lock = File::open(table.unwrap().path().join(".lock")).unwrap();
            lock.lock().unwrap();
            lock
        };
        fs::read_dir(workspace.path("cache"))
            .unwrap()
            .map(lock)
            .collect()
    }

    #[test]
    fn the_hint_to_prepare_a_player_gives_the_game_that_was_refused() {
        let cases = [
            (json!({ "player": "perfect", "size": "2x2" }), ""),
            (
                json!({ "player": "-it's", "size": "2x2", "preset": "even" }),
                "--prepare ntuple",
            ),
            (
                json!({ "computer": "perfect", "size": "2x2" }),
                "--set rules.four_chance=0.3",
            ),
            (json!({ "player": "-it's" }), "--set rules.size=2x2"),
            (json!({ "player": "perfect", "run": "old" }), ""),
        ];
        let check = |(mut game, flags): (Value, &str)| {
            let workspace = Workspace::with_config(
                "games = 1\nplayers = [{ kind = 'random' }]\n\
                 rules = { size = 2, four_chance = 0.5, start = ['2,0/0,4', '2,2/0,0'] }",
            );
            workspace.ok("run --out results/old");
            workspace.write(
                "my.toml",
                "players = [{ kind = 'perfect', name = \"-it's\" }]",
            );
            (game["seed"], game["game"]) = (json!("1"), json!(1));

            let command = format!("arena2048 serve --port 0 --no-open --config my.toml {flags}");
            // The tables of 2x2 are quick to build, unless another build seems to be under way.
            assert!(open_game(&workspace, &command, &game)["id"].is_string());
            for table in fs::read_dir(workspace.path("cache")).unwrap() {
                fs::remove_file(table.unwrap().path().join("8.layer")).unwrap();
            }
            let locks = lock_tables(&workspace);
            let refusal = open_game(&workspace, &command, &game);
            drop(locks);

            let hint = text_between(refusal["error"].as_str().unwrap(), ["run `", "`"]);
            // The server builds them as it starts, before any game is asked for.
            open_game(&workspace, hint, &json!({}));
            let _locks = lock_tables(&workspace);
            let opened = open_game(&workspace, hint, &game);
            assert!(opened["id"].is_string(), "{hint}: {opened}");
        };
        thread::scope(|scope| {
            for case in cases {
                scope.spawn(move || check(case));
            }
        });
    }
}
