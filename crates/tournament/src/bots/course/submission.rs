//! Finding the agent in a submission, however a course platform has renamed and wrapped it.

use std::path::{Path, PathBuf};

use arena2048_game::agent::Role;

use crate::bots::files;

pub(super) const ARCHIVES: &str = "7z bz2 gz rar tar tgz xz zip";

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

    /// `root` is a folder or a single file.
    pub fn find(root: &Path, role: Role) -> Result<Self, SubmissionError> {
        let classes = classes(role);
        for &(name, usual) in standard(role) {
            let file = root.join(name);
            if file.is_file() {
                // If it has no class at all, Python says best what is wrong with it.
                let class = class_in(&file, &[usual]).or_else(|| class_in(&file, &classes));
                let class = class.unwrap_or(usual);
                return Ok(Self { file, class });
            }
        }

        let sources = files::within(root).filter(|file| files::has_extension(file, "py"));
        let candidates = sources.filter_map(|file| {
            let class = class_in(&file, &classes)?;
            Some(Self { file, class })
        });
        let shown = |file: &Path| {
            let inner = file.strip_prefix(root).ok().filter(|_| file != root);
            inner
                .or(file.file_name().map(Path::new))
                .unwrap_or(file)
                .display()
                .to_string()
        };
        match candidates.collect::<Vec<_>>().as_slice() {
            [only] => Ok(only.clone()),
            [] => {
                let archive = files::within(root).find(|file| files::has_extension(file, ARCHIVES));
                Err(match archive.as_deref().map(shown) {
                    Some(archive) => SubmissionError::Packed { classes, archive },
                    None => SubmissionError::NoClass { classes },
                })
            }
            several => {
                let files = several.iter().map(|candidate| shown(&candidate.file));
                Err(SubmissionError::Ambiguous(files.collect()))
            }
        }
    }
}

/// The first of `classes` that `file` defines at its top level.
fn class_in(file: &Path, classes: &[&'static str]) -> Option<&'static str> {
    let bytes = files::read_start(file)?;
    let text = crate::text::from_bytes(&bytes).map_or_else(|error| error.text, |read| read.text);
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
