//! The forward pass: every position that a game can reach, folded by symmetry.
//!
//! Both values of tile count at any `four_chance`, since a Computer may pick them.

use arena2048_game::random::Digest;
use arena2048_game::rules::Tile;

use super::board::Code;
use super::model::{Model, Starts};
use super::positions::{Key, Positions, code_of, key_of};
use crate::exact::{Above, Blob, Identity, Layer, Problem, Solved, TableError, Workers};

/// Raise it with any change to the layers, or to the values that go with them.
pub(super) const VERSION: u32 = 1;
/// Positions in one piece of work.
pub(super) const PIECE: usize = 2048;
/// New keys are dealt into bins by their top bits, so that each bin can be sorted alone.
const BINS: usize = 32;
/// A build holds a few layers at a time. The tables are mapped, and the system may page them out.
pub(super) const MEMORY: u64 = 50 << 20;

pub(super) struct Reach<'a> {
    pub model: &'a Model,
    pub starts: &'a Starts,
}

/// Positions that one piece of work has found, by the number of tiles due. 0 is the Player's turn.
struct Found(Vec<[Vec<Key>; BINS]>);

impl Found {
    fn new(model: &Model) -> Self {
        Self(vec![Default::default(); model.tiles_per_turn + 1])
    }

    /// A game that is won goes no further.
    #[inline(always)]
    fn add(&mut self, model: &Model, code: Code, due: usize) {
        if !model.is_won(code) {
            let key = key_of(model.board.fold(code));
            self.0[due][(key >> (32 - BINS.ilog2())) as usize].push(key);
        }
    }
}

impl Problem for Reach<'_> {
    fn identity(&self) -> Identity {
        let starts = Digest::of(self.starts.keys().map(|start| start.0.to_le_bytes()));
        Identity {
            name: format!("{}-positions", self.model.size),
            version: VERSION,
            settings: format!("{} starts={starts}", self.model.settings()),
        }
    }

    /// The disk is estimated with that of one table of values, as positions are no use alone.
    fn layers(&self) -> Vec<Layer> {
        let (size, sums) = (self.model.size, self.model.sums(self.starts));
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

    fn fits(&self, _: &Layer, kept: &Blob) -> bool {
        Positions::is_laid_out(kept, self.model.tiles_per_turn)
    }

    fn solve(&self, sum: u64, below: &Above, workers: &Workers) -> Result<Solved, TableError> {
        let model = self.model;
        let mut found = self.place_tiles(sum, below, workers)?;
        let mut at_start = Found::new(model);
        for &start in self.starts.keys().filter(|start| start.sum() == sum) {
            at_start.add(model, start, 0);
        }
        found.push(at_start);

        let before_slide = gather(&found, 0, workers)?;
        found.extend(workers.map(before_slide.chunks(PIECE), |keys| {
            let mut found = Found::new(model);
            for &key in keys {
                for (after, _) in model.slides(code_of(key, sum)).into_iter().flatten() {
                    found.add(model, after, model.tiles_due(after));
                }
            }
            found
        })?);

        let stages = (1..=model.tiles_per_turn).map(|due| gather(&found, due, workers));
        Ok(Solved {
            kept: Positions::write(before_slide.len(), &stages.collect::<Result<Vec<_>, _>>()?),
            working: None,
        })
    }
}

impl Reach<'_> {
    /// The positions of `sum` that one more tile makes of those below.
    fn place_tiles(
        &self,
        sum: u64,
        below: &Above,
        workers: &Workers,
    ) -> Result<Vec<Found>, TableError> {
        let (model, mut pieces) = (self.model, Vec::new());
        for tile in [Tile::TWO, Tile::FOUR] {
            let layer = sum
                .checked_sub(tile.value())
                .and_then(|sum| below.kept(sum));
            let positions = Positions::read(layer);
            for due in 1..=model.tiles_per_turn {
                pieces.extend(
                    positions
                        .keys(due)
                        .chunks(PIECE)
                        .map(|keys| (tile, due, keys)),
                );
            }
        }
        workers.map(pieces.into_iter(), |(tile, due, keys)| {
            let mut found = Found::new(model);
            for &key in keys {
                let code = code_of(key, sum - tile.value());
                for cell in model.board.empty_cells(code) {
                    found.add(model, code.with(cell, tile), due - 1);
                }
            }
            found
        })
    }
}

/// The keys with `due` tiles to place, in order and each once.
fn gather(found: &[Found], due: usize, workers: &Workers) -> Result<Vec<Key>, TableError> {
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
