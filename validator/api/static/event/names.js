// Names that no card was found for. Settling one makes it a nickname for every list.
import { button, byId, element, showIn, option, soft } from "../common/dom.js";
import { ask, newestOnly } from "../common/service.js";
import { say } from "../common/status.js";
import { counted } from "../common/words.js";

const MOST_SHOWN = 20;
const OFFERED = 8;

const nicknames = new Map();
// What was typed beside each name, since every answer draws the fields anew.
const drafts = new Map();
const complete = newestOnly();
const lookUp = newestOnly({ onRefusal: say });

export const settledNames = () => JSON.stringify(Object.fromEntries(nicknames));

export function showNames(unread, onChange) {
  const done = (words) => {
    byId("notice").focus({ preventScroll: true });
    onChange();
    say(words);
  };
  const settledItem = ([name, card]) => {
    const undo = () => nicknames.delete(name) && done(`"${name}" is no longer read as ${card}.`);
    return element("li", {}, element("span", {}, `"${name}" is read as ${card}`), button("Undo", undo, { ariaLabel: `Undo ${name}` }));
  };
  const more = unread.length - MOST_SHOWN;
  byId("names").hidden = !unread.length && !nicknames.size;
  byId("names-title").textContent = `${counted(unread.length, "name")} not read`;
  showIn(
    "unread",
    unread.slice(0, MOST_SHOWN).map((each) => unreadItem(each, done)),
    more > 0 && element("li", {}, soft(`${counted(more, "more name")} will follow as these are settled.`)),
    [...nicknames].map(settledItem),
  );
}

function unreadItem({ name, players, suggestion }, done) {
  const label = element("span", {}, `"${name}" `, soft(counted(players, "player")));
  const input = element("input", { value: drafts.get(name) ?? suggestion ?? "", required: true, ariaLabel: `The card meant by ${name}` });
  input.setAttribute("list", "card-names");
  input.oninput = () => {
    drafts.set(name, input.value);
    complete(async (call) => showIn("card-names", (await cardsLike(input.value, call)).map((card) => option(card, card))));
  };
  const onsubmit = (event) => {
    event.preventDefault();
    say("Working…");
    lookUp(async (call) => {
      const written = input.value.trim();
      const card = (await cardsLike(written, call)).find((each) => each.toLowerCase() === written.toLowerCase());
      if (!card) return say(`No card is named "${written}". Choose one of the names that are offered as you type.`);
      nicknames.set(name, card);
      done(`"${name}" is now read as ${card} in every list.`);
    });
  };
  const form = element("form", { onsubmit }, input, element("button", { ariaLabel: `Settle ${name}` }, "Settle"));
  return element("li", {}, label, form);
}

async function cardsLike(q, call) {
  const { cards } = await ask(`v1/cards?${new URLSearchParams({ q, limit: OFFERED })}`, call);
  return cards.map(({ name }) => name);
}
