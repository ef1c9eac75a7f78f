//! The positions that a set of rules is played in.

use std::sync::Arc;

use arena2048_game::rules::Rules;

use super::model::{Model, Starts, drawn_starts};
use super::positions::Positions;
use super::reach::Reach;
use crate::exact::{Problem, Table};

pub(super) struct Space {
    pub model: Model,
    pub table: Arc<Table>,
    /// Those of the table's identity.
    pub settings: String,
    /// Whether it is that of the game from drawn start tiles.
    pub is_ordinary: bool,
}

impl Space {
    /// `get` gives a problem's table, and may build it.
    ///
    /// Start grids share the tables of the ordinary game if it can reach them. Otherwise every grid
    /// that `suggest` is asked about would cost a build.
    pub fn open<E>(
        model: Model,
        rules: &Rules,
        get: impl Fn(&dyn Problem) -> Result<Arc<Table>, E>,
    ) -> Result<Arc<Self>, E> {
        let open = |starts: &Starts| {
            let model = &model;
            let reach = Reach { model, starts };
            Ok((get(&reach)?, reach.identity().settings))
        };
        let ordinary = drawn_starts(&model.board, rules.start_tiles(), rules.start_four_chance());
        let sums = model.sums(&ordinary);
        let may_share = model.starts.keys().all(|start| sums.contains(&start.sum()));
        let shared = may_share.then(|| open(&ordinary)).transpose()?;
        let shared = shared.filter(|(table, _)| holds_starts(table, &model));
        let is_ordinary = shared.is_some();
        let (table, settings) = shared.map_or_else(|| open(&model.starts), Ok)?;
        Ok(Arc::new(Self {
            model,
            table,
            settings,
            is_ordinary,
        }))
    }

    pub fn positions(&self, sum: u64) -> Positions<'_> {
        Positions::read(self.table.layer(sum))
    }

    /// How many positions there are with the Player to move.
    pub fn count(&self) -> u64 {
        let sums = self.table.sums();
        sums.map(|sum| self.positions(sum).before_slide).sum()
    }
}

fn holds_starts(table: &Table, model: &Model) -> bool {
    model.starts.keys().all(|&start| {
        let positions = Positions::read(table.layer(start.sum()));
        model.slides(start).into_iter().flatten().all(|(after, _)| {
            let number = positions.number(model.board.fold(after), model.tiles_due(after));
            number.is_some() || model.is_won(after)
        })
    })
}
