// The moves of a replay that a review found costly.

import { find, grouped, make, table, write } from "./dom.js";

/**
 * @typedef {{ move: number, played: string, better: string, loss: string, text: string }} Mistake
 * @typedef {{ note: string, mistakes: Mistake[] }} Review
 */

/** Each mistake belongs to the position before its move. */
export class MistakeList {
  /** The costliest first. @type {Mistake[]} */
  #mistakes = [];
  #root;
  #jump;

  /**
   * @param {ParentNode} root
   * @param {(position: number) => void} jump
   */
  constructor(root, jump) {
    this.#root = root;
    this.#jump = jump;
  }

  get positions() {
    return this.#mistakes.map(({ move }) => move - 1);
  }

  /** @param {Review | null} review */
  list(review) {
    this.#mistakes = review?.mistakes ?? [];
    const rows = this.#mistakes.map(({ move, played, better, loss }, rank) => {
      const onclick = () => {
        this.#jump(move - 1);
        find(this.#root, ".board-column", HTMLElement).scrollIntoView({ block: "nearest" });
      };
      return [
        String(rank + 1),
        make("button", { type: "button", onclick }, grouped(move)),
        played,
        better,
        loss,
      ];
    });
    const listed =
      rows.length > 0
        ? [table([["#"], ["Move"], ["Played"], ["Better"], ["Loss", "number"]], rows)]
        : [];
    find(this.#root, "#mistakes", HTMLElement).replaceChildren(...listed);
    write(this.#root, "#judge", review?.note ?? "");
    find(this.#root, "#review-game", HTMLElement).hidden = rows.length > 0;
    find(this.#root, "#mistake", HTMLElement).hidden = rows.length === 0;
  }

  /**
   * Marks the mistake that comes after `at`, if one does, on the list and on the board.
   * @param {number} at
   * @returns {Mistake | undefined}
   */
  show(at) {
    const rank = this.positions.indexOf(at);
    const mistake = this.#mistakes[rank];
    write(this.#root, "#mistake", mistake?.text ?? "");
    for (const which of /** @type {const} */ (["played", "better"])) {
      const arrow = find(this.#root, `#${which}`, HTMLElement);
      Object.assign(arrow, { hidden: !mistake }).dataset.toward = mistake?.[which];
    }
    const rows = /** @type {HTMLElement[]} */ ([
      ...this.#root.querySelectorAll("#mistakes tbody tr"),
    ]);
    for (const [own, row] of rows.entries()) row.ariaCurrent = own === rank ? "true" : null;
    // Only the list scrolls, so that the board stays in view.
    const list = rows[rank]?.closest(".scrolls");
    list?.scrollTo({
      top: rows[rank].offsetTop - (list.clientHeight - rows[rank].offsetHeight) / 2,
    });
    return mistake;
  }

  /**
   * The position of the next costliest.
   * @param {number} at
   */
  after(at) {
    const { positions } = this;
    return positions[(positions.indexOf(at) + 1) % positions.length] ?? at;
  }
}
