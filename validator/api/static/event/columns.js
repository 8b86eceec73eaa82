// How each sheet was read, and the organizer's corrections to that.
import { byId, element, showIn, option } from "../common/dom.js";
import { counted } from "../common/words.js";

const ROLES = {
  player: "Player",
  decklist: "Decklist",
  commander: "Commander",
  sideboard: "Sideboard",
  format: "Row's format",
  team: "Team",
  email: "Email",
  id: "Player's ID",
  timestamp: "Time sent",
  date: "Day played",
};

const titleOf = ({ letter, header }) => (header ? `${letter}: ${header}` : `Column ${letter}`);
const selects = () => [...byId("roles").querySelectorAll("select")];

export const chosenColumns = () => Object.fromEntries(selects().filter(({ value }) => value).map(({ name, value }) => [name, value]));

export function forgetColumns() {
  showIn("roles");
  byId("columns").hidden = true;
}

export function showColumns(tables) {
  const columns = tables.flatMap((table) => table.columns);
  const takenFor = (role) => [...new Set(columns.filter((each) => each.role === role).map(titleOf))].join(", ");
  const found = Object.keys(ROLES).filter(takenFor).map((role) => `${ROLES[role]} in ${takenFor(role)}`);
  byId("columns").hidden = !tables.length;
  byId("columns-title").textContent = ["Columns", ...found.slice(0, 2)].join(" · ");
  if (columns.length && !takenFor("decklist") && !selects().length) byId("columns").open = true;
  showIn("tables", tables.map(describe));
  // The fields stay once drawn, so that the one being changed keeps the focus.
  if (!selects().length && columns.length) showIn("roles", Object.keys(ROLES).map((role) => field(role, columns)));
  for (const select of selects()) {
    select.options[0].text = select.value ? "Find it for me" : takenFor(select.dataset.role) || "None found";
  }
}

function describe({ file, tab, entries, header_row: row, columns }) {
  const unused = columns.filter(({ role }) => !role).map(titleOf).join(", ");
  const facts = [
    `${file}${tab ? `, tab ${tab}` : ""}: ${entries ? counted(entries, "entry", "entries") : "not read"}.`,
    columns.length && !columns.some(({ role }) => role) && "Choose the column that holds the decklists.",
    columns.length && (row ? `The header is row ${row}.` : "There is no header."),
    unused && `Not used: ${unused}.`,
  ];
  return element("p", { className: "soft" }, facts.filter(Boolean).join(" "));
}

function field(role, columns) {
  // A header holds from one sheet to the next, but only a letter tells two like headers apart.
  const isClear = ({ header, letter }) => header && !columns.some((each) => each.header === header && each.letter !== letter);
  const choices = new Map(columns.map((column) => [isClear(column) ? column.header : column.letter, titleOf(column)]));
  if (role !== "decklist") choices.set("none", "None");
  const select = element("select", { name: `${role}_column` }, option("", ""), [...choices].map((each) => option(...each)));
  select.dataset.role = role;
  return element("label", { className: "field" }, ROLES[role], select);
}
