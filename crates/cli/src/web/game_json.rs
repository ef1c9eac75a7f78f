//! The parts of a game as the page gets them, in live games and replays alike. `page/api.js` has
//! the same types.

use arena2048_game::agent::Role;
use arena2048_game::referee::Outcome;
use arena2048_game::rules::{Cell, Rules, Tile};
use arena2048_tournament::report::ForfeitText;
use serde::Serialize;

use crate::live::{Frame, LiveGame, ending};

#[derive(Serialize)]
pub(super) struct FrameJson {
    /// Row by row; 0 is empty.
    cells: Vec<u64>,
    /// The new tiles, as indices into `cells`.
    placed: Vec<usize>,
    direction: Option<&'static str>,
    score: u64,
    moves: u64,
    target: u64,
    won: bool,
    /// In a person's game.
    #[serde(skip_serializing_if = "Option::is_none")]
    bookmark: Option<String>,
}

impl FrameJson {
    pub fn new(frame: Frame, rules: &Rules) -> Self {
        let value = |cell| frame.grid.get(cell).map_or(0, Tile::value);
        let index = |cell: Cell| cell.row() * rules.size().columns() + cell.column();
        Self {
            cells: rules.size().cells().map(value).collect(),
            placed: frame.placed.map(index).collect(),
            direction: frame.direction.map(|direction| direction.as_str()),
            score: frame.score,
            moves: frame.moves,
            target: frame.target(rules),
            won: frame.is_won(rules),
            bookmark: None,
        }
    }

    /// Where `game` stands now.
    pub fn of(game: &LiveGame) -> Self {
        Self {
            bookmark: (!game.is_watched()).then(|| game.bookmark().to_string()),
            ..Self::new(game.frame(), game.rules())
        }
    }
}

#[derive(Serialize)]
pub(super) struct RulesJson {
    text: String,
    rows: usize,
    columns: usize,
}

impl RulesJson {
    pub fn new(rules: &Rules) -> Self {
        Self {
            text: rules.to_string(),
            rows: rules.size().rows(),
            columns: rules.size().columns(),
        }
    }
}

#[derive(Serialize)]
pub(super) struct EndJson {
    outcome: &'static str,
    /// One sentence. For a forfeit, its detail is in `forfeit`.
    reason: String,
    forfeit: Option<ForfeitText>,
}

impl EndJson {
    /// `explain` gives the detail of a forfeit.
    pub fn new(outcome: Outcome, explain: impl FnOnce(Role) -> ForfeitText) -> Self {
        Self {
            outcome: outcome.as_str(),
            reason: ending(outcome, ""),
            forfeit: outcome.forfeited_by().map(explain),
        }
    }

    pub fn of(game: &LiveGame) -> Option<Self> {
        Some(match game.end()? {
            (Some(outcome), _) => Self::new(outcome, |_| ForfeitText::of(game.detail())),
            (None, reason) => Self {
                outcome: "abandoned",
                reason,
                forfeit: None,
            },
        })
    }
}
