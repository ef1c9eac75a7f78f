//! `report`, run as a user runs it.

use crate::support::{Row, Workspace, read_csv};

const SMALL: &str = "games = 20\ntime.turn_ms = 0\nplayers = [{ kind = 'random' }, { kind = 'greedy', name = 'mine' }]\n";

/// Reports on `games`, and returns what it printed, the summary and the pairs.
fn report_on(games: &str) -> (String, Vec<Row>, Vec<Row>) {
    let workspace = Workspace::new();
    workspace.write("in.csv", games);
    let printed = workspace.ok("report in.csv --out out --figures").stdout;
    let figures = std::fs::read_dir(workspace.path("out/figures")).unwrap();
    let figures = figures.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap());
    let files = ["summary.csv", "pairs.csv", "report.html"]
        .map(|file| workspace.read(&format!("out/{file}")));
    for text in figures.chain(files).chain([printed.clone()]) {
        let mut words = text.split(|c: char| !c.is_alphabetic());
        assert!(
            !text.contains("NaN") && !words.any(|word| word == "inf"),
            "{text}"
        );
    }
    let [summary, pairs] =
        ["out/summary.csv", "out/pairs.csv"].map(|file| read_csv(workspace.path(file)));
    (printed, summary, pairs)
}

/// The cells of `columns`, row by row.
fn cells(rows: &[Row], columns: &str) -> Vec<String> {
    let row = |row: &Row| {
        columns
            .split(' ')
            .map(|column| &*row[column])
            .collect::<Vec<_>>()
            .join("|")
    };
    rows.iter().map(row).collect()
}

/// A row for each of 40 deals.
fn games(start: &str, score: impl Fn(u64) -> u64) -> String {
    (1..=40)
        .map(|game| format!("{start},{game},{}\n", score(game)))
        .collect()
}

#[test]
fn with_no_path_it_reports_the_newest_run_as_the_run_did() {
    let workspace = Workspace::with_config(SMALL);
    assert_eq!(workspace.arena("report").code, Some(2));
    workspace.ok("run --seed 2");
    let ran = workspace.ok("run").stdout;
    let files =
        ["summary.csv", "pairs.csv", "report.html"].map(|file| format!("results/arena-002/{file}"));
    let before = files.clone().map(|file| workspace.read(&file));
    files.iter().for_each(|file| workspace.write(file, ""));

    assert_eq!(workspace.ok("report").stdout, ran);
    assert_eq!(files.map(|file| workspace.read(&file)), before);
}

#[test]
fn a_run_under_way_is_reported_wherever_its_file_ends() {
    let workspace = Workspace::with_config(SMALL);
    workspace.ok("run --out out --games 2");
    let whole = workspace.read("out/games.csv");
    let (before_detail, after_detail) = whole.rsplit_once(",,").unwrap();
    let growing = format!("{before_detail},\"a, \"\"b\"\" c\",{after_detail}");
    let (last_row, last_comma) = (
        whole.trim_end().rfind('\n').unwrap() + 1,
        growing.rfind(',').unwrap(),
    );
    for end in last_row..=growing.len() {
        workspace.write("out/games.csv", &growing[..end]);
        let report = arena2048::report::Report::read(&[workspace.path("out")]).unwrap();
        let games: u64 = report.standings().map(|row| row.games()).sum();
        assert_eq!(games, 3 + u64::from(end > last_comma), "{end}");
    }
    workspace.write("out/games.csv", &whole[..last_row + 20]);
    let printed = workspace.ok("report out");
    assert!(
        printed.stdout.contains("Unfinished: out has 3 of 4 games"),
        "{printed:?}"
    );
    assert!(
        printed.stderr.contains("half a row, on line 5"),
        "{printed:?}"
    );
}

#[test]
fn runs_pool_their_games_but_not_their_repeats_rules_or_namesakes() {
    let workspace = Workspace::with_config(SMALL);
    workspace.ok("run --out old");
    workspace.ok("run --out longer --games 30");
    workspace.ok("run --out new --set players.mine.goal=empty --seed 2");
    workspace.ok("run --out small --set rules.size=3");
    workspace.write("copy.csv", workspace.read("old/games.csv"));
    let summary = |paths: &str| {
        workspace.ok(&format!("report {paths} --out both"));
        let mut rows = cells(
            &read_csv(workspace.path("both/summary.csv")),
            "player games rules",
        );
        rows.sort();
        rows.join(", ")
    };
    assert_eq!(
        summary("copy.csv old longer"),
        "mine|30|classic, random|30|classic"
    );
    assert_eq!(
        summary("old new"),
        "mine (new)|20|classic, mine (old)|20|classic, random|40|classic"
    );
    assert_eq!(
        summary("old small"),
        "mine|20|classic, mine|20|classic size=3x3, random|20|classic, random|20|classic size=3x3"
    );
    assert_eq!(read_csv(workspace.path("both/pairs.csv")).len(), 2);
    assert!(
        workspace
            .ok("report old longer")
            .stdout
            .contains("left out 40 rows")
    );
}

#[test]
fn only_a_row_with_the_same_deal_and_result_is_a_repeat() {
    let rows =
        "a,1,1,8,3\na,1,1,8,3\na,1,1,8,4\na,1,1,12,3\na,2,1,8,3\na,,1,8,3\na,,1,8,3\nb,1,1,8,3";
    let (_, summary, _) = report_on(&format!("player,seed,game,score,moves\n{rows}"));
    assert_eq!(cells(&summary, "player games"), ["a|6", "b|1"]);
}

#[test]
fn player_and_score_suffice_and_the_rest_stays_empty() {
    let (printed, summary, pairs) = report_on("player,score\na,10\na,10\na,40\nb,4\nb,8");
    assert_eq!(
        cells(
            &summary,
            "player games mean_score win_rate forfeits max_turn_ms reach_512"
        ),
        ["a|3|20.0||||", "b|2|6.0||||"]
    );
    assert_eq!(
        cells(&pairs, "method games mean_diff a_wins"),
        ["unpaired|2|14.0|"]
    );
    assert!(
        printed.contains("Unpaired") && !printed.contains("forfeits"),
        "{printed}"
    );
}

#[test]
fn pairing_separates_what_the_means_cannot_and_ties_share_their_places() {
    let luck = |game: u64| 1000 * (game * 7 % 40);
    let (printed, summary, pairs) = report_on(
        &[
            "player,seed,game,score\n".to_owned(),
            games("top,1", |game| luck(game) + 500 + game),
            games("even,1", |game| luck(game) + 100 * (game % 2) + 5),
            games("odd,1", |game| luck(game) + 100 * (1 - game % 2)),
        ]
        .concat(),
    );
    assert_eq!(
        cells(&summary, "player rank_best rank_worst"),
        ["top|1|1", "even|2|3", "odd|2|3"]
    );
    // (2.8016 * 101.27 / 5)^2 + 1.96^2 / 2
    assert_eq!(
        cells(&pairs, "method games_needed"),
        ["paired|", "paired|", "paired|3222"]
    );
    assert!(
        printed.contains("Tied: even and odd; about 3,300 games"),
        "{printed}"
    );
}

#[test]
fn computers_rank_by_the_players_that_met_all_and_one_that_forfeits_comes_last() {
    let workspace = Workspace::new();
    let rows = [
        "outcome,player,computer,seed,game,score\n".to_owned(),
        games("no_moves,a,mild,1", |game| 1000 + game),
        games("no_moves,a,hard,1", |game| 500 + game),
        games("no_moves,a,faulty,1", |game| 100 + game),
        games("no_moves,only_here,hard,1", |_| 90_000),
        "computer_crash,a,faulty,1,41,0".to_owned(),
    ];
    workspace.write("in.csv", rows.concat());
    let json: serde_json::Value =
        serde_json::from_str(&workspace.ok("report in.csv --json").stdout).unwrap();
    let row = |row: &serde_json::Value| {
        format!(
            "{} {} {}",
            row["computer"], row["mean_score"], row["rank_worst"]
        )
    };
    let found: Vec<_> = json["computers"]
        .as_array()
        .unwrap()
        .iter()
        .map(row)
        .collect();
    assert_eq!(
        found,
        [
            "\"hard\" 520.5 1",
            "\"mild\" 1020.5 2",
            "\"faulty\" 120.5 3"
        ]
    );
}

#[test]
fn thin_or_flat_results_give_a_sensible_report() {
    let (_, summary, pairs) = report_on("player,score\na,0");
    assert_eq!(
        (
            cells(&summary, "mean_score mean_low elo rank_best"),
            pairs.len()
        ),
        (vec!["0.0|||1".into()], 0)
    );

    let header = "player,outcome,max_tile,moves,player_ms,seed,game,score\n";
    let same = |player: &str, outcome: &str| games(&format!("{player},{outcome},2,0,1.5,1"), |_| 0);
    let (printed, summary, pairs) = report_on(
        &[
            header,
            &same("a", "player_crash"),
            &same("b", "player_timeout"),
        ]
        .concat(),
    );
    assert_eq!(
        cells(&summary, "mean_high forfeits elo rank_worst"),
        ["0.0|40|1500.0|2"; 2]
    );
    assert_eq!(cells(&pairs, "p_value ties games_needed"), ["1.0|40|"]);
    assert!(
        printed.contains("scored the same on every deal"),
        "{printed}"
    );

    let (printed, summary, _) = report_on(
        &[
            header,
            &same("a", "computer_crash"),
            &same("b", "computer_crash"),
        ]
        .concat(),
    );
    assert_eq!(
        cells(&summary, "games mean_score rank_best computer_forfeits"),
        ["0|||40"; 2]
    );
    assert!(printed.contains("biased"), "{printed}");
}

#[test]
fn a_crowd_is_ranked_and_rated_in_a_page_under_5_mb() {
    let workspace = Workspace::new();
    for (players, computers) in [(2000, 1), (60, 40), (1, 600)] {
        let mut rows = "player,computer,outcome,seed,game,score\n".to_owned();
        for (player, computer) in (0..players).flat_map(|p| (0..computers).map(move |c| (p, c))) {
            let name = format!("{player}{}", "<&>".repeat(30));
            for game in 1..=6 {
                rows += &format!(
                    "{name},c{computer},player_crash,1,{game},{}\n",
                    (1_000_000 + game) * player
                );
            }
        }
        workspace.write("in.csv", rows);
        workspace.ok("report in.csv --out out");
        let page = workspace.read("out/report.html");
        assert!(
            page.len() < 5_000_000 && page.contains("Shortened"),
            "{}",
            page.len()
        );

        let summary = &read_csv(workspace.path("out/summary.csv"))[..players];
        assert!(
            summary
                .iter()
                .all(|row| row["rank_best"] == row["rank_worst"])
        );
        assert!(
            summary
                .iter()
                .map(|row| row["elo"].parse::<f64>().ok())
                .is_sorted_by(|a, b| a >= b)
        );
    }
}

#[test]
fn names_and_details_stay_text() {
    let workspace = Workspace::new();
    let (markup, path) = ("</script><img src=x>\u{1B}[2J\u{202E}", "../../\u{9B}up");
    let row = |game| format!("{markup} k={game},{path},{markup},player_crash,{markup},{game}\n");
    workspace.write(
        "in.csv",
        format!(
            "player,computer,rules,outcome,detail,score\n{}{}",
            row(1),
            row(2)
        ),
    );
    let mut command = workspace.command("report in.csv --out a/b --figures");
    let printed =
        String::from_utf8(command.env("CLICOLOR_FORCE", "1").output().unwrap().stdout).unwrap();
    assert!(printed.contains("\\u{1b}[2J\\u{202e}"), "{printed}");

    let mut texts = vec![printed, workspace.read("a/b/report.html")];
    for file in std::fs::read_dir(workspace.path("a/b/figures"))
        .unwrap()
        .flatten()
    {
        assert!(file.file_name().to_str().unwrap().starts_with("1-up-"));
        texts.push(std::fs::read_to_string(file.path()).unwrap());
    }
    assert_eq!(texts.len(), 6);
    assert!(
        texts
            .iter()
            .all(|text| !text.contains("\u{1B}[2J") && !text.contains(['\u{202E}', '\u{9B}']))
    );
    assert!(texts[1..].iter().all(|text| !text.contains("<img")));
    assert_eq!(
        read_csv(workspace.path("a/b/summary.csv"))[0]["computer"],
        path
    );
}

#[test]
fn bad_input_exits_with_2_and_spoils_nothing() {
    let workspace = Workspace::with_config(SMALL);
    workspace.ok("run --out run");
    workspace.write("empty.csv", "");
    workspace.write("header.csv", "player,score\n");
    workspace.write("pairs.csv", "player,score\na,4");
    workspace.write("newer/games.csv", workspace.read("run/games.csv"));
    workspace.write(
        "newer/run.toml",
        workspace
            .read("run/run.toml")
            .replace("format = 2", "format = 99"),
    );
    for (arguments, said) in [
        ("empty.csv --out out", "empty.csv: the file is empty"),
        ("header.csv --out out", "there are no games in header.csv"),
        ("missing.csv --out out", "cannot read missing.csv"),
        (". --out out", "this folder has no games.csv"),
        ("newer --out out", "upgrade arena2048"),
        ("pairs.csv --figures", "add --out DIR"),
        ("pairs.csv --out run", "run holds a run"),
        ("pairs.csv --out .", "written over pairs.csv"),
    ] {
        let printed = workspace.arena(&format!("report {arguments}"));
        assert_eq!(
            (printed.code, &*printed.stdout),
            (Some(2), ""),
            "{arguments}"
        );
        assert!(printed.stderr.contains(said), "{printed:?}");
        assert!(!workspace.path("out").exists());
    }
    let printed = workspace.arena("report run --out pairs.csv/inside");
    assert!(
        printed.code == Some(1) && printed.stdout.contains("mine"),
        "{printed:?}"
    );
}

#[test]
#[ignore = "needs Node.js and Chromium"]
fn the_page_works_in_chromium() {
    let workspace = Workspace::with_config(
        "games = 20\ntime.turn_ms = 0\nrules.max_moves = 300\ncomputers = [{ kind = 'random' }, { kind = 'adversarial', depth = 1 }]\n\
         players = [{ kind = 'random', name = '<b>随机</b>' }, { kind = 'expectimax', sweep.depth = [1, 2] }]",
    );
    workspace.ok("run --out few");
    let forfeit = "<b>随机</b>,random,1,21,0,2,0,false,player_crash,1.000,1.000,0.000,0,classic max_moves=300,,<i>oops</i>,,,,\n";
    workspace.write("few/games.csv", workspace.read("few/games.csv") + forfeit);
    workspace.ok("report few --figures");
    let crowd = (0..200).map(|bot| {
        games(&format!("bot {bot},256,100,{}.5,1", bot % 17), |game| {
            40 * bot + (game * (bot + 7)) % 53 * 90
        })
    });
    workspace.write(
        "crowd.csv",
        "player,max_tile,moves,player_ms,seed,game,score\n".to_owned() + &crowd.collect::<String>(),
    );
    workspace.ok("report crowd.csv --out crowd");

    let mut node = std::process::Command::new("node");
    node.arg(crate::support::repository().join("tests/browser/report.js"));
    let printed = crate::support::Printed::from(node.arg(workspace.path("")).output().unwrap());
    assert_eq!(printed.code, Some(0), "{}", printed.stderr);
}
