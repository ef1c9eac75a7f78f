//! `report.html`: one self-contained file.

mod class;
mod columns;
mod html_table;

use askama::Template;
use class::ClassSection;
use html_table::HtmlTable;

use super::chart::{self, Figure};
use super::words::{self, counted};
use super::{Leaderboard, Remark, Report, Standing};

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A page stays under this many bytes, so that it can be mailed, and opens at once.
const MOST_BYTES: usize = 4_800_000;

/// The limit for the configs of all the runs together.
const MOST_CONFIG_BYTES: usize = 150_000;

/// How much of a report a page shows.
#[derive(Clone, Copy)]
struct Detail {
    boards: usize,
    /// The Players in the tables of a board, and those in its charts.
    listed: usize,
    charted: usize,
}

/// Each is tried in turn, until the page is small enough.
#[rustfmt::skip]
const DETAILS: [Detail; 5] = [
    Detail { boards: 4, listed: 1000, charted: 300 },
    Detail { boards: 12, listed: 300, charted: 300 },
    Detail { boards: 40, listed: 300, charted: 12 },
    Detail { boards: 200, listed: 20, charted: 0 },
    Detail { boards: 50, listed: 10, charted: 0 },
];

#[derive(Template)]
#[template(path = "page.html")]
struct Page {
    title: String,
    subtitle: String,
    remarks: Vec<Remark>,
    class: Option<ClassSection>,
    sections: Vec<Section>,
    /// Each with its heading, and the charts of its sweeps.
    computers: Vec<(String, HtmlTable, Vec<Figure>)>,
    forfeits: HtmlTable,
    configs: Vec<ShownConfig>,
}

/// One table of standings, with its remarks and charts.
struct Section {
    heading: String,
    standings: HtmlTable,
    remarks: Vec<Remark>,
    differences: HtmlTable,
    figures: Vec<Figure>,
}

struct ShownConfig {
    run: String,
    text: String,
    is_whole: bool,
}

impl Report {
    /// The text of `report.html`.
    pub fn to_html(&self) -> String {
        let fitting = DETAILS
            .iter()
            .position(|detail| detail.boards >= self.boards.len());
        let mut html = String::new();
        for &detail in &DETAILS[fitting.unwrap_or(DETAILS.len() - 2)..] {
            html = Page::new(self, detail).to_string();
            if html.len() <= MOST_BYTES {
                break;
            }
        }
        html
    }

    /// Each chart as an SVG file, with a name for it that is safe on any system.
    pub(super) fn figure_files(&self) -> impl Iterator<Item = (String, String)> {
        let most = DETAILS[0].charted;
        let sweeps = self
            .computers
            .iter()
            .zip(1..)
            .flat_map(move |(ranked, number)| {
                let figures =
                    chart::computer_sweeps(&self.boards, &ranked[0].rules, most).into_iter();
                figures.map(move |it| {
                    (
                        format!("computers-{number}-{}.svg", it.slug),
                        it.standalone(),
                    )
                })
            });
        self.boards
            .iter()
            .zip(1..)
            .flat_map(move |(board, number)| {
                let safe = board.computer().split(|c: char| !c.is_ascii_alphanumeric());
                let mut start = format!("{number}-");
                start.extend(
                    safe.filter(|word| !word.is_empty())
                        .take(4)
                        .map(|word| format!("{word:.20}-")),
                );
                let figures = chart::means(board, most)
                    .into_iter()
                    .chain(chart::figures(board, most));
                figures
                    .map(move |figure| (format!("{start}{}.svg", figure.slug), figure.standalone()))
            })
            .chain(sweeps)
    }
}

impl Page {
    fn new(report: &Report, detail: Detail) -> Self {
        let boards = &report.boards[..report.boards.len().min(detail.boards)];
        let mut remarks = report.remarks();
        remarks.extend(report.warnings.iter().map(|text| Remark {
            topic: "Warning",
            text: words::shortened(text, 400),
        }));
        if boards.len() < report.boards.len() {
            let (shown, all) = (boards.len(), counted(report.boards.len() as u64, "table"));
            remarks.push(shortened(format!("this page has {shown} of {all}")));
        }
        let computers = report.computers.iter().take(detail.boards).map(|ranked| {
            let heading = report.heading("Computers", &ranked[0].rules);
            (
                heading,
                columns::computers(&ranked[..ranked.len().min(detail.listed)]),
                chart::computer_sweeps(&report.boards, &ranked[0].rules, detail.charted),
            )
        });
        let labels: Vec<_> = report
            .sources
            .iter()
            .map(|run| run.label.as_str())
            .collect();
        Self {
            title: words::name(&labels.join(", ")),
            subtitle: subtitle(report),
            remarks,
            class: ClassSection::new(report, detail.listed),
            sections: boards
                .iter()
                .map(|board| Section::new(report, board, detail))
                .collect(),
            computers: computers.collect(),
            forfeits: columns::forfeits(report, detail.listed),
            configs: configs(report),
        }
    }
}

impl Section {
    fn new(report: &Report, board: &Leaderboard, detail: Detail) -> Self {
        let count = board.standings.len();
        let (listed, charted) = (count.min(detail.listed), count.min(detail.charted));
        let mut remarks = board.remarks();
        if charted < count {
            let all = counted(count as u64, "Player");
            remarks.push(shortened(format!(
                "the best {listed} of {all} are listed, and {charted} charted"
            )));
        }
        Self {
            heading: report.heading(&board.title(), board.rules()),
            standings: columns::standings(&board.standings[..listed]),
            remarks,
            differences: columns::differences(board, listed),
            figures: chart::figures(board, charted),
        }
    }
}

fn shortened(how: String) -> Remark {
    Remark {
        topic: "Shortened",
        text: format!("{how}; summary.csv has them all"),
    }
}

/// `800 games · 4 Players · 2 Computers · classic rules`.
fn subtitle(report: &Report) -> String {
    let distinct = |name: fn(&Standing) -> &str| {
        let names = report.standings().map(name).filter(|name| !name.is_empty());
        names.collect::<std::collections::BTreeSet<_>>()
    };
    let games = report
        .standings()
        .map(|row| row.games() + row.computer_forfeits())
        .sum();
    let mut parts = vec![counted(games, "game")];
    for (noun, names) in [
        ("Player", distinct(Standing::player)),
        ("Computer", distinct(Standing::computer)),
    ] {
        parts.extend((!names.is_empty()).then(|| counted(names.len() as u64, noun)));
    }
    let rules = distinct(Standing::rules);
    match rules.first() {
        Some(only) if rules.len() == 1 => parts.push(format!("rules {}", words::name(only))),
        Some(_) => parts.push(format!("{} sets of rules", rules.len())),
        None => {}
    }
    parts.join(" · ")
}

fn configs(report: &Report) -> Vec<ShownConfig> {
    let mut room = MOST_CONFIG_BYTES;
    let config = |source: &crate::report::games::Source| {
        let whole = source.config.as_deref()?;
        let fits = |line: &&str| {
            room = room.saturating_sub(line.len() + 1);
            room > 0
        };
        let lines: Vec<_> = whole
            .lines()
            .take_while(fits)
            .map(words::printable)
            .collect();
        Some(ShownConfig {
            run: words::name(&source.label),
            text: lines.join("\n"),
            is_whole: room > 0,
        })
    };
    report.sources.iter().filter_map(config).collect()
}
