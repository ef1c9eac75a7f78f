//! Taking the paths of the instructor's machine out of text that a student will read.

use std::cmp::Reverse;
use std::path::Path;

use crate::bots::is_code_or_data;

/// What the course's adapter calls its copy of a submission.
const COPY: &str = "/submission/";

/// The folders that are known to be the instructor's, where a name may have any character in it.
pub(super) struct PrivatePaths(Vec<String>);

impl PrivatePaths {
    pub fn new<'a>(paths: impl Iterator<Item = &'a Path>) -> Self {
        let folders = paths
            .flat_map(Path::ancestors)
            .map(|it| it.display().to_string());
        let is_odd = |folder: &String| folder.contains(ends_path);
        let mut folders = Vec::from_iter(folders.filter(is_odd));
        folders.sort_by_cached_key(|folder| (Reverse(folder.len()), folder.clone()));
        folders.dedup();
        Self(folders)
    }

    /// Shortens each whole path to its place in the submission, or else to the name of its file.
    pub fn hide(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for folder in &self.0 {
            text = text.replace(folder, "/a/folder");
        }
        let (mut hidden, mut rest) = (String::new(), &*text);
        while let Some(start) = start_of_path(rest) {
            let quote = rest[..start]
                .chars()
                .next_back()
                .filter(|it| "\"'".contains(*it));
            let length = quote.and_then(|it| rest[start..].find(it));
            let length = length.or_else(|| rest[start..].find(ends_path));
            let end = length.map_or(rest.len(), |length| start + length);
            hidden += &rest[..start];
            hidden += &shortened(&rest[start..end]);
            rest = &rest[end..];
        }
        hidden + rest
    }
}

fn ends_path(character: char) -> bool {
    character.is_whitespace() || "\"'(),;".contains(character)
}

/// `/home` or `C:\`, where a word starts. `1/2` and `a / b` are no paths.
fn start_of_path(text: &str) -> Option<usize> {
    let is_word = |c: char| c.is_alphanumeric() || "_)]<".contains(c);
    text.char_indices().map(|(at, _)| at).find(|&at| {
        let is_path = match text.as_bytes()[at..] {
            [b'/', next, ..] => next.is_ascii_alphabetic() || !next.is_ascii(),
            [drive, b':', b'\\', ..] => drive.is_ascii_alphabetic(),
            _ => false,
        };
        let before_dots = text[..at].trim_end_matches('.');
        let is_relative =
            matches!(at - before_dots.len(), 1 | 2) && !before_dots.ends_with(is_word);
        is_path && !is_relative && !text[..at].ends_with(is_word)
    })
}

fn shortened(path: &str) -> String {
    let path = path.replace('\\', "/");
    if let Some((_, inner)) = path.rsplit_once(COPY) {
        return inner.to_owned();
    }
    // The last name of a folder may be the instructor's own.
    let is_file = |name: &&str| is_code_or_data(name.split(':').next().unwrap_or(name).as_ref());
    let name = path.rsplit('/').next().filter(is_file);
    name.map_or("…".to_owned(), |name| format!("…/{name}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_place_in_the_submission_or_the_name_of_a_module_is_left() {
        let paths = PrivatePaths::new([Path::new("/home/jo/My Class (2)/starter")].into_iter());
        for (text, hidden) in [
            (
                "File \"/tmp/a b/submission/hw/ai.py\", line 3",
                "File \"hw/ai.py\", line 3",
            ),
            (
                "['/usr/lib/python3/os.py', '/home/jo.roe']",
                "['…/os.py', '…']",
            ),
            (
                "in /home/jo/My Class (2)/starter/Grid.py:7: no",
                "in …/Grid.py:7: no",
            ),
            ("cwd=/home/jo/x and C:\\Users\\jo\\a.py", "cwd=… and …/a.py"),
            (
                "2,0/0,4 a / b, 1/2, lib/x.py </b>",
                "2,0/0,4 a / b, 1/2, lib/x.py </b>",
            ),
            (
                "in.../root/bin/python ../a/b /Users/me/w.txt",
                "in...… ../a/b …/w.txt",
            ),
        ] {
            assert_eq!(paths.hide(text), hidden);
        }
    }
}
