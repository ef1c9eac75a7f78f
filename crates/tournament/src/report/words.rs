//! Numbers and names for people to read, in a terminal or on the page.

use arena2048_game::options::is_unprintable;

use crate::stats::{Interval, Rating};

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    let mut text = number.to_string();
    for at in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(at, ',');
    }
    text
}

/// `1 game`, `2,000 games`.
pub fn counted(count: u64, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", grouped(count))
}

/// Whole points, except on boards so small that a tenth matters.
pub fn score(points: f64) -> String {
    let sign = if points <= -0.05 { "-" } else { "" };
    match points.abs() {
        size @ ..99.95 => format!("{sign}{size:.1}"),
        size => format!("{sign}{}", grouped(size.round() as u64)),
    }
}

/// For a tick on an axis: `0.5`, `200`, `50k`, `1.5M`.
pub fn round_number(value: f64) -> String {
    let (amount, unit) = match value {
        1e9.. => (value / 1e9, "G"),
        1e6.. => (value / 1e6, "M"),
        1e3.. => (value / 1e3, "k"),
        _ => (value, ""),
    };
    format!("{}{unit}", (amount * 1e6).round() / 1e6)
}

/// A difference of scores, with its sign.
pub fn gap(points: f64) -> String {
    let sign = if points >= 0.05 { "+" } else { "" };
    format!("{sign}{}", score(points))
}

/// An interval of scores.
pub fn span(interval: Interval) -> String {
    format!("{} to {}", score(interval.low), score(interval.high))
}

/// `1620 ±45`.
pub fn rating(Rating { elo, interval }: Rating) -> String {
    match interval {
        Some(interval) => format!("{elo:.0} ±{:.0}", interval.high - elo),
        None => format!("{elo:.0}"),
    }
}

/// Rounded up to two digits, for a count that is only an estimate.
pub fn roughly(count: u64) -> u64 {
    let unit = 10_u64.pow(count.max(10).ilog10() - 1);
    count.div_ceil(unit).saturating_mul(unit)
}

/// Never rounds "nearly all" up to 100%, nor "a few" down to 0%.
pub fn percent(share: f64) -> String {
    match share * 100.0 {
        percent if percent > 0.0 && percent < 1.0 => "<1%".to_owned(),
        percent if percent > 99.0 && percent < 100.0 => ">99%".to_owned(),
        percent => format!("{percent:.0}%"),
    }
}

/// What hovering over a rate shows.
pub fn rate_interval(interval: Option<Interval>) -> String {
    match interval {
        Some(Interval { low, high }) => {
            format!("95% interval: {} to {}", percent(low), percent(high))
        }
        None => "A pool's rate has no interval".to_owned(),
    }
}

/// `99.6%`, for shares that differ by little.
pub fn fine_percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// Two or three digits, in the unit that suits.
pub fn time(milliseconds: f64) -> String {
    let (amount, unit) = match milliseconds {
        ms if ms >= 999.5 => (ms / 1e3, "s"),
        ms if ms >= 0.9995 => (ms, "ms"),
        ms if ms >= 0.000_999_5 => (ms * 1e3, "µs"),
        ms => (ms * 1e6, "ns"),
    };
    let decimals = usize::from(amount < 9.95);
    format!("{amount:.decimals$} {unit}")
}

/// Spells out the characters that would move a terminal's cursor, or reverse the text.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let is_barred_in_xml = matches!(character, '\u{FFFE}' | '\u{FFFF}');
        if is_unprintable(character) || is_barred_in_xml {
            shown.extend(character.escape_default())
        } else {
            shown.push(character)
        }
    }
    shown
}

/// Printable, and at most `most` characters long. The cut is in the middle, since the names in a
/// sweep differ at the end.
pub fn shortened(text: &str, most: usize) -> String {
    let characters: Vec<_> = printable(text).chars().collect();
    if characters.len() <= most {
        return characters.into_iter().collect();
    }
    let (start, end) = (most / 3, characters.len() + most / 3 + 1 - most);
    characters[..start]
        .iter()
        .chain(&['…'])
        .chain(&characters[end..])
        .collect()
}

/// A name within a sentence or a table.
pub fn name(text: &str) -> String {
    shortened(text, 100)
}

/// The first ten names, and how many more there are. A name may have a comma in it.
pub fn listed(names: &[&str]) -> String {
    let (first, others) = names.split_at(names.len().min(10));
    let text = Vec::from_iter(first.iter().copied().map(name)).join("; ");
    match others.len() {
        0 => text,
        more => format!("{text}; and {} more", grouped(more as u64)),
    }
}

/// With up to two decimals: `75`, `62.5`.
pub fn grade(points: f64) -> String {
    ((points * 100.0).round() / 100.0).to_string()
}
