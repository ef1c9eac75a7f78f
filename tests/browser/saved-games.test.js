// A person's game is never lost or changed.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Arena, atBothWidths, drawnGrid, movesMade, printedGrid, reads, reload } from "./server.js";

/** On 6x6 with seed 7, each of these moves something. */
const MOVES = Array.from({ length: 40 }, (_, at) => ["Left", "Up", "Right", "Down"][at % 4]);

/** Visits a game of seed 7. `play(page, from, to)` makes some of `MOVES`, and checks the board. */
function inGame(visit, options) {
  const arena = new Arena("rules.size = 6");
  const expected = (count) =>
    printedGrid(arena.run("play --seed 7", MOVES.slice(0, count).join("\n")));
  const play = async (page, from, to) => {
    await movesMade(page, from);
    await page.locator(".tile:not(.ghost)").first().waitFor();
    for (const move of MOVES.slice(from, to)) await page.keyboard.press(`Arrow${move}`);
    await movesMade(page, to);
    assert.deepEqual(await drawnGrid(page), expected(to));
  };
  return arena.visit("#/play?seed=7", (page) => visit(page, play, arena), {
    ...options,
    hasRefusals: true,
  });
}

atBothWidths("each tab keeps its own game, and the list has both", (width) =>
  inGame(async (first, play, arena) => {
    await play(first, 0, 3);
    const second = await first.context().newPage();
    await second.goto(arena.url);
    await play(first, 3, 10);
    await play(second, 3, 4);
    await reload(first);
    await play(first, 10, 12);
    await reload(second);
    await play(second, 4, 5);
    await second
      .locator("#other-games")
      .getByText(/in 12.moves/)
      .waitFor();
  }, width),
);

atBothWidths(
  "the deal stays the same after the server has closed the game, or lost a reply",
  (width) =>
    inGame(async (page, play, arena) => {
      await play(page, 0, 10);
      await page.getByRole("link", { name: "Watch" }).click();
      await arena.serve();
      await page.getByRole("link", { name: "Play" }).click();
      await play(page, 10, 20);

      const drop = (route) => route.fetch().then(() => route.abort());
      await page.route("**/api/games/*", drop, { times: 1 });
      await page.keyboard.press("ArrowDown");
      await page.getByRole("alert").getByText("does not answer").waitFor();
      await play(page, 20, 25);
      await reload(page);
      await play(page, 25, 30);
    }, width),
);

atBothWidths("a new game or a link leaves a way back, and the choices stay", (width) =>
  inGame(async (page, play, arena) => {
    await play(page, 0, 5);
    await page.selectOption("#adviser", "greedy");
    await page.selectOption("#speed", "30");
    await page.locator("form").getByRole("button", { name: "New game" }).click();
    await page.getByRole("button", { name: "Go back" }).click();
    await play(page, 5, 6);

    await page.goto(`${arena.url}#/play?seed=8`);
    await page.locator("#deal").getByText("seed 8").waitFor();
    await reload(page);
    await page.getByRole("button", { name: "Go back" }).click();
    await play(page, 6, 7);
    assert.deepEqual(
      [await page.inputValue("#adviser"), await page.inputValue("#speed")],
      ["greedy", "30"],
    );

    await page.goto(`${arena.url}#/play?seed=abc`);
    await page
      .getByRole("alert")
      .getByText('A seed is a whole number like 7, and not "abc"')
      .waitFor();
    await play(page, 7, 8);
  }, width),
);

atBothWidths("a game that release 0.1 has saved goes on with the same deal", (width) =>
  inGame(async (page, play) => {
    await play(page, 0, 9);
    await page.evaluate(() => {
      const { setup, frames } = JSON.parse(sessionStorage["arena2048 game of this tab"]);
      const tiles = ({ placed, cells }) =>
        placed.map((at) => [Math.floor(at / 6), at % 6, cells[at]]);
      const history = frames.slice(1).map((frame) => [frame.direction, tiles(frame)]);
      sessionStorage.clear();
      localStorage.clear();
      localStorage["arena2048 game"] = JSON.stringify({
        setup,
        history,
        keepsGoing: false,
        id: "gone",
      });
    });
    await reload(page);
    await play(page, 9, 20);
  }, width),
);

atBothWidths("a game that release 0.2 has saved goes on with the same deal", (width) =>
  inGame(async (page, play) => {
    await play(page, 0, 9);
    const saved = readFileSync(new URL("../fixtures/0.2/browser.json", import.meta.url), "utf8");
    await page.addInitScript((saved) => {
      sessionStorage.clear();
      localStorage.clear();
      Object.assign(localStorage, JSON.parse(saved));
    }, saved);
    await reload(page);
    await play(page, 9, 20);
  }, width),
);

atBothWidths(
  "a game of 60,000 moves outlives the server, and is no best of the person's",
  (width) =>
    new Arena("rules = { size = 8, max_moves = 60000 }").visit(
      "#/play?seed=1",
      async (page, arena) => {
        await page.locator(".tile:not(.ghost)").first().waitFor();
        await page.selectOption("#adviser", "greedy");
        await page.selectOption("#speed", "Infinity");
        await page.getByRole("button", { name: "Let it play" }).click();
        await page
          .locator("#helped")
          .getByText(/^greedy made 2048 at move [\d,]+\./)
          .waitFor();
        await movesMade(page, 60000);
        arena.run("run --games 1");
        await arena.serve();
        await reload(page);
        assert.deepEqual(
          await drawnGrid(page),
          printedGrid(arena.run("replay --player greedy --end")),
        );
        await reads(page, "#best", "0");
      },
      width,
    ),
);
