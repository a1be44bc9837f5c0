// @ts-check
"use strict";

// Sorts a class's table by the column whose title is clicked. A second click reverses the order.
{
  const titles = Array.from(document.querySelectorAll("thead th"));
  const body = document.getElementsByTagName("tbody")[0];
  /** In the page's first order, which settles ties and so keeps a group together. */
  const rows = Array.from(body.rows);
  const collator = new Intl.Collator(undefined, { numeric: true });

  /**
   * @param {HTMLElement} a
   * @param {HTMLElement} b
   * @returns {number}
   */
  const compareCells = (a, b) =>
    a.dataset.order ? Number(a.dataset.order) - Number(b.dataset.order) : collator.compare(a.textContent ?? "", b.textContent ?? "");

  /** @param {number} column */
  const sortBy = (column) => {
    const sign = titles[column].getAttribute("aria-sort") === "ascending" ? -1 : 1;
    titles.forEach((title) => title.removeAttribute("aria-sort"));
    titles[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const sorted = [...rows].sort((a, b) => sign * compareCells(a.cells[column], b.cells[column]));
    sorted.forEach((row, i) => row.classList.toggle("repeat", row.dataset.group === sorted[i - 1]?.dataset.group));
    body.append(...sorted);
  };

  titles.forEach((title, column) => title.querySelector("button")?.addEventListener("click", () => sortBy(column)));
}
