//! Reading and writing a whole weights file.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use arena2048_game::sys::{Mapped, SharedFloat};

use super::Header;
use super::frame::{self, Frame, take};
use super::packing::{self, Packer};
use crate::learn::error::{Damage, FileProblem};
use crate::learn::learner::Learner;
use crate::learn::{TooLarge, value_function};

/// Most weights of a large network are never updated. So their sums of errors are stored in
/// blocks, each after a mask of those that have any.
const BLOCK: usize = u64::BITS as usize;

/// How many grades of coarseness packing can choose from. The last keeps almost nothing.
const PACKING_GRADES: u32 = 511;

pub(in crate::learn) fn map(path: &Path) -> Result<Mapped, FileProblem> {
    // Opening a pipe would block.
    if !path.metadata()?.is_file() {
        return Err(FileProblem::NotANetwork);
    }
    Ok(Mapped::file(&File::open(path)?)?)
}

/// A file whose checksum is right.
pub(in crate::learn) struct WeightsFile<'a> {
    pub header: Header,
    pub body_start: usize,
    body: &'a [u8],
}

impl<'a> WeightsFile<'a> {
    pub fn check(bytes: &'a [u8]) -> Result<Self, FileProblem> {
        let frame = Frame::read(bytes)?;
        frame.verify_checksum()?;
        let header = Header::parse(frame.header)?;
        let count = value_function::weight_count(&header.tuples);
        TooLarge::check(count, 4)?;
        if header.packing_step.is_none() && (frame.body.len() as u64) < 4 * count {
            return Err(Damage::TooFewWeights.into());
        }
        Ok(Self {
            header,
            body_start: bytes.len() - frame.body.len(),
            body: frame.body,
        })
    }

    /// The weights in memory of their own, in the layout of a file that is not packed.
    pub fn copy_weights(&self) -> Result<Mapped, FileProblem> {
        if let Some(step) = self.header.packing_step {
            return packing::unpack(self.body, &self.header.tuples, step as f32);
        }
        let bytes = 4 * value_function::weight_count(&self.header.tuples) as usize;
        let copy = Mapped::filled(bytes, |copy| copy.copy_from_slice(&self.body[..bytes]));
        Ok(copy.map_err(|error| TooLarge::refused(bytes, error))?)
    }

    pub fn learner(&self) -> Result<Learner, FileProblem> {
        if self.header.packing_step.is_some() {
            return Err(FileProblem::Packed);
        }
        let mut learner = Learner::new(self.header.tuples.clone())?;
        learner.typical_error = self.header.typical_error;
        let mut rest = self.body;
        let mut read = || {
            read_floats(&mut rest, &learner.weights)?;
            for block in learner.errors().chunks(BLOCK) {
                let mask = u64::from_le_bytes(take(&mut rest)?);
                for (_, sums) in block
                    .iter()
                    .enumerate()
                    .filter(|(bit, _)| mask >> bit & 1 == 1)
                {
                    read_floats(&mut rest, sums)?;
                }
            }
            Some(())
        };
        read().ok_or(Damage::TooFewErrorSums)?;
        Ok(learner)
    }
}

fn read_floats(rest: &mut &[u8], floats: &[SharedFloat]) -> Option<()> {
    for float in floats {
        float.set(f32::from_le_bytes(take(rest)?));
    }
    Some(())
}

fn write_floats(out: &mut impl Write, floats: &[SharedFloat]) -> io::Result<()> {
    let mut floats = floats.iter();
    floats.try_for_each(|float| out.write_all(&float.get().to_le_bytes()))
}

pub(in crate::learn) fn save(path: &Path, header: &Header, learner: &Learner) -> io::Result<()> {
    frame::write(path, &header.to_string(), |out| {
        write_floats(out, &learner.weights)?;
        for block in learner.errors().chunks(BLOCK) {
            let used = block
                .iter()
                .enumerate()
                .filter(|(_, [_, sizes])| sizes.get() != 0.0);
            let mask: u64 = used.clone().map(|(bit, _)| 1 << bit).sum();
            out.write_all(&mask.to_le_bytes())?;
            for (_, sums) in used {
                write_floats(out, sums)?;
            }
        }
        Ok(())
    })
}

pub(in crate::learn) fn save_packed(
    path: &Path,
    header: &Header,
    learner: &Learner,
    most_bytes: u64,
) -> io::Result<()> {
    let count = value_function::weight_count(&learner.tuples);
    TooLarge::check(count, Packer::BYTES_PER_WEIGHT).map_err(io::Error::other)?;
    let packer = Packer::new(learner, header.moves);
    let fit = |grade: u32| {
        let mut header = header.clone();
        let (step, body) = packer.pack(coarseness(grade));
        header.packing_step = Some(step.into());
        let text = header.to_string();
        let bytes = frame::body_start(text.len()) + body.len();
        (bytes as u64 <= most_bytes).then_some((text, body))
    };
    let grades = Vec::from_iter(0..PACKING_GRADES);
    let finest = grades.partition_point(|&grade| fit(grade).is_none());
    let too_large = || {
        io::Error::other(format!(
            "the network cannot be packed into {most_bytes} bytes"
        ))
    };
    let (text, body) = fit(finest as u32).ok_or_else(too_large)?;
    frame::write(path, &text, |out| out.write_all(&body))
}

/// Starts at 1/256, and doubles every sixteen grades. Each value is exact in binary.
fn coarseness(grade: u32) -> f32 {
    (16 + grade % 16) as f32 * (1_u64 << (grade / 16)) as f32 / 4096.0
}
