// Why a Player loses: where its games end, and what reviews have found.

import { get, review } from "./api.js";
import {
  counted,
  find,
  grouped,
  linkTo,
  make,
  onClick,
  percent,
  refresh,
  setCssVariables,
  showError,
  table,
} from "./dom.js";

/**
 * @import { Review } from "./mistakes.js"
 * @typedef {{ stage: string, reached: number, lost: number, low: number, high: number }} Stage
 * @typedef {{ game: number, turn: number, played: string, better: string }} ListedMove
 * @typedef {{ judge: string, games: number, highlights: string[], corner: string, last_chance: string, about_moves: string, moves: ListedMove[] }} Findings
 * @typedef {{ player: string, computer: string, stages: Stage[], findings: Findings | null, is_outdated: boolean, reviews: [number, Review][] }} Pairing
 */

/**
 * Returns a function that brings the section up to date.
 * @param {HTMLElement} root
 * @param {() => { run: string, player: string, computer: string }} chosen
 */
export function lossesSection(root, chosen) {
  /** @type {Pairing[]} */
  let pairings = [];
  let latest = 0;

  async function show() {
    const [request, wanted] = [++latest, chosen()];
    const found = await get("losses", wanted);
    if (request !== latest) return;
    pairings = found;
    const isAlone = pairings.length === 1;
    refresh(
      find(root, "#losses", HTMLElement),
      ...pairings.map((own) => describe(wanted.run, own, isAlone)),
    );
    button.hidden = !isAlone;
    find(root, "#choose-one", HTMLElement).hidden = pairings.length < 2;
  }

  const button = onClick(root, "#review-all", () => {
    const [{ player, computer }] = pairings;
    review({ run: chosen().run, player, computer }, button).then(show).catch(showError);
  });
  return show;
}

/**
 * @param {string} run
 * @param {Pairing} pairing
 * @param {boolean} open
 */
function describe(run, { player, computer, stages, findings, is_outdated, reviews }, open) {
  /** @type {(game: number, turn: number) => Node} */
  const link = (game, turn) => {
    const href = linkTo("replay", { run, player, computer, game, move: turn - 1 });
    return make("a", { href }, `Game\u00a0${game}, move\u00a0${grouped(turn)}`);
  };
  const [most] = stages.toSorted((a, b) => b.lost - a.lost);
  const where = most ? `most often lost at ${most.stage}` : "no game lost";
  const reviewed = findings || reviews.length > 0 ? " · reviewed" : "";
  const summary = make(
    "summary",
    {},
    make("b", {}, `${player} against ${computer}`),
    `: ${where}${reviewed}`,
  );
  const parts = [
    ...stageTable(stages),
    ...(findings ? findingsText(findings, is_outdated, link) : []),
    ...reviewTable(reviews, link),
  ];
  return make("details", { open }, summary, ...parts);
}

/** @param {Stage[]} stages */
function stageTable(stages) {
  const rows = stages.map(({ stage, reached, lost, low, high }) => {
    const bar = make(
      "div",
      { className: "bar" },
      make("span"),
      make("span", { className: "interval" }),
    );
    const interval = `${Math.floor(100 * low)}–${Math.ceil(100 * high)}%`;
    return [
      stage,
      grouped(reached),
      percent(lost / reached),
      interval,
      setCssVariables(bar, { mean: lost / reached, low, high }),
    ];
  });
  if (rows.length === 0) return [];
  const key = "A stage is the largest tile, and then that with its half beside it.";
  return [
    make("h3", {}, "Where games end"),
    make("p", { className: "faint" }, key),
    table(
      [
        ["Stage"],
        ["Reached by", "number"],
        ["Lost there", "number"],
        ["95% interval", "number"],
        ["", "minor"],
      ],
      rows,
    ),
  ];
}

/**
 * @param {Findings} findings
 * @param {boolean} isOutdated
 * @param {(game: number, turn: number) => Node} link
 */
function findingsText(
  { judge, games, highlights, corner, last_chance, about_moves, moves },
  isOutdated,
  link,
) {
  const changed = make(
    "p",
    { className: "forfeit" },
    "The games have changed since; review them again.",
  );
  const rows = moves.map(({ game, turn, played, better }) => [link(game, turn), played, better]);
  return [
    make("h3", {}, `What ${judge} found in ${counted(games, "game")}`),
    ...(isOutdated ? [changed] : []),
    ...highlights.map((text) => make("p", {}, make("b", {}, text))),
    ...[corner, last_chance, about_moves].filter(Boolean).map((text) => make("p", {}, text)),
    ...(rows.length > 0 ? [table([["Replay"], ["Played"], ["Better"]], rows)] : []),
  ];
}

/**
 * @param {[game: number, review: Review][]} reviews
 * @param {(game: number, turn: number) => Node} link
 */
function reviewTable(reviews, link) {
  const rows = reviews.flatMap(([game, { mistakes }]) =>
    mistakes
      .slice(0, 1)
      .map(({ move, played, better, loss }) => [link(game, move), played, better, loss]),
  );
  if (rows.length === 0) return [];
  return [
    make("h3", {}, "The costliest move of each reviewed game"),
    table([["Replay"], ["Played"], ["Better"], ["Loss", "number"]], rows),
  ];
}
