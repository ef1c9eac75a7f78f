import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Arena, drawnGrid, PHONE, printedGrid, reads, scrollsSideways } from "./server.js";

const NAME = "<img src=x> & #1?";

test("a run leads to its report, and each game to a replay with its own address", () =>
  new Arena(
    `games = 30\nplayers = [{ kind = 'random' }, { kind = 'greedy', name = '${NAME}' }]`,
  ).visit(
    "#/results",
    async (page, arena) => {
      await page.getByText("There is no run in results yet").waitFor();
      arena.run("run");
      await page.getByRole("link", { name: "arena-001" }).click();
      await page.getByText("60 of 60 games").waitFor();
      await page.getByText("Page 1 of 3").waitFor();
      assert(!(await scrollsSideways(page)));

      const opening = page.waitForEvent("popup");
      await page.getByRole("link", { name: "Open the report" }).click();
      await (await opening).getByText(NAME).first().waitFor();
      await (await opening).close();

      await page.getByRole("link", { name: NAME }).click();
      await page.getByText("Page 1 of 2").waitFor();
      await page.locator("#rows a").first().click();
      await page.getByRole("heading", { name: `${NAME} against random` }).waitFor();
      await page.keyboard.press("End");
      await reads(page, ".ending", "No move is left.");
      assert.deepEqual(await drawnGrid(page), printedGrid(arena.run("replay --best --end")));
      assert(!(await scrollsSideways(page)));

      await page.locator("#scrubber").fill("41");
      await page.getByRole("button", { name: "Back one move" }).click();
      await page.waitForURL(/move=40$/);
      await page.reload();
      await reads(page, "#move", "40");
      assert.deepEqual(await drawnGrid(page), printedGrid(arena.run("replay --best --move 40")));

      await page.getByRole("link", { name: "Play this deal yourself" }).click();
      await page.locator("#arena .tile").first().waitFor();
      assert.deepEqual(await drawnGrid(page), printedGrid(arena.run("replay --best --move 0")));
    },
    PHONE,
  ));

test("the standings say when few games are distinct, or the clock cut them short", () => {
  const arena = new Arena(
    "games = 30\nplayers = [{ kind = 'greedy' }]\n" +
      "computers = [{ kind = 'adversarial', picks_value = true, depth = 1 }]",
  );
  const [{ distinct_games }] = JSON.parse(arena.run("run --json")).summary;
  const games = join(arena.folder, "results/arena-001/games.csv");
  writeFileSync(games, readFileSync(games, "utf8").replace("no_moves", "player_timeout"));
  return arena.visit(
    "#/results?run=arena-001",
    async (page) => {
      await page.getByText(`greedy repeated just ${distinct_games} distinct games`).waitFor();
      const distinct = await page.textContent("#standings tbody td:nth-child(4)");
      assert.equal(distinct, String(distinct_games));
      assert.match(await page.textContent("#standings tbody td:nth-child(5)"), /1 cut.short$/);
      assert(!(await scrollsSideways(page)));
    },
    PHONE,
  );
});

test("a replay marks the moves that a review found costly", () => {
  const arena = new Arena("games = 1\nplayers = [{ kind = 'random' }]");
  arena.run("run");
  const printed = arena.run("review --judge expectimax --top 3");
  const moves = [...printed.matchAll(/^ +\d +(\d+) /gm)].map((match) => Number(match[1]));
  const hash = "#/replay?run=arena-001&player=random&computer=random&game=1";
  return arena.visit(
    hash,
    async (page) => {
      await page.getByText("Losses are estimated.").waitFor();
      assert.equal(await page.locator("#curve .flag").count(), 3);
      await page.locator("#review button").nth(1).click();
      await reads(page, "#move", String(moves[1]));
      await page.locator("#mistake", { hasText: "Mistake #2" }).waitFor();
      await page.keyboard.press("n");
      await reads(page, "#move", String(moves[2]));
      assert(!(await scrollsSideways(page)));
    },
    PHONE,
  );
});

test("the standings of a run under way keep up with it", () =>
  new Arena("games = 1000000\njobs = 1\nplayers = [{ kind = 'expectimax', depth = 2 }]").visit(
    "#/results",
    async (page, arena) => {
      arena.start("run");
      await page.getByRole("link", { name: "arena-001" }).click();
      const games = page.locator("#standings tbody td:nth-child(3)");
      await games.filter({ hasNotText: new RegExp(`^${await games.textContent()}$`) }).waitFor();
    },
  ));

test("a replay scrubs through 30,000 moves with no request, and beyond them with one", () => {
  const arena = new Arena("games = 1\nrules = { size = 8, max_moves = 40000 }");
  arena.run("run");
  const hash = "#/replay?run=arena-001&player=greedy&computer=random&game=1";
  return arena.visit(hash, async (page) => {
    await reads(page, "#move", "0");
    const shownAtOnce = await page.locator("#scrubber").evaluate((scrubber) =>
      [30000, 7, 29999, 15000].map((move) => {
        scrubber.value = move;
        scrubber.dispatchEvent(new Event("input"));
        return document.querySelector("#move").textContent;
      }),
    );
    assert.deepEqual(shownAtOnce, ["30,000", "7", "29,999", "15,000"]);

    await page.getByRole("button", { name: "End" }).click();
    await reads(page, ".ending", "The limit of moves is reached.");
    assert.deepEqual(await drawnGrid(page), printedGrid(arena.run("replay --player greedy --end")));
  });
});
