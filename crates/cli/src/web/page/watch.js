// Watch: up to four Players side by side, on the same deal.

import {
  cloneTemplate,
  counted,
  find,
  grouped,
  linkTo,
  make,
  onClick,
  showError,
  write,
} from "./dom.js";
import { Pace } from "./pace.js";
import { Panel } from "./panel.js";
import { addOptions, describeDeal, linkedSetup, setupFields, speedControl } from "./setup.js";
import { rememberFields } from "./storage.js";

/** @import { Setup, ViewContext } from "./api.js" */

const MAX_PLAYERS = 4;

/** @param {ViewContext} context */
export function watch({ root, parameters, choices, signal }) {
  root.append(cloneTemplate("watch"));
  document.title = "Watch · arena2048";
  const readSetup = setupFields(find(root, "#rules", HTMLElement), choices);
  // Any other kind may be unable to play, or need a long preparation.
  const preselected = [...new Set([...choices.entered, choices.adviser])];
  const seats = Array.from({ length: MAX_PLAYERS }, (_, index) => {
    const select = document.createElement("select");
    select.name = `player${index + 1}`;
    if (index > 0) select.append(new Option("nobody", ""));
    find(root, "#players", HTMLElement).append(make("label", {}, `Player ${index + 1} `, select));
    return addOptions(select, choices.players, preselected[index]);
  });
  const pace = new Pace(speedControl(root, 10));
  rememberFields(root, "watch");
  /** @type {Panel[]} */
  let panels = [];

  const furthest = () => Math.max(0, ...panels.filter(({ end }) => !end).map(({ moves }) => moves));

  function resume() {
    pace.start(furthest());
    pauseButton.textContent = "Pause";
    for (const panel of panels) panel.play();
  }

  function pause() {
    if (pace.isPaused) return;
    // A request for the moves that are due may be under way.
    const last = pace.due <= furthest() + pace.turns ? Math.max(pace.due, furthest()) : furthest();
    pace.isPaused = true;
    pauseButton.textContent = "Play";
    for (const panel of panels) panel.pauseAt(last);
  }

  function closeAll() {
    for (const panel of panels) panel.close();
  }

  function showChange() {
    showLead(root, panels);
    pauseButton.ariaDisabled = stepButton.ariaDisabled = String(panels.every(({ end }) => end));
  }

  /**
   * @param {Setup} setup
   * @param {string[]} players
   */
  function deal(setup, players) {
    closeAll();
    // So that a reload deals the same again, even from a seed that was drawn.
    const seated = players.map((player, index) => [seats[index].name, player]);
    const address = Object.entries(setup).filter(([, value]) => value !== undefined);
    history.replaceState(null, "", linkTo("watch", Object.fromEntries([...address, ...seated])));
    panels = players.map((player) => new Panel(player, pace, showChange));
    const boards = find(root, "#boards", HTMLElement);
    boards.hidden = false;
    find(root, "#panels", HTMLElement).replaceChildren(...panels.map(({ element }) => element));
    resume();
    showChange();
    for (const panel of panels) {
      panel.open(setup).then((rules) => {
        if (!rules || !panel.element.isConnected) return;
        write(root, "#deal", describeDeal(setup, rules));
        boards.scrollIntoView({ block: "nearest" });
      });
    }
  }

  const pauseButton = onClick(root, "#pause", () => (pace.isPaused ? resume() : pause()));
  const stepButton = onClick(root, "#step", () => {
    pause();
    for (const panel of panels) panel.step();
  });
  find(root, "#speed", HTMLElement).addEventListener("change", () => pace.isPaused || resume());
  const chosen = () => seats.map(({ value }) => value).filter(Boolean);
  find(root, "form", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    showError();
    deal(readSetup(), chosen());
  });
  signal.addEventListener("abort", closeAll);
  window.addEventListener("pagehide", closeAll, { signal });

  try {
    const linked = linkedSetup(parameters, choices.computers);
    const players = seats.flatMap(({ name }) => parameters.getAll(name).slice(0, 1));
    if (linked) deal(linked, players.length > 0 ? players : chosen());
  } catch (error) {
    showError(error);
  }
}

/**
 * Marks who leads. Boards are compared after the same number of moves: those of the slowest that is
 * still playing.
 * @param {HTMLElement} root
 * @param {Panel[]} panels
 */
function showLead(root, panels) {
  const rivals = panels.filter(
    ({ scores, end }) => scores.length > 0 && end?.outcome !== "abandoned",
  );
  const move = Math.min(...rivals.filter(({ end }) => !end).map(({ moves }) => moves));
  const scoreOf = (/** @type {Panel} */ panel) => panel.scores[Math.min(move, panel.moves)];
  const best = Math.max(...rivals.map(scoreOf));
  const leaders = rivals.filter(
    (panel) => rivals.length > 1 && best > 0 && scoreOf(panel) === best,
  );
  const isOver = move === Infinity;
  for (const panel of panels) {
    write(panel.element, ".badge", leaders.includes(panel) ? (isOver ? "Winner" : "Leads") : "");
    const isAhead = rivals.includes(panel) && panel.moves > move;
    write(
      panel.element,
      ".then",
      isAhead ? `At move ${grouped(move)}: ${grouped(scoreOf(panel))}` : "",
    );
  }
  const names = leaders.map(({ player }) => player).join(" and ");
  const verb = `${isOver ? "win" : "lead"}${leaders.length === 1 ? "s" : ""}`;
  const when = isOver ? "" : `After ${counted(move, "move")}, `;
  write(root, "#lead", names && `${when}${names} ${verb} with ${grouped(best)}.`);
}
