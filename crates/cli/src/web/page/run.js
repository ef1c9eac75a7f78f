// One run: its state, standings and forfeits, why its Players lose, and its games.

import { get, poll } from "./api.js";
import {
  cloneTemplate,
  counted,
  find,
  grouped,
  linkTo,
  make,
  query,
  refresh,
  showError,
  write,
} from "./dom.js";
import { explainForfeit } from "./ending.js";
import { lossesSection } from "./losses.js";
import { gamesSection, hasReplay } from "./run-games.js";
import { standingsTables } from "./standings.js";

/**
 * @import { Forfeit, ViewContext } from "./api.js"
 * @typedef {{ state: "running" | "stopped" | "finished", played: number, planned: number, shard: string | null, resume: string | null }} RunState
 * @typedef {{ player: string, computer: string, outcome: string, count: number, game: number | null, text: Forfeit }} ForfeitExample
 */

/** @param {RunState} run */
export function stateLabel({ state }) {
  return make("span", { className: `state ${state}` }, state);
}

/** @param {RunState} run */
export function gamesPlayed({ played, planned, shard }) {
  return `${grouped(played)} of ${grouped(planned)} games${shard ? ` in shard ${shard}` : ""}`;
}

/**
 * @param {ViewContext} context
 * @param {string} run
 */
export async function showRun({ root, parameters, signal }, run) {
  const first = await get("standings", { run });
  if (signal.aborted) return;
  root.append(cloneTemplate("run"));
  document.title = `${run} · arena2048`;
  write(root, "h1", run);
  find(root, "#report", HTMLAnchorElement).href = `report?${query({ run })}`;
  const filter = find(root, "#filter", HTMLElement);
  const [player, computer] = filter.querySelectorAll("select");
  const chosen = () => ({ run, player: player.value, computer: computer.value });
  const showLosses = lossesSection(root, chosen);
  const games = gamesSection(root, parameters, chosen, signal);
  filter.addEventListener("change", () =>
    Promise.all([games.turnTo(0), showLosses()]).catch(showError),
  );
  let version = "";

  /** @param {any} now */
  async function show(now) {
    showState(root, now);
    if (now.version === version) return;
    offer(player, now.players, parameters);
    offer(computer, now.computers, parameters);
    refresh(
      find(root, "#standings", HTMLElement),
      ...standingsTables(run, now.summary, new Map(now.caveats)),
    );
    refresh(find(root, "#forfeits", HTMLElement), ...forfeitList(run, now.forfeits, now.replays));
    await Promise.all([games.update(now.replays), showLosses()]);
    version = now.version;
  }

  await show(first).catch(showError);
  if (player.value) find(root, "#losses-heading", HTMLElement).focus();
  await poll(signal, async () => {
    const now = await get("standings", { run });
    if (!signal.aborted) await show(now);
  });
}

/**
 * @param {HTMLElement} root
 * @param {RunState & { rules: string }} run
 */
function showState(root, run) {
  const bar = find(root, "progress", HTMLElement);
  Object.assign(bar, {
    max: Math.max(1, run.planned),
    value: run.played,
    hidden: run.state !== "running",
  });
  refresh(
    find(root, "#progress", HTMLElement),
    stateLabel(run),
    make("span", {}, ` ${gamesPlayed(run)} · rules ${run.rules}`),
  );
  const resume = run.resume
    ? [make("span", {}, "To resume it: "), make("code", {}, run.resume)]
    : [];
  refresh(find(root, "#resume", HTMLElement), ...resume);
}

/**
 * Brings the options up to date, and keeps the choice. The first choice is the address's.
 * @param {HTMLSelectElement} select
 * @param {string[]} names
 * @param {URLSearchParams} parameters
 */
function offer(select, names, parameters) {
  const value = select.length > 0 ? select.value : (parameters.get(select.name) ?? "");
  refresh(select, new Option("any", ""), ...names.map((name) => new Option(name, name)));
  select.value = names.includes(value) ? value : "";
}

/**
 * @param {string} run
 * @param {ForfeitExample[]} examples
 * @param {string} replays Which games have one.
 */
function forfeitList(run, examples, replays) {
  const cards = examples.map(({ player, computer, outcome, count, game, text }) => {
    const title = `${player} against ${computer}: ${outcome.replace("_", " ")} in ${counted(count, "game")}`;
    const href = linkTo("replay", { run, player, computer, game: game ?? "" });
    const link = hasReplay(replays, outcome)
      ? [make("a", { href }, `Replay the first, game ${game}`)]
      : [];
    return make(
      "div",
      { className: "card" },
      make("h3", {}, title),
      ...explainForfeit(text, false),
      ...link,
    );
  });
  return cards.length > 0 ? [make("h2", {}, "Forfeits"), ...cards] : [];
}
