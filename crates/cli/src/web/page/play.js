// Play: a person's game, with undo, hints and autoplay.

import { Board } from "./board.js";
import {
  announce,
  cloneTemplate,
  find,
  grouped,
  make,
  onClick,
  showError,
  showLines,
  sleep,
  table,
  write,
} from "./dom.js";
import { onKeys, onSwipe } from "./input.js";
import { loadSaved, PersonGame } from "./person-game.js";
import { addOptions, describeDeal, setupFields, speedControl } from "./setup.js";

/** @import { Direction, Hint, Setup, ViewContext } from "./api.js" */

/** @type {Record<string, Direction>} */
const SLIDES = {
  arrowup: "up",
  arrowdown: "down",
  arrowleft: "left",
  arrowright: "right",
  w: "up",
  s: "down",
  a: "left",
  d: "right",
};

/** @param {ViewContext} context */
export async function play({ root, parameters, choices, signal }) {
  root.append(cloneTemplate("play"));
  const saved = loadSaved();
  const form = find(root, "form", HTMLFormElement);
  const readSetup = setupFields(find(form, ".fields", HTMLElement), choices, saved?.setup);
  const adviser = addOptions(
    find(root, "#adviser", HTMLSelectElement),
    choices.players,
    choices.adviser,
  );
  const readSpeed = speedControl(root, 5);
  const parts = ["#board", "#verdict", "#advice", "#pointer", "#lines"];
  const [container, verdict, advice, pointer, lines] = parts.map((id) =>
    find(root, id, HTMLElement),
  );

  /** @type {PersonGame} */
  let game;
  /** @type {Board} */
  let board;
  /** A token for the autoplay loop that is running, if any. @type {object | undefined} */
  let autoplay;
  let queue = Promise.resolve();

  /**
   * Every request waits for those before it, so keys count in order however fast they come.
   * @param {() => Promise<void> | void} task
   */
  function enqueue(task) {
    queue = queue
      .then(() => (signal.aborted ? undefined : task()))
      .catch((error) => {
        stopAutoplay();
        if (!signal.aborted) showError(error);
      });
    return queue;
  }

  function show(animate = true) {
    if (signal.aborted) return;
    const { frame, state } = game;
    if (state.frames.length > 0) {
      board.show(frame, animate);
      clearHint();
    }
    write(root, "#score", grouped(frame.score));
    write(root, "#best", grouped(game.best));
    write(root, "#target", String(frame.target));
    document.title = `Target ${frame.target} · Score ${grouped(frame.score)} · arena2048`;
    undoButton.ariaDisabled = String(!state.canUndo);
    hintButton.ariaDisabled = autoplayButton.ariaDisabled = String(state.end !== null);
    showLines(lines, state.lines);
    showVerdict();
    if (state.fault) {
      stopAutoplay();
      showError(state.fault);
    }
  }

  function clearHint() {
    advice.replaceChildren();
    delete pointer.dataset.direction;
  }

  function showVerdict() {
    const { end } = game.state;
    const isWin = end ? end.outcome === "won" : game.isAtWin;
    const [wasHidden, hadFocus] = [verdict.hidden, verdict.contains(document.activeElement)];
    verdict.hidden = !end && !isWin;
    verdict.className = isWin ? "won" : "";
    keepGoingButton.hidden = end !== null;
    write(verdict, "h2", isWin ? "You win!" : "Game over!");
    write(verdict, "p", end?.reason ?? `The next target is ${game.frame.target}.`);
    if (verdict.hidden && hadFocus) container.focus({ preventScroll: true });
    if (!verdict.hidden && wasHidden) {
      announce(
        `${isWin ? "You win!" : "Game over!"} ${end?.reason ?? ""} Score ${game.frame.score}.`,
      );
      (end ? againButton : keepGoingButton).focus({ preventScroll: true });
    }
  }

  /** @param {PersonGame} next */
  function showGame(next) {
    game?.close();
    game = next;
    if (signal.aborted) return game.leave();
    board = new Board(container, game.rules);
    write(root, "#deal", describeDeal(game.setup, game.rules));
    container.focus({ preventScroll: true });
    announce(board.describe(game.frame));
    show();
  }

  /**
   * Stops autoplay, and queues something that the person asked for.
   * @param {() => Promise<void> | void} task
   */
  function userAction(task) {
    stopAutoplay();
    showError();
    enqueue(() => game && task());
  }

  function newGame() {
    stopAutoplay();
    showError();
    const setup = readSetup();
    enqueue(async () => {
      showGame(await PersonGame.start(setup));
      container.scrollIntoView({ block: "nearest" });
    });
  }

  /** @param {Direction} direction */
  const slide = (direction) =>
    userAction(async () => {
      if (game.isAtWin || game.state.end) return;
      const { frames } = await game.act({ action: "slide", direction });
      announce(frames.length > 0 ? board.describe(game.frame) : `Nothing moves ${direction}.`);
      show();
    });

  const undo = () =>
    userAction(async () => {
      const { frames } = await game.act({ action: "undo" });
      announce(frames.length > 0 ? `Undone. Score ${game.frame.score}.` : "Nothing to undo.");
      show();
    });

  const askForHint = () =>
    userAction(async () => {
      if (game.state.end) return;
      advice.replaceChildren(`${adviser.value} is thinking…`);
      const asked = game.act({ action: "hint", player: adviser.value });
      const { hint } = await asked.finally(clearHint);
      show();
      if (!hint) return;
      advice.append(...explain(hint));
      pointer.dataset.direction = hint.best;
      announce(`${hint.player} would go ${hint.best}.`);
    });

  function stopAutoplay() {
    if (autoplay) announce("The game is yours.");
    autoplay = undefined;
    autoplayButton.textContent = "Let it play";
  }

  async function toggleAutoplay() {
    if (autoplay || !game) return stopAutoplay();
    const token = {};
    autoplay = token;
    autoplayButton.textContent = "Take it back";
    showError();
    announce(`${adviser.value} is playing.`);
    while (autoplay === token && !signal.aborted) {
      const { turns, milliseconds, animate } = readSpeed();
      const delay = sleep(milliseconds);
      await enqueue(async () => {
        if (autoplay !== token) return;
        await game.act({ action: "step", player: adviser.value, turns });
        if (game.isAtWin) game.keepGoing();
        if (game.state.end) stopAutoplay();
        show(animate);
      });
      await delay;
    }
  }

  const undoButton = onClick(root, "#undo", undo);
  const hintButton = onClick(root, "#hint", askForHint);
  const autoplayButton = onClick(root, "#take-over", toggleAutoplay);
  const againButton = onClick(root, "#again", newGame);
  const keepGoingButton = onClick(root, "#keep-going", () => {
    game.keepGoing();
    showVerdict();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    newGame();
  });
  // After a choice by mouse, the next arrow is meant for the tiles and not for the list.
  for (const select of root.querySelectorAll("aside section select")) {
    let byPointer = false;
    select.addEventListener("pointerdown", () => {
      byPointer = true;
    });
    select.addEventListener("keydown", () => {
      byPointer = false;
    });
    select.addEventListener("change", () => byPointer && container.focus({ preventScroll: true }));
  }
  const slides = Object.entries(SLIDES).map(([key, direction]) => [key, () => slide(direction)]);
  onKeys({ ...Object.fromEntries(slides), u: undo, h: askForHint, p: toggleAutoplay }, signal);
  onSwipe(container, slide);
  signal.addEventListener("abort", () => game?.leave());
  window.addEventListener("pagehide", () => game?.leave(), { signal });

  await enqueue(async () => {
    const linked = linkedSetup(parameters, choices.computers);
    // Otherwise a reload would start that deal again.
    if (linked) history.replaceState(null, "", "#/play");
    if (linked || !saved) return showGame(await PersonGame.start(linked ?? readSetup()));
    try {
      showGame(await PersonGame.resume(saved));
    } catch (error) {
      // It stays saved until a new game is started, in case the server is the wrong one.
      throw new Error(`Your last game cannot be resumed; start a new one. ${error}`);
    }
  });
}

/**
 * The deal that a replay's link names.
 * @param {URLSearchParams} parameters
 * @param {string[]} computers
 * @returns {Setup | undefined}
 */
function linkedSetup(parameters, computers) {
  const { run, seed, game, computer } = Object.fromEntries(parameters);
  if (!seed) return undefined;
  const known = computers.includes(computer) ? computer : computers[0];
  return { run, seed, game: Number(game ?? 1), computer: known };
}

/** @param {Hint} hint */
function explain({ player, best, moves }) {
  const words = make("p", {}, `${player} would go `, make("b", {}, best), ".");
  if (moves.every(({ risk }) => risk === null)) return [words];
  // Evaluations come on any scale, so small values keep more decimals.
  const decimals = moves.some(({ value }) => Math.abs(value ?? 0) >= 100) ? 1 : 4;
  const format = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  const rows = moves.map(({ direction, points, value, risk }) => {
    const infinite = risk ? "loses" : "wins";
    const shown = value?.toLocaleString("en-US", format) ?? infinite;
    return [direction, grouped(points), shown];
  });
  return [words, table([["Move"], ["Points", "number"], ["Value", "number"]], rows)];
}
