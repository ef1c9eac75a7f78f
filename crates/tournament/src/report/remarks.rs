//! What a reader must know to trust the standings, in words that the terminal and the page share.

use serde::Serialize;

use super::standings::{Leaderboard, Pair, Report, Standing};
use super::words::{self, counted, grouped};

/// If a leaderboard has more ties than this, only the first is described. `pairs.csv` has them all.
const MOST_TIES: usize = 4;

/// A word to catch the eye, and the rest of the sentence.
#[derive(Serialize)]
pub struct Remark {
    pub topic: &'static str,
    pub text: String,
}

impl Report {
    /// The remarks on the games as a whole.
    #[doc(hidden)]
    pub fn remarks(&self) -> Vec<Remark> {
        let mut remarks = Vec::new();
        let mut add = |topic, text| remarks.push(Remark { topic, text });
        for source in &self.sources {
            let run = words::name(&source.label);
            if source.is_sequential {
                let text = "comes from compare, which stops as soon as it has a verdict; its means and their difference have sequential intervals";
                add("Stopped early", format!("{run} {text}"));
            } else if let Some(planned) = source.planned.filter(|&planned| planned > source.rows) {
                let (rows, planned) = (grouped(source.rows), counted(planned, "game"));
                let caution = "short games end first, so means may be low";
                add(
                    "Unfinished",
                    format!("{run} has {rows} of {planned}; {caution}"),
                );
            }
        }
        if self.repeats() > 0 {
            let rows = counted(self.repeats(), "row");
            add(
                "Repeats",
                format!("left out {rows} with the same deal and result as another"),
            );
        }
        remarks
    }

    /// Whether headings must name their rules. They need not if all games have the classic rules.
    pub(super) fn must_name_rules(&self) -> bool {
        // The boards are in the order of their rules.
        let ends = [self.boards.first(), self.boards.last()];
        let [first, last] = ends.map(|board| board.map_or("", Leaderboard::rules));
        !matches!(first, "" | "classic") || last != first
    }

    /// `start`, and the rules if they could be in doubt.
    #[doc(hidden)]
    pub fn heading(&self, start: &str, rules: &str) -> String {
        match rules {
            _ if !self.must_name_rules() => start.to_owned(),
            "" => format!("{start}, rules unknown"),
            _ => format!("{start}, rules {}", words::name(rules)),
        }
    }
}

impl Leaderboard {
    /// `Against random`.
    pub fn title(&self) -> String {
        match self.computer() {
            "" => "Standings".to_owned(),
            computer => format!("Against {}", words::name(computer)),
        }
    }

    pub fn remarks(&self) -> Vec<Remark> {
        let mut remarks = self.caveats();
        let mut add = |topic, text| remarks.push(Remark { topic, text });
        if let Some(best) = self.standings[0].best_mean {
            add("Solved", format!("perfect play averages {best:.2}"));
        }
        let left_out = self.standings.iter().map(Standing::computer_forfeits).sum();
        if left_out > 0 {
            let games = counted(left_out, "game");
            add(
                "* biased",
                format!("leaves out what the Computer forfeited ({games} in all)"),
            );
        }
        if self.has_unpaired {
            let text = "Players with few or no known deals in common are compared by Welch's test";
            add("Unpaired", text.to_owned());
        }

        let neighbours = self.main_pairs.iter().filter(|pair| pair.a + 1 == pair.b);
        let is_tie = |pair: &&Pair| pair.difference.games > 0 && pair.verdict().is_none();
        let ties: Vec<_> = neighbours.filter(is_tie).collect();
        let shown = if ties.len() > MOST_TIES {
            1
        } else {
            ties.len()
        };
        for pair in &ties[..shown] {
            add("Tied", self.describe_tie(pair));
        }
        if ties.len() > shown {
            let more = counted((ties.len() - shown) as u64, "more pair");
            add(
                "Tied",
                format!("{more} of neighbours; pairs.csv has the games that each needs"),
            );
        }
        remarks
    }

    /// The remarks on what the means rest on. Every view of the means shows them.
    pub fn caveats(&self) -> Vec<Remark> {
        let timeouts = self.games_of(|row| row.totals.timeouts).map(|games| {
            format!("timeouts ended {games}, which lowers the mean; raise turn_ms for whole games")
        });
        let short_turns = self.games_of(|row| row.totals.games_with_short_turns);
        let short_turns = short_turns.map(|games| {
            format!(
                "turn_ms stopped a search in {games}, so the mean depends on the machine's speed"
            )
        });
        let batched = Vec::from_iter(self.standings.iter().filter(|row| row.profile.is_batched()));
        let batched = name_or_number(&batched).map(|who| {
            format!("{who} answered many games in one call, and each was charged an equal share of the time")
        });
        let pools = self
            .standings
            .iter()
            .map(|row| ("Pooled", describe_pool(row)));
        let caveats = [
            ("Few distinct", self.describe_few_distinct()),
            ("Cut short", timeouts),
            ("Cut short", short_turns),
            ("Batched", batched),
        ];
        let remark = |(topic, text): (_, Option<_>)| Some(Remark { topic, text: text? });
        pools.chain(caveats).filter_map(remark).collect()
    }

    /// `3 games of mine`, or `40 games of 2 Players`. `None` if `count` is 0 for all.
    fn games_of(&self, count: fn(&Standing) -> u64) -> Option<String> {
        let rows: Vec<_> = self.standings.iter().filter(|row| count(row) > 0).collect();
        let games = counted(rows.iter().map(|row| count(row)).sum(), "game");
        Some(format!("{games} of {}", name_or_number(&rows)?))
    }

    fn describe_few_distinct(&self) -> Option<String> {
        let rows = self.standings.iter().filter(|row| row.has_few_distinct());
        let rows: Vec<_> = rows.collect();
        let counts = rows.iter().filter_map(|row| row.distinct_games());
        let (fewest, most) = (counts.clone().min()?, counts.max()?);
        let from = if fewest < most {
            format!("{fewest} to ")
        } else {
            String::new()
        };
        let (who, games) = (name_or_number(&rows)?, counted(most, "distinct game"));
        let (each, intervals) = if rows.len() > 1 {
            (" each", "their intervals allow")
        } else {
            ("", "its interval allows")
        };
        Some(format!(
            "{who} repeated just {from}{games}{each}, so {intervals} for one not yet seen"
        ))
    }

    fn describe_tie(&self, pair: &Pair) -> String {
        let [a, b] = [pair.a, pair.b].map(|place| words::name(self.standings[place].player()));
        let outlook = match pair.games_needed {
            Some(games) if games > 1_000_000_000 => {
                "no number of games is likely to separate them".to_owned()
            }
            Some(games) => format!(
                "about {} each could separate them",
                counted(words::roughly(games), "game")
            ),
            None if pair.difference.has_pool => "more training seeds may separate them".to_owned(),
            None if pair.difference.spread.is_none() => {
                "one game cannot tell skill from luck".to_owned()
            }
            None if pair.difference.wins == Some([0, 0]) => {
                "they scored the same on every deal".to_owned()
            }
            None => "their means are equal".to_owned(),
        };
        format!("{a} and {b}; {outlook}")
    }
}

fn describe_pool(row: &Standing) -> Option<String> {
    let (name, seeds) = (
        words::name(row.player()),
        counted(row.seeds()?, "training seed"),
    );
    let members = words::shortened(&row.members.join(", "), 200);
    Some(format!(
        "{name} is {seeds} ({members}); its interval and tests count the spread between them"
    ))
}

/// The name of the only Player in `rows`, or how many there are.
fn name_or_number(rows: &[&Standing]) -> Option<String> {
    match rows {
        [] => None,
        [only] => Some(words::name(only.player())),
        _ => Some(counted(rows.len() as u64, "Player")),
    }
}
