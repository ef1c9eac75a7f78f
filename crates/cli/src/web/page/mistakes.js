// The moves of a replay that `review` found costly.

import { find, grouped, make, table, write } from "./dom.js";

/**
 * @typedef {{ move: number, played: string, better: string, loss: string, text: string }} Mistake
 * @typedef {{ note: string, mistakes: Mistake[] }} Review
 */

/**
 * Lists the mistakes, the costliest first. Each belongs to the position before its move.
 * @param {ParentNode} root
 * @param {Review | null} review
 * @param {(move: number) => void} jump
 */
export function listMistakes(root, review, jump) {
  const mistakes = review?.mistakes ?? [];
  const positions = mistakes.map(({ move }) => move - 1);
  const rows = mistakes.map(({ move, played, better, loss }, rank) => {
    const onclick = () => jump(positions[rank]);
    const button = make("button", { type: "button", onclick }, grouped(move));
    return [String(rank + 1), button, played, better, loss];
  });
  const card = find(root, "#review", HTMLElement);
  card.hidden = !review;
  write(card, ".faint", review?.note ?? "");
  if (rows.length > 0) {
    card.append(table([["#"], ["Move"], ["Played"], ["Better"], ["Loss", "number"]], rows));
  }
  const line = find(root, "#mistake", HTMLElement);
  line.hidden = rows.length === 0;

  return {
    positions,
    /**
     * Shows the mistake that comes after `at`, if one does, and returns its text.
     * @param {number} at
     */
    show(at) {
      line.textContent = mistakes[positions.indexOf(at)]?.text ?? "";
      return line.textContent;
    },
    /**
     * The position of the next costliest.
     * @param {number} at
     */
    after: (at) => positions[(positions.indexOf(at) + 1) % positions.length] ?? at,
  };
}
