// The controls that Play and Watch share: rules, Computer, deal and speed.

import { cloneTemplate, find, make } from "./dom.js";

/** @import { Choices, Rules, Setup } from "./api.js" */

const SIDES = [2, 3, 4, 5, 6, 7, 8];
/** Moves a second. */
const SPEEDS = [1, 2, 5, 10, 30, 100, 1000, Infinity];
const TICK_MS = 1000 / 30;
const LARGEST_SEED = 2n ** 64n - 1n;

/**
 * Adds `names` to `select`, and picks `chosen` if it is among them.
 * @param {HTMLSelectElement} select
 * @param {string[]} names
 * @param {string | null} [chosen]
 */
export function addOptions(select, names, chosen) {
  select.append(...names.map((name) => new Option(name, name, false, name === chosen)));
  return select;
}

/**
 * Fills `parent` with the fields of a new game, and returns a function that reads them.
 * @param {HTMLElement} parent
 * @param {Choices} choices
 * @param {Partial<Setup>} last The values to fill in.
 * @returns {() => Setup}
 */
export function setupFields(parent, choices, last = {}) {
  parent.append(cloneTemplate("setup"));
  const [preset, size, computer] = ["preset", "size", "computer"].map((name) =>
    find(parent, `[name=${name}]`, HTMLSelectElement),
  );
  const [seed, game] = parent.querySelectorAll("input");

  if (choices.ownRules) preset.append(new Option(`the config's: ${choices.ownRules}`, ""));
  addOptions(preset, choices.presets, last.preset ?? (choices.ownRules ? "" : choices.preset));
  const squares = SIDES.map((side) => `${side}x${side}`);
  const all = SIDES.flatMap((rows) => SIDES.map((columns) => `${rows}x${columns}`));
  addOptions(size, [...new Set([...squares, ...all])], last.size ?? choices.size);
  size.options[squares.length].before(make("hr"));
  addOptions(computer, choices.computers, last.computer);

  const lockSize = () => {
    size.disabled = preset.value === "";
  };
  preset.addEventListener("change", lockSize);
  seed.addEventListener("input", () =>
    seed.setCustomValidity(seed.value ? seedProblem(seed.value) : ""),
  );
  lockSize();

  return () => ({
    ...(preset.value ? { preset: preset.value, size: size.value } : {}),
    computer: computer.value,
    seed: seed.value || String(Math.floor(Math.random() * 1e9)),
    game: Number(game.value || 1),
  });
}

/**
 * Empty if `text` is a seed.
 * @param {string} text
 */
function seedProblem(text) {
  const isSeed = /^\d+$/.test(text) && BigInt(text) <= LARGEST_SEED;
  return isSeed ? "" : `A seed is a whole number like 7, and not "${text.slice(0, 40)}".`;
}

/**
 * The deal that an address names, if it names one. It throws if that is no deal.
 * @param {URLSearchParams} parameters
 * @param {string[]} computers
 * @returns {Setup | undefined}
 */
export function linkedSetup(parameters, computers) {
  const { run, preset, size, seed, game = "1", computer } = Object.fromEntries(parameters);
  if (!seed) return undefined;
  const badGame = /^[1-9]\d{0,9}$/.test(game)
    ? ""
    : `Games count from 1, and "${game.slice(0, 40)}" is none.`;
  const problem = seedProblem(seed) || badGame;
  if (problem) throw new Error(`The link names no deal. ${problem}`);
  const known = computers.includes(computer) ? computer : computers[0];
  return { run, preset, size, seed, game: Number(game), computer: known };
}

/**
 * @param {Setup} setup
 * @param {Rules} rules
 */
export function describeDeal({ computer, seed, game }, rules) {
  return `Against ${computer} · seed ${seed}, game ${game} · rules ${rules.text}`;
}

/**
 * Fills the speed control within `root`, and returns a function that reads it: how many turns to
 * take at once, and how long each such batch should last.
 * @param {ParentNode} root
 * @param {number} initial
 */
export function speedControl(root, initial) {
  const select = find(root, "#speed", HTMLSelectElement);
  for (const speed of SPEEDS) {
    const label = speed === Infinity ? "full" : `${speed} a second`;
    select.append(new Option(label, String(speed), false, speed === initial));
  }
  return () => {
    const speed = Number(select.value);
    const turns = Math.min(1000, Math.ceil((speed * TICK_MS) / 1000 - 1e-9));
    return { speed, turns, milliseconds: (1000 * turns) / speed, animate: speed <= 10 };
  };
}
