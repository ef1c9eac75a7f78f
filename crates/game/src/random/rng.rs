//! A seeded stream of random numbers.
#![warn(missing_docs)]

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng as _;

use super::Digest;

/// A stream of random numbers (PCG).
///
/// The ways of drawing are defined here, and not by a library that may change them, because
/// stored seeds must give the same games for ever.
///
/// ```
/// use arena2048::{Direction, Rng};
///
/// let mut rng = Rng::new(7);
/// assert!(rng.below(6) < 6);
/// assert_eq!(rng.clone().pick(Direction::ALL), rng.pick(Direction::ALL));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng(Pcg64Mcg);

impl Rng {
    /// The stream for `seed`. The seed is hashed, so neighbouring seeds give unrelated streams.
    pub fn new(seed: u64) -> Self {
        Self::from_digest(Digest::of([b"rng".as_slice(), &seed.to_le_bytes()]))
    }

    pub(super) fn from_digest(digest: Digest) -> Self {
        Self(Pcg64Mcg::new(digest.to_u128()))
    }

    /// Where the stream stands.
    #[doc(hidden)]
    pub fn state(&self) -> u128 {
        self.0.state()
    }

    #[doc(hidden)]
    pub fn from_state(state: u128) -> Self {
        Self(Pcg64Mcg::new(state))
    }

    /// 64 random bits, which can seed another library's generator.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A whole number from 0 up to but not including `bound`; 0 if the bound is 0.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        // Always one draw, which keeps streams in step across pairings. The bias is bound / 2^64.
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }

    /// A number from 0 up to but not including 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        (self.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// True with the given probability.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.fraction() < probability
    }

    /// One of `items`, each as likely, or `None` if there are none.
    #[inline]
    pub fn pick<I>(&mut self, items: I) -> Option<I::Item>
    where
        I: IntoIterator<IntoIter: ExactSizeIterator>,
    {
        let mut items = items.into_iter();
        items.nth(self.below(items.len()))
    }
}
