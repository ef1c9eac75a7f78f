// Play: a person's game, with undo, hints and autoplay.

import { Board } from "./board.js";
import {
  announce,
  cloneTemplate,
  counted,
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
import { PersonGame } from "./person-game.js";
import { currentGame, savedGames, takeOverOldGame } from "./saved-games.js";
import { addOptions, describeDeal, linkedSetup, setupFields, speedControl } from "./setup.js";
import { rememberFields } from "./storage.js";

/**
 * @import { Direction, Hint, State, ViewContext } from "./api.js"
 * @import { Saved } from "./saved-games.js"
 */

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
  await takeOverOldGame().catch(cannotResume);
  root.append(cloneTemplate("play"));
  const saved = currentGame();
  const form = find(root, "form", HTMLFormElement);
  const readSetup = setupFields(find(form, ".fields", HTMLElement), choices, saved?.setup);
  const adviser = addOptions(
    find(root, "#adviser", HTMLSelectElement),
    choices.players,
    choices.adviser,
  );
  const readSpeed = speedControl(root, 5);
  rememberFields(root, "play", "#adviser, #speed");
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

  /** Shows where the game stands. */
  function showPosition(animate = true) {
    const { frame, saved } = game;
    board.show(frame, animate);
    clearHint();
    write(root, "#score", grouped(frame.score));
    write(root, "#best", grouped(game.best));
    write(root, "#target", String(frame.target));
    const notOwn = `${saved.helper} has played in this game, so its score does not count as your best.`;
    write(root, "#helped", saved.helper && `${saved.helperWin} ${notOwn}`.trim());
    document.title = `Target ${frame.target} · Score ${grouped(frame.score)} · arena2048`;
    undoButton.ariaDisabled = String(!game.canUndo);
    hintButton.ariaDisabled = autoplayButton.ariaDisabled = String(saved.end !== null);
    showVerdict();
  }

  /** @param {State} state */
  function showReply(state, animate = true) {
    if (signal.aborted) return;
    if (state.frames.length > 0) showPosition(animate);
    showLines(lines, state.lines);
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
    const { end, helper, helperWin } = game.saved;
    const isWin = end ? end.outcome === "won" : game.isAtWin;
    const [wasHidden, hadFocus] = [verdict.hidden, verdict.contains(document.activeElement)];
    verdict.hidden = !end && !isWin;
    verdict.className = isWin ? "won" : "";
    keepGoingButton.hidden = end !== null;
    const title = isWin ? (helperWin ? `${helper} wins!` : "You win!") : "Game over!";
    const why = [end?.reason, end?.forfeit?.exception || end?.forfeit?.what].join(" ").trim();
    write(verdict, "h2", title);
    write(verdict, "p", why || `The next target is ${game.frame.target}.`);
    if (verdict.hidden && hadFocus) container.focus({ preventScroll: true });
    if (!verdict.hidden && wasHidden) {
      announce(`${title} ${why} Score ${game.frame.score}.`);
      (end ? againButton : keepGoingButton).focus({ preventScroll: true });
    }
  }

  /** @param {PersonGame} next */
  function showGame(next) {
    game?.close();
    game = next;
    if (signal.aborted) return game.leave();
    const { key, setup, rules } = game.saved;
    board = new Board(container, rules);
    write(root, "#deal", describeDeal(setup, rules));
    showLines(lines, []);
    const others = savedGames().filter((other) => other.key !== key);
    find(root, "#other-games", HTMLElement).hidden = others.length === 0;
    find(root, "#other-games ul", HTMLElement).replaceChildren(
      ...others.map((other) => listed(other, goBackTo)),
    );
    container.focus({ preventScroll: true });
    announce(board.describe(game.frame));
    showPosition();
  }

  /**
   * It is drawn at once, whatever the server says.
   * @param {Saved} saved
   */
  async function resume(saved) {
    showGame(new PersonGame(saved));
    await game.open().catch((error) => signal.aborted || cannotResume(error));
  }

  /** @param {Saved} listed */
  function goBackTo(listed) {
    userAction(async () => {
      await resume(savedGames().find(({ key }) => key === listed.key) ?? listed);
      container.scrollIntoView({ block: "nearest" });
    });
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
      if (game.isAtWin || game.saved.end) return;
      const state = await game.act({ action: "slide", direction });
      announce(
        state.frames.length > 0 ? board.describe(game.frame) : `Nothing moves ${direction}.`,
      );
      showReply(state);
    });

  const undo = () =>
    userAction(() => {
      if (!game.canUndo) return announce("Nothing to undo.");
      game.undo();
      announce(`Undone. Score ${game.frame.score}.`);
      showPosition();
    });

  const askForHint = () =>
    userAction(async () => {
      if (game.saved.end) return;
      advice.replaceChildren(`${adviser.value} is thinking…`);
      const state = await game.act({ action: "hint", player: adviser.value }).finally(clearHint);
      const { hint } = state;
      showReply(state);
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
    if (autoplay || !game || game.saved.end) return stopAutoplay();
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
        if (game.isAtWin) game.keepGoing();
        const { helperWin } = game.saved;
        const state = await game.act({ action: "step", player: adviser.value, turns });
        if (game.saved.helperWin !== helperWin) announce(game.saved.helperWin);
        if (state.end) stopAutoplay();
        showReply(state, animate);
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
  const slides = Object.entries(SLIDES).map(([key, direction]) => [key, () => slide(direction)]);
  onKeys({ ...Object.fromEntries(slides), u: undo, h: askForHint, p: toggleAutoplay }, signal);
  onSwipe(container, slide);
  signal.addEventListener("abort", () => game?.leave());
  window.addEventListener("pagehide", () => game?.leave(), { signal });

  await enqueue(async () => {
    try {
      const linked = linkedSetup(parameters, choices.computers);
      if (linked) return showGame(await PersonGame.start(linked));
    } catch (error) {
      showError(error);
    } finally {
      // Otherwise a reload would start that deal again.
      if (parameters.size > 0 && !signal.aborted) history.replaceState(null, "", "#/play");
    }
    if (saved) await resume(saved);
    else showGame(await PersonGame.start(readSetup()));
  });
}

/** @param {Error} error */
function cannotResume({ message }) {
  showError(`Your game stays saved, but cannot go on here. ${message}`);
}

/**
 * @param {Saved} saved
 * @param {(saved: Saved) => void} choose
 */
function listed(saved, choose) {
  const { score, moves } = saved.frames[saved.frames.length - 1];
  const state = `${counted(score, "point")} in ${counted(moves, "move")}${saved.end ? ", ended" : ""}`;
  return make(
    "li",
    {},
    make("button", { type: "button", onclick: () => choose(saved) }, "Go back"),
    make(
      "span",
      {},
      state,
      make("div", { className: "faint" }, describeDeal(saved.setup, saved.rules)),
    ),
  );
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
