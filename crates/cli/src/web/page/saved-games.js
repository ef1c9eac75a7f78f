// The person's games. Each tab keeps its own, and every game is also on a list that all tabs share.

import { openGame } from "./api.js";
import { keysWith, load, store } from "./storage.js";

/**
 * @import { End, Frame, Opened, Rules, Setup } from "./api.js"
 *
 * @typedef {object} Saved
 * @property {string} key Its place on the shared list.
 * @property {number} changed When it was last saved there.
 * @property {Setup} setup
 * @property {Rules} rules
 * @property {Frame[]} frames The last is where it stands, and the others are for undoing.
 * @property {End | null} end
 * @property {boolean} keepsGoing Whether the person has chosen to play on after a win.
 * @property {string} helper The last Player that has moved for the person, if any has.
 * @property {string} helperWin What to say of a win that such a Player has made.
 * @property {string} [id] Its id on the server. Only its own tab knows that.
 */

const KEY_START = "saved game ";
const MOST_GAMES = 30;
const MOST_FRAMES = 101;
/** Release 0.1 kept one game, as a list of turns. This many fit in a request. */
const TURNS_PER_REQUEST = 20000;

const newKey = () => KEY_START + Math.random().toString(36).slice(2);

/**
 * @param {Setup} setup
 * @param {Opened} opened
 * @returns {Saved}
 */
export function newSaved(setup, { id, rules, frames, end }) {
  // A start grid that holds the winning tile does not count as a win.
  const keepsGoing = frames[0].won;
  return {
    key: newKey(),
    changed: 0,
    setup,
    rules,
    frames,
    end,
    keepsGoing,
    helper: "",
    helperWin: "",
    id,
  };
}

/**
 * @param {any} saved
 * @returns {saved is Saved}
 */
function isSound(saved) {
  return Boolean(saved?.setup && saved.rules && saved.frames?.at?.(-1)?.bookmark);
}

/**
 * The latest first.
 * @returns {Saved[]}
 */
export function savedGames() {
  const all = keysWith(KEY_START).map((key) => load("localStorage", key));
  return all.filter(isSound).sort((a, b) => b.changed - a.changed);
}

/**
 * This tab's game, or else the latest of any tab's.
 * @returns {Saved | undefined}
 */
export function currentGame() {
  const own = load("sessionStorage", "game of this tab");
  return isSound(own) ? own : savedGames()[0];
}

/** @param {Saved} saved */
export function keepInTab(saved) {
  store("sessionStorage", "game of this tab", {
    ...saved,
    frames: saved.frames.slice(-MOST_FRAMES),
  });
}

/**
 * If another tab has played on in this game, the two part, and each is on the list.
 * @param {Saved} saved
 */
export function save(saved) {
  const listed = load("localStorage", saved.key);
  if (listed && listed.changed !== saved.changed) saved.key = newKey();
  if (saved.key !== listed?.key) makeRoom();
  saved.changed = Math.max(Date.now(), saved.changed + 1);
  const frames = saved.frames.slice(-MOST_FRAMES);
  store("localStorage", saved.key, { ...saved, frames, id: undefined });
  keepInTab(saved);
}

/** Games that have ended go first. */
function makeRoom() {
  const all = savedGames().sort((a, b) => Number(a.end !== null) - Number(b.end !== null));
  for (const { key } of all.slice(MOST_GAMES - 1)) store("localStorage", key, null);
}

/** Puts the game that release 0.1 has saved on the list. If that fails, it stays where it is. */
export async function takeOverOldGame() {
  const { setup, history, keepsGoing } = load("localStorage", "game") ?? {};
  if (!setup || !Array.isArray(history)) return;
  /** @type {Opened | undefined} */
  let opened;
  do {
    const at = opened?.frames[0].bookmark;
    opened = await openGame({ ...setup, at, history: history.splice(0, TURNS_PER_REQUEST) });
  } while (history.length > 0);
  save({ ...newSaved(setup, opened), keepsGoing });
  store("localStorage", "game", null);
}
