// Shows the view that the address names: #/play, #/watch, #/results or #/replay.

import { get } from "./api.js";
import { find, make, onClick, showError } from "./dom.js";
import { play } from "./play.js";
import { replay } from "./replay.js";
import { results } from "./results.js";
import { watch } from "./watch.js";

/** @type {Record<string, (context: import("./api.js").ViewContext) => Promise<void> | void>} */
const VIEWS = { play, watch, results, replay };

let currentView = new AbortController();

async function route() {
  currentView.abort();
  currentView = new AbortController();
  const { signal } = currentView;

  const [, name, search] = location.hash.match(/^#\/(\w+)\??(.*)/) ?? [];
  const view = Object.hasOwn(VIEWS, name) ? name : "play";
  for (const link of document.querySelectorAll("nav a")) {
    const isHere = link.getAttribute("href") === `#/${view === "replay" ? "results" : view}`;
    link.ariaCurrent = isHere ? "page" : null;
  }

  // A view that has been left may still get replies. It then writes to a root that is off the page.
  const [main, root] = [find(document, "main", HTMLElement), make("div")];
  main.replaceChildren(root);
  main.focus({ preventScroll: true });
  showError();
  try {
    const choices = await get("choices");
    if (signal.aborted) return;
    await VIEWS[view]({ root, parameters: new URLSearchParams(search), choices, signal });
  } catch (error) {
    if (signal.aborted) return;
    const way = make("p", {}, make("a", { href: "#/results" }, "See all runs"));
    root.replaceChildren(make("h1", {}, "This cannot be shown"), way);
    showError(error);
  }
}

onClick(document, "#problem button", () => showError());
document.addEventListener("keydown", ({ key }) => key === "Escape" && showError());
window.addEventListener("hashchange", route);
route();
