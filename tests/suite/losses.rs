//! `review --all`, the positions that it saves, and the report's "Where games end".

use arena2048::Grid;

use crate::support::{Workspace, read_csv};

/// The section "What stands out", on one line.
fn highlights(player: &str) -> String {
    let workspace = Workspace::new();
    workspace.planted(&format!(
        "run --games 20 --set time.turn_ms=0 --only {player}"
    ));
    let page = workspace
        .ok("review --all --judge expectimax:depth=2")
        .stdout;
    let section = page
        .split_once("What stands out")
        .unwrap()
        .1
        .split_once("\n\n")
        .unwrap()
        .0;
    Vec::from_iter(section.split_whitespace()).join(" ")
}

#[test]
fn a_player_that_is_careless_from_some_tile_on_is_told_so() {
    for tile in [256, 1024] {
        let found = highlights(&format!("flawed:depth=2,from={tile},chance=0.2"));
        assert!(
            found.contains(&format!("much worse once it has {tile}:")),
            "{found}"
        );
        assert!(!found.contains("corner"), "{found}");
    }
}

#[test]
fn a_player_that_leaves_its_corner_is_told_so() {
    let found = highlights("flawed:depth=2,flaw=corner,chance=0.05");
    assert!(
        found.contains("out of the corner") && !found.contains("much worse"),
        "{found}"
    );
}

#[test]
fn a_player_without_those_flaws_is_told_of_neither() {
    for (player, start) in [
        ("greedy", "It walks into dead ends"),
        ("minimax:depth=2", "No stage is much looser"),
    ] {
        let found = highlights(player);
        assert!(found.starts_with(start), "{found}");
    }
}

#[test]
fn saved_positions_come_from_the_games_and_tell_players_apart() {
    let workspace = Workspace::with_config(
        "games = 12\ntime.turn_ms = 0\nrecord_moves = true\nplayers = [{ kind = 'greedy' }, { kind = 'random' }]",
    );
    workspace.ok("run --out out");
    workspace.refuses("review out --all", &["--player", "greedy"]);
    let review = "review out --all --player greedy --judge expectimax:depth=2 --positions bad.csv";
    workspace.ok(review);
    workspace.refuses(review, &["bad.csv already exists"]);

    let (moves, positions) = (
        read_csv(workspace.path("out/moves.csv")),
        read_csv(workspace.path("bad.csv")),
    );
    assert!((12..=48).contains(&positions.len()));
    for position in &positions {
        let is_it = |row: &&crate::support::Row| {
            ["game", "turn"].iter().all(|&it| row[it] == position[it]) && row["player"] == "greedy"
        };
        let played = moves.iter().find(is_it).unwrap();
        assert_eq!(
            (&played["grid"], &played["direction"]),
            (&position["grid"], &position["played"])
        );
        assert_eq!(
            position["why"] == "mistake",
            !position["good"].contains(&position["played"])
        );
    }
    let right = |player: &str| {
        let said = workspace
            .ok(&format!("check {player} --positions bad.csv"))
            .stdout;
        said.split(' ').nth(6).unwrap().parse::<usize>().unwrap()
    };
    assert!(
        2 * right("greedy") < positions.len() && right("expectimax:depth=3") + 2 >= positions.len()
    );
}

#[test]
fn positions_are_read_as_people_write_them_and_a_fault_is_placed() {
    let workspace = Workspace::new();
    let check = "check greedy --set rules.size=2 --positions mine.csv";
    workspace.write(
        "mine.csv",
        "My suite\r\nGrid;Good;note\r\n2 2 / 4 8;L, Right;x\r\n2,2/4,0;down\r\n2,0/0,0;\r\n",
    );
    let printed = workspace.ok(check);
    assert!(
        printed.stdout.contains("a good move in 1 of 2 positions"),
        "{printed:?}"
    );
    assert!(printed.stderr.contains("left out 1 position"));
    workspace.refuses(
        "check greedy --positions mine.csv",
        &["add --set rules.size=2x2"],
    );
    for (text, words) in [
        (
            "grid,good\n\"2,2/4,8\",up",
            "line 2, column 2 (good): expected moves that are legal",
        ),
        ("grid\n2 2/4 8\n2 3/4 8", "line 3, column 1 (grid)"),
        (
            "grid\n2 2/4 8\n2 2 2/4 8 8",
            "this grid is 2x3, and the first is 2x2",
        ),
        ("grid\n2 2/4 8", "names no good moves"),
        ("grid\n", "no positions"),
    ] {
        workspace.write("mine.csv", text);
        workspace.refuses(check, &["mine.csv", words]);
    }
}

#[test]
fn games_start_from_the_grids_on_which_a_run_entered_a_stage() {
    let workspace =
        Workspace::with_config("games = 9\ntime.turn_ms = 0\nplayers = [{ kind = 'greedy' }]");
    workspace.ok("run --out out");
    workspace.ok("review out --all --stage 64+32 --positions sub/starts.csv");
    let starts = read_csv(workspace.path("sub/starts.csv"));
    assert_eq!(starts.len(), 9);
    for start in &starts {
        let mut tiles = Vec::from_iter(
            start["grid"]
                .parse::<Grid>()
                .unwrap()
                .tiles()
                .map(|it| it.1.value()),
        );
        tiles.sort();
        assert!(tiles.ends_with(&[32, 64]), "{start:?}");
    }
    workspace.write(
        "sub/late.toml",
        workspace.read("arena.toml") + "\nrules.start = 'starts.csv'\nrecord_moves = true",
    );
    workspace.ok("run sub/late.toml --out late --jobs 1");
    let mut first_moves = read_csv(workspace.path("late/moves.csv"));
    first_moves.retain(|row| row["turn"] == "1");
    assert!(
        first_moves
            .iter()
            .map(|row| &row["grid"])
            .eq(starts.iter().map(|row| &row["grid"]))
    );

    // The record has the grids themselves.
    std::fs::remove_file(workspace.path("sub/starts.csv")).unwrap();
    workspace.ok("verify late");
    workspace.refuses("run sub/late.toml", &["starts.csv"]);
    assert_eq!(
        workspace
            .arena("review out --all --stage 8192 --positions none.csv")
            .code,
        Some(1)
    );
}

#[test]
fn the_report_gives_the_chance_of_losing_in_each_stage() {
    let workspace = Workspace::new();
    let rows = ["64,16/8,2"; 3]
        .into_iter()
        .chain(["64,32/8,2"; 6])
        .chain(["256,2/4,64"]);
    let row = |grid: &str| format!("a,100,{},\"{grid}\"\n", grid.split(',').next().unwrap());
    workspace.write(
        "games.csv",
        format!(
            "player,score,max_tile,final_grid\n{}",
            String::from_iter(rows.map(row))
        ),
    );
    workspace.ok("report games.csv --out out");
    let page = workspace.read("out/report.html");
    for words in [
        "Where games end",
        "3 of 10 games; 95% interval: 11% to 60%",
        "6 of 7 games",
        "0 of 1 game",
        "1 of 1 game",
    ] {
        assert!(page.contains(words), "{words}");
    }
}
