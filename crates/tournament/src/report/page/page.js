// Sorts the tables. All else on the page works without a script.

/**
 * A cell sorts by its `data-value`, or else by its text. An empty value goes last either way.
 * @param {HTMLTableCellElement} a
 * @param {HTMLTableCellElement} b
 * @param {number} direction 1 or -1
 * @returns {number}
 */
function compareCells(a, b, direction) {
  const [x, y] = [a.dataset.value, b.dataset.value];
  if (x === undefined || y === undefined) {
    return direction * a.textContent.localeCompare(b.textContent, undefined, { numeric: true });
  }
  if (x === "" || y === "") return Number(x === "") - Number(y === "");
  return direction * (Number(x) - Number(y));
}

/**
 * The first click on a column puts its best at the top, and the next its worst.
 * @param {HTMLTableElement} table
 * @param {HTMLTableCellElement} heading
 * @returns {void}
 */
function sortBy(table, heading) {
  const current = heading.getAttribute("aria-sort");
  const ascends = current ? current === "descending" : heading.dataset.first === "ascending";
  table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", ascends ? "ascending" : "descending");

  const [body, column] = [table.tBodies[0], heading.cellIndex];
  const rows = [...body.rows];
  rows.sort((a, b) => compareCells(a.cells[column], b.cells[column], ascends ? 1 : -1));
  body.append(...rows);
}

for (const table of document.querySelectorAll("table")) {
  for (const heading of table.querySelectorAll("th")) {
    heading.querySelector("button")?.addEventListener("click", () => sortBy(table, heading));
  }
}
