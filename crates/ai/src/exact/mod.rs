//! Exact answers: tables that are solved once, kept in the user's cache, and mapped from there.
//!
//! A [`Solution`] knows what every move and placement is worth on a board of up to 9 cells.

mod formation;
mod small;
mod table;

pub use formation::{Endgame, Formation};
pub use small::{Answers, Solution, SolveError, best_mean_at_hand, is_solvable};
pub use table::{Cache, CachedTable, OnProgress, TableError};
use table::{
    EarlierLayers, Layer, LayerBytes, LayerWorkers, LayeredProblem, SolvedLayer, SolvedTable,
    TableIdentity,
};
