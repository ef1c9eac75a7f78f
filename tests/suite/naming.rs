//! What a PLAYER argument may be, and entering a new bot in a config.

use crate::hints::NAMES;
use crate::mocks::{SHORT, copy};
use crate::support::{Printed, Workspace, read_csv};

/// A bot that cannot start would only forfeit, and the command would succeed.
const COMPARE: &str = "arena2048 compare --max-games 1 --out out -- \"$P\" greedy &&
                       test $(grep -c move_limit out/games.csv) = 2";

/// `script` makes a bot that is named after `$N`, and sets `$P` to its path.
fn assert_plays(script: &str, name: &str) {
    let workspace = Workspace::with_config(format!("{SHORT}\nplayers = [{{ kind = 'random' }}]"));
    copy(&workspace, "tests/programs/mock_bot.sh", "mock_bot.sh");
    let mut shell = workspace.shell_command(&format!("{script}; {COMPARE}"));
    let printed = Printed::from(shell.env("N", name).output().unwrap());
    assert_eq!(printed.code, Some(0), "{script} with {name}: {printed:?}");
}

#[test]
fn a_program_a_script_or_a_folder_plays_whatever_its_name() {
    for script in [
        r#"cp mock_bot.sh "./$N"; chmod +x "./$N"; P=$N"#,
        r#"cp mock_bot.sh "./$N.sh"; P=$N.sh"#,
        r#"mkdir "./$N"; cp mock_bot.sh "./$N"; P=$N/"#,
        r#"mkdir "./$N"; cp mock_bot.sh "./$N/main.sh"; touch "./$N/a.sh"; P=$PWD/$N:restart=true"#,
    ] {
        NAMES.iter().for_each(|name| assert_plays(script, name));
    }
}

#[test]
#[ignore = "needs Python"]
fn a_python_bot_or_a_submission_plays_by_its_path() {
    for script in [
        r#"arena2048 new snake --lang python; mv snake "./$N"; P=$N:params.room=2"#,
        r#"arena2048 new snake --lang python; mv snake "./$N"; P=./$N/bot.py"#,
        r#"mkdir "./$N"; P=$N
           printf 'class PlayerAI:\n def getMove(self, grid): return grid.getAvailableMoves()[0]' >"./$N/PlayerAI.py""#,
    ] {
        assert_plays(script, "snake2");
        assert_plays(script, NAMES[3]);
    }
}

/// Some cells of each Player's row in `entrants.csv`.
fn entered(workspace: &Workspace, arguments: &str, columns: &[&str]) -> Vec<String> {
    let _ = std::fs::remove_dir_all(workspace.path("out"));
    workspace.ok(&format!("run --out out {arguments}"));
    let mut rows = read_csv(workspace.path("out/entrants.csv"));
    rows.retain(|row| row["role"] == "player");
    let cells =
        |row: &crate::support::Row| Vec::from_iter(columns.iter().map(|&it| &*row[it])).join(" ");
    rows.iter().map(cells).collect()
}

#[test]
fn an_entrant_comes_before_a_kind_and_both_before_a_path() {
    let workspace = Workspace::with_config(format!(
        "{SHORT}\nplayers = [{{ kind = 'expectimax', depth = 1, mass_weight = 5 }}, \
         {{ kind = 'expectimax', name = 'mine', depth = 2 }}]"
    ));
    for folder in ["mine", "expectimax"] {
        copy(
            &workspace,
            "tests/programs/mock_bot.sh",
            &format!("{folder}/bot.sh"),
        );
    }
    let arguments = "--only expectimax --only expectimax:depth=3 --only mine:evaluation=steep \
                     --only mine:params.mass_weight=7,name=light --only mine --only mine --only ./mine";
    assert_eq!(
        entered(
            &workspace,
            arguments,
            &["name", "kind", "depth", "mass_weight"]
        ),
        [
            "expectimax expectimax 1 5.0",
            "expectimax:depth=3 expectimax 3 28.0",
            "mine:evaluation=steep expectimax 2 11.0",
            "light expectimax 2 7.0",
            "mine expectimax 2 28.0",
            "mine #2 expectimax 2 28.0",
            "./mine command  ",
        ]
    );
    workspace.refuses("check mine:dept=3", &["did you mean `depth`"]);
    workspace.refuses("check mien:depth=3", &["did you mean `mine`"]);
}

#[test]
fn params_are_filled_in_or_else_added_as_flags() {
    let workspace = Workspace::with_config(format!(
        "{SHORT}\n[[players]]\nkind = 'command'\nname = 'filled'\n\
         command = 'sh bot.sh {{a}}+{{b}}'\nparams = {{ a = 1, b = 2 }}"
    ));
    copy(&workspace, "tests/programs/mock_bot.sh", "mock_bot.sh");
    workspace.write("bot.sh", "echo \"$@\" >>heard; exec sh mock_bot.sh");
    workspace.ok("run --games 1 --only filled:a=3 --only filled:params.b=x --only bot.sh:params.a=-1,params.b=2.5");
    assert_eq!(workspace.read("heard"), "3+2\n1+x\n--a=-1 --b=2.5\n");
    workspace.refuses("check filled:params.c=1", &["has no {c} to fill in"]);
}

#[test]
fn entering_a_bot_keeps_the_rest_of_the_config() {
    let table = "\n[[players]]\nkind = \"command\"\nname = \"snake\"\ndir = \"snake\"\n\
                 command = [\"python3\", \"bot.py\"]\n";
    let inline =
        r#", { kind = "command", name = "snake", dir = "snake", command = ["python3", "bot.py"] }"#;
    for (before, added, after) in [
        (
            "# é\n[[players]] # a\nkind='greedy'\n# goal = 'empty'\n",
            table,
            "\n# b\n[[computers]]\nkind='random'\n",
        ),
        (
            "[[players]]\nkind='minimax'\n[players.sweep]\ndepth = [\n 1,\n]  # c\n",
            table,
            "[time]\n",
        ),
        ("games = 3\n", table, ""),
        ("players = [\n  { kind = 'greedy' }", inline, ", # d\n]\n"),
    ] {
        for line_end in ["\n", "\r\n"] {
            let workspace =
                Workspace::with_config([before, after].concat().replace('\n', line_end));
            workspace.ok("new snake --lang python --enter");
            assert_eq!(
                workspace.read("arena.toml"),
                [before, added, after].concat().replace('\n', line_end)
            );
        }
    }
}

#[test]
fn a_config_that_cannot_take_the_bot_stops_it_from_being_written() {
    for (config, words) in [
        (
            &b"[[players]]\nkind = 'greedy'\nname = 'snake'"[..],
            "named `snake` already",
        ),
        (b"games = ", "not valid TOML"),
        (b"players = []", "give each Player a [[players]] table"),
        (b"# caf\xE9 au lait\ngames = 3", "save it as UTF-8"),
    ] {
        let workspace = Workspace::with_config(config);
        workspace.refuses("new snake --lang python --enter", &[words]);
        assert!(!workspace.path("snake").exists());
        assert_eq!(std::fs::read(workspace.path("arena.toml")).unwrap(), config);
    }
}

#[test]
#[ignore = "needs Python"]
fn the_loop_of_the_guide_works_as_typed_in_an_empty_folder() {
    let commands = crate::support::code_block("docs/guide/improving-a-bot.md", "sh");
    let edit = "sed -i s/default=0,/default=1,/ snake/bot.py";
    let script = commands
        .replace("# ...edit snake/bot.py...", edit)
        .replace("--seconds 300", "--games 300");
    let printed = Workspace::new().shell(&format!("set -e\n{script}"));
    assert_eq!(printed.code, Some(0), "{printed:?}");
    for words in [
        "snake scores higher than snake@v1",
        "params = { room = ",
        "Where games end",
        "plays a good move in",
    ] {
        assert!(
            printed.stdout.contains(words),
            "{words}: {}",
            printed.stdout
        );
    }
}
