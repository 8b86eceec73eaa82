// The players, failures first. Only one page of them is ever drawn.
import { button, byId, element, showIn, option, soft } from "../common/dom.js";
import { openList } from "./list.js";

const ROWS_A_PAGE = 100;
// Each state's word and tone, in the order of the table.
const STATES = {
  illegal: ["Not legal", "illegal"],
  undetermined: ["Cannot tell", "undetermined"],
  warned: ["Legal, warned", "warning"],
  legal: ["Legal", "legal"],
  superseded: ["Superseded", "superseded"],
};

let rows = [];
let first = 0;

const placeOf = ({ origin }) => (origin.row ? `row ${origin.row}${origin.tab ? ` of ${origin.tab}` : ""}` : "");

export function showTable({ results, superseded }) {
  const byState = Map.groupBy([...results.map(judgedRow), ...superseded.map((each) => supersededRow(each, results))], (row) => row.state);
  const states = Object.keys(STATES).filter((state) => byState.has(state));
  rows = states.flatMap((state) => byState.get(state));
  const chosen = byId("show").value;
  const choice = (state) => option(state, `${STATES[state][0]} (${byState.get(state).length})`, state === chosen);
  showIn("show", option("", `Everyone (${rows.length})`), states.map(choice));
  turnTo(0);
}

function judgedRow(result) {
  const faults = result.findings.filter(({ severity }) => severity !== "info").map(({ message }) => message);
  const cards = result.checklist.flatMap((group) => Object.keys(group.cards));
  return row(result, result.legal && faults.length ? "warned" : result.verdict, faults, cards);
}

function supersededRow(entry, results) {
  const heir = results[entry.replaced_by];
  return row(entry, "superseded", [`The entry that counts is ${placeOf(heir) || heir.id}.`], []);
}

function row(entry, state, remarks, cards) {
  const words = [entry.id, entry.email, entry.team, ...remarks, ...cards].join("\n").toLowerCase();
  return { entry, state, remarks, words };
}

function turnTo(start) {
  const [sought, state] = [byId("search").value.trim().toLowerCase(), byId("show").value];
  const kept = rows.filter((each) => (!state || each.state === state) && each.words.includes(sought));
  const shown = kept.slice((first = start), start + ROWS_A_PAGE);
  showIn("rows", shown.map(draw));
  byId("shown").textContent = kept.length ? `${start + 1} to ${start + shown.length} of ${kept.length}` : "Nobody matches.";
  byId("previous").disabled = !start;
  byId("next").disabled = start + shown.length === kept.length;
  byId("previous").hidden = byId("next").hidden = kept.length <= ROWS_A_PAGE;
}

function draw({ entry, state, remarks: [remark, ...more] }) {
  const [word, tone] = STATES[state];
  const about = [entry.team, placeOf(entry)].filter(Boolean).join(" · ");
  const name = state === "superseded" ? `${entry.id} ` : button(entry.id, () => openList(entry));
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, name, soft(about)),
    element("td", {}, element("span", { className: `badge ${tone}` }, word)),
    element("td", {}, remark, more.length && soft(` and ${more.length} more`)),
  );
}

function turn(pages) {
  turnTo(first + pages * ROWS_A_PAGE);
  byId("players").scrollIntoView();
  byId("rows").querySelector("button")?.focus({ preventScroll: true });
}

byId("search").oninput = byId("show").onchange = () => turnTo(0);
byId("previous").onclick = () => turn(-1);
byId("next").onclick = () => turn(1);
