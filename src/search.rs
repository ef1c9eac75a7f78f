//! Looking ahead: [`Expectimax`], [`Minimax`] and [`Adversary`], over any [`Evaluation`].
//!
//! Write an evaluation, and [`Kind::evaluation`](crate::Kind::evaluation) makes a Player of it. The
//! searches are also agents in their own right, which another agent can hold and ask.
//!
//! ```
//! use arena2048::agent::Scenario;
//! use arena2048::search::{Expectimax, Limit};
//! use arena2048::{Direction, Grid};
//!
//! let room = |grid: &Grid| grid.empty_cells().len() as f64;
//! let mut search = Expectimax::new(room, Limit::depth(2));
//!
//! let analysis = Scenario::new("2,4,8/2,16,32".parse()?).ask(|turn| search.analyse(turn));
//! assert_eq!(analysis.best(), Some(Direction::Up));
//! assert_eq!(analysis.value(Direction::Left), None);
//! # Ok::<(), arena2048::rules::ParseGridError>(())
//! ```

pub use arena2048_ai::search::{
    Adversary, BuiltIn, Corner, Evaluation, Expectimax, Limit, LineScore, MinChance, Minimax,
    Shape, ShapeWeights,
};
