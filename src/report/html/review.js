
// Under `grader review`: sends decisions, says what they did, undoes them, and keeps what was typed.
//
// Pages are fetched and put in place rather than loaded, so that keys pressed in the meantime are not lost.

/** @typedef {{said: string, undo: string[], page: string | null, moves: string[]}} Receipt */
/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */

const FIELDS = "input:not([type=hidden]), textarea, select";
const FIELD_KEYS = ["Enter", "Escape", "Backspace"];
const NOT_RUNNING = "grader review is no longer running at this address.";

/** The keys that were pressed while the server was busy. */
const waitingKeys = /** @type {string[]} */ ([]);
/** What can be undone, and the page that it was done on. The last is the latest. */
const deeds = /** @type {{undo: string[], address: string}[]} */ ([]);
let isBusy = false;
let wasClickMissed = false;

document.addEventListener("DOMContentLoaded", () => {
  if (!document.body.hasAttribute("data-desk")) return;
  setUpForms();
  document.addEventListener("keydown", takeKey, { capture: true });
  document.addEventListener("submit", submitForm);
  document.addEventListener("input", keepDraft);
  document.addEventListener("click", clickOnPage);
  addEventListener("popstate", () => {
    if (location.pathname !== document.body.dataset.shown) reload();
  });
  // A page that Back brings from the browser's memory has the marks of before.
  addEventListener("pageshow", (event) => event.persisted && reload());
});

function reload() {
  document.documentElement.ariaBusy = "true";
  location.reload();
}

function setUpForms() {
  document.body.dataset.shown = location.pathname;
  for (const form of document.forms) restoreDraft(form);
  for (const editor of document.querySelectorAll(".editor textarea")) {
    if (!(editor instanceof HTMLTextAreaElement)) continue;
    numberLines(editor);
    editor.addEventListener("scroll", () => editor.previousElementSibling?.scrollTo(0, editor.scrollTop));
  }
  placeCommentForm();
}

// Keys

/** @param {KeyboardEvent} event */
function takeKey(event) {
  const focused = event.target instanceof HTMLElement && event.target.matches(FIELDS) ? event.target : null;
  if (focused?.getAttribute("name") === "line" && event.key === "Enter") {
    event.preventDefault();
    return chooseLine();
  }
  if (focused || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  // These matter only to a field, which a key that is waiting may lead to.
  if (event.key.length > 1 && !(waitingKeys.length > 0 && FIELD_KEYS.includes(event.key))) return;
  if (!isBusy && event.key !== "z") return;
  event.preventDefault();
  event.stopPropagation();
  if (isBusy) waitingKeys.push(event.key);
  else undo();
}

/**
 * Does one thing with the server, and then the keys that were pressed meanwhile. After a failure those are
 * dropped, since they were meant for a page that never came.
 * @param {() => Promise<boolean>} work
 */
async function withServer(work) {
  wasClickMissed = isBusy;
  if (isBusy) return;
  isBusy = true;
  document.documentElement.ariaBusy = "true";
  const isDone = await work().catch(() => tell(`Not saved: ${NOT_RUNNING} What you typed is kept.`, "bad"));
  isBusy = false;
  document.documentElement.ariaBusy = null;
  if (!isDone) waitingKeys.length = 0;
  if (wasClickMissed) {
    const said = document.querySelector("#toast span")?.textContent ?? "";
    tell(`${said} What you did next came too early and was not taken, so do it again.`, "bad");
  }
  while (!isBusy && waitingKeys.length > 0) pressAgain(waitingKeys.shift() ?? "");
}

/**
 * A browser does nothing by itself for a key that a script presses, so typing is done here.
 * @param {string} key
 */
function pressAgain(key) {
  const focused = document.activeElement;
  const field = focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement ? focused : null;
  const event = new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true });
  if (!(field ?? document.body).dispatchEvent(event) || !field || key === "Escape") return;
  // Setting the value instead would empty a field for numbers at "0.".
  if (key === "Backspace") document.execCommand("delete");
  else if (key !== "Enter") document.execCommand("insertText", false, key);
  else if (field instanceof HTMLTextAreaElement) document.execCommand("insertText", false, "\n");
  else field.form?.requestSubmit();
}

/** @param {MouseEvent} event */
function clickOnPage(event) {
  const clicked = event.target;
  if (!(clicked instanceof HTMLElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const link = clicked.closest("a[data-key]");
  if (link instanceof HTMLAnchorElement) {
    event.preventDefault();
    withServer(() => draw(link.href));
  }
  // Only the line's number is not covered by its code.
  const list = clicked.parentElement;
  if (list?.dataset.file && event.offsetX < parseFloat(getComputedStyle(clicked).paddingLeft)) {
    const [file, line] = [commentField("file"), commentField("line")];
    if (!file || !line) return;
    const number = String([...list.children].indexOf(clicked) + 1);
    const isChosen = file.value === list.dataset.file && line.value === number;
    [file.value, line.value] = [list.dataset.file, isChosen ? "" : number];
    chooseLine();
  }
}

// Pages

/**
 * Puts a page in place of this one, or draws this one afresh.
 * @param {string} address
 */
async function draw(address) {
  const response = await fetch(address);
  if (!response.ok) return tell(response.status === 403 ? NOT_RUNNING : await response.text(), "bad");
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const [{ pathname, hash }, scroll] = [new URL(address), scrollY];
  const [isSame, focused] = [pathname === location.pathname, document.activeElement];
  const typing = isSame && focused?.matches(FIELDS) ? fieldName(/** @type {Field} */ (focused)) : null;
  const [toast, remarks] = [document.getElementById("toast"), document.getElementById("remarks")?.scrollTop];
  if (!isSame) {
    dispatchEvent(new Event("pagehide"));
    history.pushState(null, "", address);
  }
  document.title = page.title;
  document.body.replaceWith(page.body);
  if (toast) document.body.append(toast);
  if (!isSame) scrollTo(0, 0);
  document.dispatchEvent(new Event("redrawn"));
  setUpForms();
  if (isSame) scrollTo(0, scroll);
  else if (hash) document.getElementById(decodeURIComponent(hash.slice(1)))?.scrollIntoView();
  document.getElementById("remarks")?.scrollTo(0, remarks ?? 0);
  [...document.forms].flatMap(fieldsOf).find((field) => fieldName(field) === typing)?.focus();
  return true;
}

/**
 * Says what happened, until something else does. Gives whether it was good news.
 * @param {string} text
 * @param {"done" | "bad"} kind
 */
function tell(text, kind) {
  const toast = document.getElementById("toast") ?? Object.assign(document.createElement("div"), { id: "toast" });
  Object.assign(toast, { className: kind, role: "status" });
  toast.replaceChildren(Object.assign(document.createElement("span"), { textContent: text }));
  if (kind === "done" && deeds.length > 0) toast.append(plainButton("Undo (z)", undo));
  toast.append(Object.assign(plainButton("✕", () => toast.remove()), { ariaLabel: "Close" }));
  document.body.append(toast);
  return kind === "done";
}

/**
 * @param {string} textContent
 * @param {() => void} onclick
 */
function plainButton(textContent, onclick) {
  return Object.assign(document.createElement("button"), { type: "button", className: "plain", textContent, onclick });
}

// Decisions

/** @param {object} decision */
function post(decision) {
  const headers = { "Content-Type": "application/json" };
  return fetch(`${document.body.dataset.root}decide`, { method: "POST", headers, body: JSON.stringify(decision) });
}

/** @param {SubmitEvent} event */
function submitForm(event) {
  event.preventDefault();
  const form = event.target;
  if (!(form instanceof HTMLFormElement)) return;
  // The next keys are for the page, and not more text.
  if (document.activeElement instanceof HTMLElement && !isBusy) document.activeElement.blur();
  withServer(() => send(form, event.submitter?.getAttribute("name") === "confirmed"));
}

/**
 * A refusal is shown under the form, and what was typed stays.
 * @param {HTMLFormElement} form
 * @param {boolean} confirmed
 */
async function send(form, confirmed) {
  const [fields, output] = [new FormData(form), form.querySelector("output")];
  const version = form.closest("article")?.dataset.version;
  const line = form.dataset.onLine && commentField("line")?.value;
  const response = await post({
    ...Object.fromEntries([...fields].filter(([name]) => name !== "version")),
    action: form.dataset.action,
    ...(line ? { action: form.dataset.onLine, line, file: commentField("file")?.value } : {}),
    versions: version ? [version] : fields.getAll("version"),
    sources: fields.getAll("sources"),
    reviewed: fields.has("reviewed"),
    confirmed,
  });
  if (response.status === 403) throw new Error(NOT_RUNNING);
  if (response.status === 409) {
    await draw(location.href);
    return tell("Not saved: this had changed in the meantime, and is now up to date. What you typed is kept, so look and send it again.", "bad");
  }
  if (!response.ok) {
    output?.replaceChildren(await response.text());
    output?.scrollIntoView({ block: "nearest" });
    return false;
  }
  const receipt = /** @type {Receipt} */ (await response.json());
  if (receipt.moves.length > 0) return askFirst(form, receipt);

  dropDraft(form);
  const comment = document.getElementById("comment");
  if (line && comment instanceof HTMLFormElement) forgetLine(comment);
  const hasMoved = fields.has("assignment") || (version && location.pathname.includes("/report/"));
  const address = hasMoved ? pageOf(receipt) : location.href;
  deeds.push({ undo: receipt.undo, address });
  const next = form.dataset.then === "next" && document.querySelector("a[data-key=n]");
  await draw(next instanceof HTMLAnchorElement ? next.href : address);
  return tell(receipt.said, "done");
}

/** @param {Receipt} receipt */
function pageOf(receipt) {
  return receipt.page ? new URL(document.body.dataset.root + receipt.page, location.href).href : location.href;
}

/**
 * Shows who would move, with a button that sends the form again for good.
 * @param {HTMLFormElement} form
 * @param {Receipt} receipt
 */
function askFirst(form, receipt) {
  const list = document.createElement("ul");
  list.append(...receipt.moves.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
  const button = Object.assign(document.createElement("button"), { name: "confirmed", textContent: "Yes, change it" });
  const question = Object.assign(document.createElement("div"), { className: "question" });
  question.append(receipt.said, list, button);
  form.querySelector("output")?.replaceChildren(question);
  button.focus();
  return false;
}

function undo() {
  withServer(async () => {
    const deed = deeds.at(-1);
    if (!deed) return tell("There is nothing to undo here. Older decisions can be withdrawn on the student’s page.", "bad");
    const response = await post({ action: "undo", undo: deed.undo });
    deeds.pop();
    if (!response.ok) return tell(await response.text(), "bad");
    const receipt = /** @type {Receipt} */ (await response.json());
    // A student's page moves with the assignment that their work counts for.
    if (!(await draw(deed.address))) await draw(pageOf(receipt));
    return tell(receipt.said, "done");
  });
}

// Comments on lines

/** @param {string} name */
function commentField(name) {
  return /** @type {Field | null} */ (document.querySelector(`#comment [name=${name}]`));
}

/** Moves the form for comments under the line that it names, or back to its card. */
function placeCommentForm() {
  const [form, file, line] = [document.getElementById("comment"), commentField("file"), commentField("line")];
  if (!form || !file || !line) return;
  const chosen = document.querySelector(`ol[data-file="${file.value}"]`)?.children[Number(line.value) - 1];
  document.querySelector(".source .chosen")?.classList.remove("chosen");
  chosen?.classList.add("chosen");
  (chosen ?? document.getElementById("comments"))?.append(form);
}

/** Beside the list of remarks the keys stay free, so that the next one can give a remark on the line. */
function chooseLine() {
  placeCommentForm();
  commentField("line")?.dispatchEvent(new Event("input", { bubbles: true }));
  const chosen = document.querySelector(".source .chosen");
  for (let fold = chosen?.closest("details"); fold; fold = fold.parentElement?.closest("details")) fold.open = true;
  chosen?.scrollIntoView({ block: "nearest" });
  if (chosen && !document.getElementById("remarks")) commentField("why")?.focus();
}

/** @param {HTMLFormElement} comment */
function forgetLine(comment) {
  const line = commentField("line");
  if (line && !commentField("why")?.value) line.value = "";
  saveDraft(comment);
}

// Drafts

/** @param {HTMLFormElement} form */
function fieldsOf(form) {
  return /** @type {Field[]} */ ([...form.querySelectorAll(FIELDS)]);
}

/**
 * The same after a restart, which changes the token that the address starts with.
 * @param {HTMLFormElement} form
 */
function draftName(form) {
  const page = document.body.dataset.page ?? location.pathname.split("/").slice(2).join("/");
  const about = [...form.querySelectorAll("input[type=hidden]")].map((field) => field.getAttribute("value"));
  return ["draft", page, form.closest("details[id]:not(.source)")?.id, form.dataset.action, ...about].join(" ");
}

/** @param {Field} field */
function fieldName(field) {
  if (!field.form) return "";
  const alike = fieldsOf(field.form).filter((other) => other.name === field.name);
  return `${draftName(field.form)} ${field.name} ${field.dataset.whose ?? alike.indexOf(field)}`;
}

/** @param {Event} event */
function keepDraft({ target }) {
  const form = target instanceof Element && target.closest("form");
  if (!form) return;
  // What was confirmed is no longer what the form says.
  form.querySelector(".question")?.remove();
  if (target instanceof HTMLTextAreaElement && target.matches(".editor *")) numberLines(target);
  saveDraft(form);
}

/** @param {HTMLFormElement} form */
function saveDraft(form) {
  /** @type {Record<string, string | boolean>} */
  const draft = {};
  for (const field of fieldsOf(form)) {
    if (field instanceof HTMLSelectElement) {
      if (field.selectedIndex > 0) draft[fieldName(field)] = field.value;
    } else if (field instanceof HTMLInputElement && field.type === "checkbox") {
      if (field.checked !== field.defaultChecked) draft[fieldName(field)] = field.checked;
    } else if (field.value !== field.defaultValue) {
      draft[fieldName(field)] = field.value;
    }
  }
  if (Object.keys(draft).length === 0) return dropDraft(form);
  try {
    localStorage.setItem(draftName(form), JSON.stringify(draft));
  } catch {
    tell("This browser cannot keep unsaved text. Save it before you leave the page.", "bad");
  }
}

/** @param {HTMLFormElement} form */
function dropDraft(form) {
  try {
    localStorage.removeItem(draftName(form));
  } catch {
    // Then there is none.
  }
}

/** @param {HTMLFormElement} form */
function restoreDraft(form) {
  let draft;
  try {
    draft = JSON.parse(localStorage.getItem(draftName(form)) ?? "null");
  } catch {
    return;
  }
  if (!draft) return;
  for (const field of fieldsOf(form)) {
    const kept = draft[fieldName(field)];
    if (typeof kept === "string") field.value = kept;
    if (typeof kept === "boolean" && field instanceof HTMLInputElement) field.checked = kept;
  }
  for (let fold = form.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) fold.open = true;
  const note = Object.assign(document.createElement("p"), { className: "quiet draft" });
  note.append("Not saved yet. ", plainButton("Discard", () => discard(form)));
  form.append(note);
}

/** @param {HTMLFormElement} form */
function discard(form) {
  form.reset();
  form.querySelector(".draft")?.remove();
  dropDraft(form);
  placeCommentForm();
}

/** @param {HTMLTextAreaElement} editor */
function numberLines(editor) {
  const numbers = editor.value.split("\n").map((_, at) => at + 1);
  editor.previousElementSibling?.replaceChildren(numbers.join("\n"));
}
