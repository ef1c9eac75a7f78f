// Opens pages in Chromium or Firefox for the tests beside this file, and watches what they do.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import axe from "axe-core";
import { chromium, firefox } from "playwright-core";

/** Chromium logs each refusal. This one only tells the page to ask again, as a slow machine will. */
const BUSY = /^Failed to load resource: .* status of 409/;

export const DESKTOP = { viewport: { width: 1200, height: 900 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** The program that `variable` names, or the first of `names` on the path. */
function findProgram(variable, names) {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  const found = process.env[variable] ?? onPath.find(existsSync);
  assert(found, `${names[0]} is not on the path; install it, or set ${variable}`);
  return found;
}

function launch(isFirefox) {
  const timeout = 120_000;
  if (isFirefox) {
    const executablePath = findProgram("FIREFOX", ["firefox", "firefox-esr"]);
    return firefox.launch({ channel: "moz-firefox", executablePath, timeout });
  }
  const executablePath = findProgram("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  return chromium.launch({ executablePath, timeout });
}

/**
 * Fails if axe finds anything serious. With `SCREENSHOTS` set to a folder, saves the page there.
 */
export async function assertAccessible(page, name) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  const { width } = page.viewportSize();
  const folder = process.env.SCREENSHOTS;
  if (folder)
    await page.screenshot({
      path: join(folder, `${name}-${width}.png`),
      fullPage: true,
      caret: "initial",
    });
  const describe = ({ id, nodes }) =>
    `${name}: ${id} at ${nodes[0].html} ${nodes[0].failureSummary}`;
  assert.deepEqual(serious.map(describe), []);
}

/**
 * Opens `url` and awaits `visit(page)`. Fails if the page logs an error or a warning, throws, or
 * asks for anything outside its own server; a file may ask for nothing at all.
 * With `hasRefusals`, requests may fail. The other `options` are those of a Playwright context.
 */
export async function withPage(url, visit, { isFirefox, hasRefusals, ...options } = {}) {
  const browser = await launch(isFirefox);
  try {
    const context = await browser.newContext({ ...DESKTOP, ...options });
    const page = await context.newPage();
    // Generous, for a busy machine.
    context.setDefaultTimeout(Number(process.env.TIMEOUT_MS ?? 60_000));

    const problems = [];
    const { protocol, origin, href } = new URL(url);
    const isOwn = (asked) =>
      protocol === "file:" ? asked === href : new URL(asked).origin === origin;
    await page.route("**/*", (route) => {
      const asked = route.request().url();
      if (isOwn(asked)) return route.continue();
      problems.push(`request: ${asked}`);
      return route.abort();
    });
    page.on("pageerror", (error) => problems.push(`exception: ${error.message}`));
    page.on("console", (message) => {
      const expected = hasRefusals ? /^Failed to load resource/ : BUSY;
      if (["error", "warning"].includes(message.type()) && !expected.test(message.text())) {
        problems.push(`console: ${message.text()} (${message.location().url})`);
      }
    });

    await page.goto(href);
    await visit(page);
    assert.deepEqual(problems, []);
  } finally {
    await browser.close();
  }
}
