//! The positions that a set of rules is played in.

use std::sync::Arc;

use arena2048_game::rules::Rules;

use super::forward_pass::ForwardPass;
use super::layer_positions::LayerPositions;
use super::solver_rules::{SolverRules, Starts, random_starts};
use crate::exact::{LayeredProblem, SolvedTable};

pub(super) struct ReachablePositions {
    pub rules: SolverRules,
    pub table: Arc<SolvedTable>,
    /// The `settings` of the table's identity.
    pub settings: String,
    /// Whether these are the positions of the ordinary game, which starts from random tiles.
    pub has_ordinary_starts: bool,
}

impl ReachablePositions {
    /// `get` gives a problem's table, and may build it.
    ///
    /// Start grids share the tables of the ordinary game if it can reach them. Otherwise every grid
    /// that `suggest` is asked about would cost a build.
    pub fn open<E>(
        rules: SolverRules,
        game_rules: &Rules,
        get: impl Fn(&dyn LayeredProblem) -> Result<Arc<SolvedTable>, E>,
    ) -> Result<Arc<Self>, E> {
        let open = |starts: &Starts| {
            let rules = &rules;
            let pass = ForwardPass { rules, starts };
            Ok((get(&pass)?, pass.identity().settings))
        };
        let ordinary = random_starts(
            &rules.operations,
            game_rules.start_tiles(),
            game_rules.start_four_chance(),
        );
        let sums = rules.sums(&ordinary);
        let may_share = rules.starts.keys().all(|start| sums.contains(&start.sum()));
        let shared = may_share.then(|| open(&ordinary)).transpose()?;
        let shared = shared.filter(|(table, _)| holds_starts(table, &rules));
        let has_ordinary_starts = shared.is_some();
        let (table, settings) = shared.map_or_else(|| open(&rules.starts), Ok)?;
        Ok(Arc::new(Self {
            rules,
            table,
            settings,
            has_ordinary_starts,
        }))
    }

    pub fn positions(&self, sum: u64) -> LayerPositions<'_> {
        LayerPositions::read(self.table.layer(sum))
    }

    /// How many positions there are with the Player to move.
    pub fn count(&self) -> u64 {
        let sums = self.table.sums();
        sums.map(|sum| self.positions(sum).before_slide).sum()
    }
}

fn holds_starts(table: &SolvedTable, rules: &SolverRules) -> bool {
    rules.starts.keys().all(|&start| {
        let positions = LayerPositions::read(table.layer(start.sum()));
        rules.slides(start).into_iter().flatten().all(|(after, _)| {
            let number =
                positions.number(rules.operations.canonical(after), rules.tiles_due(after));
            number.is_some() || rules.is_won(after)
        })
    })
}
