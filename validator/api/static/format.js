// Shows a format's parameters as fields, and its rules in words.
import { byId, capitalized, element, soft } from "./dom.js";

export function showParameters(format) {
  const switchesLast = (first, second) => (first.type === "boolean") - (second.type === "boolean");
  byId("parameters").replaceChildren(...[...format.parameters].sort(switchesLast).map(field));
}

export function showRules(format) {
  byId("rules-title").textContent = `The rules of ${format.name}`;
  byId("description").textContent = format.description;
  const item = (rule) => {
    const notes = [rule.severity !== "error" && rule.severity, rule.reference, rule.as_of && `as of ${rule.as_of}`];
    return element("li", {}, `${rule.description} `, soft(notes.filter(Boolean).join(" · ")));
  };
  byId("rules").replaceChildren(...format.rules.filter((rule) => rule.applies).map(item));
}

export function readParameters() {
  const inputs = [...byId("parameters").querySelectorAll("[name]")];
  const pairs = inputs.map((input) => [input.name, input.type === "checkbox" ? input.checked : input.value.trim()]);
  return Object.fromEntries(pairs.filter(([, value]) => value !== ""));
}

function field(parameter) {
  const title = capitalized(parameter.name.replaceAll("_", " "));
  const input = Object.assign(control(parameter), { name: parameter.name });
  const help = soft(parameter.description);
  if (parameter.type === "boolean") return element("label", { className: "field switch" }, input, title, help);
  return element("label", { className: parameter.type === "decklist" ? "field wide" : "field" }, title, input, help);
}

function control({ type, choices, min, max, default: usual }) {
  if (type === "boolean") return element("input", { type: "checkbox", checked: Boolean(usual) });
  if (type === "decklist") return element("textarea", { rows: 3, spellcheck: false });
  if (choices.length) {
    const option = (value) => element("option", { value, selected: value === usual }, value || "not chosen");
    return element("select", {}, (usual === null ? ["", ...choices] : choices).map(option));
  }
  const input = element("input", { value: usual ?? "", placeholder: "not chosen" });
  return type === "integer" ? Object.assign(input, { type: "number", min: min ?? 0, max: max ?? "" }) : input;
}
