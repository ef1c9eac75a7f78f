//! The standings as a table to paste into a paper or a notebook.

use arena2048_game::rules::Tile;

use super::remarks::Remark;
use super::standings::{Leaderboard, Report, Standing};
use super::words::{self, grouped};

/// The share of games that reached a tile is shown for this many, up to the best of any game.
const TILES_SHOWN: usize = 4;

/// The one column that holds no number.
const NAME_COLUMN: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Markup {
    Latex,
    Markdown,
    Html,
}

/// One leaderboard, as plain text.
struct PaperTable {
    title: String,
    /// The first has the headings.
    rows: Vec<Vec<String>>,
    notes: Vec<String>,
}

impl Report {
    /// A table for each Computer, each with the notes that a reader needs to trust it.
    #[doc(hidden)]
    pub fn paper_tables(&self, markup: Markup) -> String {
        let write = match markup {
            Markup::Latex => PaperTable::to_latex,
            Markup::Markdown => PaperTable::to_markdown,
            Markup::Html => PaperTable::to_html,
        };
        let tables = self
            .boards
            .iter()
            .map(|board| write(&PaperTable::new(self, board)));
        Vec::from_iter(tables).join("\n")
    }
}

impl PaperTable {
    fn new(report: &Report, board: &Leaderboard) -> Self {
        let standings = &board.standings;
        let mut rows = vec![Vec::new(); standings.len() + 1];
        let mut add = |heading: &str, cell: &dyn Fn(&Standing) -> Option<String>| {
            let cells = Vec::from_iter(standings.iter().map(cell));
            if rows[0].len() <= NAME_COLUMN || cells.iter().any(Option::is_some) {
                let cells = cells.into_iter().map(|cell| cell.unwrap_or("–".to_owned()));
                let column = [heading.to_owned()].into_iter().chain(cells);
                rows.iter_mut()
                    .zip(column)
                    .for_each(|(row, cell)| row.push(cell));
            }
        };
        let has_forfeits = standings.iter().any(|row| row.forfeits() > 0);
        let mark = |row: &Standing| {
            if row.computer_forfeits() > 0 {
                " *"
            } else {
                ""
            }
        };
        add("Rank", &|row| Some(row.rank?.to_string().replace('-', "–")));
        add("Player", &|row| {
            Some(words::printable(row.player()) + mark(row))
        });
        add("Seeds", &|row| row.seeds().map(grouped));
        add("Games", &|row| Some(grouped(row.games())));
        add("Mean score", &|row| row.mean_score().map(words::score));
        add("95% interval", &|row| row.interval.map(words::span));
        add("Of best", &|row| {
            row.share_of_best().map(words::fine_percent)
        });
        for tile in tiles_to_show(standings) {
            add(&format!("≥{tile}"), &|row| {
                row.reach(tile).map(words::percent)
            });
        }
        add("Forfeits", &|row| {
            has_forfeits.then(|| grouped(row.forfeits()))
        });
        add("Per move", &|row| row.mean_turn_ms().map(words::time));

        let remarks = board.remarks().into_iter().chain(report.remarks());
        let note = |Remark { topic, text }| format!("{topic}: {}.", words::printable(&text));
        Self {
            title: report.heading(&board.title(), board.rules()),
            rows,
            notes: remarks.map(note).collect(),
        }
    }

    /// Each row, with its cells escaped and joined.
    fn lines(&self, escape: fn(&str) -> String, separator: &str) -> Vec<String> {
        let line =
            |row: &Vec<String>| Vec::from_iter(row.iter().map(|cell| escape(cell))).join(separator);
        self.rows.iter().map(line).collect()
    }

    fn alignments(&self, left: &'static str, right: &'static str) -> Vec<&'static str> {
        let columns = 0..self.rows[0].len();
        columns
            .map(|column| if column == NAME_COLUMN { left } else { right })
            .collect()
    }

    fn to_latex(&self) -> String {
        let lines = self.lines(escape_latex, " & ").into_iter();
        let lines = Vec::from_iter(lines.map(|line| format!("    {line} \\\\\n")));
        let caption = format!("{}. {}", self.title, self.notes.join(" "));
        format!(
            r"% Needs \usepackage{{booktabs,graphicx}}.
\begin{{table}}
  \centering
  \caption{{{}}}
  \medskip
  \resizebox{{\ifdim\width>\linewidth\linewidth\else\width\fi}}{{!}}{{%
  \begin{{tabular}}{{{}}}
    \toprule
{}    \midrule
{}    \bottomrule
  \end{{tabular}}}}
\end{{table}}
",
            escape_latex(caption.trim_end()),
            self.alignments("l", "r").concat(),
            lines[0],
            lines[1..].concat(),
        )
    }

    fn to_markdown(&self) -> String {
        let mut lines = self.lines(escape_markdown, " | ");
        lines.insert(1, self.alignments(":--", "--:").join(" | "));
        let table = String::from_iter(lines.iter().map(|line| format!("| {line} |\n")));
        let notes = self
            .notes
            .iter()
            .map(|note| format!("\n{}\n", escape_markdown(note)));
        let title = escape_markdown(&self.title);
        format!("**{title}**\n\n{table}{}", String::from_iter(notes))
    }

    fn to_html(&self) -> String {
        let head = &self.lines(escape_html, "</th><th>")[0];
        let lines = self.lines(escape_html, "</td><td>").into_iter().skip(1);
        let body = String::from_iter(lines.map(|line| format!("<tr><td>{line}</td></tr>\n")));
        let notes = self
            .notes
            .iter()
            .map(|note| format!("<p>{}</p>\n", escape_html(note)));
        format!(
            "<table>\n<caption>{}</caption>\n<thead><tr><th>{head}</th></tr></thead>\n<tbody>\n{body}</tbody>\n</table>\n{}",
            escape_html(&self.title),
            String::from_iter(notes),
        )
    }
}

/// The largest tiles that some Player reaches in one game of a hundred.
fn tiles_to_show(standings: &[Standing]) -> Vec<Tile> {
    let is_reached = |&tile: &Tile| standings.iter().any(|row| row.reach(tile) >= Some(0.01));
    let tiles = (1..u64::BITS as u8).filter_map(Tile::from_rank);
    let mut tiles = Vec::from_iter(tiles.take_while(is_reached));
    tiles.split_off(tiles.len().saturating_sub(TILES_SHOWN))
}

fn escape_latex(text: &str) -> String {
    let escape = |(at, character): (usize, char)| match character {
        '-' if !text[at..].starts_with("--") => character.to_string(),
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{character}"),
        '\\' => r"\textbackslash{}".to_owned(),
        '^' => r"\textasciicircum{}".to_owned(),
        '~' => r"\textasciitilde{}".to_owned(),
        '<' | '>' | '|' => format!("${character}$"),
        // These would join their neighbours in a ligature, or be taken for an option.
        '-' | '`' | '\'' | '"' | '[' | '*' => format!("{{{character}}}"),
        '≥' => r"$\geq$".to_owned(),
        'µ' => r"$\mu$".to_owned(),
        '–' => "--".to_owned(),
        '…' => r"\dots{}".to_owned(),
        _ => character.to_string(),
    };
    text.char_indices().map(escape).collect()
}

fn escape_markdown(text: &str) -> String {
    let escape = |character| match character {
        '<' => "&lt;".to_owned(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '&' | '~' | '$' => format!("\\{character}"),
        _ => character.to_string(),
    };
    text.chars().map(escape).collect()
}

/// A notebook takes what lies between two dollar signs for a formula, unless they are set apart.
fn escape_html(text: &str) -> String {
    let Ok(escaped) = askama::filters::escape(text, askama::filters::Html);
    escaped.to_string().replace('$', "<span>$</span>")
}
