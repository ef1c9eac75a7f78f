// A stored game, with a scrubber and its score curve.

import { get, poll, review } from "./api.js";
import { Board } from "./board.js";
import { drawCurve } from "./curve.js";
import {
  announce,
  cloneTemplate,
  find,
  grouped,
  linkTo,
  make,
  onClick,
  showError,
  sleep,
  write,
} from "./dom.js";
import { explainEnd } from "./ending.js";
import { onKeys } from "./input.js";
import { MistakeList } from "./mistakes.js";
import { ReplayFrames } from "./replay-frames.js";
import { speedControl } from "./setup.js";

/** @import { ViewContext } from "./api.js" */

/** Browsers refuse to change the address many times a second. */
const ADDRESS_MS = 400;

/** @param {ViewContext} context */
export async function replay(context) {
  const {
    run = "",
    player = "",
    computer = "",
    game = "",
  } = Object.fromEntries(context.parameters);
  const which = { run, player, computer, game };
  const frames = await ReplayFrames.open(which).catch((error) =>
    showNoReplay(context.root, which, error),
  );
  if (frames && !context.signal.aborted) await show(context, which, frames);
}

/**
 * @param {ViewContext} context
 * @param {Record<string, string>} which
 * @param {ReplayFrames} frames
 */
async function show({ root, parameters, signal }, which, frames) {
  const { run, player, computer, game } = which;
  const { seed, rules, moves, end, curve, version } = frames.about;

  root.append(cloneTemplate("replay"));
  document.title = `${player}, game ${game} · arena2048`;
  write(root, "h1", `${player} against ${computer}, game ${game}`);
  write(root, "#deal", `seed ${seed} · rules ${rules.text} · ${grouped(moves)} moves`);
  write(root, "#back", run);
  find(root, "#back", HTMLAnchorElement).href = linkTo("results", { run });
  find(root, "#try", HTMLAnchorElement).href = linkTo("play", { run, seed, game, computer });
  const ending = find(root, ".ending", HTMLElement);
  const forfeit = find(root, "#forfeit", HTMLElement);
  forfeit.hidden = !end.forfeit;
  if (end.forfeit) forfeit.append(...explainEnd(end, true));
  const scrubber = find(root, "#scrubber", HTMLInputElement);
  scrubber.max = String(moves);
  const board = new Board(find(root, "#board", HTMLElement), rules);
  const mistakes = new MistakeList(root, jump);
  const readSpeed = speedControl(root, 10);

  let [at, addressTimer, shownReview] = [0, 0, ""];
  /** Moves the curve's marker. @type {ReturnType<typeof drawCurve>} */
  let mark;
  /** A token for the playback loop that is running, if any. @type {object | undefined} */
  let autoplay;

  /**
   * @param {number} move
   * @param {boolean} animate
   */
  async function goTo(move, animate) {
    const wanted = Math.max(0, Math.min(moves, move));
    at = wanted;
    scrubber.value = String(wanted);
    while (at === wanted && !frames.frame(wanted)) await frames.load(wanted);
    const frame = frames.frame(wanted);
    if (!frame || at !== wanted || signal.aborted) return;

    board.show(frame, animate);
    mark(frame.moves, frame.score);
    write(root, "#score", grouped(frame.score));
    const mistake = mistakes.show(at);
    write(root, "#move-title", mistake ? "Next move" : "Move");
    write(root, "#move", grouped(mistake?.move ?? frame.moves));
    write(root, "#direction", frame.direction ?? "–");
    ending.textContent = at === moves ? end.reason : "";
    if (!addressTimer) addressTimer = setTimeout(tellWhere, ADDRESS_MS);
  }

  function tellWhere() {
    addressTimer = 0;
    const frame = frames.frame(at);
    if (signal.aborted || location.hash.split("?")[0] !== "#/replay") return;
    history.replaceState(null, "", linkTo("replay", { ...which, move: at }));
    const note = ending.textContent || find(root, "#mistake", HTMLElement).textContent;
    if (frame && !autoplay) announce(`Move ${at}. ${board.describe(frame)} ${note}`);
  }

  /**
   * Returns whether it is another than before.
   * @param {import("./mistakes.js").Review | null} review
   */
  function listReview(review) {
    if (JSON.stringify(review) === shownReview) return false;
    shownReview = JSON.stringify(review);
    mistakes.list(review);
    mark = drawCurve(find(root, "#curve", HTMLElement), curve, mistakes.positions, jump);
    return true;
  }

  /** The game may have been reviewed since, or played again. */
  async function update() {
    const now = await get("review", which);
    if (signal.aborted) return;
    if (now.version !== version) window.dispatchEvent(new Event("hashchange"));
    else if (listReview(now.review)) await goTo(at, false);
  }

  async function reviewGame() {
    await review(which, reviewButton);
    await update();
    if (mistakes.positions.length > 0) jump(mistakes.positions[0]);
    else write(root, "#judge", "The judge found no costly move.");
  }

  function pause() {
    autoplay = undefined;
    playButton.textContent = "Play";
  }

  /** @param {number} move */
  function jump(move) {
    pause();
    goTo(move, true).catch(showError);
  }

  async function playOrPause() {
    if (autoplay) return pause();
    const token = {};
    autoplay = token;
    playButton.textContent = "Pause";
    if (at === moves) await goTo(0, false);
    while (autoplay === token && at < moves && !signal.aborted) {
      const { turns, milliseconds, animate } = readSpeed();
      await Promise.all([goTo(at + turns, animate), sleep(Math.max(milliseconds, 16))]);
    }
    if (autoplay === token) pause();
  }

  const actions = {
    home: () => jump(0),
    arrowleft: () => jump(at - 1),
    " ": () =>
      playOrPause().catch((error) => {
        pause();
        showError(error);
      }),
    arrowright: () => jump(at + 1),
    end: () => jump(moves),
    n: () => jump(mistakes.after(at)),
  };
  onClick(root, "#start", actions.home);
  onClick(root, "#previous", actions.arrowleft);
  const playButton = onClick(root, "#play-pause", actions[" "]);
  onClick(root, "#next", actions.arrowright);
  onClick(root, "#end", actions.end);
  const reviewButton = onClick(root, "#review-game", () => reviewGame().catch(showError));
  onKeys(actions, signal);
  scrubber.addEventListener("input", () => jump(scrubber.valueAsNumber));
  listReview(frames.about.review);
  // A forfeit is best understood where it happened.
  const start = Math.round(Number(parameters.get("move") ?? (end.forfeit ? moves : 0)));
  await goTo(start || 0, false);
  await poll(signal, update);
}

/**
 * @param {HTMLElement} root
 * @param {{ run: string, player: string, computer: string }} which
 * @param {Error} error
 */
function showNoReplay(root, { run, player, computer }, error) {
  const games = make(
    "a",
    { href: linkTo("results", { run, player, computer }) },
    "See the games of this run",
  );
  root.append(
    make("h1", {}, "There is no replay of this game"),
    make("p", {}, error.message),
    make("p", {}, games),
  );
  return undefined;
}
