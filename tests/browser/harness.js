// Opens pages in Chromium for the tests beside this file, and watches what they do.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** Chromium logs each refusal. This one only tells the page to ask again, as a slow machine will. */
const BUSY = /^Failed to load resource: .* status of 409/;

/** `$CHROMIUM`, or the first one on the path. */
function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  const found = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert(found, "Chromium is not on the path; install it, or set CHROMIUM");
  return found;
}

/**
 * Opens `url` and awaits `visit(page)`. Fails if the page logs an error or a warning, throws, or
 * asks for anything outside its own server; a file may ask for nothing at all.
 * `options` are those of a Playwright context, such as `colorScheme` or `viewport`.
 */
export async function withPage(url, visit, options = {}) {
  const browser = await chromium.launch({ executablePath: findChromium(), timeout: 120_000 });
  try {
    const page = await browser.newPage({ viewport: { width: 1200, height: 900 }, ...options });
    // Generous, for a busy machine.
    page.setDefaultTimeout(60_000);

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
      if (["error", "warning"].includes(message.type()) && !BUSY.test(message.text())) {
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
