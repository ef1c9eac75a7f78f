//! Which vector instructions the tuned code uses. They are chosen when the program runs, so one
//! binary suits every CPU, and they change no result.
#![allow(unsafe_code)]

use std::fmt;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

/// A set of instructions that this CPU has: there is no way to name one that it lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VectorPath(Instructions);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Instructions {
    Portable = 1,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// The [`Instructions`] in use, or 0 until they are first asked for.
static IN_USE: AtomicU8 = AtomicU8::new(0);

impl VectorPath {
    /// The paths that this CPU can take, the quickest last.
    pub fn available() -> Vec<Self> {
        #[allow(unused_mut)]
        let mut paths = vec![Self(Instructions::Portable)];
        #[cfg(target_arch = "x86_64")]
        {
            macro_rules! has {
                ($($feature:tt),*) => { $(is_x86_feature_detected!($feature))&&* };
            }
            if has!("avx2", "bmi1", "bmi2", "popcnt") {
                paths.push(Self(Instructions::Avx2));
                if has!("avx512bw", "avx512vl", "avx512vbmi", "avx512vbmi2") {
                    paths.push(Self(Instructions::Avx512));
                }
            }
        }
        paths
    }

    #[inline]
    pub fn in_use() -> Self {
        match IN_USE.load(Relaxed) {
            1 => Self(Instructions::Portable),
            #[cfg(target_arch = "x86_64")]
            2 => Self(Instructions::Avx2),
            #[cfg(target_arch = "x86_64")]
            3 => Self(Instructions::Avx512),
            _ => Self::select_quickest(),
        }
    }

    #[cold]
    fn select_quickest() -> Self {
        let quickest = Self::available().pop().expect("one path is portable");
        quickest.select();
        quickest
    }

    /// Makes the whole process take this path.
    pub fn select(self) {
        IN_USE.store(self.0 as u8, Relaxed);
    }

    #[cfg(target_arch = "x86_64")]
    #[inline]
    pub(super) fn instructions(self) -> Instructions {
        self.0
    }

    #[cfg(target_arch = "x86_64")]
    pub fn has_avx2(self) -> bool {
        self.0 != Instructions::Portable
    }

    /// Runs `work`, compiled once for each path. That reaches only the code that is inlined into
    /// it, so mark the closure and what it calls `#[inline(always)]`.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            Instructions::Portable => work(),
            // SAFETY: a `VectorPath` comes from `available`, which found these features.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { with_avx2(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { with_avx512(work) },
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512bw,avx512vl,avx512vbmi,avx512vbmi2")]
fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
    work()
}

impl fmt::Display for VectorPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self.0 {
            Instructions::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => "avx512",
        })
    }
}
