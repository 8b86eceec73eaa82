// Keeps the player's work in the browser, or in a link's fragment. Neither reaches the service.
const KEY = "deck-validator";
// A tab keeps its own deck, and a new tab starts from the last one that any tab had.
const STORES = ["sessionStorage", "localStorage"];

export function save(work) {
  for (const store of STORES) {
    try {
      window[store].setItem(KEY, JSON.stringify(work));
    } catch {
      // The store is full or switched off, and the page works without it.
    }
  }
}

export function restore() {
  try {
    return checked(JSON.parse(STORES.map((store) => window[store].getItem(KEY)).find(Boolean)));
  } catch {
    return checked({});
  }
}

// Compressed, so that a hundred cards still fit in a chat message.
export async function toFragment(work) {
  const bytes = await through(new CompressionStream("deflate"), JSON.stringify(work)).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
  return `#deck=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export const holdsDeck = (fragment) => fragment.startsWith("#deck=");

// Null if the link is damaged.
export async function fromFragment(fragment) {
  try {
    const base64 = fragment.split("=")[1].replaceAll("-", "+").replaceAll("_", "/");
    const bytes = Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
    return checked(await through(new DecompressionStream("deflate"), bytes).json());
  } catch {
    return null;
  }
}

const through = (stream, content) => new Response(new Blob([content]).stream().pipeThrough(stream));

function checked({ list = "", format = "", parameters = {}, cards = "" }) {
  return { list: `${list}`, format: `${format}`, parameters: { ...parameters }, cards: `${cards}` };
}
