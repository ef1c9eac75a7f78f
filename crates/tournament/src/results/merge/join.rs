//! Joining the folders of one plan into a folder like that of a single run.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use arena2048_game::sys;

use super::conflicts::Conflicts;
use crate::code::KEPT_CODE;
use crate::config::{Differences, RUN_FILE, RecordedEntrant, RunFile, Shard};
use crate::results::error::{FolderError, ReadError, WriteError};
use crate::results::file_names::{ENTRANTS_FILE, LOGS, RESULT_FILES};
use crate::results::folder::{Destination, FolderLock, RunFolder};
use crate::results::plan::{GameSet, Missing, RecordedPlan, load_run_file};
use crate::results::replays;
use crate::results::resume::copy_if_there;
use crate::results::rows::{Layout, NumberColumns, RowConverter};
use crate::results::saved::{GameFile, SavedGames};

/// Marks a folder whose files are those of a merge that did not finish, and so may be replaced.
const UNFINISHED: &str = ".merging";

/// Logs are collected here first, so that clearing an unfinished merge removes nobody else's.
const LOGS_DRAFT: &str = ".merging-logs";

/// What [`merge`] made.
#[derive(Clone, Debug)]
pub struct Merged {
    games: u64,
    repeats: u64,
    missing: Vec<Missing>,
    absent_shards: Vec<Shard>,
    warnings: Vec<String>,
}

impl Merged {
    /// The games in the new folder.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// How many games were left out because they repeat an earlier one.
    pub fn repeats(&self) -> u64 {
        self.repeats
    }

    /// The games of the plan that no folder had.
    pub fn missing(&self) -> &[Missing] {
        &self.missing
    }

    /// The shards that were not given, if all that were given have the same count.
    pub fn absent_shards(&self) -> &[Shard] {
        &self.absent_shards
    }

    /// Warnings for a reader of the results.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

/// Joins `folders` in `out`, which must not hold results. Of a game that is given twice, the first
/// is kept. The report is left to [`Report`](crate::report::Report).
pub fn merge(folders: &[impl AsRef<Path>], out: impl AsRef<Path>) -> Result<Merged, FolderError> {
    let folders: Vec<_> = folders.iter().map(AsRef::as_ref).collect();
    let (whole, recorded_in) = common_plan(&folders)?;
    let mut out = RunFolder::claim_any(&Destination::Folder(out.as_ref().to_owned()), "")?;
    let marker = out.path().join(UNFINISHED);
    if !marker.exists() || out.holds_run() {
        out.check_empty()?;
    }
    clear(out.path());
    let marked = sys::replace_file(&marker, &[]).map_err(WriteError::at(&marker));
    let merged = marked
        .map_err(Into::into)
        .and_then(|()| copy_games(out.path(), &folders, &whole, recorded_in));
    match merged {
        Ok(_) => out.keep(),
        Err(_) => clear(out.path()),
    }
    let _ = fs::remove_file(marker);
    merged
}

/// Removes what an unfinished merge wrote, if there was one.
fn clear(out: &Path) {
    if out.join(UNFINISHED).exists() {
        RESULT_FILES
            .iter()
            .for_each(|file| _ = fs::remove_file(out.join(file)));
        let _ = fs::remove_dir_all(out.join(LOGS_DRAFT));
        sys::remove_drafts(out);
    }
}

/// Also returns the folder whose record of the entrants it has: the first that kept their code, if
/// any did, since that one can be compared with each of the others.
fn common_plan<'a>(folders: &[&'a Path]) -> Result<(RecordedPlan, &'a Path), FolderError> {
    let has_code = |folder: &&&Path| folder.join(KEPT_CODE).is_dir();
    let Some(&first) = folders.iter().find(has_code).or(folders.first()) else {
        return Err(ReadError::NotFound("there are no folders to merge".to_owned()).into());
    };
    let mut whole = load_run_file(first)?.with_file_lists(first);
    for &folder in folders.iter().filter(|folder| **folder != first) {
        let run = load_run_file(folder)?.with_file_lists(folder);
        check_same(&whole, &run, [first, folder])?;
        whole.add_machines(&run);
    }
    whole.shard = Shard::WHOLE;
    Ok((RecordedPlan::new(whole), first))
}

fn check_same(first: &RunFile, second: &RunFile, folders: [&Path; 2]) -> Result<(), FolderError> {
    let [a, b] = folders.map(Path::display);
    let mut differences = Differences::between(first, second);
    differences.compare("games", first.games, second.games);
    differences.compare("replays", first.replays, second.replays);
    differences.compare("record_moves", first.record_moves, second.record_moves);
    let mut lines: Vec<_> = (differences.conditions.iter())
        .map(|it| format!("{}: {} in {a}, {} in {b}", it.key, it.first, it.second))
        .collect();
    for entrant @ (role, name) in &differences.changed {
        lines.push(match differences.changed_files.get(entrant) {
            Some(files) => format!("the {role} `{name}` has other files in {b}: {files}"),
            None => format!(
                "the {role} `{name}` has two fingerprints: its options, code or files differ"
            ),
        });
    }
    for (entrants, what) in [
        (differences.only_first, format!("is only in {a}")),
        (differences.only_second, format!("is only in {b}")),
    ] {
        lines.extend(
            entrants
                .iter()
                .map(|(role, name)| format!("the {role} `{name}` {what}")),
        );
    }
    if lines.is_empty() {
        Ok(())
    } else {
        Err(FolderError::OtherPlan(format!(
            "cannot merge {a} and {b}: their plans differ\n  {}",
            lines.join("\n  ")
        )))
    }
}

fn copy_games(
    out: &Path,
    folders: &[&Path],
    whole: &RecordedPlan,
    recorded_in: &Path,
) -> Result<Merged, FolderError> {
    let mut files = Vec::new();
    for kind in GameFile::all_of(&whole.run) {
        let (path, layout) = (out.join(kind.name()), joint_layout(kind, folders));
        let made = File::create(&path).and_then(|mut file| {
            file.write_all(&kind.preamble(layout.as_ref()))
                .map(|()| file)
        });
        files.push((kind, layout, made.map_err(WriteError::at(&path))?, path));
    }

    let logs = out.join(LOGS_DRAFT);
    let (mut games, mut repeats, mut shards) = (GameSet::default(), 0, BTreeSet::new());
    let (mut repeated, mut with_repeats) = (GameSet::default(), Vec::new());
    for &folder in folders {
        let _lock = FolderLock::for_reading(folder)?;
        let recorded = RecordedPlan::load(folder)?;
        // It may have been resumed with another plan since it was first read.
        check_same(&whole.run, &recorded.run, [recorded_in, folder])?;
        let saved = SavedGames::scan(folder, &recorded)?;
        let new_games = saved
            .complete
            .without(&games.renumbered(|pairing| whole.renumber(pairing, &recorded)));
        for (kind, layout, file, path) in &mut files {
            let kept = saved.split(*kind, folder, &recorded, &new_games)?.kept;
            let source = folder.join(kind.name());
            let copied = match kind.layout_in(folder)?.as_ref().zip(layout.as_ref()) {
                Some((from, to)) => kept.copy(&source, &mut RowConverter::new(from, to, file)),
                None => kept.copy(&source, file),
            };
            copied.map_err(WriteError::at(path))?;
        }
        if new_games.len() > 0 {
            append_files(&folder.join(LOGS), &logs)?;
        }
        games.add_all(&new_games.renumbered(|pairing| recorded.renumber(pairing, whole)));
        repeats +=
            saved.complete.len() - new_games.len() + saved.contents(GameFile::Games).repeats();
        shards.insert(recorded.run.shard);
        let seen_before = saved.complete.without(&new_games);
        if seen_before.len() > 0 {
            repeated.add_all(&seen_before.renumbered(|pairing| recorded.renumber(pairing, whole)));
            with_repeats.push((folder, recorded));
        }
    }

    let mut warnings = Vec::from_iter(whole.run.machines_warning());
    if !with_repeats.is_empty() {
        let mut conflicts = Conflicts::among(&repeated, out, whole)?;
        for (folder, recorded) in &with_repeats {
            conflicts.look_in(folder, recorded)?;
        }
        warnings.extend(conflicts.warning());
    }

    for (_, _, file, path) in files {
        file.sync_data().map_err(WriteError::at(&path))?;
    }
    replays::write_index(out)?;
    append_files(&logs, &out.join(LOGS))?;
    let _ = fs::remove_dir_all(logs);
    copy_if_there(&recorded_in.join(ENTRANTS_FILE), &out.join(ENTRANTS_FILE))?;
    copy_kept_code(&whole.run, recorded_in, out)?;
    // Last, since this is what makes it a run's folder.
    let run_file = out.join(RUN_FILE);
    sys::replace_file(&run_file, whole.run.to_text().as_bytes())
        .map_err(WriteError::at(&run_file))?;
    Ok(Merged {
        games: games.len(),
        repeats,
        missing: Missing::all(whole, &games).collect(),
        absent_shards: absent_shards(&shards, whole.run.games),
        warnings,
    })
}

/// The columns that `file` has in any of `folders`. One that cannot be read is refused later, with
/// the remedy.
fn joint_layout(file: GameFile, folders: &[&Path]) -> Option<Layout> {
    let mut numbers = NumberColumns::default();
    for layout in folders
        .iter()
        .flat_map(|folder| file.layout_in(folder).ok()?)
    {
        numbers.add(layout.numbers.names());
    }
    file.layout_with(&numbers)
}

fn copy_kept_code(run: &RunFile, from: &Path, to: &Path) -> Result<(), WriteError> {
    let mut copied = BTreeSet::new();
    for RecordedEntrant { identity, .. } in run.entrants.player.iter().chain(&run.entrants.computer)
    {
        if let Some((source, copy)) = identity.kept_in(from).zip(identity.kept_in(to))
            && copied.insert(&identity.kept_code)
        {
            (copy.copy_from(&source)).map_err(WriteError::at(copy.folder()))?;
        }
    }
    Ok(())
}

/// Adds each file under `from` to the end of the file of the same name under `to`.
fn append_files(from: &Path, to: &Path) -> Result<(), WriteError> {
    for entry in fs::read_dir(from).into_iter().flatten().flatten() {
        let target = to.join(entry.file_name());
        match entry.file_type() {
            Ok(kind) if kind.is_dir() => append_files(&entry.path(), &target)?,
            Ok(kind) if kind.is_file() => {
                let copied = fs::create_dir_all(to).and_then(|()| {
                    let mut file = File::options().append(true).create(true).open(&target)?;
                    io::copy(&mut File::open(entry.path())?, &mut file)
                });
                copied.map_err(WriteError::at(&target))?;
            }
            _ => {}
        }
    }
    Ok(())
}

fn absent_shards(given: &BTreeSet<Shard>, games: u64) -> Vec<Shard> {
    let counts: BTreeSet<_> = given.iter().map(|shard| shard.count()).collect();
    let [count] = Vec::from_iter(counts)[..] else {
        return Vec::new();
    };
    // A plan of a billion games may have as many shards, and nobody reads such a list.
    let all = (1..=count)
        .take(games as usize)
        .flat_map(|number| Shard::new(number, count));
    all.filter(|shard| !given.contains(shard))
        .take(10_000)
        .collect()
}
