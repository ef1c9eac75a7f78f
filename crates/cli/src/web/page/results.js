// Results: the list of runs, and one run with its standings and games.

import { get } from "./api.js";
import {
  cloneTemplate,
  find,
  grouped,
  linkTo,
  make,
  onClick,
  query,
  refresh,
  showError,
  sleep,
  table,
  write,
} from "./dom.js";
import { addOptions } from "./setup.js";
import { standingsTables } from "./standings.js";

/**
 * @import { ViewContext } from "./api.js"
 * @typedef {{ name: string, changed: number, rules?: string, players?: number, games?: number, error?: string }} Run
 * @typedef {{ player: string, computer: string, game: number, score: number, max_tile: number, moves: number, outcome: string, detail: string }} GameRow
 */

const POLL_MS = 1000;

/** @param {ViewContext} context */
export function results(context) {
  const run = context.parameters.get("run");
  return run ? showRun(context, run) : showList(context);
}

/**
 * Calls `update` until the view is left. A large run is slow to read, and so is read less often.
 * @param {AbortSignal} signal
 * @param {() => Promise<void>} update
 */
async function poll(signal, update) {
  for (let isFirst = true; !signal.aborted; isFirst = false) {
    const started = performance.now();
    if (isFirst || !document.hidden) {
      await update().then(
        () => signal.aborted || showError(),
        (error) => signal.aborted || showError(error),
      );
    }
    await sleep(POLL_MS + 3 * (performance.now() - started));
  }
}

/** @param {ViewContext} context */
function showList({ root, signal }) {
  root.append(cloneTemplate("runs"));
  document.title = "Results · arena2048";
  const list = find(root, "#list", HTMLElement);
  return poll(signal, async () => {
    /** @type {{ folder: string, runs: Run[] }} */
    const { folder, runs } = await get("runs");
    const rows = runs.map(({ name, changed, rules, players = 0, games = 0, error }) => [
      make("a", { href: linkTo("results", { run: name }) }, name),
      rules ?? make("span", { className: "forfeit" }, error ?? ""),
      grouped(players),
      grouped(games),
      new Date(1000 * changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
    ]);
    const none = `There is no run in ${folder} yet. Start one with \`arena2048 run\`, and it will appear here.`;
    /** @type {Parameters<typeof table>[0]} */
    const columns = [
      ["Run"],
      ["Rules"],
      ["Players", "number"],
      ["Planned games", "number minor"],
      ["Last game"],
    ];
    refresh(list, rows.length > 0 ? table(columns, rows) : make("p", {}, none));
  });
}

/**
 * @param {ViewContext} context
 * @param {string} run
 */
function showRun({ root, parameters, signal }, run) {
  root.append(cloneTemplate("run"));
  document.title = `${run} · arena2048`;
  write(root, "h1", run);
  find(root, "#report", HTMLAnchorElement).href = `report?${query({ run })}`;
  const form = find(root, "form", HTMLFormElement);
  const [player, computer, order] = form.querySelectorAll("select");
  const game = find(form, "input", HTMLInputElement);
  order.value = parameters.get("order") ?? "best";
  game.value = parameters.get("game") ?? "";
  let page = Number(parameters.get("page") ?? 0);
  let [played, latest] = [-1, 0];

  async function showGames() {
    const filter = { player: player.value, computer: computer.value, order: order.value };
    const wanted = { run, ...filter, game: game.value, page };
    // So that Back from a replay leads to the same list.
    history.replaceState(null, "", linkTo("results", wanted));
    const request = ++latest;
    /** @type {{ rows: GameRow[], total: number, pages: number }} */
    const { rows, total, pages } = await get("rows", wanted);
    if (request !== latest) return;
    refresh(find(root, "#rows", HTMLElement), gamesTable(run, rows));
    earlier.ariaDisabled = String(page === 0);
    later.ariaDisabled = String(page + 1 >= pages);
    const where = `Page ${grouped(page + 1)} of ${grouped(pages)}, ${grouped(total)} in all`;
    write(root, "#page", total > 0 ? where : "No such game");
  }

  /** @param {number} to */
  function turnTo(to) {
    page = to;
    if (form.reportValidity()) showGames().catch(showError);
  }

  const earlier = onClick(root, "#earlier", () => turnTo(page - 1));
  const later = onClick(root, "#later", () => turnTo(page + 1));
  form.addEventListener("change", () => turnTo(0));
  form.addEventListener("submit", (event) => event.preventDefault());

  return poll(signal, async () => {
    const now = await get("standings", { run });
    if (signal.aborted || now.played === played) return;
    const isFirst = player.length === 0;
    for (const [select, names] of isFirst
      ? [
          [player, now.players],
          [computer, now.computers],
        ]
      : []) {
      select.append(new Option("any", ""));
      addOptions(select, names, parameters.get(select.name));
    }
    Object.assign(find(root, "progress", HTMLElement), { max: now.planned, value: now.played });
    const count = `${grouped(now.played)} of ${grouped(now.planned)} games`;
    write(root, "#progress", `${count} · rules ${now.rules}`);
    const tables = standingsTables(run, now.summary, new Map(now.caveats));
    refresh(find(root, "#standings", HTMLElement), ...tables);
    await showGames();
    played = now.played;
    if (isFirst && player.value) find(root, "#games", HTMLElement).focus();
  });
}

/**
 * @param {string} run
 * @param {GameRow[]} rows
 */
function gamesTable(run, rows) {
  const cells = rows.map(({ player, computer, game, score, max_tile, moves, outcome, detail }) => [
    make("a", { href: linkTo("replay", { run, player, computer, game }) }, `Game\u00a0${game}`),
    player,
    computer,
    grouped(score),
    String(max_tile),
    grouped(moves),
    make("span", { className: detail ? "forfeit" : "", title: detail }, outcome.replace("_", " ")),
  ]);
  return table(
    [
      ["Replay"],
      ["Player"],
      ["Computer"],
      ["Score", "number"],
      ["Largest tile", "number minor"],
      ["Moves", "number minor"],
      ["Ending", "minor"],
    ],
    cells,
  );
}
