//! Finding one game among all those of a run.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use arena2048_game::agent::Role;
use arena2048_game::options::suggestion;
use arena2048_game::rules::Rules;

use super::Replay;
use super::file::{INDEX_FILE, ReplayReader, SIGNATURE};
use super::record::{HEAD_BYTES, Head, Tag};
use crate::config::KeptReplays;
use crate::results::error::load_run_file;
use crate::results::roster::Roster;
use crate::results::{GameId, ReadError};

/// The stored games of a run. It needs none of the kinds that played, and the run may still be
/// under way: each search sees the games that have been saved by then.
///
/// ```
/// use arena2048::results::{Pick, Replays};
/// use arena2048::{Config, Registry, Tournament};
///
/// # let folder = tempfile::tempdir()?;
/// # let folder = folder.path();
/// let config = Config::parse("players = [{ kind = 'random' }, { kind = 'greedy' }]")?;
/// Tournament::new(config.check(&Registry::builtin())?).save_in(folder).run()?;
///
/// let replay = Replays::open(folder)?.find(Some("greedy"), None, Pick::Best)?;
/// let end = replay.positions().last().unwrap();
/// assert_eq!(end.score(), replay.record().score());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replays {
    folder: PathBuf,
    roster: Roster,
}

/// Which game to find. A tie goes to the lower game number, then to the entrants listed first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pick {
    /// The one with this number, from 1.
    Game(u64),
    /// The highest score.
    Best,
    /// The lowest score.
    Worst,
    /// The forfeit, by either side, with the lowest game number.
    FirstForfeit,
}

impl Pick {
    /// The lowest rank is picked. `None` is no candidate.
    fn rank(self, head: &Head) -> Option<u64> {
        match self {
            Self::Game(game) => (game == u64::from(head.game)).then_some(0),
            Self::Best => Some(u64::MAX - head.score),
            Self::Worst => Some(head.score),
            Self::FirstForfeit => head.outcome.forfeited_by().map(|_| 0),
        }
    }
}

/// A game that could be the one, in the order of preference.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    rank: u64,
    game: u32,
    id: GameId,
    start: u64,
}

impl Replays {
    /// Opens the folder of a run.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, ReadError> {
        let folder = folder.as_ref().to_owned();
        let roster = Roster::new(load_run_file(&folder)?);
        Ok(Self { folder, roster })
    }

    /// The rules of every game.
    pub fn rules(&self) -> &Rules {
        &self.roster.run.rules
    }

    /// The games that each pairing is to play.
    pub fn games(&self) -> u64 {
        self.roster.run.games
    }

    /// The names of one side's entrants.
    pub fn names(&self, role: Role) -> impl Iterator<Item = &str> {
        self.roster
            .run
            .entrants(role)
            .iter()
            .map(|listed| &*listed.name)
    }

    /// Finds a game of `player` against `computer`, where `None` is anyone.
    pub fn find(
        &self,
        player: Option<&str>,
        computer: Option<&str>,
        pick: Pick,
    ) -> Result<Replay, ReadError> {
        let wanted = [
            self.tag(Role::Player, player)?,
            self.tag(Role::Computer, computer)?,
        ];
        let candidate = |start: u64, head: &Head| {
            let is_wanted = |side: usize| wanted[side].is_none_or(|tag| tag == head.tags[side]);
            let rank = pick.rank(head).filter(|_| is_wanted(0) && is_wanted(1))?;
            Some(Candidate {
                rank,
                game: head.game,
                id: head.identify(&self.roster)?,
                start,
            })
        };

        // The index only saves time. If it leads nowhere, the records have the last word.
        for is_indexed in [true, false] {
            let Some(mut reader) = ReplayReader::open(&self.folder)? else {
                break;
            };
            let mut best: Option<Candidate> = None;
            let mut consider = |start, head: &Head| {
                best = best.into_iter().chain(candidate(start, head)).min();
            };
            if is_indexed {
                reader.next = self.read_index(reader.length, &mut consider);
            }
            while let Some((start, record)) = reader.next_record()? {
                consider(start, &record.head);
            }
            if let Some(best) = best
                && let Some(record) = reader.record_at(best.start)?
                && candidate(best.start, &record.head) == Some(best)
            {
                return Replay::read(record, best.id, &self.roster, &self.folder);
            }
        }
        Err(self.not_found([player, computer], pick))
    }

    fn tag(&self, role: Role, name: Option<&str>) -> Result<Option<Tag>, ReadError> {
        match name {
            Some(name) if !self.names(role).any(|known| known == name) => {
                let help = suggestion(name, &self.names(role).collect::<Vec<_>>());
                let folder = self.folder.display();
                Err(ReadError::NotFound(format!(
                    "{folder} has no {role} called `{name}`; {help}"
                )))
            }
            _ => Ok(name.map(Tag::of)),
        }
    }

    /// Shows each head within the first `length` bytes of records, and returns where they end.
    fn read_index(&self, length: u64, mut on_head: impl FnMut(u64, &Head)) -> u64 {
        let mut start = SIGNATURE.len() as u64;
        if let Ok(file) = File::open(self.folder.join(INDEX_FILE)) {
            let (mut index, mut bytes) = (BufReader::with_capacity(1 << 16, file), [0; HEAD_BYTES]);
            while index.read_exact(&mut bytes).is_ok()
                && let Some(head) = Head::from_bytes(&bytes)
                && start + u64::from(head.length) <= length
            {
                on_head(start, &head);
                start += u64::from(head.length);
            }
        }
        start
    }

    fn not_found(&self, [player, computer]: [Option<&str>; 2], pick: Pick) -> ReadError {
        let what = match pick {
            Pick::Game(game) => format!("game {game}"),
            Pick::Best | Pick::Worst => "any game".to_owned(),
            Pick::FirstForfeit => "a forfeit".to_owned(),
        };
        let of = player.map_or(String::new(), |name| format!(" of `{name}`"));
        let against = computer.map_or(String::new(), |name| format!(" against `{name}`"));
        let why = match (pick, self.roster.run.replays) {
            (Pick::Game(game), _) if !(1..=self.roster.run.games).contains(&game) => {
                format!("; its games go from 1 to {}", self.roster.run.games)
            }
            (_, KeptReplays::All) | (Pick::FirstForfeit, KeptReplays::Faults) => String::new(),
            (_, kept) => format!("; it was run with replays = \"{kept}\""),
        };
        let folder = self.folder.display();
        ReadError::NotFound(format!(
            "{folder} has no replay of {what}{of}{against}{why}"
        ))
    }
}
