//! Catching a run that was tampered with.

use std::fs;

use crate::support::{Workspace, read_csv};

fn played(arguments: &str) -> Workspace {
    let workspace = Workspace::with_config(
        "games = 9\njobs = 1\ntime.turn_ms = 0\nplayers = [{ kind = 'greedy' }]",
    );
    workspace.ok(&format!("run --out out {arguments}"));
    workspace
}

#[track_caller]
fn findings(workspace: &Workspace) -> Vec<String> {
    let printed = workspace.arena("verify out");
    assert_eq!(printed.code, Some(1), "{printed:?}");
    printed.stdout.lines().map(str::to_owned).collect()
}

/// The first line of `replays.bin`, and then each record.
fn records(workspace: &Workspace) -> Vec<Vec<u8>> {
    let bytes = fs::read(workspace.path("out/replays.bin")).unwrap();
    let (mut rest, mut length, mut parts) = (&bytes[..], 20, Vec::new());
    while let Some(part) = rest.split_off(..length) {
        parts.push(part.to_vec());
        length = rest
            .first_chunk()
            .map_or(1, |&bytes| u32::from_le_bytes(bytes) as usize);
    }
    parts
}

fn fix_checksums(record: &mut [u8]) {
    let (head, end) = (crc32fast::hash(&record[..30]) as u16, record.len() - 4);
    record[30..32].copy_from_slice(&head.to_le_bytes());
    let whole = crc32fast::hash(&record[..end]);
    record[end..].copy_from_slice(&whole.to_le_bytes());
}

#[test]
fn an_edit_to_any_field_of_a_row_names_its_game() {
    let workspace = played("");
    assert_eq!(workspace.ok("verify out").stdout, "9 games verified\n");
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_path(workspace.path("out/games.csv"))
        .unwrap();
    let rows: Vec<Vec<String>> = reader.deserialize().map(Result::unwrap).collect();
    for (column, name) in rows[0].iter().enumerate() {
        let mut edited = rows.clone();
        edited[4][column].insert(0, '7');
        let mut writer = csv::Writer::from_path(workspace.path("out/games.csv")).unwrap();
        edited
            .iter()
            .for_each(|row| writer.write_record(row).unwrap());
        drop(writer);

        let found = findings(&workspace);
        let expected = match name.as_str() {
            "player" | "computer" | "game" => "foreign: games.csv, line 5: ".to_owned(),
            _ => format!("edited: game 4 of `greedy` against `random`: on line 5, `{name}` is \"7"),
        };
        assert!(found[0].starts_with(&expected), "{found:?}");
        assert!(
            found.last().unwrap().starts_with("8 games verified; "),
            "{found:?}"
        );
    }
}

#[test]
fn missing_and_doubled_games_are_named() {
    let workspace = played("");
    let text = workspace.read("out/games.csv");
    let rows: Vec<_> = text.split_inclusive('\n').collect();
    let replays = records(&workspace);
    workspace.write(
        "out/games.csv",
        [0, 9, 1, 3, 4, 4, 5, 6, 8].map(|game| rows[game]).concat(),
    );
    workspace.write(
        "out/replays.bin",
        [0, 1, 2, 4, 5, 6, 5, 8, 9]
            .map(|game| &replays[game][..])
            .concat(),
    );
    let found = findings(&workspace)
        .join("\n")
        .replace(" of `greedy` against `random`", "");
    let expected = "doubled: game 5: it has another replay\n\
        missing: game 3: it has a row and no intact replay\n\
        doubled: game 4: it has another row, on line 6\n\
        missing: game 2: it has a replay and no row\n\
        missing: `greedy` against `random`: game 7\n\
        6 games verified; 1 missing; 4 problems";
    assert_eq!(found, expected);
}

#[test]
fn a_flipped_bit_anywhere_in_a_record_costs_only_that_game() {
    let workspace = played("--set rules.size=2");
    let replays = records(&workspace);
    for byte in 0..replays[4].len() {
        let mut damaged = replays.clone();
        damaged[4][byte] ^= 1 << (byte % 8);
        workspace.write("out/replays.bin", damaged.concat());
        let mut found = Vec::new();
        let verified =
            arena2048::results::verify(workspace.path("out"), |line| found.push(line.to_owned()));
        assert_eq!(verified.unwrap().matched(), 8);
        assert!(
            found[0].starts_with("damaged: replays.bin, bytes")
                && found[1].starts_with("missing: game 4 "),
            "{found:?}"
        );
    }
}

#[test]
fn a_forged_record_with_good_checksums_still_fails() {
    let workspace = played("--set rules.size=3");
    let replays = records(&workspace);
    let mut caught = String::new();
    // The low bits of the score and the outcome, and the later steps.
    let last = replays[4].len() - 6;
    for byte in [8, 28].into_iter().chain(last - 12..last) {
        for bit in 0..if byte == 28 { 2 } else { 8 } {
            let mut forged = replays.clone();
            forged[4][byte] ^= 1 << bit;
            fix_checksums(&mut forged[4]);
            workspace.write("out/replays.bin", forged.concat());
            arena2048::results::verify(workspace.path("out"), |line| caught += line).unwrap();
        }
    }
    for expected in [
        "and the seed deals a",
        "already holds",
        "its score is",
        "its outcome is won",
    ] {
        assert!(caught.contains(expected), "{expected}: {caught}");
    }
}

#[test]
fn games_that_were_not_dealt_by_the_recorded_seed_fail() {
    let workspace = played("");
    workspace.write(
        "out/run.toml",
        workspace
            .read("out/run.toml")
            .replace("seed = 1", "seed = 2"),
    );
    workspace.write(
        "out/games.csv",
        workspace
            .read("out/games.csv")
            .replace("random,1,", "random,2,"),
    );
    assert_eq!(findings(&workspace)[9], "0 games verified; 9 problems");
}

#[test]
fn games_with_no_replay_are_not_called_verified() {
    let printed = played("--set replays=none").ok("verify out");
    assert_eq!(
        printed.stdout,
        "0 games verified; 9 not checked, as the run kept no replay\n"
    );
}

#[test]
fn moves_from_the_replays_are_those_that_a_run_records() {
    let workspace = played("--set record_moves=true --set rules.preset=double");
    let recorded = workspace.read("out/moves.csv");
    fs::remove_file(workspace.path("out/moves.csv")).unwrap();
    assert!(
        workspace
            .ok("report out --moves")
            .stderr
            .contains("the moves of 9 games")
    );
    assert_eq!(workspace.read("out/moves.csv"), recorded);

    let workspace = played("--set record_moves=true --set replays=faults");
    let printed = workspace.arena("report out --moves");
    assert!(
        printed.code == Some(2) && printed.stderr.contains("replays = \"faults\""),
        "{printed:?}"
    );
}

#[test]
fn moves_from_the_replays_follow_a_resumed_run() {
    let workspace = played("");
    workspace.ok("report out --moves");
    workspace.ok("run --out out --resume --games 12");
    let rows = read_csv(workspace.path("out/games.csv"));
    let turns: usize = rows
        .iter()
        .map(|row| row["moves"].parse::<usize>().unwrap())
        .sum();
    assert_eq!(
        (rows.len(), read_csv(workspace.path("out/moves.csv")).len()),
        (12, turns)
    );
}
