// Runs `arena2048 serve` in a folder of its own, for the tests of its page.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { DESKTOP, PHONE, withPage } from "./harness.js";

const PROGRAM = resolve(process.env.ARENA2048 ?? "target/debug/arena2048");

export { PHONE };

/** Runs `body(options)` as a test at each width. */
export function atBothWidths(name, body) {
  test(`${name}, on a desktop`, () => body(DESKTOP));
  test(`${name}, on a phone`, () => body(PHONE));
}

export class Arena {
  #running = [];
  #place;

  /** `settings` are lines of arena.toml. */
  constructor(settings = "") {
    this.folder = mkdtempSync(join(tmpdir(), "arena2048-"));
    const players = "players = [{ kind = 'random' }, { kind = 'greedy' }]";
    const config = `time.turn_ms = 0\n${settings.includes("players") ? "" : players}\n${settings}`;
    writeFileSync(join(this.folder, "arena.toml"), config);
    const env = { ...process.env, ARENA2048_CACHE: join(this.folder, "cache") };
    this.#place = { cwd: this.folder, env };
  }

  write(name, text) {
    writeFileSync(join(this.folder, name), text);
    return this;
  }

  /** Runs a command to its end, and returns what it printed. */
  run(words, input = "") {
    const options = { ...this.#place, input, encoding: "utf8", stdio: "pipe" };
    return execFileSync(PROGRAM, words.split(" "), options);
  }

  /** Starts a command, which ends with the arena. */
  start(words) {
    const stdio = ["ignore", "pipe", "ignore"];
    this.#running.push(spawn(PROGRAM, words.split(" "), { ...this.#place, stdio }));
    return this.#running.at(-1);
  }

  /** Stops whatever runs, and then serves: on the same port, if it did before. */
  async serve() {
    await this.stop();
    const server = this.start(`serve --no-open --port ${this.url ? new URL(this.url).port : 0}`);
    [this.url] = await once(createInterface(server.stdout), "line");
  }

  async stop() {
    const alive = this.#running.splice(0).filter((child) => child.kill("SIGKILL"));
    await Promise.all(alive.map((child) => once(child, "exit")));
  }

  /** Serves, awaits `visit(page, arena)` on the view at `hash`, and then cleans up. */
  async visit(hash, visit, options) {
    try {
      await this.serve();
      await withPage(this.url + hash, (page) => visit(page, this), options);
    } finally {
      await this.stop();
      rmSync(this.folder, { recursive: true });
    }
  }
}

/** The tiles as they are drawn, row by row; 0 is an empty cell. */
export function drawnGrid(within) {
  return within.locator(".board-grid").evaluate((grid) => {
    const place = (element) => `${element.offsetTop} ${element.offsetLeft}`;
    const tiles = [...grid.querySelectorAll(".tile:not(.ghost)")];
    const values = new Map(tiles.map((tile) => [place(tile), Number(tile.textContent)]));
    return [...grid.querySelectorAll(".cell")].map((cell) => values.get(place(cell)) ?? 0);
  });
}

/** The last grid that a command printed, in the same form. */
export function printedGrid(output) {
  const rows = output.split("\n\n").at(-1).split("\n");
  const words = rows
    .filter((row) => !/[a-z]/.test(row))
    .flatMap((row) => row.match(/[\d.]+/g) ?? []);
  return words.map((word) => Number(word) || 0);
}

/** Waits until what `selector` finds has just this text. */
export function reads(page, selector, text) {
  return page.locator(selector).getByText(text, { exact: true }).waitFor();
}

export function scrollsSideways(page) {
  return page.evaluate(
    (width) => document.documentElement.scrollWidth > width,
    page.viewportSize().width,
  );
}

/** Fails unless the middle of each is on the screen, with nothing over it. */
export async function assertInReach(page, ...selectors) {
  const isOnTop = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  for (const selector of selectors) {
    assert(await page.locator(selector).first().evaluate(isOnTop), `${selector} is out of reach`);
  }
}

/** Waits until the game of this tab has had `count` moves. */
export function movesMade(page, count) {
  const has = (count) =>
    JSON.parse(sessionStorage["arena2048 game of this tab"] ?? "null")?.frames.at(-1).moves ===
    count;
  return page.waitForFunction(has, count);
}

export async function reload(page) {
  await page.reload();
  await page.locator(".tile:not(.ghost)").first().waitFor();
}
