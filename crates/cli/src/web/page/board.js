// A board on the page.

import { grouped, make, setCssVariables } from "./dom.js";
import { origins } from "./motion.js";

/** @import { Frame, Rules } from "./api.js" */

/**
 * Each frame replaces every tile, and the style sheet moves them in from where they were. So a frame
 * never has to wait for the animation of the one before it.
 */
export class Board {
  #rules;
  #tiles = make("div");
  /** The same cells, for a screen reader to walk through. */
  #rows = make("tbody");
  /** @type {Frame | undefined} */
  #shown;

  /**
   * @param {HTMLElement} container The element that it fills.
   * @param {Rules} rules
   */
  constructor(container, rules) {
    this.#rules = rules;
    const { rows, columns } = rules;
    const cells = Array.from({ length: rows * columns }, (_, cell) =>
      this.#elementAt(cell, "cell"),
    );
    const drawn = make(
      "div",
      { className: "board-grid", ariaHidden: "true" },
      ...cells,
      this.#tiles,
    );
    const spoken = make(
      "div",
      { className: "screen-reader-only" },
      make("table", { ariaLabel: "Tiles" }, this.#rows),
    );
    container.replaceChildren(
      setCssVariables(make("div", { className: "board" }, drawn, spoken), { rows, columns }),
    );
  }

  /**
   * @param {Frame} frame
   * @param {boolean} animate Whether to animate, if the frame follows the one that is shown.
   */
  show(frame, animate = true) {
    const before = animate && this.#shown?.moves === frame.moves - 1 ? this.#shown : undefined;
    const cameFrom = before && origins(this.#rules, before, frame);
    const [ghosts, tiles] = [document.createDocumentFragment(), document.createDocumentFragment()];

    for (const [cell, value] of frame.cells.entries()) {
      const sources = cameFrom?.get(cell) ?? [];
      if (frame.placed.includes(cell)) {
        tiles.append(this.#tile(cell, value, before ? "newest appears" : "newest"));
      } else if (sources.length === 2) {
        ghosts.append(...sources.map((from) => this.#tile(cell, value / 2, "ghost slides", from)));
        tiles.append(this.#tile(cell, value, "merges"));
      } else if (value) {
        tiles.append(this.#tile(cell, value, before ? "slides" : "", sources[0]));
      }
    }
    this.#tiles.replaceChildren(ghosts, tiles);
    this.#rows.replaceChildren(...this.#tableRows(frame));
    this.#shown = frame;
  }

  /**
   * The turn that led to `frame`, in words. Rows and columns count from 1 here, as people do.
   * @param {Frame} frame
   */
  describe({ direction, placed, cells, score }) {
    const tiles = placed.map((cell) => {
      const { row, column } = this.#position(cell);
      return `New ${cells[cell]} in row ${row + 1}, column ${column + 1}.`;
    });
    const move = direction ? `Moved ${direction}.` : "The start.";
    return [move, ...tiles, `Score ${grouped(score)}.`].join(" ");
  }

  /** @param {number} cell */
  #position(cell) {
    return { row: Math.floor(cell / this.#rules.columns), column: cell % this.#rules.columns };
  }

  /**
   * @param {number} cell
   * @param {string} className
   */
  #elementAt(cell, className) {
    return setCssVariables(make("div", { className }), this.#position(cell));
  }

  /**
   * @param {number} cell
   * @param {number} value
   * @param {string} classes
   * @param {number} from
   */
  #tile(cell, value, classes, from = cell) {
    const [tile, start, end] = [
      this.#elementAt(cell, `tile ${classes}`),
      this.#position(from),
      this.#position(cell),
    ];
    tile.textContent = tile.dataset.value = String(value);
    const [across, down] = [start.column - end.column, start.row - end.row];
    return setCssVariables(tile, { digits: String(value).length, across, down });
  }

  /** @param {Frame} frame */
  #tableRows({ cells }) {
    const { rows, columns } = this.#rules;
    const all = cells.map((value) => make("td", {}, value ? String(value) : "empty"));
    return Array.from({ length: rows }, () => make("tr", {}, ...all.splice(0, columns)));
  }
}
