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
 * Storage may be full, switched off or hold nonsense, and the game goes on without it.
 * @param {string} key
 */
function recall(key) {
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
function keep(key, value) {
  try {
    localStorage.setItem(`arena2048 ${key}`, JSON.stringify(value));
  } catch {
    // See `recall`.
  }
}

/** @returns {Saved | null} */
export function savedGame() {
  const saved = recall("game");
  return saved?.setup && Array.isArray(saved.history) ? saved : null;
}

export class OwnGame {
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
    // A start grid that holds the winning tile is nothing to cheer for.
    saved.keepsGoing ||= this.frame.won && this.frame.moves === 0;
    this.#save();
  }

  /** @param {Saved} saved */
  static async resume(saved) {
    const { setup, history, id } = saved;
    return new OwnGame(saved, await openGame({ ...setup, history, resume: id }));
  }

  /** @param {Setup} setup */
  static start(setup) {
    return OwnGame.resume({ setup, history: [], keepsGoing: false });
  }

  /** Whether the game has been won, and waits to hear that the person wants more. */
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
    keep("game", { ...this.#saved, id: this.#id });
    // A score on a larger board, or against a kinder Computer, is no record for this one.
    const key = `best ${this.rules.text} against ${this.setup.computer}`;
    this.best = Math.max(Number(recall(key)) || 0, this.best, this.frame.score);
    keep(key, this.best);
  }
}
