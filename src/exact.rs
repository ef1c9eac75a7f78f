//! Exact answers: tables that are solved once, kept in the user's cache, and mapped from there.
//!
//! A [`Solution`] knows what every move and placement is worth on a board of up to 9 cells.
//!
//! ```
//! use arena2048::exact::Solution;
//! use arena2048::prelude::*;
//! use arena2048::{Config, Registry, Role, Tournament};
//!
//! /// Makes the worst move that there is.
//! struct Worst(Solution);
//!
//! impl Player for Worst {
//!     fn choose_move(&mut self, turn: &mut Turn) -> Direction {
//!         let moves = self.0.moves(&turn.grid()).unwrap();
//!         let value = |direction| moves.value(direction).unwrap();
//!         turn.legal_moves().min_by(|&a, &b| value(a).total_cmp(&value(b))).unwrap()
//!     }
//! }
//!
//! # let cache = tempfile::tempdir()?;
//! # // SAFETY: there is no other thread yet.
//! # unsafe { std::env::set_var("ARENA2048_CACHE", cache.path()) };
//! let worst = Kind::prepared_player("Always errs", |options| {
//!     let solve = Solution::from_options(options, Role::Player);
//!     move |preparation: &Preparation| {
//!         let solution = solve(preparation)?;
//!         Ok(move || Worst(solution.clone()))
//!     }
//! });
//! let config = Config::parse("rules.size = 2\nplayers = [{ kind = 'worst' }]")?;
//! let run = Tournament::new(config.check(&Registry::builtin().with("worst", worst))?).run()?;
//! assert!(run.report().standings().next().unwrap().share_of_best().unwrap() < 1.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use arena2048_ai::exact::Solution;
