//! The games to report on, from files or as they are played, each counted once.

use std::collections::HashMap;
use std::path::Path;

use arena2048_game::agent::Role;
use arena2048_game::options::lookalikes;
use arena2048_game::referee::Outcome;
use arena2048_game::rules::Tile;

use super::ReportError;
use super::read::{self, Source};
use super::roster::{Profile, Roster};
use super::row::{Facts, Row};
use crate::config::{Class, Config, Plan, RunFile};
use crate::results::{self, GameRow};

/// A pairing keeps this many different details, so that a bot's chatter cannot fill the memory.
const MOST_DETAILS: usize = 100;

/// Games by pairing.
#[derive(Debug, Default)]
pub struct Games {
    pub(super) sources: Vec<Source>,
    pub(super) roster: Roster,
    pub(super) pairings: Vec<Pairing>,
    /// By Player, Computer and rules.
    indices: HashMap<(usize, usize, String), usize>,
    /// By the places of the two entrants in the tournament under way.
    played: HashMap<results::Pairing, usize>,
    /// What a reader should know of how the files were read.
    pub(super) notes: Vec<String>,
    /// The rows that were left out for repeating another.
    pub(super) repeats: u64,
    /// Who is to be graded, and how.
    pub class: Class,
}

/// The games of one Player against one Computer, under one set of rules.
#[derive(Debug)]
pub(super) struct Pairing {
    /// Numbers in the roster.
    pub player: usize,
    pub computer: usize,
    pub rules: String,
    pub rows: Vec<Row>,
    details: Vec<String>,
    /// Whether any of the games come from `compare`.
    pub is_sequential: bool,
}

/// One game that counts. What its file does not say is `None` or empty.
#[derive(Clone, Copy, Debug)]
pub struct CountedGame<'a> {
    /// Labelled by run, where the name has two fingerprints.
    pub player: &'a str,
    pub computer: &'a str,
    pub rules: &'a str,
    pub game: Option<u64>,
    pub max_tile: Option<Tile>,
    pub moves: Option<u64>,
    pub outcome: Option<Outcome>,
    /// Empty once a pairing has had a hundred different ones.
    pub detail: &'a str,
}

impl Games {
    /// Reads run folders and games CSVs.
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self, ReportError> {
        let opened = paths.iter().map(|path| Source::open(path.as_ref()));
        let mut sources = opened.collect::<Result<Vec<_>, _>>()?;
        let labels: Vec<_> = sources.iter().map(|source| source.label.clone()).collect();
        for source in &mut sources {
            if labels
                .iter()
                .filter(|&label| *label == source.label)
                .count()
                > 1
            {
                source.label = source.long_label();
            }
        }
        let mut games = Self::new(sources.clone());
        for (index, source) in sources.iter().enumerate() {
            read::read_games(source, index, &mut games)?;
            if let Some(folder) = source.games_file.parent().filter(|_| source.is_run) {
                games.class.join(Class::of_run(folder)?);
            }
        }
        games.settle();
        // A single run had its warning when it was played.
        if sources.len() > 1 || sources.iter().any(|source| !source.is_run) {
            games.note_lookalikes();
        }
        Ok(games)
    }

    /// A slip of the hand in a spreadsheet or a config splits an entrant in two.
    fn note_lookalikes(&mut self) {
        let names_of = |pairing: &Pairing| {
            let [player, computer] = [pairing.player, pairing.computer].map(|e| self.label(e));
            [player, computer, pairing.rules.clone()]
        };
        let rows: Vec<_> = self.pairings.iter().map(names_of).collect();
        let in_column = |column: usize| lookalikes(rows.iter().map(|row| row[column].as_str()));
        if let Some([first, second]) = (0..3).find_map(in_column) {
            let note = format!("{first:?} and {second:?} look alike, but are counted apart");
            self.notes.push(note);
        }
    }

    /// No games yet, for a tournament that saves none.
    pub fn of_plan(plan: &Plan) -> Result<Self, ReportError> {
        let entrants = Role::BOTH.iter().flat_map(|&role| plan.entrants(role));
        let profiles = entrants.map(|entrant| Profile {
            kind: entrant.kind.clone(),
            options: (entrant.options.iter())
                .map(|option| (option.key.clone(), option.setting.value.to_string()))
                .collect(),
            ..Profile::bare(entrant.role, &entrant.name)
        });
        let record = RunFile::of(plan).to_text();
        let class = Class::of(&Config::parse(&record)?)?;
        let games = Self::new(vec![Source {
            label: plan.name().to_owned(),
            profiles: profiles.collect(),
            config: Some(record),
            rules: Some(plan.rules().clone()),
            ..Source::default()
        }]);
        Ok(Self { class, ..games })
    }

    fn new(sources: Vec<Source>) -> Self {
        let (roster, notes) = Roster::new(&sources);
        Self {
            sources,
            roster,
            notes,
            ..Self::default()
        }
    }

    /// Adds a game to those of its tournament, which is the first source.
    pub fn add_played(&mut self, entrants: results::Pairing, row: GameRow) {
        let known = self.played.get(&entrants).copied();
        let pairing = known.unwrap_or_else(|| {
            let pairing = self.pairing(0, row.player, row.computer, row.rules);
            self.played.insert(entrants, pairing);
            pairing
        });
        self.sources[0].rows += 1;
        self.add(pairing, &row.record.into(), row.record.detail());
    }

    /// Shows `visitor` each game that was read, Computers' forfeits included, pairing by pairing
    /// and in the order of their numbers.
    pub fn visit(&self, mut visitor: impl FnMut(CountedGame)) {
        for pairing in &self.pairings {
            let [player, computer] = [pairing.player, pairing.computer].map(|e| self.label(e));
            let mut rows: Vec<_> = pairing.rows.iter().collect();
            rows.sort_unstable_by_key(|row| row.game());
            for row in rows {
                visitor(CountedGame {
                    player: &player,
                    computer: &computer,
                    rules: &pairing.rules,
                    game: row.game(),
                    max_tile: row.max_tile,
                    moves: row.moves(),
                    outcome: row.outcome(),
                    detail: pairing.detail(row),
                });
            }
        }
    }

    pub(super) fn label(&self, entrant: usize) -> String {
        self.roster.label(entrant, &self.sources)
    }

    /// Sorts entrants as their runs list them, and the rest by name: never by the order of rows.
    pub(super) fn order_of(&self, entrant: usize) -> (usize, String) {
        (entrant.min(self.roster.listed), self.label(entrant))
    }

    /// The number of the pairing that a source means by these names.
    pub(super) fn pairing(
        &mut self,
        source: usize,
        player: &str,
        computer: &str,
        rules: &str,
    ) -> usize {
        let player = self.roster.find(source, Role::Player, player);
        let computer = self.roster.find(source, Role::Computer, computer);
        let known = self.indices.entry((player, computer, rules.to_owned()));
        let index = *known.or_insert_with(|| {
            self.pairings.push(Pairing {
                player,
                computer,
                rules: rules.to_owned(),
                rows: Vec::new(),
                details: Vec::new(),
                is_sequential: false,
            });
            self.pairings.len() - 1
        });
        self.pairings[index].is_sequential |= self.sources[source].is_sequential;
        index
    }

    pub(super) fn add(&mut self, pairing: usize, facts: &Facts, detail: &str) {
        let Pairing { rows, details, .. } = &mut self.pairings[pairing];
        let mut index = MOST_DETAILS;
        if !detail.is_empty() {
            let known = details.iter().position(|known| known == detail);
            index = known.unwrap_or(details.len());
            if known.is_none() && index < MOST_DETAILS {
                details.push(detail.to_owned());
            }
        }
        if rows.len() == rows.capacity() {
            // Doubling could leave half of the memory unused.
            rows.reserve_exact(rows.len() / 4 + 4);
        }
        rows.push(Row::new(facts, index as u8));
    }

    /// Puts each pairing's rows in order, and drops the repeats.
    pub(super) fn settle(&mut self) {
        for Pairing { rows, .. } in &mut self.pairings {
            rows.sort_unstable_by_key(Row::order);
            let mut kept = 0;
            for index in 0..rows.len() {
                let row = rows[index];
                let mut alike = rows[..kept]
                    .iter()
                    .rev()
                    .take_while(|other| row.is_like(other));
                if !alike.any(|other| row.agrees_with(other)) {
                    rows[kept] = row;
                    kept += 1;
                }
            }
            self.repeats += (rows.len() - kept) as u64;
            rows.truncate(kept);
        }
    }
}

impl Pairing {
    pub fn detail(&self, row: &Row) -> &str {
        let detail = self.details.get(usize::from(row.detail));
        detail.map_or("", String::as_str)
    }
}
