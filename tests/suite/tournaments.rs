//! Tournaments through the library: repeatable, fair to agents that keep the rules, and summarised
//! correctly.

use std::collections::BTreeMap;
use std::time::Duration;

use arena2048::prelude::*;
use arena2048::registry::Cancel;
use arena2048::tournament::{Progress, Run, RunError};
use arena2048::{Config, Grid, Registry, Tournament};

use crate::support::{Row, With, Workspace, any_cell, any_move, games_without_times, read_csv};

const BASE: &str = "
    games = 30
    time.turn_ms = 0
    players = [
        { kind = 'random' },
        { kind = 'greedy', sweep = { goal = ['points', 'empty'] } },
        { kind = 'minimax', depth = 2 },
        { kind = 'expectimax', depth = 2 },
    ]
    computers = [{ kind = 'random' }, { kind = 'adversarial', depth = 1 }]
    rules.max_moves = 150
";

/// A Player that plays at random until turn 10, and then does as `mischief` says.
fn mischievous(mischief: fn(&mut Turn) -> Direction) -> Kind {
    let play = move |turn: &mut Turn| {
        if turn.number() < 10 {
            any_move(turn)
        } else {
            mischief(turn)
        }
    };
    Kind::player("", move |_| move || With(play))
}

fn registry() -> Registry {
    let late = |turn: &mut Turn| {
        std::thread::sleep(turn.time_left().unwrap() + Duration::from_millis(5));
        any_move(turn)
    };
    let quitter = |turn: &mut Turn| match turn.number() {
        60 => panic!("enough"),
        _ => any_cell(turn),
    };
    Registry::builtin()
        .with("stubborn", mischievous(|_| Direction::Left))
        .with("panicking", mischievous(|_| panic!("oh no")))
        .with("late", mischievous(late))
        .with(
            "quitter",
            Kind::computer("", move |_| move || With(quitter)),
        )
}

fn tournament(config: &str, overrides: &[&str]) -> Tournament {
    let config = Config::parse(config).unwrap();
    let config = overrides
        .iter()
        .fold(config, |config, change| config.set(change).unwrap());
    Tournament::new(config.check(&registry()).unwrap())
}

fn saved(config: &str, overrides: &[&str]) -> (Workspace, Run) {
    let workspace = Workspace::new();
    let run = tournament(config, overrides)
        .save_in(workspace.path("out"))
        .run()
        .unwrap();
    (workspace, run)
}

fn games(config: &str, overrides: &[&str]) -> Vec<Row> {
    games_without_times(saved(config, overrides).0.path("out"))
}

#[test]
fn a_seed_gives_the_same_games_and_figures_for_any_jobs() {
    let (alone, _) = saved(BASE, &["jobs=1"]);
    let (crowd, _) = saved(BASE, &["jobs=7"]);
    let rows = games_without_times(alone.path("out"));
    assert_eq!(rows.len(), 300);
    assert_eq!(rows, games_without_times(crowd.path("out")));
    assert_eq!(alone.read("out/pairs.csv"), crowd.read("out/pairs.csv"));

    let grids = |rows: &[Row]| {
        rows.iter()
            .map(|row| row["final_grid"].clone())
            .collect::<Vec<_>>()
    };
    assert_ne!(grids(&rows), grids(&games(BASE, &["seed=2"])));
}

#[test]
fn faulty_entrants_get_their_outcomes_and_change_nobody_elses_games() {
    let faulty = "{ kind = 'stubborn' }, { kind = 'panicking' }, { kind = 'late', turn_ms = 1 },";
    let config = BASE.replace("players = [", &format!("players = [{faulty}"));
    let mut rows = games(&config, &["time.allowance_ms=0"]);
    for (player, outcome) in [
        ("stubborn", "player_illegal"),
        ("panicking", "player_crash"),
        ("late", "player_timeout"),
    ] {
        let own: Vec<_> = rows.extract_if(.., |row| row["player"] == player).collect();
        assert_eq!(own.len(), 60);
        for row in own {
            assert_eq!(row["outcome"], outcome, "{row:?}");
            let turn = row["moves"].parse::<u64>().unwrap() + 1;
            assert!(
                row["detail"].starts_with(&format!("turn {turn}: ")),
                "{row:?}"
            );
        }
    }
    assert_eq!(rows, games(BASE, &[]));
}

#[test]
fn random_play_averages_its_known_means() {
    for (size, known) in [("rules.size=4", 1094.7), ("rules.size=2", 19.656_540)] {
        let config = "games = 20000\ntime.turn_ms = 0\nplayers = [{ kind = 'random' }]";
        let run = tournament(config, &[size]).run().unwrap();
        let standing = run.report().standings().next().unwrap();
        let (mean, interval) = (
            standing.mean_score().unwrap(),
            standing.mean_interval().unwrap(),
        );
        // The interval is about four standard errors wide, so this allows three.
        let allowed = 0.75 * (interval.end() - interval.start());
        assert!(
            allowed < known / 50.0 && (mean - known).abs() < allowed,
            "{standing:?}"
        );
    }
}

#[test]
fn every_kind_plays_every_size_and_preset_without_a_forfeit() {
    for preset in ["classic", "course", "double", "even"] {
        for size in ["2", "2x5", "3", "4", "5x3", "8"] {
            let (preset, size) = (
                format!("rules.preset={preset}"),
                format!("rules.size={size}"),
            );
            for row in games(BASE, &[&preset, &size, "games=1", "rules.max_moves=12"]) {
                assert!(
                    ["no_moves", "move_limit"].contains(&row["outcome"].as_str()),
                    "{row:?}"
                );
            }
        }
    }
}

#[test]
fn no_kind_gives_up_when_every_move_loses() {
    for row in games(BASE, &["rules.start=0,64/16,32", "games=2"]) {
        assert_eq!(
            (&*row["outcome"], &*row["moves"]),
            ("no_moves", "1"),
            "{row:?}"
        );
    }
}

#[test]
fn games_that_the_computer_forfeits_stay_out_of_the_players_figures() {
    let config = "players = [{ kind = 'random' }]\ncomputers = [{ kind = 'quitter' }]\ngames = 200";
    let (workspace, run) = saved(config, &["time.turn_ms=0"]);
    let (kept, dropped): (Vec<_>, Vec<_>) = games_without_times(workspace.path("out"))
        .into_iter()
        .partition(|row| row["outcome"] == "no_moves");
    assert!(!kept.is_empty() && dropped.iter().all(|row| row["outcome"] == "computer_crash"));

    let standing = run.report().standings().next().unwrap();
    let total: f64 = kept
        .iter()
        .map(|row| row["score"].parse::<f64>().unwrap())
        .sum();
    assert_eq!(standing.mean_score(), Some(total / kept.len() as f64));
    assert_eq!(
        (standing.games(), standing.computer_forfeits()),
        (kept.len() as u64, dropped.len() as u64)
    );
}

#[test]
fn moves_csv_leads_to_each_games_row() {
    let (workspace, _) = saved(
        BASE,
        &["record_moves=true", "rules.preset=double", "games=2"],
    );
    let key = |row: &Row| ["player", "computer", "game"].map(|column| row[column].clone());
    let mut ends: BTreeMap<_, (Grid, u64, u64)> = BTreeMap::new();
    for row in read_csv(workspace.path("out/moves.csv")) {
        let before: Grid = row["grid"].parse().unwrap();
        let (grid, score, moves) = ends.entry(key(&row)).or_insert((before, 0, 0));
        assert_eq!(
            (*grid, (*moves + 1).to_string()),
            (before, row["turn"].clone())
        );
        *grid = before.slide(row["direction"].parse().unwrap()).grid();
        for placed in row["placed"].split(' ') {
            let numbers: Vec<usize> = placed[1..]
                .split(['c', '='])
                .map(|n| n.parse().unwrap())
                .collect();
            grid.set(
                Cell::new(numbers[0], numbers[1]),
                Tile::new(numbers[2] as u64),
            );
        }
        *score += row["points"].parse::<u64>().unwrap();
        *moves += 1;
    }
    assert_eq!(ends.len(), 20);
    for row in games_without_times(workspace.path("out")) {
        let (grid, score, moves) = ends[&key(&row)];
        let replayed = [grid.to_string(), score.to_string(), moves.to_string()];
        assert_eq!(
            replayed,
            ["final_grid", "score", "moves"].map(|column| row[column].clone())
        );
    }
}

#[test]
fn above_300_players_only_the_leader_is_paired() {
    for (players, pairs) in [(300, 300 * 299 / 2), (301, 300)] {
        let limits: Vec<_> = (0..players).map(|index| 100_000 + index).collect();
        let config =
            format!("games = 2\nplayers = [{{ kind = 'random', sweep.turn_ms = {limits:?} }}]");
        let (workspace, _) = saved(&config, &["rules.size=2"]);
        assert_eq!(workspace.read("out/pairs.csv").lines().count(), 1 + pairs);
    }
}

#[test]
fn a_failed_or_cancelled_preparation_leaves_nothing_behind() {
    let cancel = Cancel::new();
    let kind = Kind::prepared_player("", |options| {
        let fails = options.flag("fails", false, "");
        move |preparation: &Preparation| {
            preparation.progress(0.5)?;
            preparation.progress(1.0)?;
            if fails {
                Err("no weights".into())
            } else {
                Ok(|| With(any_move))
            }
        }
    });
    let registry = Registry::builtin().with("slow", kind);
    let workspace = Workspace::new();
    let tournament = |config| {
        let plan = Config::parse(config).unwrap().check(&registry).unwrap();
        Tournament::new(plan)
            .save_under(workspace.path("deep/results"))
            .cancel_on(cancel.clone())
    };

    let failure = tournament("players = [{ kind = 'slow', fails = true }]")
        .run()
        .unwrap_err();
    assert_eq!(
        failure.to_string(),
        "cannot prepare the Player `slow`: no weights"
    );

    let cancelled = tournament("players = [{ kind = 'slow' }]").run_observed(|progress| {
        if let Progress::Preparing { share, .. } = progress {
            assert!(share <= 0.5);
            (share == 0.5).then(|| cancel.cancel());
        }
    });
    assert!(matches!(cancelled, Err(RunError::Cancelled)));
    assert!(!workspace.path("deep").exists());
}

#[test]
fn a_run_that_saves_nothing_still_has_grades_and_the_best_mean() {
    let config = "games = 5\nseed = 1\ntime.turn_ms = 0\nrules.size = 2\n\
                  players = [{ kind = 'greedy' }]\ngrading.points = { 8 = 50, 16 = 100 }";
    let (workspace, with_folder) = saved(config, &[]);
    let without = tournament(config, &[]).run().unwrap();
    without.report().save(workspace.path("later")).unwrap();
    assert_eq!(
        workspace.read("later/grades.csv"),
        workspace.read("out/grades.csv")
    );
    let share = |run: &Run| run.report().standings().next()?.share_of_best();
    assert_eq!(share(&without).unwrap(), share(&with_folder).unwrap());
}
