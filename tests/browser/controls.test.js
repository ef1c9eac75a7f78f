// Keys and buttons stay within reach, and every view is accessible, in both browsers.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertAccessible, withPage } from "./harness.js";
import {
  Arena,
  assertInReach,
  atBothWidths,
  movesMade,
  reads,
  reload,
  scrollsSideways,
} from "./server.js";

const REPLAY = "#/replay?run=arena-001&player=greedy&computer=random&game=1";

atBothWidths(
  "an error covers no button and can be closed, and a clicked list leaves the arrows alone",
  (width) =>
    new Arena("players = [{ kind = 'command', name = 'bad', command = 'false' }]").visit(
      "#/play?seed=7",
      async (page) => {
        await page.locator(".tile:not(.ghost)").first().waitFor();
        await page.selectOption("#adviser", "bad");
        await page.getByRole("button", { name: "Hint" }).click();
        await page.getByRole("alert").getByText("gave no move").waitFor();
        await assertInReach(page, "#hint", "#undo", "#take-over");
        await page.getByRole("button", { name: "Close" }).click();
        assert.equal(await page.getByRole("alert").textContent(), "");

        await page.click("[name=computer]");
        await page.keyboard.press("Escape");
        await page.keyboard.press("ArrowDown");
        await movesMade(page, 1);
        assert.equal(await page.inputValue("[name=computer]"), "random");

        await page.focus("#adviser");
        await page.keyboard.press("Tab");
        await page.keyboard.press("ArrowDown");
        assert.equal(await page.inputValue("#speed"), "10");
      },
      width,
    ),
);

atBothWidths("a replay's keys work after a click, and its address follows its play", (width) => {
  const arena = new Arena("games = 1");
  arena.run("run");
  arena.run("review --player greedy --game 1 --judge expectimax");
  return arena.visit(
    REPLAY,
    async (page) => {
      await page.click("#scrubber");
      await page.keyboard.press("n");
      await page.locator("#mistake", { hasText: "Mistake #" }).waitFor();
      await page.getByRole("button", { name: "Start" }).click();
      await page.keyboard.press(" ");
      await page.waitForURL(/move=[1-9]/);
      await reads(page, ".playback", "Pause");
      assert.deepEqual(await page.locator("#keys kbd").allTextContents(), [
        "Space",
        "←",
        "→",
        "Home",
        "End",
        "N",
      ]);
    },
    width,
  );
});

/** Goes through every view, and the report as a file. */
function walkThrough(name, options) {
  const crasher = `{ kind = 'command', name = 'crashes', command = 'sh ${process.cwd()}/tests/programs/mock_bot.sh exit 9' }`;
  const arena = new Arena(
    `games = 20\nplayers = [{ kind = 'greedy' }, { kind = 'random' }, { kind = 'expectimax', depth = 1 }, ${crasher}]`,
  );
  arena.run("run");
  return arena.visit(
    "#/play?seed=7",
    async (page) => {
      const check = async (view) => {
        await assertAccessible(page, `${name}-${view}`);
        assert(!(await scrollsSideways(page)), view);
      };
      const press = (name) => page.getByRole("button", { name, exact: true }).click();
      await page.locator(".tile:not(.ghost)").first().waitFor();
      await page.keyboard.press("ArrowDown");
      await movesMade(page, 1);
      await reload(page);
      await movesMade(page, 1);
      await page.locator("form").getByRole("button").click();
      await page.getByRole("button", { name: "Go back" }).waitFor();
      await press("Hint");
      await page.locator("#advice table").waitFor();
      await check("play");

      await page.getByRole("link", { name: "Watch" }).click();
      await page.selectOption("#speed", "Infinity");
      await press("Deal");
      await page.locator(".badge", { hasText: "Winner" }).waitFor();
      await check("watch");

      await page.getByRole("link", { name: "Results" }).click();
      await page.getByRole("link", { name: "arena-001" }).waitFor();
      await check("runs");
      await page.getByRole("link", { name: "arena-001" }).click();
      await page.locator("#standings").getByRole("link", { name: "greedy" }).click();
      await press("Review all its games");
      await page.locator("#losses a").first().waitFor();
      await check("run");

      await page.locator("#rows a").first().click();
      await press("Review this game");
      await page.locator("#better").waitFor();
      await check("replay");
      await page.goto(arena.url + REPLAY.replace("greedy", "crashes"));
      await page.locator("#forfeit pre").waitFor();
      await check("forfeit");

      const report = pathToFileURL(join(arena.folder, "results/arena-001/report.html")).href;
      await withPage(
        report,
        async (page) => {
          await page.getByRole("button", { name: "Player" }).first().click();
          assert.equal(await page.textContent("#board-1 tbody td:nth-child(2)"), "crashes");
          await assertAccessible(page, `${name}-report`);
        },
        options,
      );
    },
    { ...options, reducedMotion: "reduce" },
  );
}

atBothWidths("every view is accessible", (width) => walkThrough("light", width));
atBothWidths("every view is accessible in dark mode", (width) =>
  walkThrough("dark", { ...width, colorScheme: "dark" }),
);
test("the main paths work in Firefox", () => walkThrough("firefox", { isFirefox: true }));

atBothWidths("the pages follow dark mode", (width) =>
  new Arena().visit(
    "#/results",
    async (page) => {
      const background = () =>
        page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
      assert.equal(await background(), "rgb(250, 248, 239)");
      await page.emulateMedia({ colorScheme: "dark" });
      assert.equal(await background(), "rgb(29, 26, 23)");
    },
    width,
  ),
);

atBothWidths(
  "a report keeps its means whole and its charts legible, and draws each sweep",
  (width) => {
    const weights = Array.from({ length: 40 }, (_, at) => 1000 * at + 0.125);
    const arena = new Arena(`games = 4\nrules.max_moves = 300
    players = [{ kind = 'expectimax', depth = 1, sweep.empty_weight = [${weights}] }]
    computers = [{ kind = 'adversarial', sweep.depth = [1, 2] }]`);
    const [best] = JSON.parse(arena.run("run --json")).summary;
    return arena.visit(
      "report?run=arena-001",
      async (page) => {
        const cut = (cell) =>
          cell.getBoundingClientRect().right >
          cell.closest(".scroll").getBoundingClientRect().right;
        const mean = await page
          .locator("#board-1 th", { hasText: /^Mean$/ })
          .evaluate((cell) => cell.cellIndex);
        assert(
          !(await page
            .locator(`#board-1 td:nth-child(${mean + 1})`)
            .first()
            .evaluate(cut)),
        );
        const scales = await page
          .locator("svg")
          .evaluateAll((all) => all.map((svg) => svg.clientWidth / svg.viewBox.baseVal.width));
        assert(12 * Math.min(...scales) >= 11);

        const sweep = page.locator("#board-1 figure", { hasText: "score against empty_weight" });
        assert((await sweep.locator("text").allTextContents()).includes(best.player.split("=")[1]));
        await page
          .getByRole("heading", { name: "adversarial: the Players' scores against depth" })
          .waitFor();
      },
      width,
    );
  },
);
