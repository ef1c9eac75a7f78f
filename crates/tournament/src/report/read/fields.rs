//! What a report reads from a row, and the titles that other programs give those columns.

use std::str::FromStr;

use crate::csv_input::snake_case;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Player,
    Score,
    Computer,
    Rules,
    Seed,
    Game,
    MaxTile,
    Moves,
    Won,
    Outcome,
    PlayerMs,
    MaxTurnMs,
    ShortTurns,
    FinalGrid,
    Detail,
}

impl Field {
    /// In the order of their declaration.
    pub const ALL: [Self; 15] = [
        Self::Player,
        Self::Score,
        Self::Computer,
        Self::Rules,
        Self::Seed,
        Self::Game,
        Self::MaxTile,
        Self::Moves,
        Self::Won,
        Self::Outcome,
        Self::PlayerMs,
        Self::MaxTurnMs,
        Self::ShortTurns,
        Self::FinalGrid,
        Self::Detail,
    ];

    /// Its title in `games.csv`, and then the usual others, from the likeliest down.
    pub fn titles(self) -> impl Iterator<Item = &'static str> {
        let titles = match self {
            Self::Player => {
                "player agent algorithm strategy player_name agent_name algorithm_name \
                 strategy_name bot ai solver policy algo method model name"
            }
            Self::Score => "score scores final_score game_score episode_score total_score",
            Self::Computer => "computer",
            Self::Rules => "rules",
            Self::Seed => "seed seeds game_seed random_seed rng_seed",
            Self::Game => {
                "game trial episode game_id game_number game_num game_no game_index game_idx \
                 trial_id trial_number episode_id episode_number run"
            }
            Self::MaxTile => {
                "max_tile max_tiles maxtile highest_tile highest_tiles high_tile top_tile \
                 top_tiles best_tile largest_tile biggest_tile"
            }
            Self::Moves => "moves num_moves n_moves number_of_moves move_count steps turns",
            Self::Won => "won win",
            Self::Outcome => "outcome",
            Self::PlayerMs => "player_ms",
            Self::MaxTurnMs => "max_turn_ms",
            Self::ShortTurns => "short_turns",
            Self::FinalGrid => "final_grid",
            Self::Detail => "detail",
        };
        titles.split(' ')
    }

    /// Its title in `games.csv`.
    pub fn key(self) -> &'static str {
        self.titles().next().unwrap_or_default()
    }

    /// The flag that reads this field from the column `title`, or from none if that is empty.
    pub fn flag(self, title: &str) -> String {
        // A title matches in snake case too, which needs no quotes in any shell.
        let is_plain = title.chars().all(|c| c.is_alphanumeric() || c == '_');
        let title = if is_plain { title } else { &snake_case(title) };
        format!("--column {}={title}", self.key())
    }
}

/// The user's choice of a column, like `player=Agent`.
#[derive(Clone, Debug)]
pub struct ColumnChoice {
    pub(super) field: Field,
    /// Empty to read the field from no column.
    pub(super) title: String,
}

#[derive(Debug, thiserror::Error)]
pub enum ColumnChoiceError {
    #[error("expected our name for a column, `=` and the file's, like player=Agent")]
    NoEqualsSign,
    #[error(
        "expected one of {} before the `=`, found {:?}",
        Field::ALL.map(Field::key).join(", "),
        .0
    )]
    UnknownField(String),
    #[error("a report needs scores; name their column, like score=Points")]
    NoScore,
}

impl FromStr for ColumnChoice {
    type Err = ColumnChoiceError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (key, title) = text.split_once('=').ok_or(Self::Err::NoEqualsSign)?;
        let is_named = |field: &Field| field.key() == snake_case(key);
        match (Field::ALL.into_iter().find(is_named), title.trim()) {
            (None, _) => Err(Self::Err::UnknownField(key.to_owned())),
            (Some(Field::Score), "") => Err(Self::Err::NoScore),
            (Some(field), title) => Ok(Self {
                field,
                title: title.to_owned(),
            }),
        }
    }
}
