//! What a position leads to, on average.

use crate::search::transposition::TranspositionTable;

/// Risks this close are equal but for rounding.
const SAME_RISK: f64 = 1e-12;

/// A [`RiskAndValue`], or a bare `f64` where the evaluation is known to give every loss a value.
pub(in crate::search) trait NodeValue: Copy + Into<RiskAndValue> {
    /// Its size in the table.
    const WORDS: usize;
    /// Worse than any other: that of a slide which is not legal.
    const NONE: Self;

    fn safe(value: f64) -> Self;

    /// That of a board with no move left, from the evaluation's `lost_value`.
    fn lost(value: Option<f64>) -> Self;

    fn beats(self, other: Self) -> bool;

    #[inline(always)]
    fn or_better(self, other: Self) -> Self {
        if other.beats(self) { other } else { self }
    }

    /// Itself or [`NONE`](Self::NONE), with no branch.
    fn only_if(self, counts: bool) -> Self;

    fn rewarded(self, reward: f64) -> Self;

    /// Adds `share` times `other`.
    fn plus(self, share: f64, other: Self) -> Self;

    /// See [`TranspositionTable::look_up`].
    fn look_up(table: &TranspositionTable, key: u64) -> (u64, Self);

    fn put(self, table: &TranspositionTable, key: u64, grade: u8);
}

/// Losses are counted apart from values, so that they need no place on the evaluation's scale.
#[derive(Clone, Copy)]
pub(in crate::search) struct RiskAndValue {
    /// The chance of a loss that has no value.
    pub risk: f64,
    /// The values of all other lines, each times its chance.
    value: f64,
}

impl RiskAndValue {
    pub fn mean_if_not_lost(self) -> f64 {
        match 1.0 - self.risk {
            survival if survival > SAME_RISK => self.value / survival,
            _ => f64::NEG_INFINITY,
        }
    }
}

impl From<f64> for RiskAndValue {
    fn from(value: f64) -> Self {
        Self::safe(value)
    }
}

impl NodeValue for RiskAndValue {
    const WORDS: usize = 2;
    const NONE: Self = Self {
        risk: 2.0,
        value: 0.0,
    };

    #[inline(always)]
    fn safe(value: f64) -> Self {
        Self { risk: 0.0, value }
    }

    fn lost(value: Option<f64>) -> Self {
        let (risk, value) = value.map_or((1.0, 0.0), |value| (0.0, value));
        Self { risk, value }
    }

    #[inline(always)]
    fn beats(self, other: Self) -> bool {
        if (self.risk - other.risk).abs() <= SAME_RISK {
            self.value > other.value
        } else {
            self.risk < other.risk
        }
    }

    #[inline(always)]
    fn only_if(self, counts: bool) -> Self {
        Self {
            risk: either(counts, self.risk, Self::NONE.risk),
            value: either(counts, self.value, Self::NONE.value),
        }
    }

    #[inline(always)]
    fn rewarded(self, reward: f64) -> Self {
        let value = self.value + reward * (1.0 - self.risk);
        Self { value, ..self }
    }

    #[inline(always)]
    fn plus(self, share: f64, other: Self) -> Self {
        Self {
            risk: self.risk + share * other.risk,
            value: self.value + share * other.value,
        }
    }

    #[inline(always)]
    fn look_up(table: &TranspositionTable, key: u64) -> (u64, Self) {
        let (grade, [risk, value]) = table.look_up(key);
        let (risk, value) = (f64::from_bits(risk), f64::from_bits(value));
        (grade, Self { risk, value })
    }

    #[inline(always)]
    fn put(self, table: &TranspositionTable, key: u64, grade: u8) {
        table.put(key, grade, [self.risk.to_bits(), self.value.to_bits()]);
    }
}

impl NodeValue for f64 {
    const WORDS: usize = 1;
    const NONE: Self = f64::NEG_INFINITY;

    #[inline(always)]
    fn safe(value: f64) -> Self {
        value
    }

    fn lost(value: Option<f64>) -> Self {
        value.expect("this evaluation values every loss")
    }

    #[inline(always)]
    fn beats(self, other: Self) -> bool {
        self > other
    }

    #[inline(always)]
    fn only_if(self, counts: bool) -> Self {
        either(counts, self, Self::NONE)
    }

    #[inline(always)]
    fn rewarded(self, reward: f64) -> Self {
        self + reward
    }

    #[inline(always)]
    fn plus(self, share: f64, other: Self) -> Self {
        self + share * other
    }

    #[inline(always)]
    fn look_up(table: &TranspositionTable, key: u64) -> (u64, Self) {
        let (grade, [value]) = table.look_up(key);
        (grade, f64::from_bits(value))
    }

    #[inline(always)]
    fn put(self, table: &TranspositionTable, key: u64, grade: u8) {
        table.put(key, grade, [self.to_bits()]);
    }
}

/// A choice between floats compiles to a branch on x86, and one between their bits does not.
#[inline(always)]
fn either(is_first: bool, first: f64, second: f64) -> f64 {
    let mask = u64::from(is_first).wrapping_neg();
    f64::from_bits(first.to_bits() & mask | second.to_bits() & !mask)
}
