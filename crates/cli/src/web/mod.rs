//! The browser's views: one page, and the server behind it.
//!
//! `server` speaks HTTP, `same_origin` refuses requests from other sites, and `routes` picks the
//! handler. Handlers are plain blocking functions from a `Request` to a `Reply`. The page, in
//! `page/`, draws the frames that it is sent and knows none of the rules.

mod assets;
mod catalog;
mod game_json;
mod games;
mod message;
mod open_games;
mod prepare_hint;
mod replays;
mod reviewer;
mod reviews;
mod routes;
mod rows;
mod run_state;
mod runs;
mod same_origin;
mod server;
mod site;
#[cfg(test)]
mod tests;
mod waiting;

pub(crate) use catalog::Catalog;
pub(crate) use server::Server;
pub(crate) use site::Site;
