//! Why a served bot gives up.

use std::time::TryFromFloatSecsError;

use arena2048_game::agent::Role;
use arena2048_game::referee::SeatError;
use arena2048_game::rules::{Grid, RulesError, Size, SizeError};

use crate::bots::protocol::VERSION;

/// A line from the referee that cannot be answered, or the agent's failure to answer it.
#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    #[error("expected a line like `arena protocol={VERSION} role=player`")]
    NoGreeting,
    #[error("there is no protocol=0")]
    ProtocolZero,
    #[error("protocol={0} is newer than this program's {VERSION}; upgrade arena2048")]
    NewerProtocol(u32),
    #[error("cannot read {key}={text}")]
    Unreadable { key: &'static str, text: String },
    #[error("{key}: {reason}")]
    BadTime {
        key: &'static str,
        reason: TryFromFloatSecsError,
    },
    #[error("win_tile={0} is not a tile")]
    BadWinTile(u64),
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error("`{request}` is not asked of a {role}")]
    WrongRequest { request: String, role: Role },
    #[error("expected grid=...")]
    NoGrid,
    #[error("{grid} is not a {size} grid on which a {role} can move")]
    UnplayableGrid { grid: Grid, size: Size, role: Role },
    #[error(transparent)]
    Agent(#[from] SeatError),
}
