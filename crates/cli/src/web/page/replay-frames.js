// The frames of a stored game. Nearly every game fits one chunk; further chunks are fetched as needed.

import { get } from "./api.js";

/**
 * @import { End, Frame, Rules } from "./api.js"
 * @import { Review } from "./mistakes.js"
 * @typedef {{ seed: string, rules: Rules, moves: number, end: End, curve: [number, number][], review: Review | null, version: string, framesPerReel: number }} GameSummary
 * @typedef {{ about: GameSummary, from: number, frames: Frame[] }} Chunk
 */

const MAX_CHUNKS = 4;

export class ReplayFrames {
  #which;
  /** By first move, oldest first. @type {Map<number, Frame[]>} */
  #chunks = new Map();
  /** One request at a time, however fast the scrubber is dragged. @type {Promise<void> | undefined} */
  #loading;

  /**
   * @param {Record<string, string>} which
   * @param {Chunk} first
   */
  constructor(which, first) {
    this.#which = which;
    this.about = first.about;
    this.#chunks.set(first.from, first.frames);
  }

  /** @param {Record<string, string>} which The run, Player, Computer and game. */
  static async open(which) {
    return new ReplayFrames(which, await get("replay", which));
  }

  /**
   * The position after `move`, if it has been loaded.
   * @param {number} move
   */
  frame(move) {
    const offset = move % this.about.framesPerReel;
    return this.#chunks.get(move - offset)?.[offset];
  }

  /**
   * Loads the chunk with `move`, unless another is being loaded. So check `frame` again afterwards.
   * @param {number} move
   */
  load(move) {
    const from = move - (move % this.about.framesPerReel);
    this.#loading ??= get("replay", { ...this.#which, from })
      .then((/** @type {Chunk} */ chunk) => {
        if (!chunk.frames[move - from]) throw new Error("This game has changed; reload the page.");
        if (this.#chunks.size === MAX_CHUNKS) this.#chunks.delete([...this.#chunks.keys()][0]);
        this.#chunks.set(from, chunk.frames);
      })
      .finally(() => {
        this.#loading = undefined;
      });
    return this.#loading;
  }
}
