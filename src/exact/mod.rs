//! Exact answers: tables that are solved once, kept in the user's cache, and mapped from there.

mod table;

pub(crate) use table::{
    Above, Blob, Cache, Identity, Layer, Problem, Progress, Solved, Table, TableError, Workers,
};
