//! The forward pass: every position that a game can reach, counting symmetric ones once.
//!
//! Both values of tile count at any `four_chance`, since a Computer may pick them.

use arena2048_game::random::Digest;
use arena2048_game::rules::Tile;

use super::layer_positions::{Key, LayerPositions, grid_of, key_of};
use super::packed_grid::PackedGrid;
use super::solver_rules::{SolverRules, Starts};
use crate::exact::{
    EarlierLayers, Layer, LayerBytes, LayerWorkers, LayeredProblem, SolvedLayer, TableError,
    TableIdentity,
};

/// Raise it with any change to the layers, or to the values that go with them.
pub(super) const VERSION: u32 = 1;
/// Positions in one piece of work.
pub(super) const CHUNK: usize = 2048;
/// New keys are put into bins by their top bits, so that each bin can be sorted alone.
const BINS: usize = 32;
/// A build holds a few layers at a time. The tables are mapped, and the system may page them out.
pub(super) const MEMORY: u64 = 50 << 20;

pub(super) struct ForwardPass<'a> {
    pub rules: &'a SolverRules,
    pub starts: &'a Starts,
}

/// Positions that one piece of work has found, by the number of tiles due. 0 is the Player's turn.
struct FoundKeys(Vec<[Vec<Key>; BINS]>);

impl FoundKeys {
    fn new(rules: &SolverRules) -> Self {
        Self(vec![Default::default(); rules.tiles_per_turn + 1])
    }

    /// A game that is won goes no further.
    #[inline(always)]
    fn add(&mut self, rules: &SolverRules, packed: PackedGrid, due: usize) {
        if !rules.is_won(packed) {
            let key = key_of(rules.operations.canonical(packed));
            self.0[due][(key >> (32 - BINS.ilog2())) as usize].push(key);
        }
    }
}

impl LayeredProblem for ForwardPass<'_> {
    fn identity(&self) -> TableIdentity {
        let starts = Digest::of(self.starts.keys().map(|start| start.0.to_le_bytes()));
        TableIdentity {
            name: format!("{}-positions", self.rules.size),
            version: VERSION,
            settings: format!("{} starts={starts}", self.rules.settings()),
        }
    }

    /// The estimate of disk includes one table of values, since positions are of no use alone.
    fn layers(&self) -> Vec<Layer> {
        let (size, sums) = (self.rules.size, self.rules.sums(self.starts));
        let grids = grids_by_sum(size.area(), sums.last().copied().unwrap_or(0));
        let symmetries = if size.rows() == size.columns() {
            8.0
        } else {
            4.0
        };
        let layer = |sum: u64| {
            let positions = grids[sum as usize / 2] / symmetries * SHARE_REACHED;
            Layer {
                sum,
                work: positions,
                kept_bytes: 14 * positions as u64,
                working_bytes: 0,
            }
        };
        sums.into_iter().map(layer).collect()
    }

    fn memory(&self) -> u64 {
        MEMORY
    }

    fn is_valid_layer(&self, _: &Layer, kept: &LayerBytes) -> bool {
        LayerPositions::is_well_formed(kept, self.rules.tiles_per_turn)
    }

    fn solve(
        &self,
        sum: u64,
        below: &EarlierLayers,
        workers: &LayerWorkers,
    ) -> Result<SolvedLayer, TableError> {
        let rules = self.rules;
        let mut found = self.place_tiles(sum, below, workers)?;
        let mut at_start = FoundKeys::new(rules);
        for &start in self.starts.keys().filter(|start| start.sum() == sum) {
            at_start.add(rules, start, 0);
        }
        found.push(at_start);

        let before_slide = gather(&found, 0, workers)?;
        found.extend(workers.map(before_slide.chunks(CHUNK), |keys| {
            let mut found = FoundKeys::new(rules);
            for &key in keys {
                for (after, _) in rules.slides(grid_of(key, sum)).into_iter().flatten() {
                    found.add(rules, after, rules.tiles_due(after));
                }
            }
            found
        })?);

        let groups = (1..=rules.tiles_per_turn).map(|due| gather(&found, due, workers));
        Ok(SolvedLayer {
            kept: LayerPositions::write(
                before_slide.len(),
                &groups.collect::<Result<Vec<_>, _>>()?,
            ),
            working: None,
        })
    }
}

impl ForwardPass<'_> {
    /// The positions of `sum` that result from placing one tile in a lower layer.
    fn place_tiles(
        &self,
        sum: u64,
        below: &EarlierLayers,
        workers: &LayerWorkers,
    ) -> Result<Vec<FoundKeys>, TableError> {
        let (rules, mut pieces) = (self.rules, Vec::new());
        for tile in [Tile::TWO, Tile::FOUR] {
            let layer = sum
                .checked_sub(tile.value())
                .and_then(|sum| below.kept(sum));
            let positions = LayerPositions::read(layer);
            for due in 1..=rules.tiles_per_turn {
                pieces.extend(
                    positions
                        .keys(due)
                        .chunks(CHUNK)
                        .map(|keys| (tile, due, keys)),
                );
            }
        }
        workers.map(pieces.into_iter(), |(tile, due, keys)| {
            let mut found = FoundKeys::new(rules);
            for &key in keys {
                let packed = grid_of(key, sum - tile.value());
                for cell in rules.operations.empty_cells(packed) {
                    found.add(rules, packed.with(cell, tile), due - 1);
                }
            }
            found
        })
    }
}

/// The keys with `due` tiles to place, in order and each once.
fn gather(found: &[FoundKeys], due: usize, workers: &LayerWorkers) -> Result<Vec<Key>, TableError> {
    let bins = workers.map(0..BINS, |bin| {
        let parts: Vec<_> = found.iter().map(|found| &found.0[due][bin][..]).collect();
        let mut keys = parts.concat();
        keys.sort_unstable();
        keys.dedup();
        keys
    })?;
    Ok(bins.concat())
}

/// The share of all grids that are stored: a little more than on 3x3 under the classic rules.
const SHARE_REACHED: f64 = 0.2;

/// How many grids of `cells` cells there are, by half their sum.
fn grids_by_sum(cells: usize, highest: u64) -> Vec<f64> {
    let mut grids = vec![0.0; highest as usize / 2 + 1];
    grids[0] = 1.0;
    for _ in 0..cells {
        for half in (1..grids.len()).rev() {
            let with_tile = (0..=half.ilog2()).map(|rank| grids[half - (1 << rank)]);
            grids[half] += with_tile.sum::<f64>();
        }
    }
    grids
}
