// Keys and swipes.

/** @import { Direction } from "./api.js" */

const MIN_SWIPE_PIXELS = 24;

/** A control that was clicked has the focus too, but the next key is seldom meant for it. */
let isFocusByPointer = false;
document.addEventListener("pointerdown", () => {
  isFocusByPointer = true;
});
document.addEventListener("keydown", ({ key }) => {
  isFocusByPointer &&= key !== "Tab";
});

/**
 * @param {Element} control
 * @param {string} key
 */
function usesKey(control, key) {
  if (control.matches("input:not([type=range])")) return true;
  if (isFocusByPointer) return false;
  return control.matches(key === " " ? "select, button, summary, pre" : "select, pre, .scrolls");
}

/**
 * Calls `actions[key]`, with the key in lower case, unless the focused control uses that key.
 * @param {Record<string, () => void>} actions
 * @param {AbortSignal} signal
 */
export function onKeys(actions, signal) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    const [key, target] = [event.key?.toLowerCase(), event.target];
    const isTaken = target instanceof Element && usesKey(target, key);
    if (isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!Object.hasOwn(actions, key)) return;
    event.preventDefault();
    // Firefox changes a list and presses a button whatever is prevented.
    if (isFocusByPointer && target instanceof HTMLElement && target.matches("select, button"))
      target.blur();
    actions[key]();
  };
  document.addEventListener("keydown", listener, { signal });
}

/**
 * Calls `slide` once for each stroke of a finger or the mouse, as soon as it is long enough.
 * @param {HTMLElement} element
 * @param {(direction: Direction) => void} slide
 */
export function onSwipe(element, slide) {
  /** @type {PointerEvent | undefined} */
  let start;
  element.addEventListener("pointerdown", (event) => {
    start = event.isPrimary && event.button === 0 ? event : undefined;
    if (start) element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("lostpointercapture", () => {
    start = undefined;
  });
  element.addEventListener("pointermove", (event) => {
    if (!start) return;
    const [across, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (Math.hypot(across, down) < MIN_SWIPE_PIXELS) return;
    start = undefined;
    if (Math.abs(across) > Math.abs(down)) slide(across < 0 ? "left" : "right");
    else slide(down < 0 ? "up" : "down");
  });
}
