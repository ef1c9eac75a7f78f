//! The backward pass: what every stored position is worth for one goal.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::forward_pass::{CHUNK, MEMORY, VERSION};
use super::goal::Goal;
use super::layer_positions::{LayerPositions, grid_of};
use super::packed_grid::SUM_LIMIT;
use super::reachable::ReachablePositions;
use super::value_calculator::{LayerValues, StoredValues, ValueCalculator};
use crate::exact::{
    EarlierLayers, Layer, LayerBytes, LayerWorkers, LayeredProblem, SolvedLayer, TableError,
    TableIdentity,
};

/// No tile of a solved board has a higher rank.
const HIGHEST_RANK: u8 = SUM_LIMIT.ilog2() as u8;

pub(super) struct BackwardPass<'a> {
    reachable: &'a ReachablePositions,
    pub goal: Goal,
    /// The only layers to keep, where just the value of the start is wanted.
    kept_sums: Option<BTreeSet<u64>>,
}

impl LayeredProblem for BackwardPass<'_> {
    fn identity(&self) -> TableIdentity {
        let rules = &self.reachable.rules;
        let mut name = format!("{}-{}", rules.size, self.goal);
        let mut settings = format!(
            "{} four_chance={}",
            self.reachable.settings, rules.four_chance
        );
        if let Some(sums) = &self.kept_sums {
            name += "-at-start";
            settings += &format!(" sums={sums:?}");
        }
        TableIdentity {
            name,
            version: VERSION,
            settings,
        }
    }

    fn layers(&self) -> Vec<Layer> {
        let width = self.width() as u64;
        let layer = |sum| {
            let count = self.reachable.positions(sum).count() as u64;
            (count > 0).then_some(Layer {
                sum,
                work: count as f64,
                kept_bytes: if self.keeps(sum) { width * count } else { 0 },
                working_bytes: if self.kept_sums.is_some() {
                    width * count
                } else {
                    0
                },
            })
        };
        self.reachable.table.sums().filter_map(layer).collect()
    }

    fn memory(&self) -> u64 {
        MEMORY
    }

    fn is_valid_layer(&self, layer: &Layer, kept: &LayerBytes) -> bool {
        let are_ranks = || kept.iter().fold(0, |most, &rank| rank.max(most)) <= HIGHEST_RANK;
        kept.len() as u64 == layer.kept_bytes && (self.goal != Goal::FORCE || are_ranks())
    }

    fn solve(
        &self,
        sum: u64,
        above: &EarlierLayers,
        workers: &LayerWorkers,
    ) -> Result<SolvedLayer, TableError> {
        let (rules, goal) = (&self.reachable.rules, self.goal);
        let above = [sum + 2, sum + 4].map(|sum| {
            let values = above.working(sum).or(above.kept(sum));
            layer_values(self.reachable.positions(sum), goal, values)
        });
        let positions = self.reachable.positions(sum);
        let (calculator, width) = (ValueCalculator { rules, goal }, self.width());
        let mut bytes = vec![0; width * positions.count()];
        let (mut rest, is_inconsistent) = (&mut bytes[..], AtomicBool::new(false));
        for due in 1..=rules.tiles_per_turn {
            let keys = positions.keys(due);
            let group;
            (group, rest) = rest.split_at_mut(width * keys.len());
            workers.fill(group, width * CHUNK, |start, piece| {
                for (slot, &key) in piece.chunks_mut(width).zip(&keys[start / width..]) {
                    let value = calculator.before_tile(grid_of(key, sum), due, &above);
                    let Some(value) = value.filter(|value| value.is_finite()) else {
                        return is_inconsistent.store(true, Relaxed);
                    };
                    match slot {
                        [rank] => *rank = (value as u64).ilog2() as u8,
                        _ => slot.copy_from_slice(&value.to_ne_bytes()),
                    }
                }
            })?;
        }
        if is_inconsistent.into_inner() {
            return Err(TableError::Inconsistent);
        }

        let copy = |memory: &mut [u8]| {
            memory.copy_from_slice(&bytes);
            Ok(())
        };
        let working = self
            .kept_sums
            .as_ref()
            .map(|_| LayerBytes::filled(bytes.len(), copy));
        Ok(SolvedLayer {
            working: working.transpose()?,
            kept: if self.keeps(sum) { bytes } else { Vec::new() },
        })
    }
}

impl<'a> BackwardPass<'a> {
    /// A complete table, for playing from.
    pub fn all(reachable: &'a ReachablePositions, goal: Goal) -> Self {
        let kept_sums = None;
        Self {
            reachable,
            goal,
            kept_sums,
        }
    }

    /// A table that has only what the starts need.
    pub fn at_start(reachable: &'a ReachablePositions, goal: Goal) -> Self {
        let kept_sums = Some(
            reachable
                .rules
                .starts
                .keys()
                .map(|start| start.sum())
                .collect(),
        );
        Self {
            reachable,
            goal,
            kept_sums,
        }
    }

    /// The bytes of one value.
    fn width(&self) -> usize {
        if self.goal == Goal::FORCE { 1 } else { 8 }
    }

    fn keeps(&self, sum: u64) -> bool {
        self.kept_sums
            .as_ref()
            .is_none_or(|sums| sums.contains(&sum))
    }
}

pub(super) fn layer_values<'a>(
    positions: LayerPositions<'a>,
    goal: Goal,
    values: Option<&'a LayerBytes>,
) -> LayerValues<'a> {
    let values = match values {
        Some(ranks) if goal == Goal::FORCE => StoredValues::Ranks(ranks),
        Some(numbers) => StoredValues::Numbers(numbers.as_slice()),
        None => StoredValues::Numbers(&[]),
    };
    LayerValues { positions, values }
}
