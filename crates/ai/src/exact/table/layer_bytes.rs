//! The bytes of a layer.

use std::ops::Deref;

use arena2048_game::sys::Mapped;
use bytemuck::Pod;

use super::TableError;

/// Bytes that start at a multiple of 8, in a mapped file or in memory of their own.
#[derive(Debug)]
pub(crate) struct LayerBytes {
    memory: Mapped,
    start: usize,
}

impl LayerBytes {
    /// Allocates `count` zeroed values, and lets `fill` write them.
    pub fn filled<T: Pod>(
        count: usize,
        fill: impl FnOnce(&mut [T]) -> Result<(), TableError>,
    ) -> Result<Self, TableError> {
        let (bytes, mut outcome) = (count * size_of::<T>(), Ok(()));
        let memory = Mapped::filled(bytes, |zeros| {
            outcome = fill(bytemuck::cast_slice_mut(zeros));
        });
        let memory = memory.map_err(|cause| TableError::AllocationRefused {
            bytes: bytes as u64,
            cause,
        })?;
        outcome.map(|()| Self { memory, start: 0 })
    }

    pub(super) fn after_header(memory: Mapped, header_bytes: usize) -> Self {
        let start = header_bytes;
        Self { memory, start }
    }

    pub(super) fn release_pages(&self) {
        self.memory.release_pages();
    }

    pub fn is_in_memory(&self) -> bool {
        self.memory.is_in_memory()
    }

    /// All of it as numbers of one type. For a part, give a range of bytes to `bytemuck`.
    #[inline]
    pub fn as_slice<T: Pod>(&self) -> &[T] {
        bytemuck::cast_slice(self)
    }
}

impl Deref for LayerBytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.memory[self.start..]
    }
}
