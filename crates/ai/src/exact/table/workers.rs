//! Spreading the work of a layer over all cores.

use std::cell::Cell;
use std::ops::Range;
use std::sync::Mutex;
use std::{panic, thread};

use arena2048_game::options::PrepareError;
use arena2048_game::sys;

use super::TableError;

/// Called with the share of the work that is done, from 0 to 1. Returning an error stops the work.
pub type OnProgress<'a> = &'a dyn Fn(f64) -> Result<(), PrepareError>;

/// Runs pieces of work on all cores. Progress is reported, and a stop noticed, between pieces, so
/// each should take a few milliseconds.
pub(crate) struct LayerWorkers<'a> {
    progress: OnProgress<'a>,
    /// The range of the overall progress that this work covers.
    part: Range<f64>,
    /// The highest progress reported. A layer may take several passes, and a bar should not go
    /// back.
    reported: Cell<f64>,
    threads: usize,
}

impl<'a> LayerWorkers<'a> {
    pub fn new(progress: OnProgress<'a>, part: Range<f64>) -> Self {
        Self {
            progress,
            reported: Cell::new(part.start),
            part,
            threads: sys::cores(),
        }
    }

    /// Calls `work` on each chunk of `items`, with the index of the chunk's first item.
    pub fn fill<T: Send>(
        &self,
        items: &mut [T],
        chunk_length: usize,
        work: impl Fn(usize, &mut [T]) + Sync,
    ) -> Result<(), TableError> {
        let chunks = items.chunks_mut(chunk_length).enumerate();
        self.map(chunks, |(index, chunk)| work(index * chunk_length, chunk))?;
        Ok(())
    }

    /// The result of `work` for each piece, in the order of the pieces.
    pub fn map<Piece, Made: Send>(
        &self,
        pieces: impl ExactSizeIterator<Item = Piece> + Send,
        work: impl Fn(Piece) -> Made + Sync,
    ) -> Result<Vec<Made>, TableError> {
        let count = pieces.len();
        let queue = Mutex::new(Some(pieces.enumerate()));
        let work_on_next = || {
            let (index, piece) = queue.lock().ok()?.as_mut()?.next()?;
            Some((index, work(piece)))
        };
        let mut made = thread::scope(|scope| {
            let work_until_done = || std::iter::from_fn(&work_on_next).collect::<Vec<_>>();
            // Where the system refuses a thread, the others do its share.
            let threads: Vec<_> = (1..self.threads.min(count))
                .filter_map(|_| {
                    thread::Builder::new()
                        .spawn_scoped(scope, work_until_done)
                        .ok()
                })
                .collect();
            let mut made = Vec::with_capacity(count);
            while let Some((index, piece)) = work_on_next() {
                made.push((index, piece));
                if let Err(stop) = self.report(index as f64 / count as f64) {
                    let _ = queue.lock().map(|mut rest| rest.take());
                    return Err(stop);
                }
            }
            for handle in threads {
                made.extend(
                    handle
                        .join()
                        .unwrap_or_else(|why| panic::resume_unwind(why)),
                );
            }
            Ok(made)
        })?;
        made.sort_unstable_by_key(|(index, _)| *index);
        Ok(made.into_iter().map(|(_, piece)| piece).collect())
    }

    /// Reports that a share of this work is done.
    pub fn report(&self, share: f64) -> Result<(), TableError> {
        let of_whole = self.part.start + share * (self.part.end - self.part.start);
        self.reported.set(self.reported.get().max(of_whole));
        (self.progress)(self.reported.get()).map_err(TableError::Stopped)
    }
}
