// Sorting, searching, keys and, under `grader review`, sending decisions. Pages can be read without it.
"use strict";

document.addEventListener("DOMContentLoaded", () => {
  for (const box of document.querySelectorAll("div[data-fold]")) {
    if (box instanceof HTMLElement) setUpList(box);
  }
  document.addEventListener("keydown", pressKey);
  document.addEventListener("submit", send);
});

/**
 * Shows the first few items of a list or table, with a button for the rest.
 * @param {HTMLElement} box
 */
function setUpList(box) {
  const table = box.querySelector("table.students");
  const list = table?.querySelector("tbody") ?? box.querySelector("ul");
  if (!list) return;
  const more = Object.assign(document.createElement("button"), { className: "plain more" });
  let limit = Number(box.dataset.fold);
  let query = "";

  // The rows of a large class wait as text until they are needed.
  const rest = box.querySelector("noscript");
  const unpack = () => {
    if (!rest?.isConnected) return;
    const parsed = Object.assign(document.createElement("template"), { innerHTML: rest.textContent });
    list.append(...parsed.content.querySelectorAll("tr"));
    rest.remove();
  };
  const show = () => {
    let found = 0;
    for (const item of list.children) {
      const matches = query === "" || plain(item.textContent).includes(query);
      if (matches) found += 1;
      item.toggleAttribute("hidden", !matches || found > limit);
    }
    if (rest?.isConnected) found += Number(rest.dataset.rows);
    more.hidden = found <= limit;
    more.textContent = `Show all ${found}`;
    return found;
  };
  more.addEventListener("click", () => {
    unpack();
    limit = Infinity;
    show();
  });
  box.after(more);
  show();

  if (!(table instanceof HTMLTableElement)) return;
  for (const heading of table.rows[0].cells) {
    heading.addEventListener("click", () => {
      unpack();
      sort(table, heading);
      show();
    });
  }
  const search = document.getElementById("search");
  const status = document.getElementById("found");
  if (!(search instanceof HTMLInputElement) || !status) return;
  search.addEventListener("input", () => {
    unpack();
    query = plain(search.value).trim();
    const found = show();
    status.textContent = query === "" ? "" : `${found} found.`;
  });
}

/**
 * Text without letter case and accents, for searching.
 * @param {string | null} text
 */
function plain(text) {
  return (text ?? "").normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * @param {HTMLTableElement} table
 * @param {HTMLTableCellElement} heading
 */
function sort(table, heading) {
  const headings = [...table.rows[0].cells];
  const direction = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of headings) other.ariaSort = null;
  heading.ariaSort = direction === 1 ? "ascending" : "descending";

  const isText = heading.hasAttribute("data-text");
  const collator = new Intl.Collator(undefined, { numeric: true });
  const rows = [...table.tBodies[0].rows].map((row) => {
    const text = row.cells[heading.cellIndex].textContent ?? "";
    const number = parseFloat(text);
    return { row, text, number: Number.isNaN(number) ? -Number.MAX_VALUE : number };
  });
  rows.sort((a, b) => direction * (isText ? collator.compare(a.text, b.text) : a.number - b.number));
  table.tBodies[0].append(...rows.map(({ row }) => row));
}

/**
 * Whatever has `data-key` is what that key clicks or moves to.
 * @param {KeyboardEvent} event
 */
function pressKey(event) {
  const focused = event.target;
  if (focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement) {
    if (event.key === "Escape") focused.blur();
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) focused.form?.requestSubmit();
    return;
  }
  // A key held down must not mark a whole queue as reviewed.
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const target = document.querySelector(`[data-key="${CSS.escape(event.key)}"]`);
  if (!(target instanceof HTMLElement)) return;
  event.preventDefault();
  target.focus();
  target.click();
}

/**
 * Sends a form as a decision. A refusal is shown under the form, and what was typed stays.
 * @param {SubmitEvent} event
 */
async function send(event) {
  const form = event.target;
  if (!(form instanceof HTMLFormElement)) return;
  event.preventDefault();
  const button = form.querySelector("button");
  const output = form.querySelector("output");
  if (!button || !output || button.disabled) return;
  if (hasUnsavedText(form) && !confirm("What you typed elsewhere on this page is not saved. Go on?")) return;

  const fields = new FormData(form);
  const version = form.closest("article")?.dataset.version;
  const decision = {
    ...Object.fromEntries([...fields].filter(([name]) => name !== "version")),
    action: form.dataset.action,
    versions: version ? [version] : fields.getAll("version"),
    sources: fields.getAll("sources"),
    reviewed: fields.has("reviewed"),
  };
  button.disabled = true;
  output.textContent = "";
  try {
    const response = await fetch(`${document.body.dataset.root}decisions`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(decision),
    });
    if (response.ok) return moveOn(form);
    output.textContent = await response.text();
  } catch {
    output.textContent = "Not saved: grader review is no longer running.";
  }
  button.disabled = false;
}

/** @param {HTMLFormElement} sent */
function hasUnsavedText(sent) {
  return [...document.querySelectorAll("textarea, input[name=why]")].some(
    (field) =>
      (field instanceof HTMLTextAreaElement || field instanceof HTMLInputElement) &&
      field.form !== sent &&
      field.value !== field.defaultValue,
  );
}

/** @param {HTMLFormElement} form */
function moveOn(form) {
  form.reset();
  const next = document.querySelector("a[data-key=n]") ?? document.querySelector("a[data-key=u]");
  if (form.dataset.action === "reviewed" && next instanceof HTMLAnchorElement) location.assign(next.href);
  else location.reload();
}
