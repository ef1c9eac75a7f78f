// The standings of a run, as tables.

import { grouped, linkTo, make, setCssVariables, table } from "./dom.js";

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
  const bar = make(
    "div",
    { className: "bar" },
    make("span"),
    make("span", { className: "interval" }),
  );
  return [
    [...ranks].join("–"),
    make("a", { href: linkTo("results", { run, player, computer }) }, player),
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
    grouped(row.forfeits ?? 0),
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

/**
 * Never rounds "nearly all" up to 100%, nor "a few" down to 0%.
 * @param {number} share
 */
function percent(share) {
  if (share > 0 && share < 0.01) return "<1%";
  return share > 0.99 && share < 1 ? ">99%" : `${Math.round(100 * share)}%`;
}
