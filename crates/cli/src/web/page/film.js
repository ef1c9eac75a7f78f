// The frames of a stored game. Nearly every game fits one reel; a longer one is fetched as needed.

import { get } from "./api.js";

/**
 * @import { End, Frame, Rules } from "./api.js"
 * @import { Review } from "./mistakes.js"
 * @typedef {{ seed: string, rules: Rules, moves: number, end: End, curve: [number, number][], review: Review | null, framesPerReel: number }} About
 * @typedef {{ about: About, from: number, frames: Frame[] }} Reel
 */

const MOST_REELS = 4;

export class Film {
  #which;
  /** By first move, oldest first. @type {Map<number, Frame[]>} */
  #reels = new Map();
  /** One at a time, however fast the scrubber is dragged. @type {Promise<void> | undefined} */
  #loading;

  /**
   * @param {Record<string, string>} which
   * @param {Reel} first
   */
  constructor(which, first) {
    this.#which = which;
    this.about = first.about;
    this.#reels.set(first.from, first.frames);
  }

  /** @param {Record<string, string>} which The run, Player, Computer and game. */
  static async open(which) {
    return new Film(which, await get("replay", which));
  }

  /**
   * The position after `move`, if it has been loaded.
   * @param {number} move
   */
  frame(move) {
    const offset = move % this.about.framesPerReel;
    return this.#reels.get(move - offset)?.[offset];
  }

  /**
   * Loads the reel with `move`, unless another is on its way. Either way, ask again afterwards.
   * @param {number} move
   */
  load(move) {
    const from = move - (move % this.about.framesPerReel);
    this.#loading ??= get("replay", { ...this.#which, from })
      .then((/** @type {Reel} */ reel) => {
        if (!reel.frames[move - from]) throw new Error("This game has changed; reload the page.");
        if (this.#reels.size === MOST_REELS) this.#reels.delete([...this.#reels.keys()][0]);
        this.#reels.set(from, reel.frames);
      })
      .finally(() => {
        this.#loading = undefined;
      });
    return this.#loading;
  }
}
