// The score of a game, move by move.

import { grouped } from "./dom.js";

const [WIDTH, HEIGHT] = [440, 210];
const [RIGHT, TOP, BOTTOM] = [WIDTH - 26, 12, HEIGHT - 26];

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} text
 */
function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

/**
 * Up to five round numbers, from 0 and not past `max`.
 * @param {number} max
 */
function ticks(max) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(max / 5)));
  const step = power * ([1, 2, 5].find((digit) => max / (digit * power) < 5) ?? 10);
  return Array.from({ length: Math.floor(max / step) + 1 }, (_, index) => index * step);
}

/**
 * Draws the curve, and returns a function that moves its marker.
 * @param {HTMLElement} parent
 * @param {[move: number, score: number][]} points
 * @param {number[]} flagged Moves to draw a line at.
 * @param {(move: number) => void} onPick Called as the pointer is dragged over it.
 */
export function drawCurve(parent, points, flagged, onPick) {
  const [moves, score] = points[points.length - 1].map((max) => Math.max(max, 1));
  const left = 14 + 10 * grouped(score).length;
  const x = (/** @type {number} */ move) => left + ((RIGHT - left) * move) / moves;
  const y = (/** @type {number} */ value) => BOTTOM - ((BOTTOM - TOP) * value) / score;

  const label = `The score rises to ${grouped(score)} over ${grouped(moves)} moves.`;
  const svg = shape("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label });
  for (const tick of ticks(score)) {
    svg.append(
      shape("line", { class: "rule", x1: left, x2: RIGHT, y1: y(tick), y2: y(tick) }),
      shape("text", { x: left - 9, y: y(tick) + 5, "text-anchor": "end" }, grouped(tick)),
    );
  }
  for (const tick of ticks(moves)) {
    svg.append(
      shape("text", { x: x(tick), y: HEIGHT - 4, "text-anchor": "middle" }, grouped(tick)),
    );
  }
  for (const move of flagged) {
    svg.append(shape("line", { class: "flag", x1: x(move), x2: x(move), y1: TOP, y2: BOTTOM }));
  }
  const line = points.map(([move, value]) => `${x(move)},${y(value)}`).join(" ");
  const marker = shape("circle", { r: 6 });
  svg.append(shape("polyline", { class: "score", points: line }), marker);
  parent.replaceChildren(svg);

  /** @param {PointerEvent} event */
  const pick = (event) => {
    if (event.buttons !== 1) return;
    const box = svg.getBoundingClientRect();
    const across = ((event.clientX - box.left) / box.width) * WIDTH;
    onPick(Math.round(((across - left) / (RIGHT - left)) * moves));
  };
  svg.addEventListener("pointerdown", pick);
  svg.addEventListener("pointermove", pick);

  return (/** @type {number} */ move, /** @type {number} */ value) => {
    marker.setAttribute("cx", String(x(move)));
    marker.setAttribute("cy", String(y(value)));
  };
}
