// Dice, cards, and a pawn to pick.

import { button, html, svg } from "../common/dom.js";
import { badge, spaceName, whose } from "../common/words.js";

/** The coloured rim of a die, as a square for six faces and else a gem. */
const rim = (faces) => (faces === 6 ? "M0-36H36V36H-36V-36Z" : "M38 0V17L0 41-38 17V-17L0-41 38-17Z");

/** A die, rimmed with the colours of its number. `spaces` is the catalog's; with no value it is not yet rolled. */
export function die(value, spaces, faces) {
  const patches = value ? spaces[value] : [{ color: "grey" }];
  const gap = patches.length > 1 ? 0.01 * patches.length : 0;
  const arc = ({ color }, i) =>
    svg("path", {
      class: `rim ${color}`,
      d: rim(faces),
      pathLength: patches.length,
      "stroke-dasharray": gap ? `${1 - 2 * gap} ${patches.length}` : null,
      "stroke-dashoffset": -i - gap,
    });
  return svg(
    "svg",
    { class: "die", viewBox: "-54 -54 108 108", "aria-hidden": "true" },
    svg("path", { class: "body", d: rim(faces) }),
    patches.map(arc),
    svg("text", { y: 18, "font-size": value > 9 && 43 }, value ?? "?"),
  );
}

/** A card's face, from one of the view's `cards`. */
export const card = ({ emblem, title, text }) =>
  html("div", { class: "card" }, html("b", {}, emblem), html("strong", {}, title), html("p", {}, text));

/** The same card, small enough for a button. */
export const smallCard = ({ emblem, title }) => [html("b", { "aria-hidden": "true" }, emblem), html("span", {}, title)];

export const samePawn = (a, b) => Boolean(a && b) && a.seat === b.seat && a.space === b.space;

export const pawnButton = (pawn, names, chosen, pick) =>
  button([badge(pawn.seat), spaceName(pawn.space)], () => pick(pawn), {
    "aria-label": `${whose(names[pawn.seat])} pawn on ${spaceName(pawn.space)}`,
    "aria-pressed": String(samePawn(pawn, chosen)),
  });
