//! Fixed games of every shipped kind, which may change only together with a fingerprint.
//!
//! `tests/data/versions/played.csv` has a row for each pairing of the configs beside it: both
//! fingerprints, and a checksum of the games.

use std::collections::BTreeMap;

use crate::support::{Workspace, read_csv, repository};

const FOLDER: &str = "tests/data/versions";

fn assert_plays_as_recorded(config: &str) {
    let folder = repository().join(FOLDER);
    let workspace =
        Workspace::with_config(std::fs::read(folder.join(format!("{config}.toml"))).unwrap());
    workspace.ok("run --out run");
    let entrants = read_csv(workspace.path("run/entrants.csv"));
    let fingerprint = |role: &str, name: &str| {
        let mut of_role = entrants.iter().filter(|row| row["role"] == role);
        &of_role.find(|row| row["name"] == name).unwrap()["fingerprint"]
    };
    let mut pairings = BTreeMap::<_, Vec<_>>::new();
    for row in read_csv(workspace.path("run/games.csv")) {
        let game = ["game", "score", "moves", "final_grid"].map(|column| row[column].as_str());
        let names = (row["player"].clone(), row["computer"].clone());
        pairings.entry(names).or_default().push(game.join(" "));
    }

    let mut recorded = read_csv(folder.join("played.csv"));
    recorded.retain(|row| row["config"] == config);
    let mut rows_to_record = Vec::new();
    for ((player, computer), games) in &mut pairings {
        games.sort();
        let games = format!("{:08x}", crc32fast::hash(games.join("\n").as_bytes()));
        let fingerprints = format!(
            "{} {}",
            fingerprint("player", player),
            fingerprint("computer", computer)
        );
        let mut rows = recorded.iter();
        let row = rows.find(|row| (&row["player"], &row["computer"]) == (player, computer));
        match row.filter(|row| row["fingerprints"] == fingerprints) {
            Some(row) => assert_eq!(
                row["games"], games,
                "`{player}` against `{computer}` plays other games under the same fingerprints; \
                 if that is meant, raise the `Version` of the code that changed"
            ),
            None => rows_to_record.push(format!(
                "{config},{player},{computer},{fingerprints},{games}"
            )),
        }
    }
    assert!(
        rows_to_record.is_empty(),
        "fingerprints have changed, so stored runs will not resume; if that is meant, put these \
         rows in {FOLDER}/played.csv:\n{}",
        rows_to_record.join("\n")
    );
    assert_eq!(pairings.len(), recorded.len());
}

#[test]
fn on_4x4() {
    assert_plays_as_recorded("4x4");
}

#[test]
fn on_a_solved_board() {
    assert_plays_as_recorded("2x3");
}

#[test]
fn on_a_large_board() {
    assert_plays_as_recorded("5x5");
}

#[test]
fn the_champion_without_tables() {
    assert_plays_as_recorded("champion");
}

#[test]
fn by_the_network_that_learnt_against_an_adversary() {
    assert_plays_as_recorded("duel");
}
