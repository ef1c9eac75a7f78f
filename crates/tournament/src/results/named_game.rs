//! A game's record together with the names that the record leaves out.

use arena2048_game::referee::GameRecord;

#[derive(Clone, Copy, Debug)]
pub(crate) struct NamedGame<'a> {
    pub player: &'a str,
    pub computer: &'a str,
    /// The preset and what overrides it.
    pub rules: &'a str,
    pub record: &'a GameRecord,
}
