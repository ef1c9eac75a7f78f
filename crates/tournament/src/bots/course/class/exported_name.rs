//! The names that Canvas and Moodle give to the files of a download.
//!
//! - Canvas: `lovelaceada_LATE_1004_50005_PlayerAI-1.py`, with the user's id, then the upload's.
//! - Moodle: `Ada Lovelace_103_assignsubmission_file`, a folder, or that and `_PlayerAI.py`.

use crate::text::composed;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Platform {
    Canvas,
    /// Under anonymous grading, where the id is none of the gradebook's.
    AnonymousCanvas,
    Moodle,
}

/// A student, or a group.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Owner {
    pub platform: Platform,
    pub name: String,
    /// Empty for Moodle's default group.
    pub id: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct ExportedName {
    pub owner: Owner,
    pub is_late: bool,
    /// Canvas numbers its uploads in the order that they came.
    pub upload: u64,
    /// The name that was uploaded, which is empty for a folder of all the files. `None` for text or
    /// a link that was typed into a form.
    pub file: Option<String>,
}

impl Owner {
    /// As its files start. It depends on the download alone, so it stays as others hand in.
    pub fn entrant_name(&self) -> String {
        let name = format!("{}_{}", self.name, self.id);
        name.trim_matches('_').to_owned()
    }
}

impl ExportedName {
    pub fn parse(name: &str) -> Option<Self> {
        let name = composed(name);
        Self::of_moodle(&name).or_else(|| Self::of_canvas(&name))
    }

    fn of_moodle(name: &str) -> Option<Self> {
        let (owner, rest) = name.split_once("_assignsubmission_")?;
        let with_id = owner.rsplit_once('_').filter(|(_, id)| is_number(id));
        let (name, id) = with_id.unwrap_or((owner, ""));
        let (plugin, file) = rest.split_once('_').unwrap_or((rest, ""));
        Some(Self {
            owner: Owner {
                platform: Platform::Moodle,
                name: name.to_owned(),
                id: id.to_owned(),
            },
            is_late: false,
            upload: 0,
            file: (plugin == "file").then(|| file.to_owned()),
        })
    }

    fn of_canvas(name: &str) -> Option<Self> {
        let words = Vec::from_iter(name.split('_'));
        let (platform, at) = match words[..] {
            ["anon", ..] => (Platform::AnonymousCanvas, 1),
            ["LATE", "anon", ..] => (Platform::AnonymousCanvas, 2),
            _ => (Platform::Canvas, place_of_canvas_id(&words)?),
        };
        let (upload, file) = match words.get(at + 1..)? {
            [typed] if is_typed(typed) => (0, None),
            [upload, file @ ..] if !file.is_empty() => (upload.parse().ok()?, Some(file.join("_"))),
            _ => return None,
        };
        // Older versions wrote `late`.
        let is_late = |word: &&str| word.eq_ignore_ascii_case("late");
        let name = Vec::from_iter(words[..at].iter().copied().filter(|it| !is_late(it)));
        Some(Self {
            is_late: name.len() < at,
            owner: Owner {
                platform,
                name: name.join("_"),
                id: words[at].to_owned(),
            },
            upload,
            file,
        })
    }

    /// What the student called the file. Canvas turns a second `helper.py` into `helper-1.py`, or adds
    /// a UUID, and a browser turns it into `helper (1).py`.
    pub fn original_file(&self) -> Option<String> {
        let file = self.file.as_deref()?;
        if self.owner.platform == Platform::Moodle {
            return Some(file.to_owned());
        }
        let (mut stem, extension) = file.split_at(file.rfind('.').unwrap_or(file.len()));
        while let Some(start) = without_suffix(stem) {
            stem = start;
        }
        Some(format!("{stem}{extension}"))
    }
}

fn without_suffix(stem: &str) -> Option<&str> {
    let parts = Vec::from_iter(stem.rsplitn(6, '-'));
    let is_hex = |(part, length): (&&str, usize)| {
        part.len() == length && part.bytes().all(|it| it.is_ascii_hexdigit())
    };
    if parts.len() == 6 && parts.iter().zip([12, 4, 4, 4, 8]).all(is_hex) {
        return Some(parts[5]);
    }
    let counted = stem
        .strip_suffix(')')
        .map_or(stem.rsplit_once('-'), |rest| rest.rsplit_once('('));
    counted
        .filter(|(_, count)| is_count(count))
        .map(|(start, _)| start.trim_end())
}

fn place_of_canvas_id(words: &[&str]) -> Option<usize> {
    (1..words.len()).find(|&at| match words[at..] {
        // A group may be called `team_1`, and a file `2048_agent.py`.
        [short, _, third, _, ..] if short.len() <= 2 && is_number(third) && third != "2048" => {
            false
        }
        [id, next, ..] => is_number(id) && (is_number(next) || is_typed(next)),
        _ => false,
    })
}

fn is_typed(word: &str) -> bool {
    matches!(word, "text.html" | "link.html")
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_count(word: &str) -> bool {
    is_number(word) && word.len() <= 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gives_its_owner_its_lateness_and_the_file_that_was_uploaded() {
        #[rustfmt::skip]
        let names = [
            ("roejo_1004_50005_PlayerAI_3-12.py", "roejo_1004", false, Some("PlayerAI_3.py")),
            ("roejo_LATE_104_50005_2048_ai-1-2.py", "roejo_104", true, Some("2048_ai.py")),
            ("roe_jo_late_7_50005_2048_ai.py", "roe_jo_7", true, Some("2048_ai.py")),
            ("team_1_1004_50005_ai-2048.zip", "team_1_1004", false, Some("ai-2048.zip")),
            ("a_1_2_b (1)-0f8fad5b-d9cb-469f-a165-70867728950e.py", "a_1", false, Some("b.py")),
            ("roejo_1004_text.html", "roejo_1004", false, None),
            ("LATE_anon_x7Kq2_50005_a.py", "anon_x7Kq2", true, Some("a.py")),
            ("Jo Roe_103_assignsubmission_file", "Jo Roe_103", false, Some("")),
            ("Jo Roe_103_assignsubmission_file_a_1_2_b-1.py", "Jo Roe_103", false, Some("a_1_2_b-1.py")),
            ("Zoe\u{308}_103_assignsubmission_onlinetext_", "Zoë_103", false, None),
            ("Default group_assignsubmission_file_", "Default group", false, Some("")),
        ];
        for (name, owner, is_late, file) in names {
            let read = ExportedName::parse(name).unwrap();
            assert_eq!(
                (
                    read.owner.entrant_name(),
                    read.is_late,
                    read.original_file()
                ),
                (owner.to_owned(), is_late, file.map(str::to_owned))
            );
        }
        for name in [
            "s1",
            "single_123_PlayerAI_3-1.py",
            "hw_1_2",
            "anon",
            "anon_a.py",
            "_",
        ] {
            assert_eq!(ExportedName::parse(name), None, "{name}");
        }
    }
}
