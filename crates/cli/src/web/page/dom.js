// Small helpers for the document. Text is never inserted as HTML, since bots and runs may have any name.

/**
 * The first element within `root` that matches `selector`, which must be a `type`.
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(root, selector, type) {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * A copy of the contents of a `<template>`.
 * @param {string} id
 */
export function cloneTemplate(id) {
  return document.importNode(find(document, `template#${id}`, HTMLTemplateElement).content, true);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Sets custom properties for the style sheets.
 * @param {HTMLElement} element
 * @param {Record<string, number>} variables
 */
export function setCssVariables(element, variables) {
  for (const [name, value] of Object.entries(variables)) {
    element.style.setProperty(`--${name}`, String(value));
  }
  return element;
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 * @param {string} text
 */
export function write(root, selector, text) {
  find(root, selector, Element).textContent = text;
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 * @param {() => void} action
 */
export function onClick(root, selector, action) {
  const button = find(root, selector, HTMLButtonElement);
  button.addEventListener("click", () => button.ariaDisabled === "true" || action());
  return button;
}

/**
 * A table that scrolls sideways if it must.
 * @param {[title: string, className?: string][]} columns
 * @param {(Node | string)[][]} rows
 */
export function table(columns, rows) {
  const titles = columns.map(([title, className = ""]) =>
    make(title ? "th" : "td", { className }, title),
  );
  const body = rows.map((row) => {
    const cells = row.map((cell, index) =>
      make("td", { className: titles[index].className }, cell),
    );
    return make("tr", {}, ...cells);
  });
  const parts = [make("thead", {}, make("tr", {}, ...titles)), make("tbody", {}, ...body)];
  return make("div", { className: "scrolls", tabIndex: 0 }, make("table", {}, ...parts));
}

/** What each element was last given by `refresh`. @type {WeakMap<Element, string>} */
const refreshed = new WeakMap();

/**
 * Replaces what `parent` holds if it has changed. The focus stays on the same link, and what was
 * opened or scrolled stays so.
 * @param {Element} parent
 * @param {...Node} children
 */
export function refresh(parent, ...children) {
  const html = make("div", {}, ...children).innerHTML;
  if (html === refreshed.get(parent)) return;
  refreshed.set(parent, html);
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const opened = [...parent.querySelectorAll("details")].map(({ open }) => open);
  const scrolled = [...parent.querySelectorAll(".scrolls")].map(({ scrollLeft }) => scrollLeft);
  parent.replaceChildren(...children);
  for (const [at, own] of parent.querySelectorAll("details").entries()) own.open ||= opened[at];
  for (const [at, own] of parent.querySelectorAll(".scrolls").entries())
    own.scrollLeft = scrolled[at] ?? 0;
  const links = [...parent.querySelectorAll("a")];
  links.find((link) => link.isEqualNode(focused))?.focus({ preventScroll: true });
}

/**
 * Shows what a bot has printed, with the latest line in view.
 * @param {HTMLElement} element
 * @param {string[]} lines
 */
export function showLines(element, lines) {
  const text = lines.join("\n");
  if (text === element.textContent) return;
  Object.assign(element, { textContent: text, hidden: text === "" });
  element.scrollTop = element.scrollHeight;
}

/** @param {number} number */
export function grouped(number) {
  return Math.round(number).toLocaleString("en-US");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${grouped(count)}\u00a0${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Never rounds "nearly all" up to 100%, nor "a few" down to 0%.
 * @param {number} share
 */
export function percent(share) {
  if (share > 0 && share < 0.01) return "<1%";
  return share > 0.99 && share < 1 ? ">99%" : `${Math.round(100 * share)}%`;
}

/**
 * The address of a view.
 * @param {string} view
 * @param {Record<string, string | number>} parameters
 */
export function linkTo(view, parameters) {
  return `#/${view}?${query(parameters)}`;
}

/** @param {Record<string, string | number>} parameters */
export function query(parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value !== "");
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
}

/**
 * Has a screen reader speak `text`.
 * @param {string} text
 */
export function announce(text) {
  write(document, "#announcer", text);
}

/**
 * Shows an error. With no argument, clears it.
 * @param {unknown} error
 */
export function showError(error = "") {
  const text = error instanceof Error ? error.message : String(error);
  write(document, "#problem p", text);
  find(document, "#problem", HTMLElement).classList.toggle("shown", text !== "");
  find(document, "#problem button", HTMLElement).hidden = text === "";
}

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, Math.max(0, milliseconds)));
}
