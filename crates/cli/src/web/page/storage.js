// What the browser keeps. Storage may be full, switched off or corrupt; the page then does without.

/** @typedef {"localStorage" | "sessionStorage"} Area All tabs', or this tab's own. */

const PREFIX = "arena2048 ";

/**
 * @template T
 * @param {() => T} use
 * @returns {T | null}
 */
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/**
 * @param {Area} area
 * @param {string} key
 */
export function load(area, key) {
  return attempt(() => JSON.parse(window[area].getItem(PREFIX + key) ?? "null"));
}

/**
 * @param {Area} area
 * @param {string} key
 * @param {unknown} value `null` removes it.
 */
export function store(area, key, value) {
  attempt(() => {
    if (value === null) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, JSON.stringify(value));
  });
}

/**
 * The keys of all tabs' that begin with `start`.
 * @param {string} start
 */
export function keysWith(start) {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys
    .filter((key) => key.startsWith(PREFIX + start))
    .map((key) => key.slice(PREFIX.length));
}

/**
 * Gives each named field within `root` the value that it last had in `view`, and keeps its changes.
 * @param {HTMLElement} root
 * @param {string} view
 * @param {string} selector
 */
export function rememberFields(root, view, selector = "[name]") {
  const key = `fields of ${view}`;
  const fields = /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ ([
    ...root.querySelectorAll(selector),
  ]);
  const saved = load("sessionStorage", key) ?? load("localStorage", key) ?? {};
  for (const field of fields) {
    const usual = field.value;
    field.value = saved[field.name] ?? usual;
    // The server may no longer offer it.
    if (field instanceof HTMLSelectElement && field.selectedIndex < 0) field.value = usual;
    field.dispatchEvent(new Event("change"));
    field.addEventListener("change", () => {
      saved[field.name] = field.value;
      store("sessionStorage", key, saved);
      store("localStorage", key, saved);
    });
  }
}
