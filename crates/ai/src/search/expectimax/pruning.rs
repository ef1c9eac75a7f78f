//! What expectimax leaves out.
#![warn(missing_docs)]

use arena2048_game::options::Options;

/// A line of play that is less likely than this gets one more slide, and is then evaluated.
/// The default is 0.0001, and 0 follows every line to the full depth, whatever the
/// evaluation's [`margin`](crate::search::Evaluation::margin).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MinChance(f64);

impl MinChance {
    /// `None` unless `chance` is from 0 to 1.
    pub fn new(chance: f64) -> Option<Self> {
        (0.0..=1.0).contains(&chance).then_some(Self(chance))
    }

    /// Declares and reads `min_chance`.
    pub fn from_options(options: &mut Options) -> Self {
        let help = "expectimax stops following lines less likely than this";
        Self(options.number("min_chance", Self::default().0, 0.0..=1.0, help))
    }
}

impl Default for MinChance {
    fn default() -> Self {
        Self(0.0001)
    }
}

/// A `min_chance` of 0 asks for an exact search, and so turns every cut off.
#[derive(Clone, Copy)]
pub(super) struct Pruning {
    pub min_chance: f64,
    /// See [`Evaluation::margin`](crate::search::Evaluation::margin).
    pub margin: Option<f64>,
    /// How far above the grade that is asked for an entry of the table may be.
    slack: u64,
}

impl Pruning {
    pub fn new(MinChance(min_chance): MinChance, margin: Option<f64>) -> Self {
        let is_exact = min_chance == 0.0;
        Self {
            min_chance,
            margin: margin.filter(|&margin| margin >= 0.0 && !is_exact),
            slack: if is_exact { 0 } else { 128 },
        }
    }

    /// About how many slides a search from here sees: `depth`, or fewer if the line is unlikely.
    #[inline(always)]
    pub fn grade(self, depth: u8, chance: f64) -> u8 {
        // The bits of a float rise with its logarithm. Those from the 53rd count factors of four.
        let spare = chance.to_bits().saturating_sub(self.min_chance.to_bits()) >> 53;
        u64::from(depth).min(spare.max(1)) as u8
    }

    /// Whether what the table holds can stand in for a search of `grade`.
    #[inline(always)]
    pub fn will_do(self, known_grade: u64, grade: u8) -> bool {
        known_grade.wrapping_sub(grade.into()) <= self.slack
    }
}
