//! Result files that other programs wrote, and ours as a spreadsheet opens them.

use serde_json::Value;

use crate::support::{Workspace, read_csv};

struct Reported {
    /// Like `a 3 200`: each Player, its games and its mean.
    players: Vec<String>,
    method: String,
    warnings: String,
}

/// The refusal, if `text` is refused.
fn report(text: &str, flags: &str) -> Result<Reported, String> {
    let workspace = Workspace::new();
    workspace.write("theirs.csv", text);
    let printed = workspace.arena(&format!("report theirs.csv --json {flags}"));
    if printed.code != Some(0) {
        assert_eq!(printed.code, Some(2), "{}", printed.stderr);
        return Err(printed.stderr);
    }
    let json: Value = printed.stdout.parse().unwrap();
    let describe = |row: &Value| {
        let mean = row["mean_score"].as_f64().unwrap();
        format!(
            "{} {} {mean}",
            row["player"].as_str().unwrap(),
            row["games"]
        )
    };
    Ok(Reported {
        players: json["summary"]
            .as_array()
            .unwrap()
            .iter()
            .map(describe)
            .collect(),
        method: json["pairs"][0]["method"].as_str().unwrap_or("").to_owned(),
        warnings: printed.stderr,
    })
}

fn refusal(text: &str) -> String {
    report(text, "").err().expect(text)
}

/// Two Players on the same three deals.
const ROWS: &str = "a,1,400\na,2,800\na,3,1200\nb,1,100\nb,2,200\nb,3,600\n";
const MEANS: [&str; 2] = ["a 3 800", "b 3 300"];

#[test]
fn the_usual_titles_are_read_and_shared_deals_are_paired() {
    for header in [
        "agent,trial,scores",
        "Algorithm,Episode,Final Score",
        "strategy,seed,score",
        "player,game,score",
    ] {
        let read = report(&format!("{header}\n{ROWS}"), "").unwrap();
        assert_eq!(read.players, MEANS);
        assert_eq!(read.method, "paired");
        let deal = header.split(',').nth(1).unwrap();
        let (note, flag) = read.warnings.split_once("unpaired, add ").unwrap();
        assert!(note.contains(&format!("the same `{deal}`")), "{note}");
        let flag = flag.lines().next().unwrap();
        let unpaired = report(&format!("{header}\n{ROWS}"), flag).unwrap();
        assert_eq!(unpaired.method, "unpaired");
    }
}

#[test]
fn a_file_that_names_no_player_is_one_player_with_its_name() {
    let read = report("trial,score\n1,400\n2,800\n", "").unwrap();
    assert_eq!(read.players, ["theirs 2 600"]);
}

#[test]
fn a_refusal_lists_the_columns_and_a_flag_that_works() {
    let text = format!("Heuristic used,Nr,Points won\n{ROWS}");
    let message = refusal(&text);
    assert!(
        message.contains("`Heuristic used`, `Nr`, `Points won`"),
        "{message}"
    );
    let flags = &message[message.find("--column").unwrap()..];
    assert_eq!(report(&text, flags).unwrap().players, MEANS);

    let misspelt = report(
        &format!("player,game,score\n{ROWS}"),
        "--column player=Agnet",
    );
    assert!(misspelt.err().unwrap().contains("Agnet"));
}

#[test]
fn rows_that_are_moves_or_means_are_refused() {
    let scores = [0, 4, 4, 12, 20, 20, 36, 44];
    let log = |header: &str, row: fn(usize, u32) -> String| {
        let rows = scores
            .iter()
            .enumerate()
            .map(|(turn, &score)| row(turn, score));
        format!("{header}\n{}", Vec::from_iter(rows).join("\n"))
    };
    for text in [
        log("player,move,score", |turn, score| {
            format!("a,{turn},{score}")
        }),
        log("game,action,score", |turn, score| {
            format!("1,{},{score}", ["up", "left"][turn % 2])
        }),
        log("agent,episode,score", |_, score| format!("a,1,{score}")),
    ] {
        assert!(refusal(&text).contains("a row for each move"), "{text}");
    }
    for text in [
        "player,games,score\na,100,2400\nb,100,1200",
        "agent,mean_score,std\na,2400.5,12\nb,1200.5,11",
    ] {
        assert!(refusal(text).contains("sums up several games"), "{text}");
    }
}

#[test]
fn totals_are_no_games_but_a_bot_may_be_named_max() {
    for total in [
        "Total,,3300",
        "\nAverage,,550",
        ",Sum,3300",
        "b Total,,900",
        "Max,,1200",
    ] {
        let read = report(&format!("player,game,score\n{ROWS}{total}"), "").unwrap();
        assert_eq!(read.players, MEANS, "{total}");
        assert!(read.warnings.contains("sums up other rows"), "{total}");
    }
    let read = report(
        &format!("player,game,score\n{}", ROWS.replace('b', "max")),
        "",
    );
    assert_eq!(read.unwrap().players, ["a 3 800", "max 3 300"]);
}

#[test]
fn three_decimals_are_no_thousands() {
    for text in [
        "player,score\na,812.375\nb,640.125",
        "player;score\na;812,375\nb;640,125",
    ] {
        assert!(refusal(text).contains("line 2"), "{text}");
    }
    let grouped = report("player;score;max_tile\na;12.376;1.024\na;20.000;2.048", "");
    assert_eq!(grouped.unwrap().players, ["a 2 16188"]);
}

#[test]
fn what_we_write_is_safe_in_a_spreadsheet_and_reads_back() {
    let workspace = Workspace::with_config(
        "games = 1\ngrading.best = 1\n\
         [[players]]\nkind = 'greedy'\nname = 'Zoë;=1+1'\nabout = { late = '-5', note = '-5+1' }",
    );
    let played = workspace.ok("run --out out").stdout;
    assert!(workspace.read("out/grades.csv").starts_with('\u{feff}'));
    let grade = &read_csv(workspace.path("out/grades.csv"))[0];
    assert_eq!([&grade["late"], &grade["note"]], ["-5", "'-5+1"]);
    for file in ["games", "summary", "grades", "entrants"] {
        assert!(
            !workspace.read(&format!("out/{file}.csv")).contains(";="),
            "{file}"
        );
    }
    assert!(played.contains("Zoë;=1+1"));
    assert_eq!(workspace.ok("report out").stdout, played);
    workspace.ok("run --out out --resume --games 2");
}
