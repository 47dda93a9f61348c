// The address names the position. A game arrives in it too, and then lives in the tab's history entry.

import { replaceAddress } from "../common/history.js";

const GAME = "game=";

export const gameLink = (record, page = "analysis") => `${page}.html#${GAME}${encodeURIComponent(record)}`;

/** `game` is the open game's `record` and the `stop` that it is at, for a reload. */
export const rememberPlace = (state, game) =>
  replaceAddress({ state, game }, `#${state.replaceAll(" ", "&")}`);

/** The `state` and the `game` that the address asks for, either of which may be missing. */
export function addressed() {
  // Unlike `decodeURIComponent`, this passes a stray % on, for the server to refuse by name.
  const escaped = location.hash.slice(1).replaceAll("+", "%2B").replaceAll("&", "+");
  const text = new URLSearchParams(`text=${escaped}`).get("text");
  if (text.startsWith(GAME)) return { game: { record: text.slice(GAME.length) } };
  return { state: text, game: history.state?.state === text ? history.state.game : null };
}
