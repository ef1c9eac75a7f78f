//! Entrants in other processes, in `play`, `suggest` and `serve`.

use std::process::Stdio;

use crate::mocks::{NOBODY, games, processes_in, with_mocks};
use crate::support::{Printed, Workspace, grid, signal, wait_until};
use crate::views::{grids, run_with_input};

const NO_CLOCK: &str = "games = 2\ntime = { turn_ms = 0, startup_ms = 0 }";

/// Mock bots that go by the first word of their deed, and `apart`, a kind in a process.
pub fn with_bots(deeds: &[&str]) -> Workspace {
    let workspace = with_mocks(NO_CLOCK, deeds);
    let mut config = workspace.read("arena.toml");
    for deed in deeds {
        let word = deed.split(' ').next().unwrap();
        config = config.replace(&format!("name = '{deed}'"), &format!("name = '{word}'"));
    }
    config += "[[players]]\nkind = 'random'\nname = 'apart'\nisolation = 'process'\n";
    workspace.write("arena.toml", config);
    workspace
}

#[test]
fn a_watched_bot_plays_its_game_of_the_tournament_and_is_heard() {
    let workspace = with_bots(&["talk", "spawn", "exit"]);
    workspace.ok("run --out out");
    for (name, rows) in games(&workspace) {
        let row = rows.iter().find(|row| row["game"] == "2").unwrap();
        let watched = workspace.ok(&format!("play --player {name} --game 2"));
        let last = grids(&watched.stdout).pop();
        assert_eq!(last, Some(grid(&row["final_grid"])), "{name}");
        assert!(watched.stdout.contains(&row["detail"]), "{watched:?}");
        assert_eq!(processes_in(&workspace), NOBODY);
    }
    let heard = workspace.ok("play --player talk").stderr;
    assert!(heard.contains("3: # thinking\n"), "{heard}");
    assert!(heard.contains(": on stderr\n"), "{heard}");
}

#[test]
fn a_bot_gives_hints_and_suggestions_and_its_fault_ends_no_game() {
    let workspace = with_bots(&["talk always", "exit 1"]);
    let asked = workspace.ok("suggest 2,0/4,0 --player talk");
    assert!(asked.stdout.ends_with("best: right, says talk\n"));
    assert!(asked.stderr.contains("1: # thinking"), "{asked:?}");
    let apart = workspace.ok("suggest 2,0/4,0 --player apart").stdout;
    assert!(apart.ends_with("best: right, says apart\n"), "{apart}");
    let failed = workspace.arena("suggest 2,0/4,0 --player exit");
    assert_eq!(failed.code, Some(1));
    assert!(failed.stderr.contains("exited with status 3"), "{failed:?}");

    let play = "play --set rules.start='2,0/4,0' --hint";
    let helped = run_with_input(&workspace, &format!("{play} talk"), "hint\nauto\n");
    assert!(helped.stdout.contains("Hint: talk would go right."));
    assert!(helped.stdout.contains("After right"), "{helped:?}");
    let alone = run_with_input(&workspace, &format!("{play} exit"), "hint\nauto\nright\n");
    assert_eq!(alone.stderr.matches("`exit` gave no move").count(), 2);
    assert!(alone.stdout.contains("After right"), "{alone:?}");

    assert_eq!(workspace.read("quits.txt"), "talk\ntalk\n");
    assert_eq!(processes_in(&workspace), NOBODY);
}

#[test]
fn ctrl_c_ends_a_bot_that_thinks_and_is_no_forfeit() {
    for command in ["play", "suggest 2,0/4,0"] {
        let workspace = with_bots(&["spawn_and_sleep 1"]);
        let mut command = workspace.command(&format!("{command} --player spawn_and_sleep"));
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let child = command.spawn().unwrap();
        wait_until("its children", || workspace.path("spawned.txt").exists());
        signal("INT", child.id());
        let printed = Printed::from(child.wait_with_output().unwrap());
        assert_eq!((printed.code, &*printed.stderr), (Some(130), ""));
        assert!(!printed.stdout.contains("forfeit"), "{printed:?}");
        assert_eq!(processes_in(&workspace), NOBODY);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_course_submission_is_watched_and_heard() {
    let workspace = Workspace::with_config(format!(
        "{NO_CLOCK}\nplayers = [{{ kind = 'course', path = 'class/*' }}]"
    ));
    let source = "import random\nclass PlayerAI:\n    def getMove(self, grid):\n        \
        print('hm')\n        return random.choice(grid.getAvailableMoves())\n";
    for name in ["a", "b"] {
        workspace.write(&format!("class/{name}/PlayerAI_3.py"), source);
    }
    workspace.ok("run --out out");
    let watched = workspace.ok("play --player b --game 2");
    let stored = workspace.ok("replay out --player b --game 2");
    assert_eq!(watched.stdout, stored.stdout);
    assert!(watched.stderr.contains("5: hm\n"), "{}", watched.stderr);
    let asked = workspace.ok("suggest 2,0/4,0 --player a").stdout;
    assert!(asked.ends_with("best: right, says a\n"), "{asked}");
}

#[cfg(feature = "web")]
#[test]
fn the_server_shows_what_bots_print_and_ends_them_all() {
    use serde_json::json;

    use crate::serve::Server;

    let deeds = ["talk always", "exit 1", "spawn_and_sleep 1"];
    let mut server = Server::start_in(with_bots(&deeds));
    let offered = server.call("choices", None)["players"].to_string();
    assert!(offered.contains("\"talk\"") && offered.contains("\"apart\""));
    assert!(!offered.contains("\"command\"") && !offered.contains("\"course\""));

    let watch = |player| server.open(json!({ "seed": "1", "game": 1, "player": player }));
    let step = json!({ "action": "step", "turns": 1 });
    let said = server.call(&watch("talk").0, Some(step.clone()));
    assert!(
        said["lines"].to_string().contains("1: # thinking"),
        "{said}"
    );
    let apart = server.call(&watch("apart").0, Some(step.clone()));
    assert_eq!(apart["frames"][0]["moves"], 1);

    let (own, _) = server.open(json!({ "seed": "1", "game": 1 }));
    let failed = server.call(&own, Some(json!({ "action": "hint", "player": "exit" })));
    assert!(failed["fault"].to_string().contains("status 3"), "{failed}");
    assert!(failed["lines"].to_string().contains("1: first words"));
    assert!(failed["end"].is_null());

    let line = format!("POST /api/{}", watch("spawn_and_sleep").0);
    let _unanswered = server.begin(&line, &[], &step.to_string());
    wait_until("the bot's children", || {
        server.workspace.path("spawned.txt").exists()
    });
    assert_eq!(server.stop(), Some(130));
    assert_eq!(processes_in(&server.workspace), NOBODY);
    assert_eq!(server.workspace.read("quits.txt"), "talk\n");
}
