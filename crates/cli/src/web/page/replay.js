// A stored game, with a scrubber and its score curve.

import { Board } from "./board.js";
import { drawCurve } from "./curve.js";
import {
  announce,
  cloneTemplate,
  find,
  grouped,
  linkTo,
  onClick,
  showError,
  sleep,
  write,
} from "./dom.js";
import { onKeys } from "./input.js";
import { listMistakes } from "./mistakes.js";
import { ReplayFrames } from "./replay-frames.js";
import { speedControl } from "./setup.js";

/** @import { ViewContext } from "./api.js" */

/** Browsers refuse to change the address many times a second. */
const SETTLE_MS = 250;

/** @param {ViewContext} context */
export async function replay({ root, parameters, signal }) {
  const { run = "", player = "", computer = "", game = "" } = Object.fromEntries(parameters);
  const which = { run, player, computer, game };
  const frames = await ReplayFrames.open(which);
  if (signal.aborted) return;
  const { seed, rules, moves, end, curve, review } = frames.about;

  root.append(cloneTemplate("replay"));
  document.title = `${player}, game ${game} · arena2048`;
  write(root, "h1", `${player} against ${computer}, game ${game}`);
  write(root, "#deal", `seed ${seed} · rules ${rules.text} · ${grouped(moves)} moves`);
  write(root, "#back", run);
  find(root, "#back", HTMLAnchorElement).href = linkTo("results", { run });
  find(root, "#try", HTMLAnchorElement).href = linkTo("play", { run, seed, game, computer });
  const ending = find(root, ".ending", HTMLElement);
  ending.classList.toggle("forfeit", /^(player|computer)_/.test(end.outcome));
  const scrubber = find(root, "#scrubber", HTMLInputElement);
  scrubber.max = String(moves);
  const board = new Board(find(root, "#board", HTMLElement), rules);
  const mistakes = listMistakes(root, review, jump);
  const mark = drawCurve(find(root, "#curve", HTMLElement), curve, mistakes.positions, jump);
  const readSpeed = speedControl(root, 10);

  let [at, settling] = [0, 0];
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
    write(root, "#move", grouped(frame.moves));
    write(root, "#direction", frame.direction ?? "–");
    ending.textContent = at === moves ? end.reason : "";
    const mistake = mistakes.show(at);
    clearTimeout(settling);
    settling = setTimeout(() => {
      if (signal.aborted || location.hash.split("?")[0] !== "#/replay") return;
      history.replaceState(null, "", linkTo("replay", { ...which, move: at || "" }));
      announce(`Move ${at}. ${board.describe(frame)} ${ending.textContent || mistake}`);
    }, SETTLE_MS);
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
  onKeys(actions, signal);
  scrubber.addEventListener("input", () => jump(scrubber.valueAsNumber));
  await goTo(Math.round(Number(parameters.get("move"))) || 0, false);
}
