// Applies a finding's edits to the text of a list, changing as little of it as possible.
import { capitalized } from "./dom.js";

const LEADING_COUNT = /^(\s*(?:SB:\s*|[-*•]\s*)?x?)(\d+)(?=\s*x?[\s,;])/i;
const TRAILING_COUNT = /([\s(]x?)(\d+)(?=x?\)?\s*$)/i;
const INVISIBLE = /[\u00ad\u200b-\u200f\u2060\ufeff]/g;

export function applyEdits(text, edits) {
  const lines = text.split("\n");
  const moved = [];
  for (const edit of edits) {
    const line = lines[edit.line - 1];
    if (edit.action === "replace") {
      // A report gives the name with its spaces tidied and its invisible characters dropped.
      const tidied = line.replace(INVISIBLE, "").replace(/\s+/g, " ");
      lines[edit.line - 1] = (line.includes(edit.card) ? line : tidied).replace(edit.card, () => edit.to);
    } else {
      lines[edit.line - 1] = withFewer(line, edit.count);
      if (edit.action === "move") moved.push(edit);
    }
  }
  return moved.reduce(addToZone, lines.filter((line) => line !== null)).join("\n");
}

// The line with that many copies less, or null if none is left.
function withFewer(line, copies) {
  const pattern = [LEADING_COUNT, TRAILING_COUNT].find((each) => each.test(line));
  const isCollectorNumber = pattern === TRAILING_COUNT && /\)\s+\d+\s*$/.test(line);
  const left = pattern && !isCollectorNumber ? Number(line.match(pattern)[2]) - copies : 0;
  return left > 0 ? line.replace(pattern, (_, before) => before + left) : null;
}

function addToZone(lines, { to, count, card }) {
  const header = to === "main" ? "Deck" : capitalized(to);
  const entry = `${count} ${card}`;
  const at = lines.findIndex((line) => line.trim().toLowerCase() === header.toLowerCase());
  if (at >= 0) return [...lines.slice(0, at + 1), entry, ...lines.slice(at + 1)];
  // The command zone ends at a blank line. Any other would take in the lines below it.
  return to === "commander" ? [header, entry, "", ...lines] : [...lines, "", header, entry];
}
