// The one clock of Watch. It says how many moves are due, so that quick Players stay at the same move
// and the speed does not drift.

export class Pace {
  isPaused = false;
  #readSpeed;
  #speed = 0;
  #startMoves = 0;
  #startTime = 0;

  /** @param {() => { speed: number, turns: number, milliseconds: number }} readSpeed */
  constructor(readSpeed) {
    this.#readSpeed = readSpeed;
  }

  /**
   * Goes on at the speed that is set now.
   * @param {number} moves How many the board that is furthest has made.
   */
  start(moves) {
    [this.isPaused, this.#speed] = [false, this.#readSpeed().speed];
    [this.#startMoves, this.#startTime] = [moves, performance.now()];
  }

  /** How many moves a board is shown at a time. */
  get turns() {
    return this.#readSpeed().turns;
  }

  get due() {
    if (this.#speed === Infinity) return Infinity;
    const passed = ((performance.now() - this.#startTime) * this.#speed) / 1000;
    return this.#startMoves + Math.floor(passed / this.turns) * this.turns;
  }

  /**
   * How many milliseconds there are until more than `moves` are due.
   * @param {number} moves
   */
  waitAfter(moves) {
    const batches = Math.floor((moves - this.#startMoves) / this.turns) + 1;
    return this.#startTime + (1000 * batches * this.turns) / this.#speed - performance.now();
  }

  get isAnimated() {
    return this.isPaused || this.#speed <= 10;
  }
}
