// Checks the reports in `few/` and `crowd/` of the folder given, which tests/suite/report.rs makes.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { withPage } from "./harness.js";

const folder = process.argv[2];
const pageOf = (name) => pathToFileURL(join(folder, name, "report.html")).href;

/** The labels that leave their chart, or lie on another. */
function illegibleLabels() {
  const overlap = (a, b) =>
    a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 3 && b.top < a.bottom - 3;
  return [...document.querySelectorAll("svg")].flatMap((chart) => {
    const frame = chart.getBoundingClientRect();
    const labels = [...chart.querySelectorAll("text")];
    const boxes = labels.map((label) => label.getBoundingClientRect());
    const isIllegible = (_, index) =>
      boxes[index].left < frame.left - 1 ||
      boxes[index].right > frame.right + 1 ||
      boxes.slice(index + 1).some((other) => overlap(boxes[index], other));
    return labels.filter(isIllegible).map((label) => label.textContent);
  });
}

async function assertLegible(page) {
  assert.deepEqual(await page.evaluate(illegibleLabels), []);
  assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
}

const background = (page) => page.evaluate(() => getComputedStyle(document.body).backgroundColor);

await withPage(pageOf("few"), async (page) => {
  assert.deepEqual(await page.locator("#board-1 h3").allTextContents(), [
    "Score distributions",
    "Reach of each tile",
    "Head to head",
    "Strength against time",
    "expectimax: score against depth",
    "Where games end",
  ]);
  assert.match(await page.textContent("#forfeits tbody"), /<b>随机<\/b>.*game 21, <i>oops<\/i>/);
  assert.match(await page.textContent("#computers-1 tbody tr"), /adversarial/);
  const config = readFileSync(join(folder, "few/run.toml"), "utf8");
  assert.equal(await page.textContent("#config pre"), config.trimEnd());
  await assertLegible(page);

  const light = await background(page);
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await background(page), light);
  await page.setViewportSize({ width: 390, height: 800 });
  await assertLegible(page);

  const figures = readdirSync(join(folder, "few/figures"));
  assert.equal(figures.length, 14);
  for (const name of figures) {
    const rootOf = (text) => {
      const image = new DOMParser().parseFromString(text, "image/svg+xml");
      return image.querySelector("parsererror") ? "error" : image.documentElement.namespaceURI;
    };
    const text = readFileSync(join(folder, "few/figures", name), "utf8");
    assert.equal(await page.evaluate(rootOf, text), "http://www.w3.org/2000/svg", name);
  }
});

await withPage(pageOf("crowd"), async (page) => {
  await assertLegible(page);
  const table = page.locator("#board-1 table").first();
  const sortedBy = async (heading) => {
    await table.getByRole("button", { name: new RegExp(`^${heading}`) }).click();
    const column = await table.locator("[aria-sort]").evaluate((cell) => cell.cellIndex);
    return table.locator(`td:nth-child(${column + 1})`).allTextContents();
  };
  const names = Array.from({ length: 200 }, (_, number) => `bot ${number}`);
  assert.deepEqual(await sortedBy("Player"), names);
  assert.deepEqual(await sortedBy("Player"), names.toReversed());
  const means = (await sortedBy("Mean")).map((text) => Number(text.replace(",", "")));
  assert.deepEqual(
    means,
    means.toSorted((a, b) => b - a),
  );
});
