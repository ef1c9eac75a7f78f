//! From a grid to the weights that it selects.
//!
//! A tuple sees a code for each tile. A small tile's code is its rank. Large tiles are numbered in
//! order, with one code skipped at the first missing tile. So 8192, 2048, 512, 64 looks like 1024,
//! 512, 256, 64: what is learnt early in a game also applies late in it, and no tile is ever too
//! large. The sum of the tiles tells how far the game has come.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod indexer;
mod layout;

pub(super) use indexer::Indexer;
pub(super) use layout::{CODES, Features, TupleTable};
