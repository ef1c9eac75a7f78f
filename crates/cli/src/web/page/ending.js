// How a game ended, and for a forfeit why.

import { make } from "./dom.js";

/** @import { End, Forfeit } from "./api.js" */

/**
 * The exception first, then what the referee saw, and then what the bot printed.
 * @param {Forfeit} forfeit
 * @param {boolean} isOpen Whether the printed lines show at once.
 */
export function explainForfeit({ exception, what, printed }, isOpen) {
  const lines = make("pre", { tabIndex: 0 }, printed.join("\n"));
  return [
    ...(exception ? [make("p", { className: "exception" }, exception)] : []),
    make("p", { className: "faint" }, what),
    ...(printed.length > 0
      ? [make("details", { open: isOpen }, make("summary", {}, "What it printed"), lines)]
      : []),
  ];
}

/**
 * @param {End} end
 * @param {boolean} isOpen
 */
export function explainEnd({ outcome, reason, forfeit }, isOpen = false) {
  const className = forfeit || outcome === "abandoned" ? "reason forfeit" : "reason";
  return [make("p", { className }, reason), ...(forfeit ? explainForfeit(forfeit, isOpen) : [])];
}
