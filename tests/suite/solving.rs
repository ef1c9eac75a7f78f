//! `solve`, both kinds of `perfect`, and the share of the best mean.

use std::fs;

use serde_json::Value;

use crate::support::{Row, Workspace, games_without_times, read_csv};

fn solve(workspace: &Workspace, arguments: &str) -> Value {
    serde_json::from_str(&workspace.ok(&format!("solve --json {arguments}")).stdout).unwrap()
}

/// Compares as many digits as the published figure has.
#[track_caller]
fn assert_digits(found: &Value, published: &str) {
    let digits = published.split_once('.').map_or(0, |(_, tail)| tail.len());
    assert_eq!(format!("{:.digits$}", found.as_f64().unwrap()), published);
}

#[track_caller]
fn assert_figures(answers: &Value, figures: [&str; 3], chances: [(&str, &str); 2]) {
    for (key, figure) in ["positions", "best_mean_score", "forced_tile"]
        .iter()
        .zip(figures)
    {
        assert_digits(&answers[key], figure);
    }
    for (tile, chance) in chances {
        assert_digits(&answers["chances"][tile], chance);
    }
}

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

#[test]
fn the_smallest_boards_have_their_known_figures() {
    let workspace = Workspace::new();
    let chances = [("16", "0.962511"), ("32", "0.082887")];
    assert_figures(
        &solve(&workspace, "--size 2"),
        ["110", "66.964149", "8"],
        chances,
    );
    for size in ["--size 2x3", "--size 3x2"] {
        let chances = [("64", "0.939264"), ("128", "0.056992")];
        assert_figures(
            &solve(&workspace, size),
            ["21752", "480.258272", "16"],
            chances,
        );
    }
    assert_digits(
        &solve(&workspace, "--size 2x3 --tile 64")["chances"]["64"],
        "0.939264",
    );
    let text = workspace.ok("solve --size 2x3").stdout;
    assert!(
        text.contains("480.258272") && text.contains("0.056992"),
        "{text}"
    );
}

#[test]
#[ignore = "needs a minute, and 500 MB of disk"]
fn three_by_three_has_its_published_figures() {
    let chances = [("512", "0.736774"), ("1024", "0.011338")];
    let answers = solve(&Workspace::new(), "--size 3x3");
    assert_figures(&answers, ["48713519", "5468.4868", "32"], chances);
}

#[test]
fn what_cannot_be_solved_is_refused_before_anything_is_written() {
    let workspace = Workspace::with_config("players = [{ kind = 'perfect' }]");
    for (command, reason) in [
        (
            "solve --size 3x4",
            "roughly 14 TB, and the limit is 9 cells",
        ),
        ("solve --size 8", "roughly 10^116 bytes"),
        ("solve --size 1x9", "2 to 8 each"),
        ("solve --size 2 --tile 24", "a power of two"),
        (
            "solve --size 3 --set rules.max_moves=100",
            "raise it to 1020",
        ),
        ("solve --set rules.start=65536,0/0,2", "less than 65536"),
        ("run", "a 4x4 board is too large to solve"),
        ("run --set players.perfect.sandbox=true", "hide the cache"),
        ("run --set players.perfect.goal=24", "or a tile like 512"),
    ] {
        let printed = workspace.arena(command);
        assert_eq!(printed.code, Some(2), "{command}: {printed:?}");
        assert!(printed.stderr.contains(reason), "{command}: {printed:?}");
    }
    assert!(!workspace.path("cache").exists());

    workspace.write("cache", "a file");
    let printed = workspace.arena("solve --size 2");
    assert_eq!(printed.code, Some(1));
    assert!(printed.stderr.contains("ARENA2048_CACHE"), "{printed:?}");
}

#[test]
fn concurrent_builds_agree_and_damage_is_repaired() {
    let workspace = Workspace::new();
    let answers = std::thread::scope(|scope| {
        let builds = [(); 3].map(|()| scope.spawn(|| solve(&workspace, "--size 2x3")));
        builds.map(|build| build.join().unwrap())
    });
    assert!(answers.iter().all(|other| *other == answers[0]));

    for table in fs::read_dir(workspace.path("cache")).unwrap() {
        let layer = table.unwrap().path().join("6.layer");
        let mut bytes = fs::read(&layer).unwrap();
        *bytes.last_mut().unwrap() ^= 0x40;
        fs::remove_file(&layer).unwrap();
        fs::write(layer, bytes).unwrap();
    }
    assert_eq!(solve(&workspace, "--size 2x3"), answers[0]);
}

#[test]
fn the_cache_is_listed_and_cleared_of_tables_alone() {
    let workspace = Workspace::new();
    assert!(
        workspace
            .ok("solve --cache")
            .stdout
            .starts_with("No tables in")
    );
    let answers = solve(&workspace, "--size 2x2");
    solve(&workspace, "--size 2x3");
    workspace.write("cache/thesis-v1-final/about.txt", "My thesis, version 1");
    let names = |listed: &Value| {
        let tables = listed["tables"].as_array().unwrap().iter();
        Vec::from_iter(tables.map(|table| table["name"].as_str().unwrap().to_owned()))
    };
    let all = names(&solve(&workspace, "--cache"));
    assert_eq!(
        all.len() + 1,
        fs::read_dir(workspace.path("cache")).unwrap().count()
    );

    let about = fs::read(workspace.path(&format!("cache/{}/about.txt", all[0]))).unwrap();
    let backup = format!("cache/{}.backup/about.txt", all[0]);
    workspace.write(&backup, about);
    for name in ["thesis", ""] {
        let unknown = workspace.arena(&format!("solve --clear-cache={name}"));
        assert_eq!(unknown.code, Some(2), "{unknown:?}");
    }
    let lock = fs::File::open(workspace.path(&format!("cache/{}/.lock", all[0]))).unwrap();
    lock.lock().unwrap();
    let busy = workspace.arena("solve --clear-cache");
    assert!(busy.stderr.contains("is being built"), "{busy:?}");
    lock.unlock().unwrap();

    let left = solve(&workspace, "--clear-cache 2x3");
    assert_eq!(names(&left), all[..all.len() / 2]);
    assert!(left["bytes"].as_u64() >= answers["bytes"].as_u64());
    assert_eq!(solve(&workspace, "--clear-cache")["bytes"], 0);
    assert!(workspace.path("cache/thesis-v1-final/about.txt").exists());
    assert!(workspace.path(&backup).exists());
    assert_eq!(solve(&workspace, "--size 2x2"), answers);
}

#[test]
fn perfect_scores_what_was_computed_and_the_report_gives_shares() {
    for preset in ["classic", "course", "double"] {
        let workspace = Workspace::with_config(format!(
            "games = 4000\nreplays = 'none'\ntime.turn_ms = 0\nrules = {{ preset = '{preset}', size = '2x3' }}\n\
             players = [{{ kind = 'perfect' }}, {{ kind = 'perfect', name = 'tile', goal = 64 }}, {{ kind = 'greedy' }}]"
        ));
        let printed = workspace.ok("run --out out").stdout;
        let answers = solve(&workspace, "");
        let best = answers["best_mean_score"].as_f64().unwrap();
        let summary = read_csv(workspace.path("out/summary.csv"));
        let row = |name| summary.iter().find(|row| row["player"] == name).unwrap();

        let error = number(row("perfect"), "sd_score") / 4000_f64.sqrt();
        assert!((number(row("perfect"), "mean_score") - best).abs() < 3.0 * error);
        let chance = answers["chances"]["64"].as_f64().unwrap();
        let error = (chance * (1.0 - chance) / 4000.0).sqrt();
        assert!((number(row("tile"), "reach_64") - chance).abs() < 3.0 * error);

        let share = number(row("greedy"), "share_of_best");
        assert!((share * best - number(row("greedy"), "mean_score")).abs() < 1e-3);
        for shown in [printed, workspace.read("out/report.html")] {
            assert!(shown.contains(&format!("{:.1}%", 100.0 * share)), "{shown}");
        }
    }
}

#[test]
fn a_report_starts_no_long_build() {
    let workspace = Workspace::with_config("rules.size = 3\nplayers = [{ kind = 'greedy' }]");
    assert!(!workspace.ok("run --out out").stdout.contains("of best"));
    assert_eq!(
        read_csv(workspace.path("out/summary.csv"))[0]["share_of_best"],
        ""
    );
    assert!(!workspace.path("cache").exists());
}

#[test]
fn the_forced_tile_is_both_a_floor_and_a_ceiling() {
    let workspace = Workspace::with_config(
        "games = 200\ntime.turn_ms = 0\nrules.size = '2x3'\n\
         players = [{ kind = 'perfect', goal = 'force' }, { kind = 'expectimax' }]\n\
         computers = [{ kind = 'perfect', picks_value = true }, { kind = 'adversarial', picks_value = true }, { kind = 'random' }]",
    );
    workspace.ok("run --out out");
    for game in read_csv(workspace.path("out/games.csv")) {
        let tile = number(&game, "max_tile");
        assert_eq!(game["outcome"], "no_moves");
        assert!(game["player"] != "perfect" || tile >= 16.0, "{game:?}");
        assert!(game["computer"] != "perfect" || tile <= 16.0, "{game:?}");
    }
    for row in read_csv(workspace.path("out/summary.csv")) {
        assert_eq!(row["share_of_best"].is_empty(), row["computer"] != "random");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn both_sides_play_the_same_in_a_process_of_their_own() {
    let workspace = Workspace::with_config(
        "games = 20\ntime.turn_ms = 0\nrules.size = '2x3'\nplayers = [{ kind = 'perfect' }]\n\
         computers = [{ kind = 'perfect', goal = 'score', picks_value = true }]",
    );
    let isolated =
        "--set players.perfect.isolation=process --set computers.perfect.isolation=process";
    workspace.ok("run --out here");
    workspace.ok(&format!("run --out there {isolated}"));
    let [here, there] = ["here", "there"].map(|run| games_without_times(workspace.path(run)));
    assert_eq!(here, there);

    let printed = workspace.arena(&format!("run {isolated} --set rules.start=512,0,0/0,0,2"));
    assert!(
        printed.stderr.contains("not told the start grids"),
        "{printed:?}"
    );
    // `check` tries unusual grids, which no table holds.
    workspace.ok("check perfect");
}

#[test]
fn suggest_gives_exact_values() {
    // Either slide makes a 32, and whatever tile follows ends the game.
    let printed = Workspace::new().ok("suggest 16,16/8,64 --player perfect --json");
    let advice: Value = serde_json::from_str(&printed.stdout).unwrap();
    assert_eq!(advice["moves"].as_array().unwrap().len(), 2);
    assert_eq!(advice["moves"][0]["value"], 32.0);
}
