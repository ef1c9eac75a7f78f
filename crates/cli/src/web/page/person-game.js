// The person's game. The browser says where it stands, and the server only works out each next turn.
// So neither a lost reply nor a new server changes it.

import { act, closeGame, leaveGame, openGame, Refusal } from "./api.js";
import { grouped } from "./dom.js";
import { keepInTab, newSaved, save } from "./saved-games.js";
import { load, store } from "./storage.js";

/**
 * @import { Frame, Setup, State } from "./api.js"
 * @import { Saved } from "./saved-games.js"
 */

const GONE = 404;
const MOST_UNDOS = 1000;

export class PersonGame {
  /** @param {Saved} saved */
  constructor(saved) {
    this.saved = saved;
    keepInTab(saved);
  }

  /** @param {Setup} setup */
  static async start(setup) {
    return new PersonGame(newSaved(setup, await openGame(setup)));
  }

  get frame() {
    return this.saved.frames[this.saved.frames.length - 1];
  }

  /** Whether the game has been won, and the person has not yet chosen to keep going. */
  get isAtWin() {
    return this.frame.won && !this.saved.keepsGoing;
  }

  /** A score on a larger board, or against an easier Computer, must not count as the best here. */
  get #bestKey() {
    return `best ${this.saved.rules.text} against ${this.saved.setup.computer}`;
  }

  /** The person's own. */
  get best() {
    const own = this.saved.helper ? 0 : this.frame.score;
    return Math.max(Number(load("localStorage", this.#bestKey)) || 0, own);
  }

  /** Has the server take up the game. If it still has it open, its bots play on. */
  async open() {
    const { setup, rules, id } = this.saved;
    const opened = await openGame({ ...setup, at: this.frame.bookmark, resume: id });
    if (opened.rules.text !== rules.text) {
      closeGame(opened.id);
      throw new Error(
        `Its rules are ${rules.text}, and the config's are now ${opened.rules.text}.`,
      );
    }
    this.saved.id = opened.id;
    keepInTab(this.saved);
    return opened.id;
  }

  /**
   * @param {{ action: string, player?: string } & Record<string, unknown>} action
   * @returns {Promise<State>}
   */
  async act(action) {
    const send = (/** @type {string} */ id) => act(id, action, this.frame.bookmark);
    const state = await send(this.saved.id ?? (await this.open())).catch(async (error) => {
      if (!(error instanceof Refusal && error.status === GONE)) throw error;
      return send(await this.open());
    });
    if (state.frames.length === 0) return state;
    for (const frame of state.frames) this.#add(frame, action.player);
    this.saved.frames.splice(0, this.saved.frames.length - MOST_UNDOS - 1);
    this.saved.end = state.end;
    this.#save();
    return state;
  }

  /**
   * @param {Frame} frame
   * @param {string} [helper] The Player that made the move, unless the person did.
   */
  #add(frame, helper) {
    if (helper) this.saved.helper = helper;
    if (helper && frame.won && !this.frame.won) {
      this.saved.helperWin = `${helper} made ${this.frame.target} at move ${grouped(frame.moves)}.`;
      this.saved.keepsGoing = true;
    }
    this.saved.frames.push(frame);
  }

  get canUndo() {
    return this.saved.frames.length > 1;
  }

  undo() {
    this.saved.frames.pop();
    this.saved.end = null;
    if (!this.frame.won) Object.assign(this.saved, { keepsGoing: false, helperWin: "" });
    this.#save();
  }

  keepGoing() {
    this.saved.keepsGoing = true;
    this.#save();
  }

  close() {
    if (this.saved.id) closeGame(this.saved.id);
  }

  leave() {
    if (this.saved.id) leaveGame(this.saved.id);
  }

  #save() {
    save(this.saved);
    store("localStorage", this.#bestKey, this.best);
  }
}
