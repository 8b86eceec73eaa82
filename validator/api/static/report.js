// Draws a report: the verdict, the findings, the deck's colors and curve, and its sheets.
import { button, byId, counted, element, soft } from "./dom.js";
import { goToLine, markLines } from "./editor.js";

const VERDICTS = {
  legal: ["✓", "Legal in"],
  illegal: ["✕", "Not legal in"],
  undetermined: ["?", "Cannot tell yet for"],
};
const COLORS = { W: "white", U: "blue", B: "black", R: "red", G: "green", C: "colorless" };
const TALLEST_BAR_REM = 3.5;
// Their edits spell out the reading that was taken, and their fix tells how to get the other.
const GUESSES = ["zone_inferred", "ambiguous_line", "commander_inferred", "ambiguous_reading"];
const DAY_MS = 86_400_000;

// `apply` is given the edits of the button that was pressed.
export function showReport(report, apply) {
  const [seal, words] = VERDICTS[report.verdict];
  const errors = report.findings.filter((finding) => finding.severity === "error").length;
  const zones = Object.entries(report.deck.counts).filter(([, count]) => count);
  const read = zones.map(([zone, count]) => `${count} ${zone}`).join(", ");
  const detail = [errors && counted(errors, "problem"), read, `read as ${report.deck.dialect}`];
  showVerdict(report.verdict, seal, `${words} ${report.ruleset.name}`, detail.filter(Boolean).join(" · "));
  byId("findings").replaceChildren(...report.findings.map((each) => finding(each, apply)));
  byId("sheets").replaceChildren(...report.sheets.map(sheet));
  showOverview(report.deck);
  showCardData(report.card_data);
  markLines(report.findings);
}

export function showMessage(tone, title, detail) {
  showVerdict(tone, tone === "idle" ? "…" : "!", title, detail);
  byId("findings").replaceChildren();
  byId("sheets").replaceChildren();
  byId("overview").hidden = true;
  markLines([]);
}

export function showCardData({ source, updated_at, warning }) {
  const days = Math.floor((Date.now() - Date.parse(updated_at)) / DAY_MS);
  const age = days < 1 ? "under a day old" : `${counted(days, "day")} old`;
  byId("card-data").textContent = source === "starter" ? `Built-in cards: ${age}` : `Card data: ${age}`;
  Object.assign(byId("data-warning"), { hidden: !warning, textContent: warning?.replaceAll("`", "") ?? "" });
}

function showVerdict(tone, seal, title, detail) {
  const mark = element("span", { className: "seal", ariaHidden: "true" }, seal);
  byId("verdict").className = `verdict ${tone}`;
  byId("verdict").replaceChildren(mark, element("div", {}, element("h2", {}, title), element("p", {}, detail)));
  Object.assign(byId("glance"), { hidden: tone === "idle", className: tone, textContent: `${title} ↓` });
}

function finding(found, apply) {
  const about = element(
    "p",
    { className: "about soft" },
    element("span", { className: "severity" }, found.severity),
    found.lines.slice(0, 6).map((line) => button(`line ${line}`, () => goToLine(line))),
    found.reference && element("span", {}, found.reference),
  );
  const buttons = choices(found).map(([label, edits], index) => button(label, () => apply(edits), index ? "" : "primary"));
  const says = found.fix && (!buttons.length || GUESSES.includes(found.code)) && soft(found.fix);
  const actions = buttons.length > 0 && element("div", { className: "actions" }, buttons);
  return element("li", { className: `panel finding ${found.severity}` }, about, element("p", {}, found.message), says, actions);
}

// What a click can do about a finding, as pairs of a label and its edits.
function choices({ code, cards, lines, edits, suggestions, fix }) {
  if (code === "unknown_card" && lines.length) {
    const rename = (to) => lines.map((line) => ({ action: "replace", card: cards[0], line, to }));
    return suggestions.map((name) => [`Use ${name}`, rename(name)]);
  }
  if (code === "commander_unknown" && lines.length === cards.length) {
    const lead = (card) => ({ action: "move", card, count: 1, line: lines[cards.indexOf(card)], to: "commander" });
    return suggestions.map((names) => [`Lead with ${names}`, names.split(" + ").map(lead)]);
  }
  const label = GUESSES.includes(code) ? "Confirm this reading" : fix?.replace(/\.$/, "");
  return edits.length && edits.every((edit) => edit.line) ? [[label, edits]] : [];
}

function showOverview({ colors, mana_curve: curve }) {
  const pip = (color) => element("span", { className: `pip ${color}`, role: "img", ariaLabel: COLORS[color] }, color);
  const column = (count, value) => {
    const label = value === curve.length - 1 ? `${value}+` : `${value}`;
    const bar = element("div", { className: "bar" });
    bar.style.height = `${(TALLEST_BAR_REM * count) / Math.max(...curve)}rem`;
    const ariaLabel = `${counted(count, "card")} of mana value ${label}`;
    return element("div", { role: "img", ariaLabel }, count && `${count}`, bar, soft(label));
  };
  const spells = curve.reduce((sum, count) => sum + count);
  const pips = element("div", { className: "pips" }, (colors.length ? colors : ["C"]).map(pip));
  byId("overview").hidden = !spells;
  byId("overview").replaceChildren(
    element("div", {}, element("h3", {}, "Colors"), pips, soft(counted(spells, "nonland card"))),
    element("div", {}, element("h3", {}, "Mana curve"), element("div", { className: "curve" }, curve.map(column))),
  );
}

function sheet({ title, summary, groups }) {
  const shown = groups.filter((each) => each.cards.length || each.needed);
  const header = element("header", {}, element("h2", {}, title), shown.length > 1 && button("Print", () => print()));
  const body = element("div", { className: "groups" }, shown.map(group));
  return element("section", { className: "panel sheet" }, header, element("p", {}, summary), body);
}

function group({ name, count, needed, cards }) {
  const isOff = needed === null ? name === "Left over" : count !== needed;
  const size = needed === null ? `${count}` : `${count} / ${needed}`;
  const reasons = [...new Set(cards.map((card) => card.reason))];
  const cardsFor = (reason) => [
    reason && element("p", { className: "reason soft" }, reason),
    element("ul", {}, cards.filter((card) => card.reason === reason).map((card) => element("li", {}, `${card.count} ${card.name}`))),
  ];
  const heading = element("h3", {}, element("span", {}, name), element("span", {}, size));
  return element("div", { className: isOff ? "group error" : "group" }, heading, reasons.flatMap(cardsFor));
}
