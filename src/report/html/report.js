// Sorting, searching and keys. Pages can be read without it.
"use strict";

/**
 * How the reader left a page, so that it is the same when they come back.
 * @typedef {{query?: string, sort?: [number, number], open: Record<string, boolean>, whole: number[], scroll?: number}} Left
 */

document.addEventListener("DOMContentLoaded", () => {
  setUpPage();
  document.addEventListener("keydown", pressKey);
  // review.js puts in pages without loading them.
  document.addEventListener("redrawn", setUpPage);
  document.addEventListener("click", rememberFold);
  addEventListener("pagehide", () => remember({ scroll: scrollY }));
});

function setUpPage() {
  const left = recall();
  for (const details of document.querySelectorAll("details")) details.open = left.open[nameOf(details)] ?? details.open;
  document.querySelectorAll("div[data-fold]").forEach((box, number) => {
    if (box instanceof HTMLElement) setUpList(box, number, left);
  });
  const wish = location.hash;
  if (wish === "#next" || wish === "#search") history.replaceState(null, "", location.pathname);
  if (wish === "#next") return follow("n");
  if (wish === "#search") return follow("/");
  if (!wish && document.body.dataset.page && left.scroll) scrollTo(0, left.scroll);
  if (left.scroll) remember({ scroll: 0 });
}

function pageKey() {
  const { page, root } = document.body.dataset;
  return `left ${new URL(page ? root + page : "", location.href).pathname}`;
}

/** @returns {Left} */
function recall() {
  const nothing = { open: {}, whole: [] };
  try {
    return { ...nothing, ...JSON.parse(sessionStorage.getItem(pageKey()) ?? "{}") };
  } catch {
    return nothing;
  }
}

/** @param {Partial<Left>} change */
function remember(change) {
  try {
    sessionStorage.setItem(pageKey(), JSON.stringify({ ...recall(), ...change }));
  } catch {
    // A browser that stores nothing still shows the page.
  }
}

/** @param {HTMLDetailsElement} details */
function nameOf(details) {
  return details.id || `${details.parentElement?.closest("[id]")?.id} ${details.querySelector("summary")?.textContent}`;
}

/** @param {MouseEvent} event */
function rememberFold(event) {
  const details = event.target instanceof Element && event.target.closest("summary")?.parentElement;
  // A form's fold closes once it is saved.
  if (!(details instanceof HTMLDetailsElement) || details.matches(".edit, .change")) return;
  remember({ open: { ...recall().open, [nameOf(details)]: !details.open } });
}

/**
 * Shows the first few items of a list or table, with a button for the rest.
 * @param {HTMLElement} box
 * @param {number} number
 * @param {Left} left
 */
function setUpList(box, number, left) {
  const table = box.querySelector("table.students");
  const list = table?.querySelector("tbody") ?? box.querySelector("ul");
  if (!list) return;
  const more = Object.assign(document.createElement("button"), { className: "plain more" });
  let limit = left.whole.includes(number) ? Infinity : Number(box.dataset.fold);
  /** @type {string[]} */
  let wanted = [];

  // The rows of a large class wait as text until they are needed.
  const rest = box.querySelector("noscript");
  const unpack = () => {
    if (!rest?.isConnected) return;
    // A page that was parsed apart from the window has them as elements already.
    const innerHTML = rest.children.length > 0 ? rest.innerHTML : rest.textContent;
    list.append(...Object.assign(document.createElement("template"), { innerHTML }).content.querySelectorAll("tr"));
    rest.remove();
  };
  const show = () => {
    if (limit === Infinity || wanted.length > 0) unpack();
    let found = 0;
    for (const item of list.children) {
      const text = wanted.length > 0 ? plain([...item.children].map((cell) => cell.textContent).join(" ")) : "";
      const matches = wanted.every((word) => text.includes(word));
      if (matches) found += 1;
      item.toggleAttribute("hidden", !matches || found > limit);
    }
    if (rest?.isConnected) found += Number(rest.dataset.rows);
    more.hidden = found <= limit;
    more.textContent = `Show all ${found}`;
    return found;
  };
  more.addEventListener("click", () => {
    limit = Infinity;
    remember({ whole: [...recall().whole, number] });
    show();
  });
  box.after(more);
  show();

  if (!(table instanceof HTMLTableElement)) return;
  const sortBy = (/** @type {[number, number]} */ order) => {
    unpack();
    sort(table, ...order);
    remember({ sort: order });
    show();
  };
  for (const heading of table.rows[0].cells) {
    heading.addEventListener("click", () => sortBy([heading.cellIndex, heading.ariaSort === "ascending" ? -1 : 1]));
  }
  if (left.sort) sortBy(left.sort);

  const search = document.getElementById("search");
  const status = document.getElementById("found");
  if (!(search instanceof HTMLInputElement) || !status) return;
  const find = () => {
    wanted = plain(search.value).split(/[\s,]+/).filter(Boolean);
    const found = show();
    status.textContent = wanted.length === 0 ? "" : `${found} found.`;
    remember({ query: search.value });
  };
  search.addEventListener("input", find);
  search.addEventListener("keydown", (event) => {
    const first = list.querySelector("tr:not([hidden]) a");
    if (event.key === "Enter" && first instanceof HTMLElement) first.click();
  });
  search.value = left.query ?? "";
  find();
}

/**
 * Text without letter case and accents, for searching.
 * @param {string} text
 */
function plain(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * @param {HTMLTableElement} table
 * @param {number} column
 * @param {number} direction 1 or -1
 */
function sort(table, column, direction) {
  const headings = [...table.rows[0].cells];
  const heading = headings[column];
  if (!heading) return;
  for (const other of headings) other.ariaSort = null;
  heading.ariaSort = direction === 1 ? "ascending" : "descending";

  const isText = heading.hasAttribute("data-text");
  const collator = new Intl.Collator(undefined, { numeric: true });
  const rows = [...table.tBodies[0].rows].map((row) => {
    const text = row.cells[column].textContent ?? "";
    const number = parseFloat(text);
    return { row, text, number: Number.isNaN(number) ? -Number.MAX_VALUE : number };
  });
  rows.sort((a, b) => direction * (isText ? collator.compare(a.text, b.text) : a.number - b.number));
  table.tBodies[0].append(...rows.map(({ row }) => row));
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const focused = event.target;
  if (focused instanceof HTMLElement && focused.matches("input:not([type=checkbox]), textarea, select")) {
    if (event.key === "Escape") focused.blur();
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) focused.closest("form")?.requestSubmit();
    return;
  }
  // A key held down must not mark a whole queue as reviewed.
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (!targetOf(event.key)) return;
  event.preventDefault();
  follow(event.key);
}

/**
 * Whatever has `data-key` is what that key clicks or moves to.
 * @param {string} key
 */
function targetOf(key) {
  const target = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  return target instanceof HTMLElement ? target : null;
}

/** @param {string} key */
function follow(key) {
  const target = targetOf(key);
  target?.focus();
  if (target instanceof HTMLInputElement) target.select();
  else target?.click();
}
