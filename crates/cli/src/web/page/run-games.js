// The games of a run, a page at a time.

import { get } from "./api.js";
import { find, grouped, linkTo, make, onClick, refresh, showError, table, write } from "./dom.js";

/** @typedef {{ player: string, computer: string, game: number, score: number, max_tile: number, moves: number, outcome: string, detail: string }} GameRow */

/** @type {Parameters<typeof table>[0]} */
const COLUMNS = [
  ["Replay"],
  ["Player"],
  ["Computer"],
  ["Score", "number"],
  ["Largest tile", "number minor"],
  ["Moves", "number minor"],
  ["Ending", "minor"],
];

/** @param {string} outcome */
const isForfeit = (outcome) => /^(player|computer)_/.test(outcome);

/**
 * @param {string} replays The run's setting.
 * @param {string} outcome
 */
export function hasReplay(replays, outcome) {
  return replays === "all" || (replays === "faults" && isForfeit(outcome));
}

/**
 * What the address says is taken only if it makes sense.
 * @param {HTMLElement} root
 * @param {URLSearchParams} parameters
 * @param {() => { run: string, player: string, computer: string }} chosen
 * @param {AbortSignal} signal
 */
export function gamesSection(root, parameters, chosen, signal) {
  const form = find(root, "#games-form", HTMLFormElement);
  const [order, game] = [
    find(form, "select", HTMLSelectElement),
    find(form, "input", HTMLInputElement),
  ];
  const number = (/** @type {string} */ name) =>
    Number(parameters.get(name)?.match(/^\d{1,9}$/) ?? 0);
  order.value = parameters.get("order") ?? "";
  order.value ||= "best";
  game.value = String(number("game") || "");
  let [page, latest, replays] = [number("page"), 0, "all"];

  async function show() {
    const wanted = {
      ...chosen(),
      order: order.value,
      game: game.validity.valid ? game.valueAsNumber || "" : "",
    };
    const request = ++latest;
    /** @type {{ rows: GameRow[], total: number, page: number, pages: number }} */
    const { rows, total, pages, ...found } = await get("rows", { ...wanted, page });
    if (request !== latest || signal.aborted || !location.hash.startsWith("#/results?")) return;
    page = found.page;
    // So that Back from a replay leads to the same list.
    history.replaceState(null, "", linkTo("results", { ...wanted, page }));
    refresh(
      find(root, "#rows", HTMLElement),
      table(
        COLUMNS,
        rows.map((row) => cells(wanted.run, row, replays)),
      ),
    );
    earlier.ariaDisabled = String(page === 0);
    later.ariaDisabled = String(page + 1 >= pages);
    const where = `Page ${grouped(page + 1)} of ${grouped(pages)}, ${grouped(total)} in all`;
    write(root, "#page", total > 0 ? where : "No such game");
    write(
      root,
      "#kept",
      replays === "all" ? "" : `It was run with replays = "${replays}", so not every game has one.`,
    );
  }

  /** @param {number} to */
  async function turnTo(to) {
    page = to;
    if (form.reportValidity()) await show().catch(showError);
  }

  const earlier = onClick(root, "#earlier", () => turnTo(page - 1));
  const later = onClick(root, "#later", () => turnTo(page + 1));
  form.addEventListener("change", () => turnTo(0));
  form.addEventListener("submit", (event) => event.preventDefault());
  return {
    turnTo,
    /** @param {string} kept Which games have a replay. */
    update(kept) {
      replays = kept;
      return show();
    },
  };
}

/**
 * @param {string} run
 * @param {GameRow} row
 * @param {string} replays
 */
function cells(run, { player, computer, game, score, max_tile, moves, outcome, detail }, replays) {
  const [label, ending] = [`Game\u00a0${game}`, outcome.replace("_", " ")];
  const href = linkTo("replay", { run, player, computer, game });
  const note = isForfeit(outcome)
    ? [make("div", { className: "forfeit narrow-only" }, ending)]
    : [];
  return [
    make("div", {}, hasReplay(replays, outcome) ? make("a", { href }, label) : label, ...note),
    player,
    computer,
    grouped(score),
    String(max_tile),
    grouped(moves),
    make("span", { className: isForfeit(outcome) ? "forfeit" : "", title: detail }, ending),
  ];
}
