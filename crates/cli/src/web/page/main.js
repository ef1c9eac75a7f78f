// Shows the view that the address names: #/play, #/watch, #/results or #/replay.

import { get } from "./api.js";
import { complain, find, make } from "./dom.js";
import { play } from "./play.js";
import { replay } from "./replay.js";
import { results } from "./results.js";
import { watch } from "./watch.js";

/** @type {Record<string, (visit: import("./api.js").Visit) => Promise<void> | void>} */
const VIEWS = { play, watch, results, replay };

let leave = new AbortController();

async function route() {
  leave.abort();
  leave = new AbortController();
  const { signal } = leave;

  const [, name, search] = location.hash.match(/^#\/(\w+)\??(.*)/) ?? [];
  const view = Object.hasOwn(VIEWS, name) ? name : "play";
  for (const link of document.querySelectorAll("nav a")) {
    const isHere = link.getAttribute("href") === `#/${view === "replay" ? "results" : view}`;
    link.ariaCurrent = isHere ? "page" : null;
  }

  // A view that has been left may still hear from the server, and then writes where nobody sees.
  const [main, root] = [find(document, "main", HTMLElement), make("div")];
  main.replaceChildren(root);
  main.focus({ preventScroll: true });
  complain();
  try {
    const choices = await get("choices");
    if (signal.aborted) return;
    await VIEWS[view]({ root, parameters: new URLSearchParams(search), choices, signal });
  } catch (error) {
    if (!signal.aborted) complain(error);
  }
}

window.addEventListener("hashchange", route);
route();
