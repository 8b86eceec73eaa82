// The formats that the deck is legal in, and the first reason against each of the others.
import { button, element, showIn, soft } from "../common/dom.js";
import { nameOf } from "../common/format.js";
import { ask } from "../common/service.js";
import { counted } from "../common/words.js";
import { customCards } from "./custom-cards.js";
import { onTheDay } from "./deck.js";
import { listText } from "./editor.js";

export async function showFormats(choose, call) {
  const { results, unavailable } = await ask("v1/legality", { ...call, body: { decklist: listText(), brief: true, ...onTheDay() } });
  const row = (id, reason) => element("li", {}, button(nameOf(id), () => choose(id), { className: "small" }), soft(reason));
  const panel = (title, ...rest) => element("section", { className: "panel" }, element("h2", {}, title), rest);
  const legal = results.filter((each) => each.legal).map(({ format }) => button(nameOf(format), () => choose(format)));
  const others = [
    ...results.filter((each) => !each.legal).map(({ format, reason }) => row(format, reason)),
    ...unavailable.map(({ format, reason }) => row(format, reason)),
  ];
  const terms = `Each with its usual settings${customCards().length ? ", and without your custom cards" : ""}.`;
  showIn(
    "formats",
    panel(`Legal in ${counted(legal.length, "format")}`, soft(terms), element("div", { className: "actions" }, legal)),
    panel("The other formats", element("ul", { className: "rows reasons" }, others)),
  );
}
