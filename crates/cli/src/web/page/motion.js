// Where each tile came from. This is read off two frames, so the page needs no rules of its own.

/** @import { Direction, Frame, Rules } from "./api.js" */

/**
 * The cells of each row or column, starting at the wall that tiles slide to.
 * @param {Rules} rules
 * @param {Direction} direction
 */
function linesToward({ rows, columns }, direction) {
  const isVertical = direction === "up" || direction === "down";
  const [count, length] = isVertical ? [columns, rows] : [rows, columns];
  return Array.from({ length: count }, (_, line) => {
    const cells = Array.from({ length }, (_, at) =>
      isVertical ? at * columns + line : line * columns + at,
    );
    return direction === "up" || direction === "left" ? cells : cells.reverse();
  });
}

/**
 * For each cell that a slide filled, the one or two cells that its tile came from.
 * Tiles keep their order along a line, and one that has changed its value is made of two.
 * @param {Rules} rules
 * @param {Frame} before
 * @param {Frame} after The frame that follows it.
 */
export function origins(rules, before, after) {
  /** @type {Map<number, number[]>} */
  const found = new Map();
  for (const line of after.direction ? linesToward(rules, after.direction) : []) {
    const sources = line.filter((cell) => before.cells[cell]);
    for (const cell of line.filter((cell) => after.cells[cell] && !after.placed.includes(cell))) {
      found.set(cell, sources.splice(0, before.cells[sources[0]] === after.cells[cell] ? 1 : 2));
    }
  }
  return found;
}
