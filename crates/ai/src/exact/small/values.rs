//! The backward pass: what every stored position is worth for one goal.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::board::SUM_LIMIT;
use super::goal::{Goal, Rater, Stored, Valued};
use super::positions::{Positions, code_of};
use super::reach::{MEMORY, PIECE, VERSION};
use super::space::Space;
use crate::exact::{Above, Blob, Identity, Layer, Problem, Solved, TableError, Workers};

/// No tile of a solved board has a higher one.
const HIGHEST_RANK: u8 = SUM_LIMIT.ilog2() as u8;

pub(super) struct Values<'a> {
    space: &'a Space,
    pub goal: Goal,
    /// The only layers to keep, where just the value of the start is wanted.
    only: Option<BTreeSet<u64>>,
}

impl Problem for Values<'_> {
    fn identity(&self) -> Identity {
        let model = &self.space.model;
        let mut name = format!("{}-{}", model.size, self.goal);
        let mut settings = format!("{} four_chance={}", self.space.settings, model.four_chance);
        if let Some(sums) = &self.only {
            name += "-at-start";
            settings += &format!(" sums={sums:?}");
        }
        Identity {
            name,
            version: VERSION,
            settings,
        }
    }

    fn layers(&self) -> Vec<Layer> {
        let width = self.width() as u64;
        let layer = |sum| {
            let count = self.space.positions(sum).count() as u64;
            (count > 0).then_some(Layer {
                sum,
                work: count as f64,
                kept_bytes: if self.keeps(sum) { width * count } else { 0 },
                working_bytes: if self.only.is_some() {
                    width * count
                } else {
                    0
                },
            })
        };
        self.space.table.sums().filter_map(layer).collect()
    }

    fn memory(&self) -> u64 {
        MEMORY
    }

    fn fits(&self, layer: &Layer, kept: &Blob) -> bool {
        let are_ranks = || kept.iter().fold(0, |most, &rank| rank.max(most)) <= HIGHEST_RANK;
        kept.len() as u64 == layer.kept_bytes && (self.goal != Goal::FORCE || are_ranks())
    }

    fn solve(&self, sum: u64, above: &Above, workers: &Workers) -> Result<Solved, TableError> {
        let (model, goal) = (&self.space.model, self.goal);
        let above = [sum + 2, sum + 4].map(|sum| {
            let values = above.working(sum).or(above.kept(sum));
            valued(self.space.positions(sum), goal, values)
        });
        let positions = self.space.positions(sum);
        let (rater, width) = (Rater { model, goal }, self.width());
        let mut bytes = vec![0; width * positions.count()];
        let (mut rest, leads_nowhere) = (&mut bytes[..], AtomicBool::new(false));
        for due in 1..=model.tiles_per_turn {
            let keys = positions.keys(due);
            let stage;
            (stage, rest) = rest.split_at_mut(width * keys.len());
            workers.fill(stage, width * PIECE, |start, piece| {
                for (slot, &key) in piece.chunks_mut(width).zip(&keys[start / width..]) {
                    let value = rater.before_tile(code_of(key, sum), due, &above);
                    let Some(value) = value.filter(|value| value.is_finite()) else {
                        return leads_nowhere.store(true, Relaxed);
                    };
                    match slot {
                        [rank] => *rank = (value as u64).ilog2() as u8,
                        _ => slot.copy_from_slice(&value.to_ne_bytes()),
                    }
                }
            })?;
        }
        if leads_nowhere.into_inner() {
            return Err(TableError::Contradictory);
        }

        let copy = |memory: &mut [u8]| {
            memory.copy_from_slice(&bytes);
            Ok(())
        };
        let working = self.only.as_ref().map(|_| Blob::filled(bytes.len(), copy));
        Ok(Solved {
            working: working.transpose()?,
            kept: if self.keeps(sum) { bytes } else { Vec::new() },
        })
    }
}

impl<'a> Values<'a> {
    /// A table to play by.
    pub fn all(space: &'a Space, goal: Goal) -> Self {
        let only = None;
        Self { space, goal, only }
    }

    /// A table that has only what the starts need.
    pub fn at_start(space: &'a Space, goal: Goal) -> Self {
        let only = Some(space.model.starts.keys().map(|start| start.sum()).collect());
        Self { space, goal, only }
    }

    /// The bytes of one value.
    fn width(&self) -> usize {
        if self.goal == Goal::FORCE { 1 } else { 8 }
    }

    fn keeps(&self, sum: u64) -> bool {
        self.only.as_ref().is_none_or(|sums| sums.contains(&sum))
    }
}

pub(super) fn valued<'a>(
    positions: Positions<'a>,
    goal: Goal,
    values: Option<&'a Blob>,
) -> Valued<'a> {
    let values = match values {
        Some(ranks) if goal == Goal::FORCE => Stored::Ranks(ranks),
        Some(numbers) => Stored::Numbers(numbers.as_slice()),
        None => Stored::Numbers(&[]),
    };
    Valued { positions, values }
}
