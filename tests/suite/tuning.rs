//! `tune`.

use serde_json::Value;

use crate::mocks::copy;
use crate::support::{Workspace, read_csv, signal, wait_until};

const QUICK: &str = "--set time.turn_ms=0 --json --seed";

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn it_finds_the_best_values_and_prints_toml_that_enters_them() {
    let workspace = Workspace::new();
    let ranges = "chance=0.001..0.5:log from=0..400 flaw=careless,corner";
    let player = "flawed:depth=1,evaluation=corner,from=0,chance=0.4";
    let found = json(
        &workspace
            .planted(&format!("tune {player} {ranges} --games 1500 {QUICK} 1"))
            .stdout,
    );
    assert_eq!(found["verdict"], "a_higher", "{found}");
    let best = &found["best"];
    assert!(
        best["chance"].as_f64().unwrap() < 0.05
            && best["from"].is_u64()
            && best["flaw"].is_string(),
        "{best}"
    );
    assert!(found["games"].as_u64().unwrap() + 2 * found["deals"].as_u64().unwrap() <= 1500);

    let trials = read_csv(workspace.path("results/tune-001/trials.csv"));
    assert_eq!(found["trials"], trials.len());
    assert!(
        workspace
            .read("results/tune-001/trials.svg")
            .contains("chance: the line is at")
    );
    workspace.write("arena.toml", found["toml"].as_str().unwrap());
    workspace.planted("run --games 1 --out out");
    let entered = &read_csv(workspace.path("out/entrants.csv"))[0];
    assert_eq!(
        (&*entered["depth"], &entered["from"]),
        ("1", &best["from"].to_string())
    );
}

#[test]
fn it_repeats_for_a_seed_with_any_jobs_and_through_an_interruption() {
    let workspace = Workspace::new();
    let tune = |more: &str| {
        format!("tune rollout:rollouts=1 rollouts=1..3 --set rules.size=3 {QUICK} 7 {more}")
    };
    let mut whole = json(
        &workspace
            .ok(&tune("--games 1500 --jobs 3 --out whole"))
            .stdout,
    );

    let child = workspace.start(&tune("--seconds 600 --jobs 1 --out parts"));
    wait_until("a round", || workspace.path("parts/trials.csv").exists());
    signal("INT", child.id());
    let stopped = child.wait_with_output().unwrap();
    assert_eq!(stopped.status.code(), Some(130));
    assert!(
        String::from_utf8(stopped.stderr)
            .unwrap()
            .contains("--out parts --resume\n")
    );
    // However far it got, this leaves part of a round.
    let trials = workspace.read("parts/trials.csv");
    workspace.write(
        "parts/trials.csv",
        String::from_iter(trials.split_inclusive('\n').take(12)),
    );

    let resumed = json(
        &workspace
            .ok(&tune("--games 1500 --out parts --resume"))
            .stdout,
    );
    whole["folder"] = "parts".into();
    assert_eq!(resumed, whole);
    assert_eq!(
        workspace.read("parts/trials.csv"),
        workspace.read("whole/trials.csv")
    );

    workspace.refuses(&tune("--out parts"), &["add --resume"]);
    workspace.refuses(
        &tune("--out parts --resume think_ms=0..1"),
        &["differs in its ranges"],
    );
    workspace.refuses(
        &tune("--out parts --resume --set rules.four_chance=0.5"),
        &["differs in its rules"],
    );
    workspace.write("parts/trials.csv", trials.replace("\n1,3,2,", "\n1,3,9,"));
    workspace.refuses(&tune("--out parts --resume"), &["trial 3 in trials.csv"]);
}

#[test]
fn it_says_plainly_when_there_is_no_gain() {
    let workspace = Workspace::new();
    let tune = |ranges: &str| {
        let player = "flawed:depth=1,evaluation=corner,from=0";
        workspace
            .planted(&format!(
                "tune {player} {ranges} --games 300 --seed 1 --set time.turn_ms=0"
            ))
            .stdout
    };
    assert!(tune("luck=1..1000").contains("\nNo gain is shown."));
    assert!(tune("chance=0.9..1.0").contains("\nNo gain: keep the starting values."));
    assert!(tune("from=1..2").contains("play the very same games"));
}

#[test]
fn a_setting_that_crashes_or_is_refused_is_only_a_bad_one() {
    let workspace = Workspace::with_config(
        "time.turn_ms = 0\nrules.max_moves = 10\nplayers = [{ kind = 'random' }]",
    );
    copy(&workspace, "tests/programs/mock_bot.sh", "mock_bot.sh");
    workspace.write(
        "bot.sh",
        "[ ${1#*=} -lt 4 ] 2>&- || [ -z \"$1\" ] || exit 3; exec sh mock_bot.sh",
    );
    let printed = workspace.ok(&format!("tune bot.sh params.n=0..9 --games 250 {QUICK} 1"));
    assert!(
        json(&printed.stdout)["best"]["params.n"].as_u64() < Some(4),
        "{printed:?}"
    );
    assert!(
        printed.stderr.contains("had forfeits, which count as 0")
            && printed.stderr.contains("status 3")
    );

    let hopeless = workspace.arena("tune bot.sh params.n=5..9");
    assert!(
        hopeless.code == Some(1) && hopeless.stderr.contains("no setting of the first round"),
        "{hopeless:?}"
    );

    // `corner` has no weights.
    let ranges = "evaluation=corner,shape mass_weight=1..50";
    let printed = workspace.ok(&format!(
        "tune expectimax:depth=1 {ranges} --games 200 {QUICK} 1"
    ));
    assert_eq!(json(&printed.stdout)["best"]["evaluation"], "shape");
    assert!(printed.stderr.contains("has no effect with"), "{printed:?}");
}

#[test]
fn a_bot_that_is_edited_meanwhile_stops_it() {
    let workspace = Workspace::with_config(
        "time.turn_ms = 0\nrules.max_moves = 3\nplayers = [{ kind = 'random' }]",
    );
    copy(&workspace, "tests/programs/mock_bot.sh", "bot.sh");
    let child = workspace.start("tune bot.sh params.n=0..9 --seconds 600 --out out");
    wait_until("a round", || workspace.path("out/trials.csv").exists());
    workspace.write("new.sh", workspace.read("bot.sh") + "# edited\n");
    std::fs::rename(workspace.path("new.sh"), workspace.path("bot.sh")).unwrap();
    let stopped = child.wait_with_output().unwrap();
    assert_eq!(stopped.status.code(), Some(1));
    assert!(
        String::from_utf8(stopped.stderr)
            .unwrap()
            .contains("`bot.sh` was edited")
    );
}

#[test]
fn a_mistake_is_refused_before_any_game_and_leaves_nothing() {
    let workspace = Workspace::new();
    for (arguments, words) in [
        ("dept=1..3", "did you mean `depth`"),
        ("depth=0..3", "`depth`: expected"),
        ("depth=3..1", "LOW below HIGH"),
        ("depth", "expected KEY=LOW..HIGH"),
        ("depth=1..2 params.depth=1,3", "has two ranges"),
        ("evaluation=shape,stiff", "found the text \"stiff\""),
        ("depth=1..2 --games 30", "give --games 400 or more"),
    ] {
        workspace.refuses(&format!("tune expectimax {arguments}"), &[words]);
        assert!(!workspace.path("results").exists(), "{arguments}");
    }
}
