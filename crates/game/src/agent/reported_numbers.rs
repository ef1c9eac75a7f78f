//! The numbers that a Player reports about its own turns, such as `nodes` and `depth`.

/// The most names that one game keeps.
const MOST_NAMES: usize = 16;
const LONGEST_NAME: usize = 32;

/// The columns that `moves.csv` has already, and the keys that mean something else in a reply.
const TAKEN_NAMES: &str = "player computer game turn grid direction points placed turn_ms \
                           up down left right cut_short";

/// Those of one game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReportedNumbers(Vec<NumberSeries>);

/// All that was reported under one name.
#[derive(Clone, Debug, PartialEq)]
pub struct NumberSeries {
    pub name: String,
    /// Each turn that had a report, in order, with its number.
    pub reports: Vec<(u64, f64)>,
}

impl ReportedNumbers {
    pub fn is_valid_name(name: &str) -> bool {
        name.len() <= LONGEST_NAME
            && name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name
                .bytes()
                .all(|it| it.is_ascii_alphanumeric() || it == b'_')
            && !TAKEN_NAMES.split(' ').any(|taken| taken == name)
    }

    /// Replaces what `name` had for `turn` or later, since a live game can be taken back. It does
    /// nothing if the name or the number cannot be kept.
    pub fn set(&mut self, turn: u64, name: &str, number: f64) {
        if !number.is_finite() {
            return;
        }
        if let Some(series) = self.0.iter_mut().find(|series| series.name == name) {
            while series.reports.pop_if(|last| last.0 >= turn).is_some() {}
            series.reports.push((turn, number));
        } else if self.0.len() < MOST_NAMES && Self::is_valid_name(name) {
            let (name, reports) = (name.to_owned(), vec![(turn, number)]);
            self.0.push(NumberSeries { name, reports });
        }
    }

    pub fn get(&self, turn: u64, name: &str) -> Option<f64> {
        let reports = &self.series().find(|series| series.name == name)?.reports;
        // While a game goes on, it is nearly always the latest turn that is asked for.
        if reports.last()?.0 < turn {
            return None;
        }
        let index = reports.binary_search_by_key(&turn, |report| report.0);
        Some(reports[index.ok()?].1)
    }

    /// In the order that the names first came.
    pub fn series(&self) -> impl ExactSizeIterator<Item = &NumberSeries> {
        self.0.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl NumberSeries {
    pub fn total(&self) -> f64 {
        self.reports.iter().map(|(_, number)| number).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_report_replaces_those_of_its_turn_and_after() {
        let mut numbers = ReportedNumbers::default();
        for (turn, number) in [(1, 1.0), (3, 2.0), (4, 4.0), (3, 8.0), (3, f64::NAN)] {
            numbers.set(turn, "nodes", number);
        }
        let by_turn = [1, 2, 3, 4].map(|turn| numbers.get(turn, "nodes"));
        assert_eq!(by_turn, [Some(1.0), None, Some(8.0), None]);
        assert_eq!(numbers.series().next().unwrap().total(), 9.0);
    }

    #[test]
    fn names_that_could_not_be_columns_are_dropped() {
        let mut numbers = ReportedNumbers::default();
        for name in ["", "=a", "a,b", "1st", "é", "turn", "left", &"x".repeat(33)] {
            numbers.set(1, name, 1.0);
        }
        assert!(numbers.is_empty());
        (0..99).for_each(|index| numbers.set(1, &format!("n_{index}"), 1.0));
        assert_eq!(numbers.series().len(), MOST_NAMES);
    }
}
