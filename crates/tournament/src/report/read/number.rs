//! Numbers as spreadsheets write them, where `1.234` may be one and a bit, or over a thousand.

/// The character before the decimals. The other one may then part thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Point,
    Comma,
}

impl Mark {
    pub const BOTH: [Self; 2] = [Self::Point, Self::Comma];

    pub fn as_char(self) -> char {
        ['.', ','][self as usize]
    }
}

/// `digits` times ten to the `exponent`, exactly.
#[derive(Clone, Copy, Debug)]
pub(super) struct Decimal {
    digits: u128,
    exponent: i32,
    /// Whether it was written like `1.23E+05`, which hides its last digits.
    pub is_rounded: bool,
}

impl Decimal {
    /// The number that `text` is if `mark` comes before decimals. None is negative.
    pub fn parse(text: &str, mark: Mark) -> Option<Self> {
        let text = text.trim();
        // A spreadsheet keeps digits as text by writing ="123" or '123.
        let text = match text.strip_prefix("=\"") {
            Some(rest) => rest.strip_suffix('"')?,
            None => text.strip_prefix(['+', '\'']).unwrap_or(text),
        };
        let (mantissa, power) = match text.split_once(['e', 'E']) {
            Some((mantissa, power)) => (mantissa, i32::from(power.parse::<i16>().ok()?)),
            None => (text, 0),
        };
        let (whole, decimals) = mantissa
            .split_once(mark.as_char())
            .unwrap_or((mantissa, ""));
        let is_plain = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
        let has_digits = !(whole.is_empty() && decimals.is_empty());
        if !(has_digits && is_plain(decimals) && (is_plain(whole) || is_grouped(whole))) {
            return None;
        }
        let mut all_digits = whole
            .bytes()
            .chain(decimals.bytes())
            .filter(u8::is_ascii_digit);
        let exponent = power - i32::try_from(decimals.len()).ok()?;
        Some(Self {
            digits: all_digits.try_fold(0_u128, |sum, digit| {
                sum.checked_mul(10)?.checked_add(u128::from(digit - b'0'))
            })?,
            exponent,
            is_rounded: exponent > 0 && !decimals.is_empty(),
        })
    }

    pub fn as_whole(self) -> Option<u64> {
        let scale = 10_u128.checked_pow(self.exponent.unsigned_abs())?;
        let whole = match self.exponent {
            0.. => self.digits.checked_mul(scale)?,
            _ => self
                .digits
                .is_multiple_of(scale)
                .then(|| self.digits / scale)?,
        };
        whole.try_into().ok()
    }

    pub fn as_real(self) -> f64 {
        let scale = 10_f64.powi(self.exponent.abs());
        match self.exponent {
            0.. => self.digits as f64 * scale,
            _ => self.digits as f64 / scale,
        }
    }
}

/// Like `1,234,567`, `1 234`, `1'234`, or India's `12,34,567`.
fn is_grouped(whole: &str) -> bool {
    let is_separator = |c: char| c.is_whitespace() || ".,'’_".contains(c);
    let Some(separator) = whole.chars().find(|&c| is_separator(c)) else {
        return false;
    };
    let groups: Vec<_> = whole.split(separator).collect();
    let [first, middle @ .., last] = groups.as_slice() else {
        return false;
    };
    let all_have = |length| middle.iter().all(|group| group.len() == length);
    groups
        .iter()
        .all(|group| group.bytes().all(|byte| byte.is_ascii_digit()))
        && (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && last.len() == 3
        && (all_have(3) || all_have(2) && separator == ',')
}

/// Plain digits, as nearly every cell is.
#[inline]
pub(super) fn plain_whole(bytes: &[u8]) -> Option<u64> {
    let add = |sum: u64, byte: &u8| {
        byte.is_ascii_digit()
            .then(|| sum * 10 + u64::from(byte - b'0'))
    };
    (1..20)
        .contains(&bytes.len())
        .then(|| bytes.iter().try_fold(0, add))?
}

/// What a column's numbers are, which says how much each tells of the file's mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quantity {
    /// Cannot be anything but whole.
    Count,
    /// Whole, unless someone has scaled or averaged it.
    Score,
    Time,
}

/// Weighs the cells of a file to learn its mark.
pub(super) struct Poll {
    /// The mark that usually goes with the file's delimiter.
    custom: Option<Mark>,
    /// By mark, the cells that can be read with no other.
    proofs: [u64; 2],
    /// By mark, the cells that are merely more likely with it.
    hints: [u64; 2],
}

impl Poll {
    pub fn new(delimiter: u8) -> Self {
        let custom = match delimiter {
            b',' => Some(Mark::Point),
            b';' => Some(Mark::Comma),
            _ => None,
        };
        let (proofs, hints) = ([0; 2], [0; 2]);
        Self {
            custom,
            proofs,
            hints,
        }
    }

    pub fn add(&mut self, text: &str, quantity: Quantity) {
        let readings = Mark::BOTH.map(|mark| Decimal::parse(text, mark));
        for mark in Mark::BOTH {
            let (Some(this), other) = (readings[mark as usize], readings[1 - mark as usize]) else {
                continue;
            };
            let only_this_is_whole =
                this.as_whole().is_some() && other.and_then(Decimal::as_whole).is_none();
            let is_proof = match quantity {
                Quantity::Count => only_this_is_whole,
                Quantity::Score | Quantity::Time => other.is_none(),
            };
            let is_hint = match quantity {
                Quantity::Count => false,
                Quantity::Score => only_this_is_whole && self.custom.is_none_or(|m| m == mark),
                Quantity::Time => self.custom == Some(mark) && text.contains(mark.as_char()),
            };
            self.proofs[mark as usize] += u64::from(is_proof);
            self.hints[mark as usize] += u64::from(is_hint);
        }
    }

    /// `None` if nothing tells. The majority wins, so that errors point at the odd cells out.
    pub fn verdict(&self) -> Option<Mark> {
        let winner = |[point, comma]: [u64; 2]| {
            (point + comma > 0).then(|| Mark::BOTH[usize::from(comma > point)])
        };
        let by_default = self.custom.filter(|&mark| mark == Mark::Point);
        winner(self.proofs).or(winner(self.hints)).or(by_default)
    }
}
