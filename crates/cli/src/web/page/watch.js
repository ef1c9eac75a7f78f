// Watch: up to four Players side by side, on the same deal.

import { act, closeGame, leaveGame, openGame } from "./api.js";
import { Board } from "./board.js";
import {
  announce,
  cloneTemplate,
  find,
  grouped,
  make,
  onClick,
  showLines,
  sleep,
  write,
} from "./dom.js";
import { addOptions, describeDeal, setupFields, speedControl } from "./setup.js";

/**
 * @import { Setup, State, ViewContext } from "./api.js"
 * @typedef {{ isPaused: boolean, readSpeed: ReturnType<typeof speedControl> }} Controls
 */

const MAX_PLAYERS = 4;

/** One Player's game. Each goes at its own pace, so a slow one delays no other. */
class Panel {
  element = find(cloneTemplate("panel"), "section", HTMLElement);
  #player;
  #controls;
  /** @type {{ id: string, board: Board } | undefined} */
  #game;
  #isClosed = false;
  #isPlaying = false;
  #isAwaitingTurn = false;
  #pendingSteps = 0;

  /**
   * @param {string} player
   * @param {Controls} controls
   */
  constructor(player, controls) {
    this.#player = player;
    this.#controls = controls;
    Object.assign(find(this.element, "h2", HTMLElement), { textContent: player, title: player });
  }

  /** @param {Setup} setup */
  async open(setup) {
    this.#showStatus("Getting ready…");
    const opened = await openGame({ ...setup, player: this.#player }).catch((error) =>
      this.#fail(error),
    );
    if (!opened) return undefined;
    const board = new Board(find(this.element, ".container", HTMLElement), opened.rules);
    this.#game = { id: opened.id, board };
    if (this.#isClosed) this.close();
    this.#show(opened, false);
    this.resume();
    return opened.rules;
  }

  /**
   * Plays until it is paused, and then `steps` more turns.
   * @param {number} steps
   */
  async resume(steps = 0) {
    this.#pendingSteps += steps;
    if (this.#isPlaying) return;
    this.#isPlaying = true;
    while (this.#game && (!this.#controls.isPaused || this.#pendingSteps > 0)) {
      const step = { turns: 1, milliseconds: 0, animate: true };
      const { turns, milliseconds, animate } =
        this.#pendingSteps > 0 ? step : this.#controls.readSpeed();
      this.#pendingSteps = Math.max(0, this.#pendingSteps - 1);
      const delay = sleep(milliseconds);
      this.#isAwaitingTurn = true;
      const answer = act(this.#game.id, { action: "step", turns }).finally(() => {
        this.#isAwaitingTurn = false;
      });
      await answer.then(
        (state) => this.#show(state, animate),
        (error) => this.#fail(error),
      );
      await delay;
    }
    this.#isPlaying = false;
  }

  close() {
    // A request to close could overtake the turn, or be refused while the Player thinks.
    const release = this.#isAwaitingTurn ? leaveGame : closeGame;
    if (this.#game) release(this.#game.id);
    this.#game = undefined;
    this.#isClosed = true;
  }

  /**
   * @param {State} state
   * @param {boolean} animate
   */
  #show({ frames, end, lines }, animate) {
    const frame = frames.at(-1);
    if (!this.#game || !frame) return;
    this.#game.board.show(frame, animate);
    write(this.element, ".score", grouped(frame.score));
    write(this.element, ".moves", grouped(frame.moves));
    showLines(find(this.element, "pre", HTMLElement), lines);
    this.#showStatus(end?.reason ?? "", /^(player|computer)_/.test(end?.outcome ?? ""));
    if (!end) return;
    announce(`${this.#player} ends with ${frame.score}. ${end.reason}`);
    this.close();
  }

  /** @param {Error} error */
  #fail(error) {
    this.#showStatus(error.message, true);
    this.close();
    return undefined;
  }

  /** @param {string} text */
  #showStatus(text, isError = false) {
    write(this.element, ".ending", text);
    find(this.element, ".ending", HTMLElement).classList.toggle("forfeit", isError);
  }
}

/** @param {ViewContext} context */
export function watch({ root, choices, signal }) {
  root.append(cloneTemplate("watch"));
  document.title = "Watch · arena2048";
  const readSetup = setupFields(find(root, "#rules", HTMLElement), choices);
  // Any other kind may be unable to play, or need a long preparation.
  const preselected = [...new Set([...choices.entered, choices.adviser])];
  const selects = Array.from({ length: MAX_PLAYERS }, (_, index) => {
    const select = document.createElement("select");
    if (index > 0) select.append(new Option("nobody", ""));
    find(root, "#players", HTMLElement).append(make("label", {}, `Player ${index + 1} `, select));
    return addOptions(select, choices.players, preselected[index]);
  });
  /** @type {Controls} */
  const controls = { isPaused: false, readSpeed: speedControl(root, 10) };
  /** @type {Panel[]} */
  let panels = [];

  /**
   * @param {boolean} isPaused
   * @param {number} steps
   */
  function setPaused(isPaused, steps = 0) {
    controls.isPaused = isPaused;
    pauseButton.textContent = isPaused ? "Play" : "Pause";
    for (const panel of panels) panel.resume(steps);
  }

  function closeAll() {
    for (const panel of panels) panel.close();
  }

  function deal() {
    closeAll();
    const setup = readSetup();
    const players = selects.map((select) => select.value).filter(Boolean);
    panels = players.map((player) => new Panel(player, controls));
    const panelList = find(root, "#panels", HTMLElement);
    panelList.replaceChildren(...panels.map((panel) => panel.element));
    pauseButton.disabled = stepButton.disabled = false;
    for (const panel of panels) {
      panel.open(setup).then((rules) => {
        if (!rules || !panel.element.isConnected) return;
        write(root, "#deal", describeDeal(setup, rules));
        panelList.scrollIntoView({ block: "nearest" });
      });
    }
  }

  const pauseButton = onClick(root, "#pause", () => setPaused(!controls.isPaused));
  const stepButton = onClick(root, "#step", () => setPaused(true, 1));
  find(root, "form", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    deal();
  });
  signal.addEventListener("abort", closeAll);
  window.addEventListener("pagehide", closeAll, { signal });
}
