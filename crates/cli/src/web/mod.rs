//! What people see in a browser: one page, and the server behind it.
//!
//! `server` speaks HTTP and `guard` turns strangers away. Everything past them is plain blocking
//! code, from a `Request` to a `Reply`. The page, in `page/`, draws frames and knows no rules.

mod assets;
mod games;
mod guard;
mod message;
mod open_games;
mod roster;
mod rows;
mod runs;
mod server;
mod shown;
mod site;
#[cfg(test)]
mod tests;
mod waiting;

pub(crate) use roster::Roster;
pub(crate) use server::Server;
pub(crate) use site::Site;
