// The findings, each with what a click can do about it.
import { button, element, fill, soft } from "../shared/dom.js";
import { findingItem } from "../shared/findings.js";
import { forPlayers } from "../shared/words.js";
import { applyEdits, describeEdits } from "./changes.js";
import { editCard, isCustom } from "./custom-cards.js";
import { entriesNamed, isGuess, moveOne } from "./deck.js";
import { goToLine } from "./editor.js";

const MOST_LINES = 6;

export function showFindings(findings) {
  fill("findings", findings.map(item));
}

function item(finding) {
  const lines = finding.lines.slice(0, MOST_LINES).map((line) => button(`line ${line}`, () => goToLine(line)));
  const fixes = choices(finding).map(([label, edits], at) =>
    button(label, () => applyEdits(edits, label), { className: at ? "" : "primary" }),
  );
  const custom = finding.severity === "info" ? [] : finding.cards.filter(isCustom);
  const buttons = [...custom.map((name) => button(`Edit the card ${name}`, () => editCard(name))), ...fixes];
  const advice = (!fixes.length || isGuess(finding) || finding.edits.length > 1) && forPlayers(finding.fix);
  return findingItem(finding, lines, advice && soft(advice), buttons.length && element("div", { className: "actions" }, buttons));
}

// Pairs of a label and its edits. A label is made from the edits, so that it says what they do.
function choices(finding) {
  const { code, cards, lines, paths, edits, suggestions } = finding;
  if (code === "unknown_card" && cards.length === 1) {
    const places = paths.length ? paths.map((path) => ({ path })) : lines.map((line) => ({ line }));
    const rename = (to) => places.map((place) => ({ action: "replace", card: cards[0], to, ...place }));
    return places.length ? suggestions.map((name) => [`Use ${name}`, rename(name)]) : [];
  }
  if (code === "commander_unknown") {
    const lead = (name) => moveOne(entriesNamed(name)[0], "commander");
    const namesIn = (zone) => (cards.includes(zone) ? [zone] : zone.split(" + "));
    return suggestions.map((zone) => [`Lead with ${zone}`, namesIn(zone).map(lead)]);
  }
  return edits.length ? [[isGuess(finding) ? "Confirm this reading" : describeEdits(edits), edits]] : [];
}
