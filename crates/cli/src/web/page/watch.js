// Watch: up to four Players side by side, on the same deal.

import { act, closeGame, leaveGame, openGame } from "./api.js";
import { Board } from "./board.js";
import { announce, copyOf, find, grouped, make, onClick, showLines, sleep, write } from "./dom.js";
import { describeDeal, offer, setupFields, speedControl } from "./setup.js";

/**
 * @import { Setup, State, Visit } from "./api.js"
 * @typedef {{ isPaused: boolean, readSpeed: ReturnType<typeof speedControl> }} Controls
 */

const MOST_PLAYERS = 4;

/** One Player's game. Each goes at its own pace, so a slow one holds up no other. */
class Panel {
  element = find(copyOf("panel"), "section", HTMLElement);
  #player;
  #controls;
  /** @type {{ id: string, board: Board } | undefined} */
  #game;
  #isClosed = false;
  #isPlaying = false;
  #isAwaitingTurn = false;
  #stepsOwed = 0;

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
    this.#say("Getting ready…");
    const opened = await openGame({ ...setup, player: this.#player }).catch((error) =>
      this.#fail(error),
    );
    if (!opened) return undefined;
    const board = new Board(find(this.element, ".seat", HTMLElement), opened.rules);
    this.#game = { id: opened.id, board };
    if (this.#isClosed) this.close();
    this.#show(opened, false);
    this.playOn();
    return opened.rules;
  }

  /**
   * Plays until it is paused, and then `steps` more turns.
   * @param {number} steps
   */
  async playOn(steps = 0) {
    this.#stepsOwed += steps;
    if (this.#isPlaying) return;
    this.#isPlaying = true;
    while (this.#game && (!this.#controls.isPaused || this.#stepsOwed > 0)) {
      const step = { turns: 1, milliseconds: 0, mayMove: true };
      const { turns, milliseconds, mayMove } =
        this.#stepsOwed > 0 ? step : this.#controls.readSpeed();
      this.#stepsOwed = Math.max(0, this.#stepsOwed - 1);
      const rest = sleep(milliseconds);
      this.#isAwaitingTurn = true;
      const answer = act(this.#game.id, { action: "step", turns }).finally(() => {
        this.#isAwaitingTurn = false;
      });
      await answer.then(
        (state) => this.#show(state, mayMove),
        (error) => this.#fail(error),
      );
      await rest;
    }
    this.#isPlaying = false;
  }

  close() {
    // A request to close could overtake the turn, or be refused while the Player thinks.
    const putAway = this.#isAwaitingTurn ? leaveGame : closeGame;
    if (this.#game) putAway(this.#game.id);
    this.#game = undefined;
    this.#isClosed = true;
  }

  /**
   * @param {State} state
   * @param {boolean} mayMove
   */
  #show({ frames, end, lines }, mayMove) {
    const frame = frames.at(-1);
    if (!this.#game || !frame) return;
    this.#game.board.show(frame, mayMove);
    write(this.element, ".score", grouped(frame.score));
    write(this.element, ".moves", grouped(frame.moves));
    showLines(find(this.element, "pre", HTMLElement), lines);
    this.#say(end?.reason ?? "", /^(player|computer)_/.test(end?.outcome ?? ""));
    if (!end) return;
    announce(`${this.#player} ends with ${frame.score}. ${end.reason}`);
    this.close();
  }

  /** @param {Error} error */
  #fail(error) {
    this.#say(error.message, true);
    this.close();
    return undefined;
  }

  /** @param {string} text */
  #say(text, isBad = false) {
    write(this.element, ".ending", text);
    find(this.element, ".ending", HTMLElement).classList.toggle("forfeit", isBad);
  }
}

/** @param {Visit} visit */
export function watch({ root, choices, signal }) {
  root.append(copyOf("watch"));
  document.title = "Watch · arena2048";
  const readSetup = setupFields(find(root, "#rules", HTMLElement), choices);
  // Any other kind may be unable to play, or need a long preparation.
  const seated = [...new Set([...choices.entered, choices.adviser])];
  const selects = Array.from({ length: MOST_PLAYERS }, (_, index) => {
    const select = document.createElement("select");
    if (index > 0) select.append(new Option("nobody", ""));
    find(root, "#players", HTMLElement).append(make("label", {}, `Player ${index + 1} `, select));
    return offer(select, choices.players, seated[index]);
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
    for (const panel of panels) panel.playOn(steps);
  }

  function closeAll() {
    for (const panel of panels) panel.close();
  }

  function deal() {
    closeAll();
    const setup = readSetup();
    const players = selects.map((select) => select.value).filter(Boolean);
    panels = players.map((player) => new Panel(player, controls));
    const shelf = find(root, "#panels", HTMLElement);
    shelf.replaceChildren(...panels.map((panel) => panel.element));
    pauseButton.disabled = stepButton.disabled = false;
    for (const panel of panels) {
      panel.open(setup).then((rules) => {
        if (!rules || !panel.element.isConnected) return;
        write(root, "#deal", describeDeal(setup, rules));
        shelf.scrollIntoView({ block: "nearest" });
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
