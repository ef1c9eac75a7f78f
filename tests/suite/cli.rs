//! The program, run as a user runs it.

use unicode_width::UnicodeWidthStr;

use crate::support::{Printed, Workspace, games_without_times, read_csv, wait_until};

const SMALL: &str =
    "games = 20\ntime.turn_ms = 0\nplayers = [{ kind = 'random' }, { kind = 'greedy' }]\n";

#[test]
fn with_no_config_run_points_to_init_and_what_init_writes_runs() {
    let workspace = Workspace::new();
    let printed = workspace.arena("run");
    assert_eq!(printed.code, Some(2));
    assert!(printed.stderr.contains("`arena2048 init`"), "{printed:?}");

    workspace.ok("init");
    let printed = workspace.ok("run --games 2 --set rules.max_moves=20 --set time.turn_ms=0");
    for expected in [
        "Against random",
        "Against adversarial",
        "greedy",
        "minimax",
        "expectimax",
    ] {
        assert!(printed.stdout.contains(expected), "{printed:?}");
    }
}

#[test]
fn init_never_overwrites() {
    let workspace = Workspace::with_config("mine");
    assert_eq!(workspace.arena("init").code, Some(2));
    assert_eq!(workspace.read("arena.toml"), "mine");
}

#[test]
fn a_run_writes_the_documented_columns() {
    let workspace = Workspace::with_config(SMALL);
    workspace.ok("run --set record_moves=true");
    for (file, header) in [
        (
            "entrants",
            "name,role,kind,fingerprint,turn_ms,goal,picks_value",
        ),
        (
            "games",
            "player,computer,seed,game,score,max_tile,moves,won,outcome,player_ms,max_turn_ms,computer_ms,short_turns,rules,final_grid,detail",
        ),
        (
            "summary",
            "player,computer,games,mean_score,mean_low,mean_high,sd_score,median_score,min_score,max_score,win_rate,win_low,win_high,forfeits,computer_forfeits,mean_turn_ms,max_turn_ms,reach_512,reach_1024",
        ),
        (
            "pairs",
            "computer,player_a,player_b,games,mean_diff,diff_low,diff_high,p_value,p_adjusted,a_wins,b_wins,ties",
        ),
        (
            "moves",
            "player,computer,game,turn,grid,direction,points,placed,turn_ms",
        ),
    ] {
        let text = workspace.read(&format!("results/arena-001/{file}.csv"));
        assert!(text.starts_with(header), "{text}");
    }
}

#[test]
fn the_record_of_a_run_repeats_it_in_a_new_folder() {
    let workspace = Workspace::with_config(SMALL);
    workspace.ok("run --seed random --set rules.preset=even --set rules.size=3x4 --set players.greedy.sweep.turn_ms=[0,90000]");
    workspace.ok("run results/arena-001/run.toml");
    let first = games_without_times(workspace.path("results/arena-001"));
    assert_eq!(first.len(), 60);
    assert_eq!(
        first,
        games_without_times(workspace.path("results/arena-002"))
    );
    for file in ["run.toml", "entrants.csv"] {
        let [first, second] =
            [1, 2].map(|run| workspace.read(&format!("results/arena-00{run}/{file}")));
        assert_eq!(first, second);
    }
}

#[test]
fn a_fingerprint_follows_the_options_and_not_the_name_or_spelling() {
    let workspace = Workspace::with_config(
        "games = 1\nplayers = [{ kind = 'greedy' }, { kind = 'GREEDY', name = 'same', goal = 'Points' }, \
         { kind = 'greedy', name = 'other', goal = 'empty' }]",
    );
    workspace.ok("run --out out");
    let rows = read_csv(workspace.path("out/entrants.csv"));
    assert_eq!(rows[0]["fingerprint"], rows[1]["fingerprint"]);
    assert_ne!(rows[0]["fingerprint"], rows[2]["fingerprint"]);
}

#[test]
fn results_are_never_overwritten() {
    let workspace = Workspace::with_config(SMALL);
    workspace.ok("run --out out");
    let before = workspace.read("out/games.csv");
    let printed = workspace.arena("run --out out --seed 2");
    assert_eq!(printed.code, Some(2));
    assert!(printed.stderr.contains("never overwritten"), "{printed:?}");
    assert_eq!(workspace.read("out/games.csv"), before);
}

#[test]
fn bad_input_exits_with_2_and_writes_nothing() {
    let workspace = Workspace::with_config(format!("{SMALL}[rules]\nfour_chance = 1.5"));
    let good = "--set rules.four_chance=0";
    for (arguments, said) in [
        ("run".to_owned(), "arena.toml:5:15"),
        (format!("run {good} --games -3"), "--games:1:7"),
        (
            format!("run {good} --out arena.toml/inside"),
            "cannot write arena.toml/inside",
        ),
        ("run missing.toml".to_owned(), "cannot read missing.toml"),
        ("list gredy".to_owned(), "did you mean `greedy`?"),
    ] {
        let printed = workspace.arena(&arguments);
        assert_eq!(
            (printed.code, printed.stdout.as_str()),
            (Some(2), ""),
            "{arguments}"
        );
        assert!(
            printed.stderr.contains(said) && !printed.stderr.contains('\u{1b}'),
            "{printed:?}"
        );
        assert_eq!(std::fs::read_dir(workspace.path("")).unwrap().count(), 1);
    }
}

#[test]
fn json_holds_the_rows_of_the_csvs() {
    let workspace = Workspace::with_config(SMALL);
    let printed = workspace.ok("run --json --quiet --jobs 1 --out out");
    assert_eq!(printed.stderr, "");
    let json: serde_json::Value = serde_json::from_str(&printed.stdout).unwrap();
    assert_eq!(
        (&json["played"], &json["folder"]),
        (&40.into(), &"out".into())
    );
    let best = &read_csv(workspace.path("out/summary.csv"))[0];
    assert_eq!(json["summary"][0]["player"], best["player"]);
    assert_eq!(
        json["summary"][0]["mean_score"],
        best["mean_score"].parse::<f64>().unwrap()
    );
}

#[test]
fn a_single_game_leaves_its_undefined_figures_empty() {
    let workspace = Workspace::with_config(SMALL);
    let printed = workspace.ok("run --games 1 --out out");
    assert!(!printed.stdout.contains("NaN"));
    let summary = &read_csv(workspace.path("out/summary.csv"))[0];
    assert_eq!((&*summary["mean_low"], &*summary["sd_score"]), ("", ""));
    assert_eq!(read_csv(workspace.path("out/pairs.csv"))[0]["p_value"], "");
}

#[test]
fn names_in_any_script_line_up_and_none_is_a_formula() {
    let names = ["随机の선수", "Zoe\u{308}", "🎲", "Ωμέγα", "=1+1", "a,\"b\""];
    let tables: String = names
        .iter()
        .map(|name| format!("[[players]]\nkind = 'random'\nname = '{name}'\n"))
        .collect();
    let workspace = Workspace::with_config(tables);
    let printed = workspace.ok("run --games 3 --out out");
    let widths: Vec<_> = printed
        .stdout
        .lines()
        .skip(1)
        .take(7)
        .map(|line| line.width())
        .collect();
    assert_eq!(widths, [widths[0]; 7], "{}", printed.stdout);

    let written: Vec<_> = read_csv(workspace.path("out/entrants.csv"))
        .iter()
        .map(|row| row["name"].clone())
        .collect();
    assert_eq!(written[3..6], ["Ωμέγα", "'=1+1", "a,\"b\""]);
}

#[test]
fn a_dry_run_finds_a_mistake_and_leaves_nothing() {
    let workspace = Workspace::with_config("rules.size = 2\nplayers = [{ kind = 'perfect' }]");
    let said = workspace.ok("run --dry-run").stderr;
    assert!(said.contains("1 Player against 1 Computer"), "{said}");
    assert_eq!(workspace.arena("run --dry-run --games 0").code, Some(2));
    assert_eq!(std::fs::read_dir(workspace.path("")).unwrap().count(), 1);
}

#[test]
fn list_shows_options_with_their_defaults() {
    let listing = Workspace::new().ok("list").stdout;
    for expected in [
        "greedy",
        "goal = \"points\"",
        "min_chance",
        "Computers",
        "adversarial",
    ] {
        assert!(listing.contains(expected), "{listing}");
    }
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = Workspace::new().ok(&format!("completions {shell}")).stdout;
        for word in ["arena2048", "compare", "max-games"] {
            assert!(script.contains(word), "{shell} lacks {word}");
        }
    }
}

#[test]
fn a_closed_pipe_is_not_a_failure() {
    let workspace = Workspace::with_config(SMALL);
    for arguments in ["run --out out", "run --json", "list", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = workspace.command(arguments);
        let status = command
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .status()
            .unwrap();
        assert_eq!(status.code(), Some(0), "{arguments}");
    }
    assert_eq!(games_without_times(workspace.path("out")).len(), 40);
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_every_finished_game() {
    use rustix::process::{Pid, Signal, kill_process};

    let workspace = Workspace::with_config(SMALL);
    let child = workspace.start("run --games 1000000000 --out out");
    wait_until("some games", || workspace.size("out/games.csv") > 20_000);
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();

    let printed = Printed::from(child.wait_with_output().unwrap());
    assert_eq!(printed.code, Some(130));
    assert!(printed.stdout.contains("Interrupted"), "{printed:?}");
    let summary = read_csv(workspace.path("out/summary.csv"));
    let counted: usize = summary
        .iter()
        .map(|row| row["games"].parse::<usize>().unwrap())
        .sum();
    assert_eq!(games_without_times(workspace.path("out")).len(), counted);
}
