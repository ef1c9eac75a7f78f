//! `play`, `replay` and `suggest` without a terminal, and grids as people type them.

use std::io::Write;
use std::process::Stdio;

use arena2048::Grid;
use serde_json::{Value, json};

use crate::support::{Printed, Workspace, grid, read_csv};

const CONFIG: &str = "games = 4\nseed = 7\ntime.turn_ms = 0\n\
    players = [{ kind = 'random', name = 'dice' }, { kind = 'greedy' }]";

pub fn run_with_input(workspace: &Workspace, arguments: &str, input: impl AsRef<[u8]>) -> Printed {
    let mut command = workspace.command(arguments);
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(input.as_ref()).unwrap();
    drop(stdin);
    child.wait_with_output().unwrap().into()
}

/// The grids of plain output, which `suggest` must be able to read back.
pub fn grids(output: &str) -> Vec<Grid> {
    let read = |paragraph: &str| {
        let is_row = |line: &&str| !line.contains(char::is_alphabetic);
        let rows = paragraph.lines().filter(is_row);
        Grid::from_typed(&rows.collect::<Vec<_>>().join("\n")).unwrap()
    };
    let turns = output
        .split("\n\n")
        .filter(|part| part.starts_with("Score"));
    turns.map(read).collect()
}

#[test]
fn grids_are_read_as_people_type_them() {
    for typed in [
        "2,0,0/0,4,0/0,0,1024",
        " 2 0 0 / 0 4 0 / 0 0 1024 / ",
        "\u{feff}2 . .\r\n. 4 .\r\n\r\n. . 1024\r\n",
        "2 - -\\n- 4 -\\n- - 1024",
        "2, _, _,\n_, 4, _,\n_, _, 1024",
        "2 0 0; 0 4 0; 0 0 1024",
        "[2 0 0; 0 4 0; 0 0 1024]",
        "2;0;0\n0;4;0\n0;0;1024",
        "2,,\n,4,\n,,1024\n",
        "2\t\t\n\t4\t\n\t\t1024\n",
        "\t2 0 0\n\t0 4 0\n\t0 0 1024",
        "[[2, 0, 0], [0, 4, 0], [0, 0, 1024]]",
        "[\n [\n  2,\n  null,\n  0\n ],\n [0, 4, None,],\n [\"\", \"0\", \"1024\"],\n]",
        "[[   2.    0.    0.]\n [   0.    4.    0.]\n [   0.    0. 1024.]]",
        "grid = np.array([[2, 0, 0], [0, 4, 0], [0, 0, 1024]], dtype=int)",
        "int board[3][3] = {{2, 0, 0}, {0, 4, 0}, {0, 0, 1024}};",
        "((2, 0, 0), (0, 4, 0), (0, 0, 1024))",
        "2 0 0 0 4 0 0 0 1024",
        "```text\n2,0,0\n0,4,0\n0,0,1024\n```\n",
        "2.000e+00 0.000e+00 0e0\n0 4E+00 0\n0 0 1.024000000000000000e+03",
        "[2,0,0,0,4,0,0,0,1024]",
        "+--+--+--+\n| 2 |  |  |\n+--+--+--+\n|  | 4 |  |\n|--|--|--|\n|  |  | 1024 |\n+--+--+--+",
        "   2*    .     .\n   .     4     .\n   .     .  1024",
    ] {
        let read = Grid::from_typed(typed).map_err(|error| error.to_string());
        assert_eq!(read, Ok(grid("2,0,0/0,4,0/0,0,1024")), "{typed:?}");
    }
    for (typed, meant) in [
        ("- -\n- 2", "0,0/0,2"),
        ("---\n2 4\n8 16", "2,4/8,16"),
        ("2,4,\n8,16,", "2,4/8,16"),
        (",,\n2,,", "0,0,0/2,0,0"),
        ("\t\n2\t4", "0,0/2,4"),
        ("2,4,/8,16,2", "2,4,0/8,16,2"),
    ] {
        assert_eq!(Grid::from_typed(typed), Ok(grid(meant)), "{typed:?}");
    }
}

#[test]
fn text_that_is_not_a_grid_is_refused_with_its_place() {
    for (typed, reason) in [
        ("2 3 / 0 0", "row 0, column 1, found \"3\""),
        ("2 0 / 0 -4", "row 1, column 1, found \"-4\""),
        ("2 0 / 0 2.048", "found \"2.048\""),
        ("2 0 / 0 2.5", "found \"2.5\""),
        ("2 0 0 / 0 4", "expected 3 cells in row 1"),
        ("[[2, 0], [0, 4], [0, 2", "found \"[[2\""),
        ("2 0 / 0 1.02e3", "found \"1020\""),
        ("My grid\n2 0 0\n0 4 0", "row 0, column 0, found \"My\""),
        ("2 0\n0 1,024", "row 1, column 1, found \"1\""),
        ("2 0 0 0 4", "found 1x5"),
        ("", "found 1x1"),
    ] {
        let error = Grid::from_typed(typed).unwrap_err().to_string();
        assert!(error.contains(reason), "{typed:?}: {error}");
    }
}

#[test]
fn suggest_rates_every_legal_move() {
    let workspace = Workspace::new();
    let ask = |arguments: &str, grid: &str| {
        let printed = run_with_input(
            &workspace,
            &format!("suggest - --no-clock {arguments}"),
            grid,
        );
        assert_eq!(printed.code, Some(0), "{}", printed.stderr);
        printed.stdout
    };
    let json = |arguments: &str, grid: &str| {
        serde_json::from_str::<Value>(&ask(&format!("--json {arguments}"), grid)).unwrap()
    };

    let rated = json("--player expectimax:depth=2", "64 64 8\n2 4 .");
    assert_eq!(
        (&rated["grid"], &rated["depth"]),
        (&json!("64,64,8/2,4,0"), &json!(2))
    );
    let moves = rated["moves"].as_array().unwrap();
    assert_eq!((moves.len(), &moves[0]["direction"]), (3, &rated["best"]));
    for entry in moves {
        assert_eq!(
            entry["points"],
            if entry["direction"] == "down" { 0 } else { 128 }
        );
    }
    assert!(moves[0]["value"].as_f64().unwrap() >= moves[1]["value"].as_f64().unwrap());

    let named = ask("--player greedy", "2 . / 2 4");
    assert!(
        named.ends_with("best: up, says greedy\n") && !named.contains("value"),
        "{named}"
    );

    assert!(ask("", "2 4 / 4 2").ends_with("Game over! No move is left.\n"));
    assert_eq!(json("", "2 4 / 4 2")["moves"], json!([]));
    assert!(
        workspace
            .ok("suggest -,2/-,- --no-clock")
            .stdout
            .contains("best: ")
    );
    let unquoted = workspace.ok("suggest 2 - / 4 . --player greedy").stdout;
    assert!(unquoted.ends_with("best: right, says greedy\n"));
    for (bad, reason) in [
        ("0,0/0,0", "it has no tile"),
        ("2,0/0,x", "found \"x\""),
        ("-", "it is empty"),
    ] {
        let printed = workspace.arena(&format!("suggest {bad}"));
        assert!(
            printed.code == Some(2) && printed.stderr.contains(reason),
            "{printed:?}"
        );
    }
}

#[test]
fn a_watched_game_and_its_replay_are_the_game_of_the_tournament() {
    let workspace = Workspace::with_config(CONFIG);
    workspace.ok("run");
    let rows = read_csv(workspace.path("results/arena-001/games.csv"));
    let row = rows
        .iter()
        .find(|row| row["player"] == "dice" && row["game"] == "3");

    let watched = workspace.ok("play --player dice --game 3").stdout;
    assert_eq!(
        grids(&watched).last(),
        Some(&grid(&row.unwrap()["final_grid"]))
    );
    assert!(watched.starts_with("dice against random; seed 7, game 3; rules classic\n"));
    assert!(watched.ends_with("Game over! No move is left.\n"));
    assert_eq!(
        workspace.ok("replay --player dice --game 3").stdout,
        watched
    );
    let fifth = workspace.ok("replay results/arena-001 --player dice --game 3 --move 5");
    assert_eq!(grids(&fifth.stdout), [grids(&watched)[5]]);

    let score = |row: &&crate::support::Row| row["score"].parse::<u64>().unwrap();
    let (best, worst) = (rows.iter().max_by_key(score), rows.iter().min_by_key(score));
    for (flag, row) in [("", best), ("--best", best), ("--worst", worst)] {
        let end = workspace.ok(&format!("replay --end {flag}")).stdout;
        assert_eq!(grids(&end), [grid(&row.unwrap()["final_grid"])]);
    }
    for (arguments, reason) in [
        ("--forfeit", "no replay of a forfeit"),
        ("--game 9", "its games go from 1 to 4"),
        ("--player dise", "did you mean `dice`"),
        ("--move 99999", "there is no move 99999"),
        (".", "not the folder of a run"),
    ] {
        let printed = workspace.arena(&format!("replay {arguments}"));
        assert!(
            printed.code == Some(2) && printed.stderr.contains(reason),
            "{printed:?}"
        );
    }
}

#[test]
fn play_follows_its_input_line_by_line() {
    let workspace = Workspace::with_config(format!("{CONFIG}\nrules.start = '1024,1024,0/0,0,0'"));
    let input = "up\r\n\nL\nundo\n sideways\nleft\nhint\nauto\nrestart\nquit\nright\n";
    let printed = run_with_input(&workspace, "play --seed 3 --hint greedy", input);

    let [start, won, undone, again, auto, restarted] = grids(&printed.stdout)[..] else {
        panic!("{printed:?}")
    };
    assert_eq!([undone, restarted, again], [start, start, won]);
    assert_ne!(auto, won);
    for said in [
        "Target 2048",
        "You win! Keep going for 4096.",
        "Hint: greedy would go",
    ] {
        assert!(printed.stdout.contains(said), "{printed:?}");
    }
    assert!(printed.stderr.contains("line 1: up changes nothing"));
    assert!(printed.stderr.contains("line 5: expected up, down"));
    assert_eq!(printed.code, Some(2));
}

#[test]
fn with_keys_wasd_d_goes_right_and_no_other_initial_is_a_move() {
    let workspace = Workspace::with_config(format!("{CONFIG}\nrules.start = '0,0,0/0,2,0/0,0,0'"));
    let play = |flags, moves: &str| {
        let input = moves.replace(' ', "\nundo\n");
        run_with_input(&workspace, &format!("play --seed 3 {flags}"), input)
    };
    let (by_keys, by_initials) = (play("--keys wasd", "w a S d down"), play("", "u l d r d"));
    assert_eq!(grids(&by_keys.stdout).len(), 10);
    assert_eq!(
        (by_keys.code, by_keys.stdout),
        (Some(0), by_initials.stdout)
    );

    let refused = play("--keys wasd", "l");
    assert_eq!(refused.code, Some(2));
    assert!(refused.stderr.contains("(or w, s, a, d)"), "{refused:?}");
}

#[test]
fn play_takes_any_size_and_preset_and_a_random_seed_by_default() {
    let workspace = Workspace::new();
    let title = |arguments: &str| {
        let printed = run_with_input(&workspace, &format!("play {arguments}"), "");
        printed.stdout.lines().next().unwrap().to_owned()
    };
    assert_eq!(
        title("--size 3x5 --preset double --computer adversarial --game 2"),
        "You against adversarial; seed 1, game 2; rules double size=3x5"
    );
    assert_ne!(title(""), title(""));
    assert!(title("--set seed=4").contains("seed 4,"));
    let printed = workspace.arena("play --size 9");
    assert!(
        printed.code == Some(2) && printed.stderr.contains("--size"),
        "{printed:?}"
    );
}
