export const byId = (id) => document.getElementById(id);

// Children are appended as nodes or as text, never parsed, so a card's name cannot become markup.
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter(Boolean));
  return node;
}

export const button = (label, onclick, className = "") =>
  element("button", { type: "button", onclick, className }, label);

export const soft = (text) => element("span", { className: "soft" }, text);
export const counted = (amount, noun) => `${amount} ${noun}${amount === 1 ? "" : "s"}`;
export const capitalized = (text) => text[0].toUpperCase() + text.slice(1);
