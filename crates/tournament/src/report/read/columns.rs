//! Where the columns of a games CSV are, and how they write decimals.

use super::number::{DecimalMark, Number};
use crate::csv_input::{CsvError, Sheet};

pub(super) const REQUIRED: &[&str] = &["player", "score"];

/// The index of each column that a report uses.
pub(super) struct Columns {
    pub player: usize,
    pub score: usize,
    pub computer: Option<usize>,
    pub rules: Option<usize>,
    pub seed: Option<usize>,
    pub game: Option<usize>,
    pub max_tile: Option<usize>,
    pub moves: Option<usize>,
    pub won: Option<usize>,
    pub outcome: Option<usize>,
    pub player_ms: Option<usize>,
    pub max_turn_ms: Option<usize>,
    pub short_turns: Option<usize>,
    pub final_grid: Option<usize>,
    pub detail: Option<usize>,
    /// How many cells a row must have. A spreadsheet may leave off empty ones after these.
    pub least_width: usize,
}

impl Columns {
    pub fn find(sheet: &Sheet) -> Result<Self, CsvError> {
        let mut least_width = 0;
        let mut find = |key| -> Result<_, CsvError> {
            let column = sheet.column(key)?;
            least_width = least_width.max(column.map_or(0, |index| index + 1));
            Ok(column)
        };
        Ok(Self {
            player: find("player")?.expect("the header was found by it"),
            score: find("score")?.expect("the header was found by it"),
            computer: find("computer")?,
            rules: find("rules")?,
            seed: find("seed")?,
            game: find("game")?,
            max_tile: find("max_tile")?,
            moves: find("moves")?,
            won: find("won")?,
            outcome: find("outcome")?,
            player_ms: find("player_ms")?,
            max_turn_ms: find("max_turn_ms")?,
            short_turns: find("short_turns")?,
            final_grid: find("final_grid")?,
            detail: sheet.column("detail")?,
            least_width,
        })
    }

    /// The decimal mark that the first rows show. With `None`, a cell like `1.250` is refused.
    ///
    /// A cell that can be read with only one mark settles it: a time of `0,5`, or a tile of
    /// `2.048`. Failing that, a cell must suggest a mark that the delimiter does not contradict.
    pub fn decimal_mark(&self, sheet: &Sheet) -> Option<DecimalMark> {
        let usual = match sheet.delimiter() {
            b',' => Some(DecimalMark::Point),
            b';' => Some(DecimalMark::Comma),
            _ => None,
        };
        let counts = [
            self.seed,
            self.seed.and(self.game),
            self.max_tile,
            self.moves,
        ];
        let computer_ms = sheet.column("computer_ms").ok().flatten();
        let times = [self.player_ms, self.max_turn_ms, computer_ms];
        let if_number = |cell: &str| only_mark(cell, |_| true);
        let if_whole = |cell: &str| only_mark(cell, |number| number.whole.is_some());

        let (mut rows, mut suggested) = (sheet.preview(), None);
        while let Ok(Some(row)) = rows.next_row() {
            let counts = counts.iter().flatten().map(|&column| row.cell(column));
            let mut times = times.iter().flatten().map(|&column| row.cell(column));
            // Someone may have averaged or scaled the scores, so they need not be whole.
            let score = row.cell(self.score);
            let settled = (counts.filter_map(if_whole))
                .chain(times.clone().chain([score]).filter_map(if_number))
                .next();
            if settled.is_some() {
                return settled;
            }
            let by_score = if_whole(score).filter(|&mark| usual.is_none_or(|usual| usual == mark));
            let by_time = usual.filter(|mark| times.any(|time| time.contains(mark.as_char())));
            suggested = suggested.or(by_score).or(by_time);
        }
        suggested.or(usual.filter(|&mark| mark == DecimalMark::Point))
    }
}

/// The one mark with which `cell` is a number that `fits`.
fn only_mark(cell: &str, fits: fn(Number) -> bool) -> Option<DecimalMark> {
    if !cell.contains(['.', ',']) {
        return None;
    }
    match DecimalMark::BOTH.map(|mark| Number::parse(cell, mark).is_some_and(fits)) {
        [true, false] => Some(DecimalMark::Point),
        [false, true] => Some(DecimalMark::Comma),
        _ => None,
    }
}
