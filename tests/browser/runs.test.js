// Results tell the true state of a run, explain its forfeits, and say why its games are lost.

import assert from "node:assert/strict";
import { once } from "node:events";
import { Arena, assertInReach, atBothWidths, reads, scrollsSideways } from "./server.js";

const replayOf = (player, game = 1) =>
  `#/replay?run=arena-001&player=${player}&computer=random&game=${game}`;

atBothWidths("a run says whether it is running, stopped or finished", (width) =>
  new Arena("games = 1000000\njobs = 1\nplayers = [{ kind = 'expectimax', depth = 2 }]").visit(
    "#/results",
    async (page, arena) => {
      arena.run("run --games 8 --shard 1/4 --out results/part");
      await page
        .locator("tr", { hasText: /part\s*finished\s*2 of 2 games in shard 1\/4/ })
        .waitFor();
      const run = arena.start("run");
      await page
        .locator("tr", { hasText: /arena-001\s*running/ })
        .getByRole("link")
        .click();
      await reads(page, "#progress", "running");
      await page.locator("#standings tbody tr").waitFor();
      run.kill("SIGINT");
      await once(run, "exit");
      await reads(page, "#progress", "stopped");
      assert(await page.locator("progress").isHidden());

      const resume = (await page.textContent("#resume code")).replace(/^\S+ /, "");
      const [{ games }] = JSON.parse(arena.run("report results/arena-001 --json")).summary;
      assert.equal(resume, "run results/arena-001 --resume");
      await page.getByRole("link", { name: "Results" }).click();
      await page
        .locator("tr", {
          hasText: new RegExp(`stopped\\s*${games.toLocaleString("en-US")} of 1,000,000`),
        })
        .waitFor();
    },
    width,
  ),
);

atBothWidths("open pages follow a run that is resumed, redone or reviewed", (width) => {
  const config = (players) => `games = 5\ntime.turn_ms = 0\nplayers = [${players}]`;
  const arena = new Arena().write("arena.toml", config("{ kind = 'greedy', name = 'a' }"));
  arena.run("run");
  return arena.visit(
    "#/results?run=arena-001",
    async (page) => {
      const replay = await page.context().newPage();
      await replay.goto(arena.url + replayOf("a"));
      const before = await replay.textContent("#deal");
      await page.locator("#standings tbody tr").waitFor();

      arena.write("arena.toml", config("{ kind = 'random', name = 'a' }"));
      const [{ mean_score }] = JSON.parse(arena.run("run --resume --redo a --json")).summary;
      await reads(page, "#standings", Math.round(mean_score).toLocaleString("en-US"));
      await replay.locator("#deal", { hasNotText: before }).waitFor();

      arena.write(
        "arena.toml",
        config("{ kind = 'random', name = 'a' }, { kind = 'random', name = 'b' }"),
      );
      arena.run("run --resume");
      await page.selectOption("[name=player]", "b");
      await page.getByText("A rank like 1–2 gives the places").waitFor();
      arena.run("review --player a --game 1 --judge expectimax");
      await replay.locator("#mistakes tbody tr").first().waitFor();
    },
    width,
  );
});

atBothWidths("a forfeit explains itself in Results, the replay and the report", (width) => {
  const script = `read greeting; echo ready; read game; read move
    echo '<i>my last print' >&2; echo 'Traceback:' >&2; echo 'ValueError: no' >&2; echo '  at think' >&2; exit 1`;
  const arena = new Arena(
    "games = 2\nplayers = [{ kind = 'command', name = 'bad', command = 'sh bad.sh' }]",
  ).write("bad.sh", script);
  arena.run("run");
  const assertExplains = async (within) => {
    const lines = (await within.innerText()).split("\n").map((line) => line.trim());
    const at = (start) => lines.findIndex((line) => line.includes(start));
    assert(at("ValueError: no") < at("exited with status 1"), lines.join("\n"));
    assert(
      lines.includes("<i>my last print") && lines.includes("Traceback:") && at(" | ") < 0,
      lines.join("\n"),
    );
  };
  return arena.visit(
    "#/results?run=arena-001",
    async (page) => {
      await page.getByText("What it printed").click();
      await assertExplains(page.locator("#forfeits"));
      assert(await page.locator("#standings .forfeit:visible").count());
      await page.locator("#rows .forfeit:visible").first().waitFor();

      await page.getByRole("link", { name: "Replay the first" }).click();
      await reads(page, "#forfeit", "The Player forfeits by a crash.");
      await assertExplains(page.locator("#forfeit"));
      await assertInReach(page, "#forfeit .exception");
      assert(!(await scrollsSideways(page)));

      await page.goto(`${arena.url}report?run=arena-001`);
      await page.getByText("What it printed").click();
      await assertExplains(page.locator("#forfeits"));
    },
    width,
  );
});

atBothWidths("a forfeited game opens at its end", (width) => {
  const arena = new Arena(
    "games = 1\nplayers = [{ kind = 'command', name = 'bad', command = 'sh mock_bot.sh exit 9' }]",
  );
  arena.write("mock_bot.sh", `. ${process.cwd()}/tests/programs/mock_bot.sh`).run("run");
  return arena.visit(replayOf("bad"), (page) => reads(page, "#move", "8"), width);
});

atBothWidths("a game or all of a Player's are reviewed with a button", (width) => {
  const arena = new Arena("games = 12");
  arena.run("run");
  return arena.visit(
    replayOf("random", 2),
    async (page) => {
      await page.getByRole("button", { name: "Review this game" }).click();
      const second = page.locator("#mistakes tbody tr").nth(1);
      await second.getByRole("button").click();
      const [, move, played, better] = await second.locator("td").allTextContents();
      await reads(page, "#move", move);
      assert.equal(await second.getAttribute("aria-current"), "true");
      await assertInReach(
        page,
        "#board",
        `#played[data-toward=${played}]`,
        `#better[data-toward=${better}]`,
        "tr[aria-current] button",
      );

      await page.getByRole("link", { name: "arena-001" }).click();
      await page.locator("#losses summary").nth(1).waitFor();
      await page.locator("#standings").getByRole("link", { name: "random" }).click();
      await page
        .getByRole("heading", { name: "The costliest move of each reviewed game" })
        .waitFor();
      assert.equal(
        await page.locator("#losses table").first().locator("td").nth(2).textContent(),
        "12",
      );
      await page.getByRole("button", { name: "Review all its games" }).click();
      await page
        .getByRole("heading", { name: /What expectimax:depth=3 found in 12.games/ })
        .waitFor();
      const printed = arena.run("review --player random --all").replace(/\s+/g, " ");
      assert(printed.includes(await page.locator("#losses p b").first().textContent()));

      arena.run("run --resume --games 13");
      await page.getByText("The games have changed since").waitFor();
      await page.locator("#losses a").first().click();
      await page.locator("#board .tile").first().waitFor();
    },
    width,
  );
});

atBothWidths("a bad address leads on", (width) => {
  const arena = new Arena("games = 30\nreplays = 'none'");
  arena.run("run");
  return arena.visit(
    replayOf("greedy"),
    async (page) => {
      await page.getByText('it was run with replays = "none"').waitFor();
      await page.getByRole("link", { name: "See the games of this run" }).click();
      await page.getByText("Page 1 of 2").waitFor();
      assert.equal(await page.locator("#rows a").count(), 0);
      for (const [query, where] of [
        ["page=99", "Page 3 of 3"],
        ["page=abc&order=x&game=y&player=z", "Page 1 of 3"],
      ]) {
        await page.goto(`${arena.url}#/results?run=arena-001&${query}`);
        await page.getByText(where).waitFor();
        assert.equal(await page.getByRole("alert").textContent(), "");
      }
      await page.goto(arena.url + replayOf("greedy", "abc"));
      await page.getByText("expected a whole number").waitFor();
      await page.goto(`${arena.url}#/results?run=gone`);
      await page.getByRole("link", { name: "See all runs" }).click();
      await page.getByRole("link", { name: "arena-001" }).waitFor();
    },
    { ...width, hasRefusals: true },
  );
});
