// The list of players, with their pawns and cards.

import { $, fill, html } from "../common/dom.js";
import { badge, places } from "../common/words.js";

export function showPlayers({ names, rules, cards }, bots, position, active) {
  const held = (name) => html("span", { class: "tag", title: cards[name].text }, cards[name].title);
  const player = (name, seat) =>
    html(
      "li",
      { class: `seat-${seat}`, "aria-current": seat === active && "true" },
      badge(seat),
      html("span", { class: "name", title: name }, name, bots[seat] && html("small", {}, " bot")),
      html("span", { class: "spaces" }, places(position.pawns[seat].slice(0, rules.pawns))),
      html(
        "span",
        { class: "hand" },
        position.restricted.includes(seat) && html("span", { class: "tag warning" }, "restricted"),
        position.hands[seat].map(held),
      ),
    );
  fill($("players"), names.map(player));
}
