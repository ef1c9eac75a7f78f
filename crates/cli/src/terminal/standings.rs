//! The standings: a table for each Computer, and what a reader must know to trust it.

use arena2048_game::agent::Role;
use arena2048_tournament::report::words::{self, counted, grouped};
use arena2048_tournament::report::{ComputerStanding, Leaderboard, Remark, Report, Standing};
use arena2048_tournament::runner::{Run, Withdrawal};

use super::console::Console;
use super::style::{HEADING, WARNING};
use super::table::{self, Align};

/// A column's heading, and the function that gives a row's cell, if the row has that figure.
type Column<Row> = (&'static str, fn(&Row) -> Option<String>);

/// This column is shown only if some Player has few distinct games.
const DISTINCT: &str = "distinct";

#[rustfmt::skip]
const PLAYER_FIGURES: [Column<Standing>; 12] = [
    ("seeds", |row| row.seeds().map(grouped)),
    ("games", |row| Some(grouped(row.games()))),
    (DISTINCT, |row| row.distinct_games().map(grouped)),
    ("mean", |row| row.mean_score().map(words::score)),
    ("95% interval", |row| row.interval.map(words::span)),
    ("cut short", |row| (row.cut_short_games() > 0).then(|| counted(row.cut_short_games(), "game"))),
    ("of best", |row| row.share_of_best().map(words::fine_percent)),
    ("Elo", |row| row.rating.map(words::rating)),
    ("wins", |row| row.win_rate().map(words::percent)),
    ("best tile", |row| row.max_tile().map(|tile| tile.to_string())),
    ("forfeits", |row| row.known_forfeits().map(grouped)),
    ("per move", |row| row.mean_turn_ms().map(words::time)),
];

#[rustfmt::skip]
const COMPUTER_FIGURES: [Column<ComputerStanding>; 5] = [
    ("players", |row| Some(grouped(row.players))),
    ("their mean", |row| row.mean_score.map(words::score)),
    ("95% interval", |row| row.interval.map(words::span)),
    ("of the easiest", |row| row.share.map(words::percent)),
    ("forfeits", |row| Some(grouped(row.forfeits))),
];

/// The standings of saved games, without colours.
pub fn plain_standings(saved: &Report) -> String {
    anstream::adapter::strip_str(&report(saved)).to_string()
}

/// The standings of saved games.
pub(crate) fn report(report: &Report) -> String {
    sections(report, &[], &report.remarks())
}

/// The standings of a run that has just ended.
pub(crate) fn standings(run: &Run) -> String {
    let withdrawn = |entrant: &Withdrawal| Remark {
        topic: "Withdrawn",
        text: format!(
            "the {} `{}`, in {}",
            entrant.role(),
            entrant.name(),
            entrant.reason()
        ),
    };
    let mut remarks: Vec<_> = run.withdrawals().iter().map(withdrawn).collect();
    if run.unplayed() > 0 {
        let (unplayed, planned) = (run.unplayed(), run.kept() + run.played() + run.unplayed());
        remarks.push(Remark {
            topic: if run.was_cancelled() {
                "Interrupted"
            } else {
                "Incomplete"
            },
            text: format!(
                "{} of {} not played",
                grouped(unplayed),
                counted(planned, "game")
            ),
        });
    }
    sections(run.report(), run.withdrawals(), &remarks)
}

/// Warns if the clock cut short any search of fixed depth.
pub(crate) fn warn_of_short_turns(report: &Report) {
    let total = report.standings().map(Standing::short_turns).sum();
    let worst = report.standings().max_by_key(|row| row.short_turns());
    if let Some(worst) = worst.filter(|_| total > 0) {
        Console::warn(format_args!(
            "the clock cut short a search of fixed depth on {} ({} in `{}` against `{}`), so those \
             games may not repeat; lower `depth`, or use --set time.turn_ms=0",
            counted(total, "turn"),
            grouped(worst.short_turns()),
            worst.player(),
            worst.computer(),
        ));
    }
}

fn sections(report: &Report, withdrawals: &[Withdrawal], remarks: &[Remark]) -> String {
    let suffix = |role: Role, name: &str| {
        let is_it = |entrant: &Withdrawal| entrant.role() == role && entrant.name() == name;
        if withdrawals.iter().any(is_it) {
            " (withdrawn)"
        } else {
            ""
        }
    };
    let mut sections = Vec::new();
    for board in report.boards() {
        let title = board.title() + suffix(Role::Computer, board.computer());
        let heading = report.heading(&title, board.rules());
        let table = players(board, |name| suffix(Role::Player, name));
        sections.push(format!("{HEADING}{heading}{HEADING:#}\n{table}"));
    }
    for ranked in report.computers() {
        let heading = report.heading("Computers, the hardest first", &ranked[0].rules);
        let names = |row: &ComputerStanding| [row.rank.to_string(), words::name(&row.computer)];
        let table = ranking("computer", ranked, names, &COMPUTER_FIGURES);
        sections.push(format!("{HEADING}{heading}{HEADING:#}\n{table}"));
    }
    sections.extend(
        report
            .grades
            .iter()
            .flatten()
            .map(|grades| super::grades::grades(grades)),
    );
    let line = |Remark { topic, text }: &Remark| {
        format!("{WARNING}{topic}{WARNING:#}: {}\n", words::printable(text))
    };
    sections.extend((!remarks.is_empty()).then(|| remarks.iter().map(line).collect()));
    sections.join("\n")
}

fn players(board: &Leaderboard, suffix: impl Fn(&str) -> &'static str) -> String {
    let names = |row: &Standing| {
        let biased = if row.computer_forfeits() > 0 {
            " *"
        } else {
            ""
        };
        let rank = row.rank.map_or("-".to_owned(), |rank| rank.to_string());
        [
            rank,
            words::name(row.player()) + suffix(row.player()) + biased,
        ]
    };
    let has_few_distinct = board.standings.iter().any(Standing::has_few_distinct);
    let mut figures = PLAYER_FIGURES.to_vec();
    figures.retain(|&(heading, _)| heading != DISTINCT || has_few_distinct);
    let mut text = ranking("player", &board.standings, names, &figures);
    for Remark {
        topic,
        text: remark,
    } in board.remarks()
    {
        text += &format!(" {topic}: {remark}\n");
    }
    text
}

/// `names` gives a row's rank and name. A figure that no row has gets no column.
fn ranking<Row>(
    role: &str,
    rows: &[Row],
    names: impl Fn(&Row) -> [String; 2],
    figures: &[Column<Row>],
) -> String {
    let is_known = |(_, figure): &&Column<Row>| rows.iter().any(|row| figure(row).is_some());
    let figures: Vec<_> = figures.iter().filter(is_known).collect();
    let mut columns = vec![("#", Align::Right), (role, Align::Left)];
    columns.extend(figures.iter().map(|&&(heading, _)| (heading, Align::Right)));
    let cells = |row: &Row| {
        let figures = figures
            .iter()
            .map(|(_, figure)| figure(row).unwrap_or("-".to_owned()));
        names(row).into_iter().chain(figures).collect()
    };
    table::render(&columns, &rows.iter().map(cells).collect::<Vec<_>>(), 1)
}
