//! Words and names as people type them: which are the same, and which was meant.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

/// Fixed words match in any letter case, and with stray spaces around them.
pub fn same_word(known: &str, typed: &str) -> bool {
    known.to_lowercase() == typed.trim().to_lowercase()
}

/// Control characters, line separators, and the characters that change the direction of text.
pub fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// The first two of `names` that differ, though a reader would take them for the same.
pub fn lookalikes<'a>(names: impl IntoIterator<Item = &'a str>) -> Option<[&'a str; 2]> {
    let mut by_simplified = HashMap::new();
    names.into_iter().find_map(|name| {
        let mut simplified = normalized(name).to_lowercase();
        simplified.retain(|character| !character.is_whitespace());
        simplified.truncate(simplified.trim_end_matches('.').len());
        let first = *by_simplified.entry(simplified).or_insert(name);
        (first != name).then_some([first, name])
    })
}

/// Gives names that look alike one spelling. It covers composed and decomposed accents (macOS
/// decomposes them in folder names), full-width letters, and zero-width characters.
fn normalized(name: &str) -> String {
    let is_invisible = |character| {
        matches!(
            character,
            '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}'
        )
    };
    name.nfkc()
        .filter(|&character| !is_invisible(character))
        .collect()
}

/// A hint for a misspelt word: the nearest valid one, or else all of them.
pub fn suggestion(typed: &str, valid: &[&str]) -> String {
    // A sweep's entrants all begin with its name.
    let is_swept = |word: &&str| {
        word.strip_prefix(typed)
            .is_some_and(|rest| rest.starts_with(' '))
    };
    let swept = Vec::from_iter(valid.iter().copied().filter(is_swept));
    match nearest(typed, valid) {
        _ if !swept.is_empty() => format!("did you mean {}?", one_of(&swept)),
        Some(word) if word != typed && normalized(word) == normalized(typed) => {
            format!("did you mean `{word}`? It looks alike but has other characters, so copy it")
        }
        Some(word) => format!("did you mean `{word}`?"),
        None if valid.is_empty() => "there are none".to_owned(),
        None => format!("expected {}", one_of(valid)),
    }
}

/// The valid word that `typed` most likely stands for, if any is close.
pub fn nearest<'a>(typed: &str, valid: &[&'a str]) -> Option<&'a str> {
    let typed = normalized(typed).to_lowercase();
    let closeness = |word: &&'a str| {
        let lower = normalized(word).to_lowercase();
        let by_edits = strsim::normalized_damerau_levenshtein(&typed, &lower);
        // A part of the word, like `turn` for `turn_ms`, is close too.
        let is_part =
            typed.len().min(lower.len()) >= 3 && (lower.contains(&typed) || typed.contains(&lower));
        (if is_part { by_edits.max(0.6) } else { by_edits }, *word)
    };
    let close = valid
        .iter()
        .rev()
        .map(closeness)
        .filter(|(score, _)| *score >= 0.55);
    close
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, word)| word)
}

/// Formats a list of choices: "`a`, `b` or `c`".
pub fn one_of(words: &[&str]) -> String {
    const MOST_SHOWN: usize = 30;
    let mut quoted: Vec<_> = words
        .iter()
        .take(MOST_SHOWN)
        .map(|word| format!("`{word}`"))
        .collect();
    if words.len() > MOST_SHOWN {
        quoted.push(format!("one of {} more", words.len() - MOST_SHOWN));
    }
    match quoted.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => quoted.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_name_of_a_sweep_suggests_all_its_entrants() {
        let valid = ["deep depth=2", "deep depth=3", "deeper"];
        let expected = "did you mean `deep depth=2` or `deep depth=3`?";
        assert_eq!(suggestion("deep", &valid), expected);
    }
}
