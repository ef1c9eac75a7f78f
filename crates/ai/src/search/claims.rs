//! How threads split a search: each marks the subtrees that it is in, and the others put those off.
//!
//! Every thread walks the whole tree, and finds in the table what the others have done. When all
//! that is left of a node is claimed, it joins the thread there, and they split that subtree in
//! turn. So no thread ever waits. The idea is Weill's ABDADA.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

const INDEX_BITS: u32 = 9;
const FREE: u64 = 0;

/// The keys of the boards being searched. A claim that is lost costs time, and changes no value.
pub(super) struct Claims([AtomicU64; 1 << INDEX_BITS]);

/// Lasts until it is dropped. It is empty if another thread was there first.
pub(super) struct Claim<'a>(Option<&'a AtomicU64>);

impl Claims {
    pub fn new() -> Self {
        Self(std::array::from_fn(|_| AtomicU64::new(FREE)))
    }

    /// The first of `children` that no thread is in, or else the first. There must be one.
    #[inline(never)]
    pub fn pick<T: Copy>(
        &self,
        children: impl Iterator<Item = T>,
        key_of: impl Fn(T) -> u64,
    ) -> (T, Claim<'_>) {
        let mut first = None;
        for child in children {
            let key = key_of(child);
            let slot = &self.0[(key >> (64 - INDEX_BITS)) as usize];
            match slot.compare_exchange(FREE, key, Relaxed, Relaxed) {
                Ok(_) => return (child, Claim(Some(slot))),
                Err(holder) if holder != key => return (child, Claim::NONE),
                Err(_) => first = first.or(Some(child)),
            }
        }
        (first.expect("there is a child to pick"), Claim::NONE)
    }
}

impl Claim<'_> {
    pub const NONE: Self = Self(None);
}

impl Drop for Claim<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(slot) = self.0 {
            slot.store(FREE, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_claimed_child_is_put_off_until_it_is_let_go_or_no_other_is_left() {
        let claims = Claims::new();
        let pick = || claims.pick(1..=2, |child: u64| child << 60);
        let (first, second) = (pick(), pick());
        assert_eq!((first.0, second.0), (1, 2));
        // One that only joins lets go of nothing.
        assert_eq!(pick().0, 1);
        drop(second);
        assert_eq!(pick().0, 2);
        drop(first);
        assert_eq!(pick().0, 1);
    }
}
