// A stored game, with a scrubber and its score curve.

import { Board } from "./board.js";
import { drawCurve } from "./curve.js";
import { announce, complain, copyOf, find, grouped, linkTo, onClick, sleep, write } from "./dom.js";
import { Film } from "./film.js";
import { onKeys } from "./input.js";
import { listMistakes } from "./mistakes.js";
import { speedControl } from "./setup.js";

/** @import { Visit } from "./api.js" */

/** Browsers refuse to change the address many times a second. */
const SETTLE_MS = 250;

/** @param {Visit} visit */
export async function replay({ root, parameters, signal }) {
  const { run = "", player = "", computer = "", game = "" } = Object.fromEntries(parameters);
  const which = { run, player, computer, game };
  const film = await Film.open(which);
  if (signal.aborted) return;
  const { seed, rules, moves, end, curve, review } = film.about;

  root.append(copyOf("replay"));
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
  /** Stands for the spell of playing that is under way. @type {object | undefined} */
  let spell;

  /**
   * @param {number} move
   * @param {boolean} mayMove
   */
  async function goTo(move, mayMove) {
    const wanted = Math.max(0, Math.min(moves, move));
    at = wanted;
    scrubber.value = String(wanted);
    while (at === wanted && !film.frame(wanted)) await film.load(wanted);
    const frame = film.frame(wanted);
    if (!frame || at !== wanted || signal.aborted) return;

    board.show(frame, mayMove);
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
    spell = undefined;
    playButton.textContent = "Play";
  }

  /** @param {number} move */
  function jump(move) {
    pause();
    goTo(move, true).catch(complain);
  }

  async function playOrPause() {
    if (spell) return pause();
    const own = {};
    spell = own;
    playButton.textContent = "Pause";
    if (at === moves) await goTo(0, false);
    while (spell === own && at < moves && !signal.aborted) {
      const { turns, milliseconds, mayMove } = readSpeed();
      await Promise.all([goTo(at + turns, mayMove), sleep(Math.max(milliseconds, 16))]);
    }
    if (spell === own) pause();
  }

  const actions = {
    home: () => jump(0),
    arrowleft: () => jump(at - 1),
    " ": () =>
      playOrPause().catch((error) => {
        pause();
        complain(error);
      }),
    arrowright: () => jump(at + 1),
    end: () => jump(moves),
    n: () => jump(mistakes.after(at)),
  };
  onClick(root, "#start", actions.home);
  onClick(root, "#previous", actions.arrowleft);
  const playButton = onClick(root, "#run-on", actions[" "]);
  onClick(root, "#next", actions.arrowright);
  onClick(root, "#end", actions.end);
  onKeys(actions, signal);
  scrubber.addEventListener("input", () => jump(scrubber.valueAsNumber));
  await goTo(Math.round(Number(parameters.get("move"))) || 0, false);
}
