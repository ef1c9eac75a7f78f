import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  Arena,
  assertInReach,
  atBothWidths,
  drawnGrid,
  PHONE,
  printedGrid,
  reads,
  reload,
  scrollsSideways,
} from "./server.js";

const PLAYERS = `players = [
  { kind = 'random' },
  { kind = 'greedy' },
  { kind = 'minimax', depth = 1 },
  { kind = 'expectimax', name = 'slow', think_ms = 2000 },
]`;

test("four Players get one deal, and a slow one delays no other", () =>
  new Arena(PLAYERS).visit(
    "#/watch",
    async (page, arena) => {
      await page.fill("[name=seed]", "5");
      await page.fill("[name=game]", "3");
      await page.selectOption("#speed", "Infinity");
      await page.getByRole("button", { name: "Deal" }).click();
      for (const [index, player] of ["random", "greedy", "minimax"].entries()) {
        const panel = page.locator(".panel").nth(index);
        await reads(panel, ".ending", "No move is left.");
        const printed = arena.run(`play --player ${player} --seed 5 --game 3`);
        assert.deepEqual(await drawnGrid(panel), printedGrid(printed));
      }
      await page.locator(".panel:last-child .tile").first().waitFor();
      assert.notEqual(await page.locator(".ending").last().textContent(), "No move is left.");
      assert(!(await scrollsSideways(page)));

      await page.getByLabel("Player 4").selectOption("");
      await page.getByRole("button", { name: "Deal" }).click();
      assert.equal(await page.locator(".panel").count(), 3);
    },
    PHONE,
  ));

test("what a bot prints is shown, and its fault ends only a game of its own", () => {
  const bot = (name, behaviour) =>
    `{ kind = 'command', name = '${name}', command = 'sh mock_bot.sh ${behaviour}' }`;
  const arena = new Arena(`players = [${bot("talks", "talk always")}, ${bot("exits", "exit 1")}]`);
  copyFileSync("tests/programs/mock_bot.sh", join(arena.folder, "mock_bot.sh"));
  return arena.visit("#/watch", async (page) => {
    await page.getByRole("button", { name: "Deal" }).click();
    const panels = page.locator(".panel");
    await panels.nth(0).getByText("# thinking").waitFor();
    await panels.nth(1).getByText("The Player forfeits by a crash").waitFor();

    await page.getByRole("link", { name: "Play" }).click();
    await page.locator("#arena .tile").first().waitFor();
    await page.selectOption("#adviser", "exits");
    await page.getByRole("button", { name: "Let it play" }).click();
    await page.getByRole("alert").getByText("`exits` gave no move").waitFor();
    await page.locator("#lines").getByText("first words").waitFor();
    await page.getByRole("button", { name: "Let it play" }).waitFor();

    await page.selectOption("#adviser", "talks");
    await page.getByRole("button", { name: "Hint" }).click();
    await page.locator("#advice").getByText("talks would go").waitFor();
    assert.equal(await page.getByRole("alert").textContent(), "");
  });
});

test("at first the config's Players and the adviser are selected, and no other kind", () =>
  new Arena().visit("#/watch", async (page) => {
    await page.getByRole("button", { name: "Deal" }).click();
    const selected = await page.locator(".panel h2").allTextContents();
    assert.deepEqual(selected, ["random", "greedy", "expectimax"]);
  }));

test("a game is not closed while a request for a turn is under way", () =>
  new Arena("players = [{ kind = 'expectimax' }]").visit("#/watch", async (page) => {
    const isStep = (request) => request.postDataJSON()?.action === "step";
    const held = new Promise((hold) =>
      page.route("**/api/games/*", (route) =>
        isStep(route.request()) ? hold(route) : route.fallback(),
      ),
    );
    await page.getByRole("button", { name: "Deal" }).click();
    const step = await held;

    const leaveReply = page.waitForResponse((reply) =>
      reply.url().startsWith(step.request().url()),
    );
    await page.getByRole("link", { name: "Results" }).click();
    await leaveReply;
    await step.continue();
    assert.equal((await step.request().response()).status(), 200);
  }));

atBothWidths(
  "boards are compared at one move, a winner is marked, and a reload deals the same",
  (width) =>
    new Arena(PLAYERS).visit(
      "#/watch",
      async (page) => {
        const all = (selector) => page.locator(`.panel ${selector}`).allTextContents();
        const press = (name) => page.getByRole("button", { name, exact: true }).click();
        await page.selectOption("#speed", "30");
        await press("Deal");
        await page
          .locator(".then")
          .getByText(/^At move \d+: /)
          .first()
          .waitFor();
        await assertInReach(
          page,
          "#pause",
          "#step",
          ".panel:first-child .board",
          ".panel:last-child .board",
        );

        await page.getByLabel("Player 4").selectOption("");
        await page.fill("[name=seed]", "5");
        await page.selectOption("#speed", "1");
        await press("Pause");
        await press("Deal");
        await page.locator(".newest").first().waitFor();
        await press("Pause");
        await page.getByRole("button", { name: "Step" }).click({ clickCount: 3 });
        await page.waitForFunction(() => {
          const moves = [...document.querySelectorAll(".moves")].map((own) =>
            Number(own.textContent),
          );
          return moves[0] >= 4 && new Set(moves).size === 1;
        });

        await page.selectOption("#speed", "Infinity");
        await press("Play");
        await page
          .locator("#lead")
          .getByText(/^minimax wins with/)
          .waitFor();
        assert.deepEqual(await all(".badge"), ["", "", "Winner"]);
        assert.equal(await page.locator(".panel.finished").count(), 3);
        const scores = await all(".score");

        await reload(page);
        await page
          .locator("#lead")
          .getByText(/^minimax wins with/)
          .waitFor();
        assert.deepEqual(await all(".score"), scores);
        assert.deepEqual(
          [await page.inputValue("[name=seed]"), await page.inputValue("[name=player4]")],
          ["5", ""],
        );
      },
      width,
    ),
);

atBothWidths("`perfect` plays a board that is quick to solve", (width) =>
  new Arena().visit(
    "#/watch?seed=1&preset=classic&size=2x2&player1=perfect",
    (page) => reads(page, ".ending", "No move is left."),
    width,
  ),
);
