// The standings of a run, as tables.

import { counted, grouped, linkTo, make, percent, setCssVariables, table } from "./dom.js";

/**
 * @typedef {object} Standing A row of summary.csv.
 * @property {string} player
 * @property {string} computer
 * @property {number} games
 * @property {number | null} distinct_games
 * @property {number | null} cut_short_games
 * @property {number | null} mean_score
 * @property {number | null} mean_low
 * @property {number | null} mean_high
 * @property {number | null} win_rate
 * @property {number | null} forfeits
 * @property {number | null} computer_forfeits
 * @property {number | null} rank_best
 * @property {number | null} rank_worst
 */

/** @type {Parameters<typeof table>[0]} */
const COLUMNS = [
  ["Rank"],
  ["Player"],
  ["Games", "number minor"],
  ["Distinct", "number minor"],
  ["Mean score", "number"],
  ["95% interval", "number"],
  ["", "minor"],
  ["Wins", "number minor"],
  ["Forfeits", "number minor"],
];

/**
 * A heading and a table for each Computer.
 * @param {string} run
 * @param {Standing[]} summary
 * @param {Map<string, { topic: string, text: string }[]>} caveats By Computer.
 */
export function standingsTables(run, summary, caveats) {
  /** @type {Map<string, Standing[]>} */
  const byComputer = new Map(summary.map((row) => [row.computer, []]));
  for (const row of summary) byComputer.get(row.computer)?.push(row);
  return [...byComputer].flatMap(([computer, rows]) => {
    const max = rows.reduce((max, row) => Math.max(max, row.mean_high ?? row.mean_score ?? 0), 1);
    const parts = [
      make("h2", {}, `Against ${computer}`),
      table(
        COLUMNS,
        rows.map((row) => cells(run, row, max)),
      ),
    ];
    const tied = rows.find(({ rank_best, rank_worst }) => rank_best !== rank_worst);
    if (tied) {
      const places = `A rank like ${tied.rank_best}–${tied.rank_worst} gives the places that a Player may hold`;
      const why = "these games cannot tell it from some others. More games narrow that.";
      parts.push(make("p", { className: "faint" }, `${places}: ${why}`));
    }
    for (const { topic, text } of caveats.get(computer) ?? []) {
      parts.push(make("p", {}, make("b", {}, `${topic}:`), ` ${text}.`));
    }
    if (rows.some((row) => row.computer_forfeits)) {
      const bias = "This Computer forfeited games. They are left out, so these figures are biased.";
      parts.push(make("p", { className: "forfeit" }, bias));
    }
    return parts;
  });
}

/**
 * @param {string} run
 * @param {Standing} row
 * @param {number} max The score that fills a bar.
 */
function cells(run, row, max) {
  const { player, computer, mean_score: mean, mean_low: low, mean_high: high } = row;
  const ranks = new Set([row.rank_best, row.rank_worst]);
  const note = make(
    "div",
    { className: "forfeit narrow-only" },
    counted(row.forfeits ?? 0, "forfeit"),
  );
  const forfeits = row.forfeits ? [note] : [];
  const bar = make(
    "div",
    { className: "bar" },
    make("span"),
    make("span", { className: "interval" }),
  );
  return [
    [...ranks].join("–"),
    make(
      "div",
      {},
      make("a", { href: linkTo("results", { run, player, computer }) }, player),
      ...forfeits,
    ),
    grouped(row.games),
    row.distinct_games === null ? "" : grouped(row.distinct_games),
    mean === null ? "" : meanCell(mean, row.cut_short_games),
    low === null || high === null ? "" : `${points(low)}\u00a0– ${points(high)}`,
    setCssVariables(bar, {
      mean: (mean ?? 0) / max,
      low: (low ?? 0) / max,
      high: (high ?? 0) / max,
    }),
    row.win_rate === null ? "" : percent(row.win_rate),
    make("span", { className: row.forfeits ? "forfeit" : "" }, grouped(row.forfeits ?? 0)),
  ];
}

/**
 * @param {number} mean
 * @param {number | null} cutShort How many of its games the clock cut short.
 */
function meanCell(mean, cutShort) {
  if (!cutShort) return points(mean);
  const note = make("div", { className: "forfeit" }, `${grouped(cutShort)} cut\u00a0short`);
  return make("div", {}, points(mean), note);
}

/**
 * Whole points, except on boards so small that a tenth matters.
 * @param {number} score
 */
function points(score) {
  return score < 99.95 ? score.toFixed(1) : grouped(score);
}
