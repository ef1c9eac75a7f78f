// One Player's game in Watch. A Player that is too slow for the pace falls behind, and delays no other.

import { act, closeGame, leaveGame, openGame } from "./api.js";
import { Board } from "./board.js";
import { announce, cloneTemplate, find, grouped, showLines, sleep, write } from "./dom.js";
import { explainEnd } from "./ending.js";

/**
 * @import { End, Setup, State } from "./api.js"
 * @import { Pace } from "./pace.js"
 */

const MAX_TURNS = 1000;
/** A wait is cut into pieces, so that a new speed counts at once. */
const LONGEST_SLEEP_MS = 50;

export class Panel {
  element = find(cloneTemplate("panel"), "section", HTMLElement);
  /** After each number of moves. @type {number[]} */
  scores = [];
  /** @type {End | undefined} */
  end;
  #pace;
  #onChange;
  /** @type {{ id: string, board: Board } | undefined} */
  #game;
  #isClosed = false;
  #isPlaying = false;
  #isAwaitingTurn = false;
  /** While paused, it plays up to this move. */
  #lastMove = 0;

  /**
   * @param {string} player
   * @param {Pace} pace
   * @param {() => void} onChange
   */
  constructor(player, pace, onChange) {
    this.player = player;
    this.#pace = pace;
    this.#onChange = onChange;
    Object.assign(find(this.element, "h2", HTMLElement), { textContent: player, title: player });
  }

  get moves() {
    return Math.max(0, this.scores.length - 1);
  }

  /** @param {Setup} setup */
  async open(setup) {
    write(this.element, ".ending", "Getting ready…");
    const opened = await openGame({ ...setup, player: this.player }).catch((error) =>
      this.#fail(error),
    );
    if (!opened) return undefined;
    write(this.element, ".ending", "");
    const board = new Board(find(this.element, ".container", HTMLElement), opened.rules);
    this.#game = { id: opened.id, board };
    if (this.#isClosed) this.close();
    this.#show(opened);
    this.play();
    return opened.rules;
  }

  /**
   * Call it as the pace is paused. A board that is just behind still catches up.
   * @param {number} furthest The most moves of any board.
   */
  pauseAt(furthest) {
    this.#lastMove = furthest - this.moves <= 2 * this.#pace.turns ? furthest : this.moves;
    this.play();
  }

  step() {
    this.#lastMove = Math.max(this.#lastMove, this.moves) + 1;
    this.play();
  }

  /** Plays the moves that are due. */
  async play() {
    if (this.#isPlaying) return;
    this.#isPlaying = true;
    while (this.#game && !(this.#pace.isPaused && this.moves >= this.#lastMove)) {
      const due = this.#pace.isPaused ? this.#lastMove : this.#pace.due;
      if (due <= this.moves) {
        await sleep(Math.min(LONGEST_SLEEP_MS, Math.ceil(this.#pace.waitAfter(this.moves))));
        continue;
      }
      this.#isAwaitingTurn = true;
      const turns = Math.min(MAX_TURNS, due - this.moves);
      const answer = act(this.#game.id, { action: "step", turns }).finally(() => {
        this.#isAwaitingTurn = false;
      });
      await answer.then(
        (state) => this.#show(state),
        (error) => this.#fail(error),
      );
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

  /** @param {State} state */
  #show({ frames, end, lines }) {
    const frame = frames.at(-1);
    if (!this.#game || !frame) return;
    for (const { moves, score } of frames) this.scores[moves] = score;
    this.#game.board.show(frame, this.#pace.isAnimated);
    write(this.element, ".score", grouped(frame.score));
    write(this.element, ".moves", grouped(frame.moves));
    showLines(find(this.element, ":scope > pre", HTMLElement), lines);
    if (end) this.#finish(end);
    this.#onChange();
  }

  /** @param {End} end */
  #finish(end) {
    this.end = end;
    find(this.element, ".ending", HTMLElement).replaceChildren(...explainEnd(end));
    this.element.classList.add("finished");
    announce(`${this.player}: ${end.reason} Score ${this.scores.at(-1) ?? 0}.`);
    this.close();
  }

  /** @param {Error} error */
  #fail(error) {
    if (!this.#isClosed)
      this.#finish({ outcome: "abandoned", reason: error.message, forfeit: null });
    this.#onChange();
    return undefined;
  }
}
