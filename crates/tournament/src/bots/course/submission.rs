//! Finding the agent in a submission, however a course platform has renamed and wrapped it.

use std::path::{Path, PathBuf};

use arena2048_game::agent::Role;

use crate::bots::files;
use crate::csv_input::snake_case;

pub(super) const ARCHIVES: &str = "7z bz2 gz rar tar tgz xz zip";

/// In the name of a file or a folder, these mark an earlier try.
const BACKUP_WORDS: [&str; 6] = ["old", "backup", "backups", "bak", "copy", "orig"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Submission {
    pub file: PathBuf,
    pub class: &'static str,
}

/// Why a submission has no agent. Files are named relative to the submission.
#[derive(Debug, thiserror::Error)]
pub(super) enum SubmissionError {
    #[error("it has no file {0}")]
    NoFile(String),
    #[error("no Python file in it has a class {}", .classes.join(" or "))]
    NoClass { classes: Vec<&'static str> },
    #[error("no Python file in it has a class {}; unpack {archive}", .classes.join(" or "))]
    Packed {
        classes: Vec<&'static str>,
        archive: String,
    },
    #[error("{} could each be the agent; keep one, or name it in `agent`", first_two(.0))]
    Ambiguous(Vec<String>),
    #[error("the agent is in {0}, which is no .py file")]
    NotPython(String),
}

fn first_two(files: &[String]) -> String {
    match files {
        [first, second, _, others @ ..] => {
            format!("{first}, {second} and {} more", others.len() + 1)
        }
        _ => files.join(" and "),
    }
}

/// The standard files and their classes, the preferred one first.
fn standard(role: Role) -> &'static [(&'static str, &'static str)] {
    match role {
        Role::Player => &[
            ("IntelligentAgent.py", "IntelligentAgent"),
            ("PlayerAI_3.py", "PlayerAI"),
            ("PlayerAI.py", "PlayerAI"),
        ],
        Role::Computer => &[
            ("ComputerAI_3.py", "ComputerAI"),
            ("ComputerAI.py", "ComputerAI"),
        ],
    }
}

fn classes(role: Role) -> Vec<&'static str> {
    let mut classes: Vec<_> = standard(role).iter().map(|&(_, class)| class).collect();
    classes.dedup();
    classes
}

impl Submission {
    /// The agent in the file `name` of the folder `root`.
    pub fn named(root: &Path, name: &str, role: Role) -> Result<Self, SubmissionError> {
        let wanted = root.join(name);
        let file = files::within(root).find(|file| *file == wanted);
        let file = file.ok_or_else(|| SubmissionError::NoFile(name.to_owned()))?;
        let classes = classes(role);
        let class = class_in(&file, &classes).unwrap_or(classes[0]);
        Ok(Self { file, class })
    }

    /// Another agent in `root` that is much longer, as when this one is the starter's empty one.
    pub fn longer_rival(&self, root: &Path, role: Role) -> Option<PathBuf> {
        let length = |file: &Path| file.metadata().map_or(0, |it| it.len());
        let is_longer = |file: &PathBuf| {
            files::has_extension(file, "py") && length(file) > 2 * length(&self.file)
        };
        files::within(root)
            .filter(is_longer)
            .find(|file| class_in(file, &classes(role)).is_some())
    }

    pub fn is_standard(name: &str, role: Role) -> bool {
        standard(role).iter().any(|(own, _)| *own == name)
    }

    /// The preferred standard file at the top of `folder`.
    fn standard_in(folder: &Path, role: Role) -> Option<Self> {
        let mut all = standard(role).iter();
        let &(name, usual) = all.find(|(name, _)| folder.join(name).is_file())?;
        let file = folder.join(name);
        // If it has no class at all, Python says best what is wrong with it.
        let class = class_in(&file, &[usual]).or_else(|| class_in(&file, &classes(role)));
        let class = class.unwrap_or(usual);
        Some(Self { file, class })
    }

    /// `root` is a folder or a single file.
    pub fn find(root: &Path, role: Role) -> Result<Self, SubmissionError> {
        if let Some(at_top) = Self::standard_in(root, role) {
            return Ok(at_top);
        }
        let classes = classes(role);
        let sources = files::within(root).filter(|file| files::has_extension(file, "py"));
        let mut candidates = Vec::from_iter(sources.filter_map(|file| {
            let class = class_in(&file, &classes)?;
            Some(Self { file, class })
        }));
        let is_current = |it: &Self| !is_backup(it.file.strip_prefix(root).unwrap_or(&it.file));
        if candidates.iter().any(is_current) {
            candidates.retain(is_current);
        }
        // The folder that holds them all is the top of the student's work.
        let holds_all = |up: &&Path| candidates.iter().all(|it| it.file.starts_with(up));
        let top = candidates.first().filter(|_| candidates.len() > 1);
        let top = top.and_then(|first| first.file.ancestors().find(holds_all));
        if let Some(inner) = top.and_then(|top| Self::standard_in(top, role)) {
            return Ok(inner);
        }

        let shown = |file: &Path| {
            let inner = file.strip_prefix(root).ok().filter(|_| file != root);
            inner
                .or(file.file_name().map(Path::new))
                .unwrap_or(file)
                .display()
                .to_string()
        };
        match candidates.as_slice() {
            [only] => Ok(only.clone()),
            [] => {
                let archive = files::within(root).find(|file| files::has_extension(file, ARCHIVES));
                let has_class = |file: &PathBuf| {
                    let text = files::read_start(file).unwrap_or_default();
                    let is_in = |class| {
                        memchr::memmem::find(&text, format!("class {class}").as_bytes()).is_some()
                    };
                    files::has_extension(file, "txt ipynb py3 rtf") && classes.iter().any(is_in)
                };
                Err(match (archive, files::within(root).find(has_class)) {
                    (Some(archive), _) => SubmissionError::Packed {
                        classes,
                        archive: shown(&archive),
                    },
                    (_, Some(other)) => SubmissionError::NotPython(shown(&other)),
                    _ => SubmissionError::NoClass { classes },
                })
            }
            several => {
                let files = several.iter().map(|candidate| shown(&candidate.file));
                Err(SubmissionError::Ambiguous(files.collect()))
            }
        }
    }
}

fn is_backup(path: &Path) -> bool {
    let words = snake_case(&path.to_string_lossy());
    words.split('_').any(|word| BACKUP_WORDS.contains(&word))
}

pub(super) fn has_agent_class(source: &[u8], role: Role) -> bool {
    first_defined(source, &classes(role)).is_some()
}

fn class_in(file: &Path, classes: &[&'static str]) -> Option<&'static str> {
    first_defined(&files::read_start(file)?, classes)
}

/// The first of `classes` that `source` defines at its top level.
fn first_defined(source: &[u8], classes: &[&'static str]) -> Option<&'static str> {
    let text = crate::text::from_bytes(source).map_or_else(|error| error.text, |read| read.text);
    let defined = text.lines().filter_map(|line| {
        let rest = line.strip_prefix("class")?.strip_prefix([' ', '\t'])?;
        rest.trim_start().split(['(', ':', ' ', '\t']).next()
    });
    let defined: Vec<_> = defined.collect();
    classes
        .iter()
        .copied()
        .find(|class| defined.contains(class))
}
