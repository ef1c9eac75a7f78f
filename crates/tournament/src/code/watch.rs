//! Noticing that an entrant's files change while it plays.

use std::time::{Duration, Instant};

use arena2048_game::options::{EntrantFile, FileUsage};
use arena2048_game::sys::FileStamp;

use super::entrant_code::Code;

/// An editor or a compiler may leave a file missing or half written for a moment, and then put the
/// same contents back. So a file counts as changed only once it has differed for this long.
const SETTLING_TIME: Duration = Duration::from_millis(300);

/// After this many checks in a row that find files rewritten with the same contents, the entrant
/// is taken to do that itself, as one does that is compiled at each start.
const MOST_REWRITES: u32 = 3;

/// A data file that changes before this many games have been checked is the entrant's own output.
/// It is more than one, since a bot may write when it learns that a game is over.
const FIRST_GAMES: u64 = 2;

/// What a check says of the time since the one before.
#[derive(Debug)]
pub(crate) enum CodeState {
    Unchanged,
    /// A file may have differed for a while, and a process may have loaded it meanwhile.
    InDoubt,
    Changed(EntrantFile),
}

#[derive(Debug)]
pub(crate) struct CodeWatch {
    files: Vec<EntrantFile>,
    differs_since: Option<Instant>,
    rewrites: u32,
    games_checked: u64,
}

impl CodeWatch {
    /// Weights that are loaded once are left out, until [`add_loaded_files`](Self::add_loaded_files).
    pub fn new(code: &Code) -> Self {
        let files = code.on_disk.iter();
        let files = files.filter(|file| file.usage != FileUsage::LoadedOnce);
        Self {
            files: files.cloned().collect(),
            differs_since: None,
            rewrites: 0,
            games_checked: 0,
        }
    }

    /// For a compiled-in entrant in a process, which loads its files again at each start. So it
    /// does with `program`, if it is started by that path.
    pub fn add_loaded_files(&mut self, code: &Code, program: Option<EntrantFile>) {
        let fixed = |file| EntrantFile {
            usage: FileUsage::Fixed,
            ..file
        };
        let files = code.on_disk.iter().cloned().chain(program);
        self.files = files.map(fixed).collect();
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// Checks the files, after `games` more games have ended. It reads only those whose stamps
    /// have moved. Those that the entrant seems to write are moved to `written`.
    pub fn check(&mut self, games: u64, now: Instant, written: &mut Vec<EntrantFile>) -> CodeState {
        let is_early = self.games_checked < FIRST_GAMES;
        let (mut is_rewritten, mut different) = (false, None);
        self.files.retain_mut(|file| {
            let stamp = FileStamp::of(&file.path);
            if stamp == file.stamp || different.is_some() {
                return true;
            }
            let is_output = file.usage == FileUsage::MayBeWritten
                || (file.usage == FileUsage::Read && is_early);
            if stamp.is_some() && (file.read_digest)(&file.path) == file.digest {
                file.stamp = stamp;
                is_rewritten |= !is_output;
            } else if is_output {
                written.push(file.clone());
                return false;
            } else {
                different = Some(file.clone());
            }
            true
        });

        if let Some(file) = different {
            let since = *self.differs_since.get_or_insert(now);
            return if now < since + SETTLING_TIME {
                CodeState::InDoubt
            } else {
                CodeState::Changed(file)
            };
        }
        let has_differed = self.differs_since.take().is_some();
        if self.rewrites < MOST_REWRITES {
            if is_rewritten || has_differed {
                self.rewrites += 1;
                return CodeState::InDoubt;
            }
            // The check after a doubt may have no game to judge, and then it shows nothing.
            if games > 0 {
                self.rewrites = 0;
            }
        } else if has_differed {
            return CodeState::InDoubt;
        }
        self.games_checked += games;
        CodeState::Unchanged
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::PathBuf;

    use tempfile::TempDir;

    use super::*;
    use crate::code::CompiledCode;

    /// A watch of one file, on a clock of its own.
    struct Watched {
        watch: CodeWatch,
        path: PathBuf,
        now: Instant,
        written: Vec<EntrantFile>,
        _folder: TempDir,
    }

    impl Watched {
        fn new(usage: FileUsage) -> Self {
            let folder = TempDir::new().unwrap();
            let path = folder.path().join("file");
            fs::write(&path, "first").unwrap();
            let file = EntrantFile::read("file".to_owned(), path.clone(), usage);
            Self {
                watch: CodeWatch::new(&Code::new(CompiledCode::default(), vec![file])),
                path,
                now: Instant::now(),
                written: Vec::new(),
                _folder: folder,
            }
        }

        /// Gives the file a later time too, since the file system's clock may be coarse.
        fn save(&self, contents: &str) {
            let before = self.path.metadata().unwrap().modified().unwrap();
            fs::write(&self.path, contents).unwrap();
            let file = fs::File::options().write(true).open(&self.path).unwrap();
            file.set_modified(before + Duration::from_secs(9)).unwrap();
        }

        fn check(&mut self) -> &'static str {
            self.now += SETTLING_TIME;
            match self.watch.check(1, self.now, &mut self.written) {
                CodeState::Unchanged => "unchanged",
                CodeState::InDoubt => "in doubt",
                CodeState::Changed(_) => "changed",
            }
        }
    }

    #[test]
    fn an_edit_or_a_removal_that_lasts_is_a_change() {
        let mut edited = Watched::new(FileUsage::Fixed);
        assert_eq!(edited.check(), "unchanged");
        edited.save("other");
        assert_eq!([edited.check(), edited.check()], ["in doubt", "changed"]);

        let mut removed = Watched::new(FileUsage::Fixed);
        fs::remove_file(&removed.path).unwrap();
        assert_eq!([removed.check(), removed.check()], ["in doubt", "changed"]);
    }

    #[test]
    fn an_edit_that_is_undone_puts_only_the_time_until_then_in_doubt() {
        let mut watched = Watched::new(FileUsage::Fixed);
        for _ in 0..2 * MOST_REWRITES {
            watched.save("other");
            watched.save("first");
            assert_eq!(
                [watched.check(), watched.check()],
                ["in doubt", "unchanged"]
            );
        }
    }

    #[test]
    fn an_entrant_that_always_rewrites_its_code_alike_gets_to_play() {
        let mut watched = Watched::new(FileUsage::Fixed);
        let states = [(); 5].map(|()| {
            watched.save("first");
            watched.check()
        });
        assert_eq!(states[2..], ["in doubt", "unchanged", "unchanged"]);
        watched.save("other");
        assert_eq!([watched.check(), watched.check()], ["in doubt", "changed"]);
    }

    #[test]
    fn data_is_the_entrants_own_output_if_it_may_write_it_or_does_so_at_once() {
        for (usage, games_before, state, written) in [
            (FileUsage::MayBeWritten, 9, "unchanged", 1),
            (FileUsage::Read, 1, "unchanged", 1),
            (FileUsage::Read, 2, "changed", 0),
            (FileUsage::LoadedOnce, 2, "unchanged", 0),
        ] {
            let mut watched = Watched::new(usage);
            (0..games_before).for_each(|_| _ = watched.check());
            watched.save("other");
            watched.check();
            let found = (watched.check(), watched.written.len());
            assert_eq!(found, (state, written), "{usage:?}");
        }
    }
}
