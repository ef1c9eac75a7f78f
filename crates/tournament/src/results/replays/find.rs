//! Finding one game among all those of a run.
#![warn(missing_docs)]

use std::fs::File;
use std::io::{BufReader, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use arena2048_game::agent::{ByRole, Role};
use arena2048_game::options::suggestion;
use arena2048_game::rules::Rules;

use super::file::{ReplayReader, SIGNATURE};
use super::record::{HEADER_BYTES, RecordHeader};
use super::replay::Replay;
use crate::config::{KeptReplays, RunFile};
use crate::results::error::ReadError;
use crate::results::file_names::INDEX_FILE;
use crate::results::plan::{GameId, GameSet, NameHash, RecordedPlan};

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
    recorded: RecordedPlan,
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
    fn rank(self, header: &RecordHeader) -> Option<u64> {
        match self {
            Self::Game(game) => (game == u64::from(header.game)).then_some(0),
            Self::Best => Some(u64::MAX - header.score),
            Self::Worst => Some(header.score),
            Self::FirstForfeit => header.outcome.forfeited_by().map(|_| 0),
        }
    }
}

/// A game that matches the search. The lowest candidate is picked.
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
        let recorded = RecordedPlan::load(&folder)?;
        Ok(Self { folder, recorded })
    }

    /// The rules of every game.
    pub fn rules(&self) -> &Rules {
        &self.recorded.run.rules
    }

    /// The games that each pairing is to play.
    pub fn games(&self) -> u64 {
        self.recorded.run.games
    }

    /// The names of one side's entrants.
    pub fn names(&self, role: Role) -> impl Iterator<Item = &str> {
        self.recorded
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
        let wanted = ByRole {
            player: self.name_hash(Role::Player, player)?,
            computer: self.name_hash(Role::Computer, computer)?,
        };
        let candidate = |start: u64, header: &RecordHeader| {
            let is_wanted = |role: Role| wanted[role].is_none_or(|name| name == header.names[role]);
            let rank = pick
                .rank(header)
                .filter(|_| Role::BOTH.into_iter().all(is_wanted))?;
            Some(Candidate {
                rank,
                game: header.game,
                id: header.identify(&self.recorded)?,
                start,
            })
        };

        // The index only saves time. If it gives no game, the records themselves are searched.
        for is_indexed in [true, false] {
            let Some(mut reader) = ReplayReader::open(&self.folder)? else {
                break;
            };
            let mut best: Option<Candidate> = None;
            let mut consider = |start, header: &RecordHeader| {
                best = best.into_iter().chain(candidate(start, header)).min();
            };
            if is_indexed {
                reader.next = self.read_index(reader.length, &mut consider);
            }
            while let Some((start, record)) = reader.next_record()? {
                consider(start, &record.header);
            }
            if let Some(best) = best
                && let Some(record) = reader.record_at(best.start)?
                && candidate(best.start, &record.header) == Some(best)
            {
                return Replay::read(record, best.id, &self.recorded, &self.folder);
            }
        }
        Err(self.not_found(player, computer, pick))
    }

    /// Calls `visitor` with each game of one pairing that has a replay, in the order that they ended.
    #[doc(hidden)]
    pub fn visit(
        &self,
        names: ByRole<&str>,
        visitor: &mut dyn FnMut(Replay) -> ControlFlow<()>,
    ) -> Result<(), ReadError> {
        for role in Role::BOTH {
            self.name_hash(role, Some(names[role]))?;
        }
        let (wanted, mut seen) = (names.map(NameHash::of), GameSet::default());
        let mut reader = ReplayReader::open(&self.folder)?;
        while let Some(reader) = &mut reader
            && let Some((_, record)) = reader.next_record()?
        {
            if let Some(id) = record.header.identify(&self.recorded)
                && record.header.names == wanted
                && seen.insert(id)
                && visitor(Replay::read(record, id, &self.recorded, &self.folder)?).is_break()
            {
                break;
            }
        }
        if seen.len() == 0 {
            return Err(self.not_found(Some(names.player), Some(names.computer), Pick::Best));
        }
        Ok(())
    }

    /// Whether every game of the run has a replay.
    #[doc(hidden)]
    pub fn has_all_games(&self) -> bool {
        self.recorded.run.replays == KeptReplays::All
    }

    /// What the run was set to play.
    #[doc(hidden)]
    pub fn record(&self) -> &RunFile {
        &self.recorded.run
    }

    fn name_hash(&self, role: Role, name: Option<&str>) -> Result<Option<NameHash>, ReadError> {
        match name {
            Some(name) if !self.names(role).any(|known| known == name) => {
                let help = suggestion(name, &self.names(role).collect::<Vec<_>>());
                let folder = self.folder.display();
                Err(ReadError::NotFound(format!(
                    "{folder} has no {role} called `{name}`; {help}"
                )))
            }
            _ => Ok(name.map(NameHash::of)),
        }
    }

    /// Calls `on_header` with each header within the first `length` bytes of records, and returns
    /// where they end.
    fn read_index(&self, length: u64, mut on_header: impl FnMut(u64, &RecordHeader)) -> u64 {
        let mut start = SIGNATURE.len() as u64;
        if let Ok(file) = File::open(self.folder.join(INDEX_FILE)) {
            let (mut index, mut bytes) =
                (BufReader::with_capacity(1 << 16, file), [0; HEADER_BYTES]);
            while index.read_exact(&mut bytes).is_ok()
                && let Some(header) = RecordHeader::from_bytes(&bytes)
                && start + u64::from(header.length) <= length
            {
                on_header(start, &header);
                start += u64::from(header.length);
            }
        }
        start
    }

    fn not_found(&self, player: Option<&str>, computer: Option<&str>, pick: Pick) -> ReadError {
        let what = match pick {
            Pick::Game(game) => format!("game {game}"),
            Pick::Best | Pick::Worst => "any game".to_owned(),
            Pick::FirstForfeit => "a forfeit".to_owned(),
        };
        let of = player.map_or(String::new(), |name| format!(" of `{name}`"));
        let against = computer.map_or(String::new(), |name| format!(" against `{name}`"));
        let why = match (pick, self.recorded.run.replays) {
            (Pick::Game(game), _) if !(1..=self.recorded.run.games).contains(&game) => {
                format!("; its games go from 1 to {}", self.recorded.run.games)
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
