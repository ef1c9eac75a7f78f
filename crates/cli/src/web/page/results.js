// Results: the list of runs.

import { get, poll } from "./api.js";
import { cloneTemplate, find, grouped, linkTo, make, refresh, table } from "./dom.js";
import { gamesPlayed, showRun, stateLabel } from "./run.js";

/**
 * @import { ViewContext } from "./api.js"
 * @import { RunState } from "./run.js"
 * @typedef {{ name: string, changed: number, rules?: string, players?: number, progress?: RunState, error?: string }} Run
 */

/** @type {Parameters<typeof table>[0]} */
const COLUMNS = [
  ["Run"],
  ["State"],
  ["Games", "number"],
  ["Rules", "minor"],
  ["Players", "number minor"],
  ["Last game", "minor"],
];

/** @param {ViewContext} context */
export async function results(context) {
  const { root, parameters, signal } = context;
  const run = parameters.get("run");
  if (run) return showRun(context, run);

  root.append(cloneTemplate("runs"));
  document.title = "Results · arena2048";
  const update = async () => {
    /** @type {{ folder: string, runs: Run[] }} */
    const { folder, runs } = await get("runs");
    const none = `There is no run in ${folder} yet. Start one with \`arena2048 run\`, and it will appear here.`;
    refresh(
      find(root, "#list", HTMLElement),
      runs.length > 0 ? table(COLUMNS, runs.map(cells)) : make("p", {}, none),
    );
  };
  await update();
  await poll(signal, update);
}

/** @param {Run} run */
function cells({ name, changed, rules = "", players, progress, error = "" }) {
  return [
    make("a", { href: linkTo("results", { run: name }) }, name),
    progress ? stateLabel(progress) : make("span", { className: "forfeit" }, error),
    progress ? gamesPlayed(progress) : "",
    rules,
    players === undefined ? "" : grouped(players),
    new Date(1000 * changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
  ];
}
