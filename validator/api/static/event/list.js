// One player's list with its marked lines, and the message for them.
import { button, element, openDialog, soft } from "../common/dom.js";
import { copy } from "../common/files.js";
import { faultyLines, findingItem, LINE_END } from "../common/findings.js";
import { placeOf, totals, verdictOf } from "../common/words.js";

const MOST_LINES = 6;

export function openList(result) {
  const { id, email, verdict, message, findings, deck } = result;
  const copied = element("span", { className: "soft", role: "status" });
  const copyMessage = async () => (copied.textContent = (await copy(message)) ? "Copied." : "The browser would not copy it.");
  const listing = element("ol", { className: "listing" }, lines(result));
  const item = (finding) => {
    const places = finding.lines.slice(0, MOST_LINES).map((line) => element("span", {}, `line ${line}`));
    return findingItem(finding, places, soft(finding.fix ?? ""));
  };
  openDialog(
    id,
    element("p", {}, element("span", { className: `badge ${verdict}` }, verdictOf(result)), " ", soft([totals(deck), email].filter(Boolean).join(" · "))),
    element("p", { className: "message" }, message),
    element("div", { className: "actions" }, button("Copy message", copyMessage), copied),
    element("ol", { className: "stack" }, findings.map(item)),
    listing,
  );
}

function lines({ decklist, checklist, findings }) {
  if (decklist) {
    const faults = faultyLines(findings);
    return decklist.trimEnd().split(LINE_END).map((text, at) => element("li", { className: faults.get(at + 1) ?? "" }, text || " "));
  }
  // A list that came as a workbook or as JSON has no text, so its cards are marked by name.
  const severityOf = (name) => findings.find(({ cards, severity }) => severity !== "info" && cards.includes(name))?.severity ?? "";
  return checklist.flatMap(({ zone, cards }) =>
    Object.entries(cards).map(([name, count]) => element("li", { className: severityOf(name) }, `${count} ${name} `, soft(placeOf(zone)))),
  );
}
