// Dice and cards.

import { html, svg } from "../common/dom.js";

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
