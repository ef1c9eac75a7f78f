//! `review`, and its marks in the terminal's replay.

use serde_json::Value;

use crate::support::{Row, Workspace, read_csv};

fn reviewed(workspace: &Workspace, name: &str) -> Vec<Row> {
    read_csv(workspace.path(&format!("out/reviews/{name}.csv")))
}

#[test]
fn perfect_loses_nothing() {
    for preset in ["classic", "course", "double"] {
        let workspace = Workspace::with_config(format!(
            "games = 4\ntime.turn_ms = 0\nrules = {{ preset = '{preset}', size = '2x3' }}\nplayers = [{{ kind = 'perfect' }}]"
        ));
        workspace.ok("run --out out");
        for game in 1..=4 {
            let printed = workspace.ok(&format!("review out --game {game}")).stdout;
            assert!(printed.contains("Losses are exact"), "{printed}");
            assert!(
                printed.contains("No move lost anything.\nSaved"),
                "{printed}"
            );
            assert!(reviewed(&workspace, &format!("perfect/random-{game}")).is_empty());
        }
    }
}

/// `perfect` plays through a pipe that changes one of its replies.
#[test]
#[cfg(target_os = "linux")]
fn a_planted_blunder_is_found_with_its_loss_and_marked() {
    let workspace = Workspace::with_config(
        "games = 1\nrecord_moves = true\ntime.turn_ms = 0\nrules.size = '2x3'\nplayers = [{ kind = 'perfect' }]",
    );
    workspace.ok("run --out flawless");
    let moves = read_csv(workspace.path("flawless/moves.csv"));
    let blunder_at = |row: &Row| {
        let printed = workspace.ok(&format!("suggest {} --player perfect --json", row["grid"]));
        let advice: Value = serde_json::from_str(&printed.stdout).unwrap();
        let (best, worst) = (&advice["moves"][0], advice["moves"].as_array()?.last()?);
        let loss = best["value"].as_f64()? - worst["value"].as_f64()?;
        (loss > 1.0).then(|| {
            (
                row.clone(),
                worst["direction"].as_str().unwrap().to_owned(),
                loss,
            )
        })
    };
    let (row, blunder, loss) = moves[10..].iter().find_map(blunder_at).unwrap();
    let turn: usize = row["turn"].parse().unwrap();

    let program = env!("CARGO_BIN_EXE_arena2048");
    let script = format!(
        "'{program}' bot perfect: | while read -r line; do
            case $line in up|down|left|right) [ $((turn += 1)) = {turn} ] && line={blunder};; esac
            echo \"$line\"
        done"
    );
    workspace.write("planted.sh", script);
    workspace.write(
        "planted.toml",
        "games = 1\ntime.turn_ms = 0\nrules.size = '2x3'\n\
         players = [{ kind = 'command', name = 'planted', command = ['sh', 'planted.sh'] }]",
    );
    workspace.ok("run planted.toml --out out");
    let printed = workspace.ok("review out").stdout;
    assert!(printed.contains(&row["grid"]), "{printed}");

    let [found] = &reviewed(&workspace, "planted/random-1")[..] else {
        panic!("{printed}");
    };
    let cells = ["turn", "grid", "played", "better", "basis"].map(|column| found[column].as_str());
    assert_eq!(
        cells,
        [
            &row["turn"],
            &row["grid"],
            &blunder,
            &row["direction"],
            "exact"
        ]
    );
    assert!((found["loss"].parse::<f64>().unwrap() - loss).abs() < 1e-6);

    let mark = format!("Mistake #1 is next: {blunder}, where {}", row["direction"]);
    let before = workspace
        .ok(&format!("replay out --move {}", turn - 1))
        .stdout;
    assert!(before.contains(&mark), "{before}");
    assert_eq!(
        workspace.ok("replay out").stdout.matches("Mistake").count(),
        1
    );
}

#[test]
fn other_boards_get_estimates_from_a_judge_that_rates_moves() {
    let workspace = Workspace::with_config(
        "games = 2\ntime.turn_ms = 0\nplayers = [{ kind = 'random', name = '../a' }, { kind = 'expectimax', name = 'own', depth = 1 }]",
    );
    workspace.ok("run --out out");
    let printed = workspace
        .ok("review out --player ../a --game 2 --top 3")
        .stdout;
    assert!(printed.contains("Losses are estimated"), "{printed}");
    let path = printed.rsplit_once("Saved in ").unwrap().1.trim();
    assert!(path.starts_with("out/reviews/___a-"), "{path}");
    let rows = read_csv(workspace.path(path));
    let losses: Vec<f64> = rows
        .iter()
        .map(|row| row["loss"].parse().unwrap())
        .collect();
    assert!(losses.len() == 3 && losses.is_sorted_by(|a, b| a >= b) && losses[2] > 0.0);
    assert!(
        rows.iter()
            .all(|row| row["basis"] == "estimated" && row["player"] == "../a")
    );

    let own = workspace.ok("review out --player own --judge own").stdout;
    assert!(own.contains("No move lost anything"), "{own}");
    for (judge, reason) in [("random", "gives no values"), ("perfect", "too large")] {
        let printed = workspace.arena(&format!("review out --judge {judge}"));
        assert_eq!(printed.code, Some(2));
        assert!(printed.stderr.contains(reason), "{printed:?}");
    }

    // The review of another game marks nothing.
    workspace.write(&path.replace("-2.csv", "-1.csv"), workspace.read(path));
    let printed = workspace.ok("replay out --player ../a --game 1");
    assert!(!printed.stdout.contains("Mistake"));
    assert!(
        printed.stderr.contains("line 2 is no move of this game"),
        "{printed:?}"
    );
}
