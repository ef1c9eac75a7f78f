//! `save`, and playing what it has saved.

use std::fs;

use crate::mocks::{SHORT, copy};
use crate::support::{Workspace, games_without_times, read_csv};

/// A bot that prints the word in a file beside its folder, and its arguments, to its log.
fn with_bot(keys: &str) -> Workspace {
    let workspace = Workspace::with_config(format!(
        "{SHORT}\n[[players]]\nkind = 'command'\nname = 'mine'\ndir = 'mine'\n{keys}"
    ));
    copy(&workspace, "tests/programs/mock_bot.sh", "mine/mock_bot.sh");
    workspace.write(
        "mine/bot.sh",
        ". ../lib/secret_word.sh; echo \"# $word $*\"; exec sh mock_bot.sh",
    );
    workspace.write("lib/secret_word.sh", "word=first");
    workspace
}

/// What each Player of a run has printed.
fn printed(workspace: &Workspace, arguments: &str) -> Vec<String> {
    let _ = fs::remove_dir_all(workspace.path("out"));
    workspace.ok(&format!("run --games 1 --out out {arguments}"));
    let logs = fs::read_dir(workspace.path("out/logs")).unwrap().flatten();
    let said = |log: String| log.rsplit_once("# ").unwrap().1.trim().to_owned();
    let mut all = Vec::from_iter(logs.map(|log| said(fs::read_to_string(log.path()).unwrap())));
    all.sort();
    all
}

#[test]
fn a_version_plays_its_own_files_and_options_wherever_it_is_moved() {
    let workspace = with_bot("command = 'sh bot.sh'\nparams.room = 1");
    assert_eq!(workspace.ok("save mine old").stderr, "");
    workspace.write("lib/secret_word.sh", "word=second");
    workspace.ok("save mine:params.room=2 newer");
    assert_eq!(
        printed(
            &workspace,
            "--only mine@* --only mine --only mine@old:params.room=3"
        ),
        [
            "first --room=1",
            "first --room=3",
            "second --room=1",
            "second --room=2"
        ]
    );
    let names = read_csv(workspace.path("out/entrants.csv"))
        .into_iter()
        .map(|row| row["name"].clone());
    assert!(names.take(3).eq(["mine@old", "mine@newer", "mine"]));
    assert!(workspace.read("out/report.html").contains("mine: progress"));
    assert!(
        workspace
            .ok("list")
            .stdout
            .contains("  mine@old    room=1\n  mine@newer  room=2\n")
    );

    let elsewhere = Workspace::with_config(format!(
        "{SHORT}\nplayers = [{{ kind = 'mine@*', params.room = 9 }}]"
    ));
    fs::rename(workspace.path("versions"), elsewhere.path("versions")).unwrap();
    drop(workspace);
    assert_eq!(
        printed(&elsewhere, ""),
        ["first --room=9", "second --room=9"]
    );
    elsewhere.ok("run out --resume --games 2");
}

#[test]
fn whole_paths_lead_to_the_copies_and_an_interpreter_stays_where_it_is() {
    let workspace = with_bot("");
    std::os::unix::fs::symlink("/bin/sh", workspace.path("mine/shell")).unwrap();
    let script = workspace.path("mine/bot.sh");
    workspace.write(
        "arena.toml",
        workspace.read("arena.toml") + &format!("command = ['./shell', {script:?}]"),
    );
    workspace.ok("save mine v1");
    fs::remove_file(&script).unwrap();
    fs::remove_file(workspace.path("arena.toml")).unwrap();
    assert_eq!(
        printed(&workspace, "--only mine@v1 --set time.turn_ms=0"),
        ["first"]
    );
    assert!(!workspace.path("versions/mine@v1/code/mine/shell").exists());
}

#[test]
fn a_version_is_never_replaced_and_never_plays_once_it_is_edited() {
    let workspace = with_bot("command = 'sh bot.sh'");
    workspace.ok("save mine v1");
    assert!(
        workspace
            .ok("save mine v1")
            .stdout
            .contains("saved already, with the same")
    );
    workspace.refuses(
        "save mine:params.a=1 v1",
        &["other code or options", "versions/mine@v1"],
    );
    workspace.write("lib/secret_word.sh", "word=second");
    workspace.refuses("save mine v1", &["other code or options"]);
    assert_eq!(printed(&workspace, "--only mine@v1"), ["first"]);
    assert_eq!(fs::read_dir(workspace.path("versions")).unwrap().count(), 1);

    workspace.refuses("save mine ../v2", &["expected a version"]);
    workspace.refuses("check mine@v2", &["has no version `v2`", "v1"]);
    workspace.refuses("check other@v1", &["no version of that name is saved"]);
    workspace.write("versions/mine@v1/code/lib/secret_word.sh", "word=third");
    workspace.refuses(
        "check mine@v1",
        &[
            "has changed since it was saved",
            "lib/secret_word.sh differs",
        ],
    );
    let file = "versions/mine@v1/version.toml";
    workspace.write(
        file,
        workspace.read(file).replace("format = 1", "format = 2"),
    );
    workspace.refuses("check mine@v1", &["upgrade arena2048"]);
}

#[test]
fn versions_beside_a_bot_are_no_part_of_it() {
    let workspace = Workspace::with_config(format!(
        "{SHORT}\nplayers = [{{ kind = 'command', name = 'here', dir = '.', command = 'sh bot.sh' }}]"
    ));
    copy(&workspace, "tests/programs/mock_bot.sh", "bot.sh");
    workspace.ok("run --out out");
    workspace.ok("save here v1");
    workspace.ok("run --out out --resume --games 4");
}

#[test]
fn a_copy_that_lacks_a_file_is_not_saved() {
    let workspace = with_bot("command = 'sh bot.sh'");
    workspace.write(
        "mine/bot.sh",
        "name=extra; . ./$name.inc; exec sh mock_bot.sh",
    );
    workspace.write("mine/extra.inc", "");
    workspace.refuses("save mine v1", &["nothing was saved", "`files`"]);
    // The script in the command is kept whatever `files` says.
    let files = "files=['mine/mock_bot.sh','mine/extra.inc']";
    assert_eq!(workspace.ok(&format!("save mine:{files} v1")).stderr, "");

    workspace.write("mine/bot.sh", "exit 1");
    let warning = workspace.ok("save mine v2").stderr;
    assert!(warning.contains("saved, but does not play"), "{warning}");
}

#[test]
fn data_is_kept_even_if_it_looks_like_a_log_and_a_whole_path_is_warned_of() {
    let workspace = with_bot("command = 'sh bot.sh'");
    let script =
        |file: &str| format!("echo \"# $(cat {file})\"; : >/dev/null; exec sh mock_bot.sh");
    workspace.write("mine/bot.sh", script("weights.txt"));
    workspace.write("mine/weights.txt", "first");
    assert_eq!(workspace.ok("save mine v1").stderr, "");
    workspace.write("mine/weights.txt", "second");
    assert_eq!(printed(&workspace, "--only versions/mine@v1/"), ["first"]);

    let whole = workspace.path("mine/weights.txt").display().to_string();
    workspace.write("mine/bot.sh", script(&whole));
    assert!(workspace.ok("save mine v2").stderr.contains(&whole));
    for command in ["play --player mine@*", "compare mine mine@*"] {
        workspace.refuses(command, &["`mine@v1`, `mine@v2`"]);
    }
    workspace.refuses("check mine:room=1", &["`params.room`"]);
}

#[test]
fn a_default_of_a_saved_kind_follows_the_option_that_it_depends_on() {
    let workspace = Workspace::with_config(format!("{SHORT}\nplayers = [{{ kind = 'random' }}]"));
    workspace.ok("save expectimax:depth=1 v1");
    let games = |folder: &str, player: &str| {
        workspace.ok(&format!(
            "run --out {folder} --only {player}evaluation=steep,name=a"
        ));
        games_without_times(workspace.path(folder))
    };
    assert_eq!(
        games("a", "expectimax@v1:"),
        games("b", "expectimax:depth=1,")
    );

    let tuned = workspace
        .ok("tune expectimax@v1 depth=1..2 --games 200")
        .stdout;
    assert!(
        tuned.contains("[[players]]\nkind = \"expectimax@v1\"\nparams = { depth = "),
        "{tuned}"
    );
}

#[test]
fn a_rust_players_version_plays_the_same_games_in_a_program_that_lacks_its_kind() {
    let workspace = Workspace::with_config(
        "games = 3\ntime = { turn_ms = 0, startup_ms = 0 }\n\
         players = [{ kind = 'flawed', depth = 1, from = 0, evaluation = 'ntuple', weights = 'net' }]",
    );
    workspace.ok("train --games 20 --tuples 0,1/1,2 --out net");
    workspace.planted("save flawed v1");
    workspace.planted("run --out before --set players.flawed.name=a");
    workspace.planted("run --out varied --set players.flawed.name=a --set players.a.chance=0.5");
    fs::remove_file(workspace.path("net")).unwrap();

    workspace.refuses("run", &["its saved versions still play"]);
    for (folder, options) in [("before", ""), ("varied", ",chance=0.5")] {
        workspace.ok(&format!(
            "run --out {folder}-again --only flawed@v1:name=a{options}"
        ));
        let [then, now] =
            ["", "-again"].map(|it| games_without_times(workspace.path(&format!("{folder}{it}"))));
        assert_eq!(then, now);
    }
}
