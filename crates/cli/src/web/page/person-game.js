// The person's game. The server plays it; the browser keeps its history, so that neither a reload
// nor a new server loses it.

import { act, closeGame, leaveGame, openGame, Refusal } from "./api.js";

/**
 * @import { Direction, Frame, Opened, Setup } from "./api.js"
 * @typedef {[Direction, [row: number, column: number, value: number][]]} Turn
 * @typedef {{ setup: Setup, history: Turn[], keepsGoing: boolean, id?: string }} Saved
 */

const GONE = 404;

/**
 * Storage may be full, switched off or corrupt. The game then continues without it.
 * @param {string} key
 */
function load(key) {
  try {
    return JSON.parse(localStorage.getItem(`arena2048 ${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
function store(key, value) {
  try {
    localStorage.setItem(`arena2048 ${key}`, JSON.stringify(value));
  } catch {
    // See `load`.
  }
}

/** @returns {Saved | null} */
export function loadSaved() {
  const saved = load("game");
  return saved?.setup && Array.isArray(saved.history) ? saved : null;
}

export class PersonGame {
  #saved;
  #id;

  /**
   * @param {Saved} saved
   * @param {Opened} opened
   */
  constructor(saved, opened) {
    this.#saved = saved;
    this.#id = opened.id;
    this.setup = saved.setup;
    this.rules = opened.rules;
    this.frame = opened.frames[0];
    /** @type {import("./api.js").State} */
    this.state = opened;
    this.best = 0;
    // A start grid that holds the winning tile does not count as a win.
    saved.keepsGoing ||= this.frame.won && this.frame.moves === 0;
    this.#save();
  }

  /** @param {Saved} saved */
  static async resume(saved) {
    const { setup, history, id } = saved;
    return new PersonGame(saved, await openGame({ ...setup, history, resume: id }));
  }

  /** @param {Setup} setup */
  static start(setup) {
    return PersonGame.resume({ setup, history: [], keepsGoing: false });
  }

  /** Whether the game has been won, and the person has not yet chosen to keep going. */
  get isAtWin() {
    return this.frame.won && !this.#saved.keepsGoing;
  }

  keepGoing() {
    this.#saved.keepsGoing = true;
    this.#save();
  }

  /** @param {Parameters<typeof act>[1]} action */
  async act(action) {
    this.state = await act(this.#id, action).catch(async (error) => {
      if (!(error instanceof Refusal && error.status === GONE)) throw error;
      this.#id = (await openGame({ ...this.setup, history: this.#saved.history })).id;
      return act(this.#id, action);
    });
    for (const frame of this.state.frames) this.#follow(frame);
    this.#save();
    return this.state;
  }

  close() {
    closeGame(this.#id);
  }

  leave() {
    leaveGame(this.#id);
  }

  /** @param {Frame} frame */
  #follow(frame) {
    const { history } = this.#saved;
    const { columns } = this.rules;
    if (frame.direction && frame.moves > history.length) {
      history.push([
        frame.direction,
        frame.placed.map((cell) => [Math.floor(cell / columns), cell % columns, frame.cells[cell]]),
      ]);
    }
    history.splice(frame.moves);
    this.#saved.keepsGoing &&= frame.won;
    this.frame = frame;
  }

  #save() {
    store("game", { ...this.#saved, id: this.#id });
    // A score on a larger board, or against an easier Computer, must not count as the best here.
    const key = `best ${this.rules.text} against ${this.setup.computer}`;
    this.best = Math.max(Number(load(key)) || 0, this.best, this.frame.score);
    store(key, this.best);
  }
}
