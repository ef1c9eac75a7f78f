// Calls to the server, and the shapes of what it sends.

import { query, showError, sleep } from "./dom.js";

/**
 * @typedef {"up" | "down" | "left" | "right"} Direction
 * @typedef {{ text: string, rows: number, columns: number }} Rules
 * @typedef {{ exception: string, what: string, printed: string[] }} Forfeit
 * @typedef {{ outcome: string, reason: string, forfeit: Forfeit | null }} End
 *
 * @typedef {object} Frame A position, and the turn that led to it.
 * @property {number[]} cells Row by row; 0 is empty.
 * @property {number[]} placed The new tiles, as indices into `cells`.
 * @property {Direction | null} direction
 * @property {number} score
 * @property {number} moves
 * @property {number} target
 * @property {boolean} won
 * @property {string} [bookmark] In a person's game, what the server needs to go on from here.
 *
 * @typedef {{ direction: Direction, points: number, value: number | null, risk: number | null }} RatedMove
 * @typedef {{ player: string, best: Direction, moves: RatedMove[] }} Hint
 *
 * @typedef {object} State A game after a request.
 * @property {Frame[]} frames The positions that the request led to.
 * @property {End | null} end
 * @property {string[]} lines The last lines that its bots printed.
 * @property {Hint | null} [hint]
 * @property {string | null} [fault] Why the Player that was asked gave no hint, or no move.
 *
 * @typedef {State & { id: string, rules: Rules }} Opened
 *
 * @typedef {object} Setup
 * @property {string} seed
 * @property {number} game
 * @property {string} computer
 * @property {string} [preset]
 * @property {string} [size]
 * @property {string} [run] The run whose rules to play by.
 *
 * @typedef {object} Choices
 * @property {string[]} players
 * @property {string[]} entered The Players that the config or `--prepare` names.
 * @property {string[]} computers
 * @property {string} adviser
 * @property {string[]} presets
 * @property {string} preset
 * @property {string} size
 * @property {string | null} ownRules The config's rules, if they are more than a preset and a size.
 *
 * @typedef {object} ViewContext What each view is called with.
 * @property {HTMLElement} root
 * @property {URLSearchParams} parameters
 * @property {Choices} choices
 * @property {AbortSignal} signal Aborted when the view is left.
 */

const BUSY = 409;
const MAX_TRIES = 20;
const POLL_MS = 1000;

/** The server's reason for refusing a request. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} reason
   */
  constructor(status, reason) {
    super(reason);
    this.status = status;
  }
}

/**
 * @param {string} path
 * @param {RequestInit} options
 * @returns {Promise<any>}
 */
async function call(path, options) {
  for (let tries = 1; ; tries++) {
    const response = await fetch(`api/${path}`, options).catch(() => {
      throw new Error("The server does not answer. Is `arena2048 serve` still running?");
    });
    const body = await response.json();
    if (response.ok) return body;
    if (response.status !== BUSY || tries === MAX_TRIES) {
      throw new Refusal(response.status, body.error);
    }
    await sleep(250);
  }
}

/**
 * @param {string} path
 * @param {Record<string, string | number>} parameters
 */
export function get(path, parameters = {}) {
  return call(`${path}?${query(parameters)}`, {});
}

/**
 * @param {string} path
 * @param {object} body
 * @param {RequestInit} options
 */
function post(path, body, options = {}) {
  const headers = { "Content-Type": "application/json" };
  return call(path, { method: "POST", headers, body: JSON.stringify(body), ...options });
}

/**
 * @param {Setup & { player?: string, at?: string, history?: unknown[], resume?: string }} game
 * @returns {Promise<Opened>}
 */
export function openGame(game) {
  return post("games", game);
}

/**
 * @param {string} id
 * @param {{ action: string } & Record<string, unknown>} action
 * @param {string} at The bookmark of the position that the action is for.
 * @returns {Promise<State>}
 */
export function act(id, action, at = "") {
  return post(`games/${id}${at && `?${query({ at })}`}`, action);
}

/**
 * Has the server review a game, or all those of a pairing. Meanwhile `button` says how far it is.
 * @param {Record<string, string | number>} which
 * @param {HTMLButtonElement} button
 */
export async function review(which, button) {
  const label = button.textContent;
  Object.assign(button, { textContent: "Reviewing…", ariaDisabled: "true" });
  try {
    let status = await post(`reviewer/start?${query(which)}`, {});
    while (status.share !== null) {
      button.textContent = `Reviewing… ${Math.floor(100 * status.share)}%`;
      await sleep(200);
      status = await get("reviewer");
    }
    if (status.error) throw new Error(status.error);
  } finally {
    Object.assign(button, { textContent: label, ariaDisabled: "false" });
  }
}

/**
 * Calls `update` until the view is left. A large run is slow to read, and so is read less often.
 * An error is shown once, so that it can be closed, and is taken away when its cause is gone.
 * @param {AbortSignal} signal
 * @param {() => Promise<void>} update
 */
export async function poll(signal, update) {
  let [shown, took] = ["", 0];
  for (await sleep(POLL_MS + 3 * took); !signal.aborted; await sleep(POLL_MS + 3 * took)) {
    if (document.hidden) continue;
    const started = performance.now();
    const problem = await update().then(
      () => "",
      (error) => String(error.message),
    );
    if (problem !== shown && !signal.aborted) showError(problem);
    [shown, took] = [problem, performance.now() - started];
  }
}

/**
 * Frees the game's bots. If this fails, the server closes the game once it needs the room.
 * @param {string} id
 */
export function closeGame(id) {
  post(`games/${id}`, { action: "close" }, { keepalive: true }).catch(() => {});
}

/**
 * Asks the server to close the game in a few seconds, unless a reload resumes it first.
 * @param {string} id
 */
export function leaveGame(id) {
  post(`games/${id}/leave`, {}, { keepalive: true }).catch(() => {});
}
