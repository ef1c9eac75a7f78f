import assert from "node:assert/strict";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  Arena,
  drawnGrid,
  movesMade,
  PHONE,
  printedGrid,
  reads,
  reload,
  scrollsSideways,
} from "./server.js";

const NEAR_WIN = "rules.start = '1024,1024,0,0/0,0,0,0/0,0,0,0/0,0,0,8'";

const animated = (page) =>
  page.locator(".tile").evaluateAll((tiles) => {
    const names = tiles.map((tile) => getComputedStyle(tile).animationName);
    return [...new Set(names)].sort();
  });

test("a person wins, keeps going, undoes and takes a hint, by keyboard alone", () =>
  new Arena(NEAR_WIN).visit("", async (page) => {
    await page.locator(".tile:not(.ghost)").first().waitFor();
    const start = await drawnGrid(page);
    assert.equal(await page.title(), "Target 2048 · Score 0 · arena2048");

    await page.keyboard.press("a");
    await reads(page, "#verdict", "You win!");
    assert.deepEqual(await animated(page), ["appear", "merge", "slide"]);
    const from = (tile) => tile.style.getPropertyValue("--across");
    assert.equal(await page.locator(".tile[data-value='8']").evaluate(from), "3");
    const paint = (tile) => getComputedStyle(tile).backgroundColor;
    assert.equal(await page.locator(".newest").evaluate(paint), "rgb(255, 146, 20)");
    assert.equal(await page.title(), "Target 4096 · Score 2,048 · arena2048");

    await page.keyboard.press("Enter");
    await page.keyboard.press("ArrowRight");
    await page
      .getByRole("status")
      .getByText(/^Moved right\. New [24] in row \d/)
      .waitFor();
    assert(await page.locator("#verdict").isHidden());

    await page.keyboard.type("uuh");
    await page.locator("#advice").getByText("expectimax would go").waitFor();
    assert.equal(await page.locator("#advice tbody tr").count(), 4);
    const best = await page.locator("#advice b").textContent();
    assert(await page.locator(`#pointer[data-direction=${best}]`).isVisible());
    assert.deepEqual(await drawnGrid(page), start);
    await reads(page, "#score", "0");
    assert.notEqual(await page.locator("#best").textContent(), "0");
  }));

test("a person loses by a swipe on a phone, and starts a game of another kind", () =>
  new Arena("rules.start = '131072,65536/262144,0'").visit(
    "#/play",
    async (page) => {
      const tiles = page.locator(".tile");
      await tiles.first().waitFor();
      const touch = await page.context().newCDPSession(page);
      for (const [type, x] of [
        ["touchStart", 80],
        ["touchMove", 140],
        ["touchMove", 200],
        ["touchEnd"],
      ]) {
        // A finger that lifts while it moves is a fling, after which Chromium may drop a tap.
        if (type === "touchEnd") await page.waitForTimeout(300);
        await touch.send("Input.dispatchTouchEvent", {
          type,
          touchPoints: x ? [{ x, y: 280 }] : [],
        });
      }
      await reads(page, "#verdict", "Game over!");
      assert.equal((await drawnGrid(page))[3], 262144);
      assert.deepEqual(await animated(page), ["none"]);
      const fits = (tile) => {
        const text = document.createRange();
        text.selectNodeContents(tile);
        return text.getBoundingClientRect().width < tile.offsetWidth;
      };
      for (const tile of await tiles.all()) assert(await tile.evaluate(fits));
      assert(!(await scrollsSideways(page)));

      await page.selectOption("[name=preset]", "double");
      await page.selectOption("[name=size]", "3x5");
      await page.selectOption("[name=computer]", "adversarial");
      await page.locator("#again").tap();
      await page.getByText(/Against adversarial .* rules double size=3x5/).waitFor();
      assert.equal((await drawnGrid(page)).length, 15);
    },
    { ...PHONE, reducedMotion: "reduce" },
  ));

test("fifty keys at once all count in order, and outlive a reload and the server", () =>
  new Arena("rules.size = 6").visit("#/play?seed=1&game=1", async (page, arena) => {
    const moves = Array.from({ length: 54 }, (_, at) => ["Left", "Up", "Right", "Down"][at % 4]);
    const expected = (count) =>
      printedGrid(arena.run("play --seed 1", moves.slice(0, count).join("\n")));
    const press = (moves) =>
      page.evaluate((moves) => {
        for (const move of moves) {
          document.dispatchEvent(new KeyboardEvent("keydown", { key: `Arrow${move}` }));
        }
      }, moves);

    await page.locator(".tile:not(.ghost)").first().waitFor();
    await press(moves.slice(0, 50));
    await movesMade(page, 50);
    assert.deepEqual(await drawnGrid(page), expected(50));

    await reload(page);
    await press(moves.slice(50));
    await movesMade(page, 54);
    assert.deepEqual(await drawnGrid(page), expected(54));

    await arena.serve();
    await reload(page);
    assert.deepEqual(await drawnGrid(page), expected(54));
    await page.keyboard.press("u");
    await movesMade(page, 53);
    assert.deepEqual(await drawnGrid(page), expected(53));
  }));

test("a Player takes over, gives the game back, and plays it out", () =>
  new Arena().visit("#/play?seed=1&game=2", async (page, arena) => {
    await page.locator(".tile:not(.ghost)").first().waitFor();
    await page.selectOption("#adviser", "greedy");
    await page.selectOption("#speed", "1");
    await page.getByRole("button", { name: "Let it play" }).click();
    await page.locator(".newest").waitFor();
    await page.getByRole("button", { name: "Take it back" }).click();
    await page.getByRole("status").getByText("The game is yours.").waitFor();

    await page.selectOption("#speed", "Infinity");
    await page.getByRole("button", { name: "Let it play" }).click();
    await reads(page, "#verdict", "Game over!");
    assert.deepEqual(
      await drawnGrid(page),
      printedGrid(arena.run("play --player greedy --game 2")),
    );
  }));

test("the bots of a game are stopped once its page is gone", () => {
  const arena = new Arena("computers = [{ kind = 'command', command = 'sh waits.sh' }]");
  const script = "read greeting; echo ready; cat >/dev/null; touch ended";
  writeFileSync(join(arena.folder, "waits.sh"), script);
  const hasEnded = () => existsSync(join(arena.folder, "ended"));
  return arena.visit("#/play", async (page) => {
    await page.locator(".tile:not(.ghost)").first().waitFor();
    assert(!hasEnded());
    // Requests that are watched do not outlive their page.
    await page.unrouteAll();
    await page.goto("about:blank");
    for (let tries = 0; tries < 600 && !hasEnded(); tries++) await sleep(100);
    assert(hasEnded());
  });
});
