//! The words that mark a row as a total or an average of other rows.

use super::sheet::snake_case;

/// In English, and as the spreadsheets of Western Europe have them.
const CLEAR_WORDS: &str = "total totals subtotal sum overall average averages avg mean means median \
    std stdev stddev sd deviation variance summe gesamt gesamtergebnis ergebnis mittelwert \
    durchschnitt somme moyenne suma promedio totale totaal gemiddelde média";

/// These are as likely to be the name of a bot or a person.
const UNCLEAR_WORDS: &str = "min max minimum maximum best worst count all media";

/// These add nothing to a label, as in `Grand total` or `Mean score of 30 games`.
const FILLERS: &str = "grand standard dev score scores of for games class students général general";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TotalLabel {
    /// Like `Total` or `Average score:`.
    Clear,
    /// Like `Max`.
    Unclear,
}

impl TotalLabel {
    /// A label may also name the group of rows that it sums up, as in `greedy Total`. `is_group`
    /// is asked about such a name, in snake case.
    pub fn of(cell: &str, is_group: &dyn Fn(&str) -> bool) -> Option<Self> {
        let key = snake_case(cell);
        let is_in = |list: &str, word: &str| list.split(' ').any(|known| known == word);
        let has = |list| key.split('_').any(|word| is_in(list, word));
        let label = if has(CLEAR_WORDS) {
            Self::Clear
        } else if has(UNCLEAR_WORDS) {
            Self::Unclear
        } else {
            return None;
        };
        let lists = [CLEAR_WORDS, UNCLEAR_WORDS, FILLERS];
        let is_other = |word: &&str| !lists.iter().any(|list| is_in(list, word));
        let rest: Vec<_> = key.split('_').filter(is_other).collect();
        let is_count = |word: &&str| word.parse::<f64>().is_ok();
        (rest.iter().all(is_count) || is_group(&rest.join("_"))).then_some(label)
    }
}
