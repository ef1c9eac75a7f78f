//! Numbers as spreadsheets write them, where `1.234` may be a little over one, or over a thousand.

/// Up to here, every whole number is exact as a float.
pub(super) const LARGEST_EXACT: u64 = 1 << 53;

/// The character before the decimals. The other one may then separate thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DecimalMark {
    Point,
    Comma,
}

impl DecimalMark {
    pub const BOTH: [Self; 2] = [Self::Point, Self::Comma];

    pub fn as_char(self) -> char {
        match self {
            Self::Point => '.',
            Self::Comma => ',',
        }
    }
}

/// A number from 0 up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Number {
    pub value: f64,
    /// `None` if it has a fraction, or is too large.
    pub whole: Option<u64>,
    /// Whether it was written like `1.23E+05`, which hides its last digits.
    pub is_rounded: bool,
}

impl Number {
    /// The whole numbers that `text` may be, with either decimal mark.
    pub fn wholes(text: &str) -> impl Iterator<Item = u64> {
        let whole = |mark| text.parse().ok().or_else(|| Self::parse(text, mark)?.whole);
        let wholes = DecimalMark::BOTH.into_iter().filter_map(whole);
        wholes.filter(|&whole| whole <= LARGEST_EXACT)
    }

    pub fn parse(text: &str, mark: DecimalMark) -> Option<Self> {
        // A spreadsheet keeps digits as text by writing ="123" or '123.
        let text = match text.strip_prefix("=\"") {
            Some(rest) => rest.strip_suffix('"')?,
            None => text.strip_prefix(['+', '\'']).unwrap_or(text),
        };
        let (mantissa, power) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (grouped, decimals) = (mantissa.split_once(mark.as_char())).unwrap_or((mantissa, ""));
        let (digits, power) = (ungrouped(grouped)?, power.parse::<i16>().ok()?);
        let value: f64 = format!("{digits}.{decimals}e{power}").parse().ok()?;
        let whole = if power == 0 && decimals.is_empty() {
            // A seed has more digits than a float holds.
            digits.parse().ok()
        } else {
            (value.fract() == 0.0 && value < u64::MAX as f64).then_some(value as u64)
        };
        Some(Self {
            value,
            whole,
            is_rounded: !decimals.is_empty() && isize::from(power) > decimals.len() as isize,
        })
    }
}

/// The digits of `1234`, `1,234`, `1 234`, `1'234`, or India's `12,34,567`.
fn ungrouped(text: &str) -> Option<String> {
    let Some(separator) = text.chars().find(|c| !c.is_ascii_digit()) else {
        return Some(text.to_owned());
    };
    let groups: Vec<_> = text.split(separator).collect();
    let [first, middle @ .., last] = groups.as_slice() else {
        return None;
    };
    let all_have = |length| middle.iter().all(|group| group.len() == length);
    let digits = groups.concat();
    let is_grouped = (separator.is_whitespace() || ".,'’_".contains(separator))
        && digits.bytes().all(|byte| byte.is_ascii_digit())
        && (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && last.len() == 3
        && (all_have(3) || all_have(2) && separator == ',');
    is_grouped.then_some(digits)
}
