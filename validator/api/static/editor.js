// The list's text box, with numbered lines behind it that findings can mark.
import { byId, element } from "./dom.js";

const box = byId("decklist");
const marks = byId("marks");
const MOST_NUMBERED_LINES = 5000;

const follow = () => (marks.style.transform = `translateY(${-box.scrollTop}px)`);
box.addEventListener("scroll", follow);

export function markLines(findings) {
  const severities = new Map();
  for (const finding of [...findings].reverse()) {
    if (finding.severity === "info") continue;
    for (const line of finding.lines) severities.set(line, finding.severity);
  }
  const length = Math.min(box.value.split("\n").length, MOST_NUMBERED_LINES);
  const row = (_, index) => element("div", { className: severities.get(index + 1) ?? "" });
  marks.replaceChildren(...Array.from({ length }, row));
  follow();
}

export function goToLine(number) {
  const lines = box.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + (lines[number - 1] ?? "").length);
  box.scrollTop = (marks.children[number - 1]?.offsetTop ?? 0) - box.clientHeight / 2;
}
