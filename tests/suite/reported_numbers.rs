//! What a bot can tell in a reply, and what it is told of its time bank.

use std::fs;

use crate::support::{Row, Workspace, games_without_times, read_csv};

const SETTINGS: &str =
    "games = 2\njobs = 1\ntime.turn_ms = 0\nrules.max_moves = 3\nrecord_moves = true";

/// Takes the first legal move, and adds the fields that its arguments give, with `$turn` filled in.
const BOT: &str = r#"while read -r word fields; do
    case $word in
    arena) echo ready ;;
    game) turn=0 ;;
    move)
        turn=$((turn + 1)); legal=${fields#*legal=}; legal=${legal%% *}
        echo "$fields" >>heard
        eval "echo ${legal%%,*} $*" ;;
    quit) exit ;;
    esac
done"#;

fn with_bots(settings: &str, bots: &[(&str, &str)]) -> Workspace {
    let table = |(name, fields): &(&str, &str)| {
        format!(
            "[[players]]\nkind = 'command'\nname = '{name}'\ncommand = ['sh', 'bot.sh', '{fields}']\n"
        )
    };
    let workspace = Workspace::with_config(format!(
        "{settings}\n{}",
        String::from_iter(bots.iter().map(table))
    ));
    workspace.write("bot.sh", BOT);
    workspace
}

fn header(workspace: &Workspace, file: &str) -> String {
    workspace.read(file).lines().next().unwrap().to_owned()
}

fn cells(rows: Vec<Row>, columns: &[&str]) -> Vec<String> {
    let first_game = rows.iter().filter(|row| row["game"] == "1");
    let mut all = Vec::from_iter(
        first_game.map(|row| Vec::from_iter(columns.iter().map(|&it| &*row[it])).join("|")),
    );
    all.sort();
    all
}

#[test]
fn each_name_gets_a_column_whenever_it_first_comes() {
    let odd = "score=7 moves=1 turn=9 time=2 max_tile=4 a,b=1 word=x nan=nan";
    let workspace = with_bots(
        SETTINGS,
        &[
            ("plain", ""),
            ("b", "tokens=$turn cost=0.1"),
            ("c", "only_$turn=-5"),
            ("d", odd),
        ],
    );
    workspace.ok("run --out out");
    assert!(header(&workspace, "out/games.csv").ends_with(
        "detail,tile_sum,second_tile,total_cost,total_max_tile,total_moves,total_only_1,total_only_2,\
         total_only_3,total_score,total_time,total_tokens"
    ));
    let games = read_csv(workspace.path("out/games.csv"));
    assert_eq!(
        cells(
            games,
            &[
                "player",
                "total_cost",
                "total_only_2",
                "total_score",
                "total_tokens"
            ]
        ),
        ["b|0.3|||6", "c||-5||", "d|||21|", "plain||||"]
    );
    let moves = cells(
        read_csv(workspace.path("out/moves.csv")),
        &["player", "turn", "only_2", "tokens"],
    );
    assert_eq!(
        moves[..6],
        ["b|1||1", "b|2||2", "b|3||3", "c|1||", "c|2|-5|", "c|3||"]
    );

    // Every reader takes the new columns, and the replays can give them again.
    workspace.write("bare.csv", workspace.read("out/games.csv"));
    workspace.ok("report bare.csv --out bare");
    assert_eq!(
        workspace.read("bare/summary.csv"),
        workspace.read("out/summary.csv")
    );
    workspace.ok("verify out");
    let before = ["games", "moves"].map(|name| workspace.read(&format!("out/{name}.csv")));
    fs::remove_file(workspace.path("out/games.csv")).unwrap();
    workspace.ok("run out --resume");
    assert_eq!(
        ["games", "moves"].map(|name| workspace.read(&format!("out/{name}.csv"))),
        before
    );

    workspace.write("out/games.csv", before[0].replacen(",6\n", ",5\n", 1));
    let edited = workspace.arena("verify out");
    assert!(
        edited
            .stdout
            .contains(r#"`total_tokens` is "5", and its replay gives "6""#),
        "{edited:?}"
    );
}

#[test]
fn shards_with_different_columns_are_merged_and_resumed() {
    let workspace = with_bots(SETTINGS, &[("a", "$(cat field)")]);
    for (shard, field) in [(1, "x=1"), (2, "a=2")] {
        workspace.write("field", field);
        workspace.ok(&format!("run --shard {shard}/2 --out {shard}"));
    }
    workspace.ok("merge 1 2 --out all");
    workspace.write("field", "m=3");
    workspace.ok("run all --resume --games 3");
    workspace.ok("verify all");
    let totals = |row: &Row| {
        ["total_a", "total_m", "total_x"]
            .map(|it| &*row[it])
            .join("|")
    };
    assert!(
        read_csv(workspace.path("all/games.csv"))
            .iter()
            .map(totals)
            .eq(["||3", "6||", "|9|"])
    );
    assert!(header(&workspace, "all/moves.csv").ends_with("turn_ms,a,m,x"));
}

#[test]
fn a_bot_that_invents_names_cannot_swell_the_files() {
    let workspace = with_bots(SETTINGS, &[("a", "n$(wc -l <heard)=1")]);
    workspace.ok("run --out out --games 6 --set rules.max_moves=20");
    assert_eq!(
        header(&workspace, "out/games.csv")
            .matches("total_")
            .count(),
        64
    );
    workspace.ok("verify out");
}

#[test]
fn a_search_reports_its_depth_and_nodes_alike_in_a_process() {
    let workspace = Workspace::with_config(format!(
        "{SETTINGS}\nplayers = [{{ kind = 'expectimax', depth = 2 }}, {{ kind = 'minimax', depth = 3 }}]"
    ));
    workspace.ok("run --out threads");
    workspace.ok(
        "run --out processes --set players.1.isolation=process --set players.2.isolation=process",
    );
    let games = games_without_times(workspace.path("threads"));
    assert_eq!(games, games_without_times(workspace.path("processes")));
    assert!(
        games
            .iter()
            .all(|row| row["total_nodes"].parse::<u64>().unwrap() > 30)
    );
    assert_eq!(
        cells(games, &["player", "total_depth"]),
        ["expectimax|6", "minimax|9"]
    );
}

#[test]
fn values_in_a_reply_are_shown_if_every_legal_move_has_one() {
    let workspace = with_bots(
        SETTINGS,
        &[
            ("all", "up=1 down=2.5 left=-inf right=9 depth=4"),
            ("some", "down=1"),
        ],
    );
    let shown = |player: &str| {
        workspace
            .ok(&format!(
                "suggest 2,4,0,0/0,0,0,0/0,0,0,0/0,0,0,0 --player {player}"
            ))
            .stdout
    };
    let all = shown("all");
    assert!(
        all.contains("2.5000")
            && all.contains("9.0000")
            && all.contains("down, says all (depth 4)"),
        "{all}"
    );
    assert!(!shown("some").contains("value"));
    assert_eq!(
        shown("minimax:isolation=process,name=m"),
        shown("minimax:name=m")
    );

    workspace.ok("run --only greedy --set rules.max_moves=30");
    assert!(
        workspace
            .ok("review --judge all")
            .stdout
            .contains("Judge: all")
    );
    workspace.refuses("review --all --judge some", &["gives no values"]);
}

#[test]
fn a_slow_turn_draws_on_the_bank_and_the_bot_is_told_what_is_left() {
    let settings = "games = 1\nrules.max_moves = 2\ntime = { turn_ms = 20, allowance_ms = 0 }";
    let workspace = with_bots(settings, &[("slow", "$(sleep 0.3)")]);
    for (bank, outcome) in [(0, "player_timeout"), (60_000, "move_limit")] {
        workspace.ok(&format!("run --out {bank} --set time.bank_ms={bank}"));
        assert_eq!(
            read_csv(workspace.path(&format!("{bank}/games.csv")))[0]["outcome"],
            outcome
        );
    }
    let heard = workspace.read("heard");
    let banks = Vec::from_iter(
        heard
            .lines()
            .filter_map(|line| line.split_once("bank_ms=")?.1.parse::<f64>().ok()),
    );
    assert!(matches!(banks[..], [60_000.0, ..=59_720.0]), "{heard}");
    workspace.refuses("run --out 60000 --resume", &["time.bank_ms"]);
}
