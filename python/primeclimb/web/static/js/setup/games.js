// A game to choose, as a card.

import { animal } from "../common/animals.js";
import { html, icon, svg } from "../common/dom.js";

/** A family's game has a pawn on its card, with the signs that it uses. */
const mascot = (seat, signs) =>
  html(
    "span",
    { class: "mascot", "aria-hidden": "true" },
    svg("svg", { viewBox: "-45 -60 90 82" }, animal(seat, "101")),
    signs,
  );

export function gameCard(game, { games }, choose) {
  const { rules, title, about, minutes, signs } = game;
  return html(
    "label",
    { class: "choice" },
    html("input", { type: "radio", name: "rules", value: rules, onchange: choose }),
    games.includes(game) && mascot(games.indexOf(game), signs),
    html("strong", {}, title),
    minutes && html("span", { class: "tag" }, icon("clock"), `about ${minutes} minutes`),
    html("small", {}, about),
  );
}
