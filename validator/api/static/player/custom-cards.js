// The custom cards. Their JSON is what counts, and the form writes to it.
import { button, byId, element, showIn, soft } from "../common/dom.js";
import { Refusal } from "../common/service.js";
import { say } from "../common/status.js";

const box = byId("custom-cards");
const form = byId("card-form");
const inputs = [...form.querySelectorAll("[name]")];
let editing = null;
let onChange = () => {};

export const cardsText = () => box.value;

export function customCards() {
  const cards = parsed();
  if (cards) return cards;
  byId("custom").open = byId("custom-json").open = true;
  throw new Refusal("The custom cards are not a JSON list of cards. Correct or clear them, under Custom cards.");
}

export function startCustomCards(listener) {
  onChange = listener;
}

export function setCardsText(text) {
  box.value = text;
  redraw();
}

export function editCard(name) {
  const at = parsed().findIndex((card) => card.name === name);
  byId("custom").open = true;
  edit(at);
}

export const isCustom = (name) => Boolean(parsed()?.some((card) => card.name === name));

function parsed() {
  try {
    const cards = JSON.parse(box.value.trim() || "[]");
    return cards.every((card) => card?.constructor === Object) ? cards : null;
  } catch {
    return null;
  }
}

function store(cards) {
  setCardsText(cards.length ? JSON.stringify(cards, null, 2) : "");
  onChange();
  inputs[0].focus();
}

// Undo covers only the list. The offer goes with the next change, so `cards` is never out of date.
function remove(cards, at) {
  store(cards.toSpliced(at, 1));
  say([`Deleted ${cards[at].name ?? "the card"}. `, button("Put it back", () => store(cards), { className: "small" })]);
}

function edit(at) {
  editing = at;
  for (const input of inputs) input.value = parsed()[at][input.name] ?? "";
  byId("save-card").textContent = "Save card";
  inputs[0].focus();
}

function redraw() {
  const cards = parsed();
  const item = ({ name, type_line, mana_cost }, at) =>
    element(
      "li",
      {},
      element("span", {}, `${name ?? ""} `, soft([mana_cost, type_line].filter(Boolean).join(" "))),
      button("Edit", () => edit(at), { ariaLabel: `Edit ${name}` }),
      button("Delete", () => remove(cards, at), { ariaLabel: `Delete ${name}` }),
    );
  showIn("card-list", cards?.map(item));
  showIn("custom-count", cards ? cards.length && ` (${cards.length})` : " (cannot be read)");
  // Saving a card would overwrite JSON that its writer has yet to mend.
  byId("save-card").disabled = !cards;
  if (editing !== null) form.reset();
}

form.onreset = () => {
  editing = null;
  byId("save-card").textContent = "Add card";
};

form.onsubmit = (event) => {
  event.preventDefault();
  const cards = parsed();
  // Fields that the form lacks are kept.
  const card = { ...cards[editing] };
  for (const { name, value } of inputs) card[name] = value.trim() || undefined;
  cards[editing ?? cards.length] = card;
  form.reset();
  store(cards);
};

box.oninput = () => {
  redraw();
  onChange();
};
