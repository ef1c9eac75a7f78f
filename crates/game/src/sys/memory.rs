//! Large tables: files mapped into memory, and fresh memory that threads share.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::ops::Deref;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use memmap2::{Mmap, MmapMut};

/// Bytes that are never written again.
#[derive(Debug)]
pub struct Mapped {
    map: Mmap,
    is_file: bool,
}

impl Mapped {
    /// Every process that maps a file shares one copy of it.
    pub fn file(file: &File) -> io::Result<Self> {
        // SAFETY: sound while nobody writes to the file. Ours are only ever replaced by a rename,
        // which leaves a mapping as it was, and tables are read-only.
        let map = unsafe { Mmap::map(file) }?;
        Ok(Self { map, is_file: true })
    }

    /// `length` zeros, as `fill` leaves them.
    pub fn filled(length: usize, fill: impl FnOnce(&mut [u8])) -> io::Result<Self> {
        let mut memory = zeros(length)?;
        fill(&mut memory);
        let (map, is_file) = (memory.make_read_only()?, false);
        Ok(Self { map, is_file })
    }

    /// Stops a file's pages counting as this process's memory, until each is read again. They stay
    /// in the system's cache.
    pub fn release_pages(&self) {
        if self.is_file {
            #[cfg(target_os = "linux")]
            // SAFETY: a page of a file that nobody writes to comes back as it was.
            let _ = unsafe {
                self.map
                    .unchecked_advise(memmap2::UncheckedAdvice::DontNeed)
            };
        }
    }

    /// Whether all of it can be read without waiting for a disk. `true` if the system does not say.
    pub fn is_in_memory(&self) -> bool {
        #[cfg(unix)]
        {
            let mut pages = vec![0_u8; self.len().div_ceil(rustix::param::page_size())];
            let (start, length) = (self.as_ptr().cast_mut().cast(), self.len());
            // SAFETY: the range is our mapping, and `pages` has a byte for each page of it.
            let failed = unsafe { libc::mincore(start, length, pages.as_mut_ptr().cast()) } != 0;
            failed || pages.iter().all(|page| page & 1 == 1)
        }
        #[cfg(not(unix))]
        true
    }
}

impl Deref for Mapped {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.map
    }
}

/// A number that threads read and write with no lock, so that one write may undo another.
#[derive(Debug)]
#[repr(transparent)]
pub struct SharedFloat(AtomicU32);

impl SharedFloat {
    #[inline(always)]
    pub fn get(&self) -> f32 {
        f32::from_bits(self.0.load(Relaxed))
    }

    #[inline(always)]
    pub fn set(&self, value: f32) {
        self.0.store(value.to_bits(), Relaxed);
    }
}

/// A table of zeros at first, which takes memory only where it is written.
#[derive(Debug)]
pub struct SharedFloats(memmap2::MmapRaw);

impl SharedFloats {
    pub fn new(count: usize) -> io::Result<Self> {
        Ok(Self(zeros(count * size_of::<SharedFloat>())?.into()))
    }
}

impl Deref for SharedFloats {
    type Target = [SharedFloat];

    #[inline(always)]
    fn deref(&self) -> &[SharedFloat] {
        let count = self.0.len() / size_of::<SharedFloat>();
        // SAFETY: the mapping is ours alone, writable and aligned to a page, and any bits are a
        // valid atomic.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), count) }
    }
}

fn zeros(length: usize) -> io::Result<MmapMut> {
    let memory = MmapMut::map_anon(length)?;
    // Scattered reads are quicker in huge pages. It is only a hint, so a refusal is no error.
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    Ok(memory)
}

/// Starts to fetch `table[index]` into the cache. Any index will do.
#[inline(always)]
pub fn prefetch<T>(table: &[T], index: usize) {
    let _address = table.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has this instruction, and it never faults.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch(_address.cast(), _MM_HINT_T0);
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn memory_is_there_once_all_of_it_has_been_touched() {
        let with_written = |written| Mapped::filled(16 << 20, |bytes| bytes[..written].fill(1));
        let found = [0, 1 << 20, 16 << 20].map(|it| with_written(it).unwrap().is_in_memory());
        assert_eq!(found, [false, false, true]);
    }

    #[test]
    fn bytes_are_the_same_after_their_pages_are_released() {
        let mut file = tempfile::tempfile().unwrap();
        io::Write::write_all(&mut file, &[7; 5000]).unwrap();
        for mapped in [Mapped::file(&file), Mapped::filled(5000, |it| it.fill(7))] {
            let mapped = mapped.unwrap();
            mapped.release_pages();
            assert_eq!(*mapped, [7; 5000]);
        }
    }
}
