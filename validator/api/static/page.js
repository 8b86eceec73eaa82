// Wires the form to the public API.
import { byId, element } from "./dom.js";
import { markLines } from "./editor.js";
import { applyEdits } from "./edits.js";
import { readParameters, showParameters, showRules } from "./format.js";
import { showCardData, showMessage, showReport } from "./report.js";

const TYPING_PAUSE_MS = 200;
// Lists that are not one card a line. They are tidied before anything in them is changed.
const NOT_LINES = /json|csv|tsv|xlsx|dek|cockatrice|octgn|lackey|structured|topdeck/;

const list = byId("decklist");
const undoable = [];
let format = null;
let newest = 0;
let typing = 0;

async function call(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error("The service cannot be reached.");
  });
  const body = await response.json().catch(() => ({ detail: `The service answered ${response.status}.` }));
  if (!response.ok) throw new Error(body.detail);
  return body;
}

function judge(deck, clean = false) {
  const form = new FormData();
  form.set("file", deck instanceof File ? deck : new Blob([deck]));
  form.set("format", byId("format").value);
  form.set("parameters", JSON.stringify(readParameters()));
  form.set("custom_cards", byId("custom-cards").value.trim());
  form.set("clean", clean);
  return call("v1/validate", { method: "POST", body: form });
}

// Runs a step that asks the service. Its result is shown only if nothing has changed since.
async function attempt(ask, show) {
  const turn = ++newest;
  try {
    const answer = await ask();
    if (turn === newest) show(answer);
  } catch (error) {
    if (turn === newest) showMessage("undetermined", "This cannot be checked", error.message);
  }
}

function check() {
  clearTimeout(typing);
  const text = list.value;
  const idle = () => showMessage("idle", "No deck yet", "Paste a list, drop a file, or load an example.");
  if (!text.trim()) return attempt(() => null, idle);
  return attempt(() => judge(text), (report) => showReport(report, (edits) => fix(text, report, edits)));
}

function fix(judgedText, report, edits) {
  if (list.value !== judgedText) return;
  if (NOT_LINES.test(report.deck.dialect)) tidy();
  else setList(applyEdits(judgedText, edits));
  byId("verdict").focus({ preventScroll: true });
}

function setList(text) {
  if (list.value) undoable.push(list.value);
  list.value = text;
  byId("undo").hidden = !undoable.length;
  check();
}

function undo() {
  const text = undoable.pop();
  list.value = "";
  setList(text);
  if (!undoable.length) list.focus();
}

// A line that could not be read is not in the clean list, so such a list is left as it is.
const readsWhole = ({ findings }) => !findings.some(({ code }) => ["unreadable_line", "invalid_count"].includes(code));

function tidy() {
  attempt(() => judge(list.value, true), (report) => (readsWhole(report) ? setList(report.deck.clean) : check()));
}

// The service tells the file's kind and encoding. Plain UTF-8 text is kept as it was written.
function openFile(file) {
  if (!file) return;
  const ask = () => Promise.all([judge(file, true), file.text()]);
  attempt(ask, ([report, text]) => {
    const isText = !/[\0\ufffd]/.test(text);
    if (isText && !(NOT_LINES.test(report.deck.dialect) && readsWhole(report))) setList(text);
    else if (readsWhole(report)) setList(report.deck.clean);
    else showReport(report, () => {});
  });
}

async function loadFormat(isNew) {
  const id = byId("format").value;
  const given = isNew ? [] : Object.entries(readParameters()).filter(([, value]) => !`${value}`.includes("\n"));
  const query = new URLSearchParams(given.map(([name, value]) => ["param", `${name}=${value}`]));
  if (isNew) byId("parameters").replaceChildren();
  // A failure here is one that checking the deck reports too.
  const loaded = await call(`v1/formats/${encodeURIComponent(id)}?${query}`).catch(() => null);
  if (!loaded || id !== byId("format").value) return;
  format = loaded;
  showRules(format);
  if (!isNew) return;
  showParameters(format);
  byId("example").disabled = !format.example;
  history.replaceState(null, "", `?format=${encodeURIComponent(id)}`);
}

function onInput({ target }) {
  if (target.id === "file") return;
  newest++;
  if (target === list) markLines([]);
  if (target.id === "format") loadFormat(true);
  if (target.name) loadFormat(false);
  clearTimeout(typing);
  typing = setTimeout(check, TYPING_PAUSE_MS);
}

function onDrag(event) {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  byId("editor").classList.toggle("dropping", event.type === "dragover");
  if (event.type === "drop") openFile(event.dataTransfer.files[0]);
}

async function start() {
  const { formats } = await call("v1/formats");
  formats.sort((first, second) => first.name.localeCompare(second.name));
  byId("format").append(...formats.map(({ id, name }) => element("option", { value: id }, name)));
  const wanted = new URLSearchParams(location.search).get("format");
  byId("format").value = formats.some(({ id }) => id === wanted) ? wanted : "commander";
  await loadFormat(true);
  showCardData((await call("readyz")).card_data);
  check();
}

byId("form").addEventListener("input", onInput);
byId("form").addEventListener("submit", (event) => event.preventDefault());
byId("example").addEventListener("click", () => setList(format.example));
byId("open").addEventListener("click", () => byId("file").click());
byId("tidy").addEventListener("click", tidy);
byId("undo").addEventListener("click", undo);
byId("file").addEventListener("change", ({ target }) => {
  openFile(target.files[0]);
  target.value = "";
});
for (const type of ["dragover", "dragleave", "drop"]) document.addEventListener(type, onDrag);
start().catch((error) => showMessage("undetermined", "The service is not ready", error.message));
