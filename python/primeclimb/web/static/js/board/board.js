// A board, with what is drawn over its tiles: pawns, lit spaces, arrows and the overlay.

import { fill, once, svg } from "../common/dom.js";
import { CAMP_WIDTH, HEIGHT, START, SUMMIT, WIDTH, at, centre, layout } from "./geometry.js";
import { Pawns } from "./pawns.js";
import { scenery, tiles } from "./tiles.js";
import { percent, places } from "../common/words.js";

const SHADES = 7;
const FINGER_PX = 44;

function arrow({ source, target }, kind) {
  const [from, to] = [centre(source), centre(target)];
  const bend = { x: (from.x + to.x) / 2 + (to.y - from.y) / 6, y: (from.y + to.y) / 2 - (to.x - from.x) / 6 };
  const shortOf = (end, gap) => {
    const share = gap / Math.hypot(bend.x - end.x, bend.y - end.y);
    return { x: end.x + share * (bend.x - end.x), y: end.y + share * (bend.y - end.y) };
  };
  const [tail, tip] = [shortOf(from, 26), shortOf(to, 44)];
  const line = `M${tail.x} ${tail.y}Q${bend.x} ${bend.y} ${tip.x} ${tip.y}`;
  const angle = (Math.atan2(to.y - bend.y, to.x - bend.x) * 180) / Math.PI;
  return svg(
    "g",
    { class: `arrow ${kind}` },
    svg("path", { class: "casing", d: line }),
    svg("path", { class: "head", d: "M16 0-16-19v38z", transform: `${at(tip)} rotate(${angle})` }),
    svg("path", { class: "line", d: line }),
  );
}

/** A rounded box just larger than the space's tile. */
function outline(space, attributes) {
  const { x, y } = centre(space);
  const [wide, high, rx] = { [START]: [CAMP_WIDTH / 2 + 7, 48, 48], [SUMMIT]: [68, 68, 26] }[space] ?? [
    52, 52, 20,
  ];
  return svg("rect", { x: x - wide, y: y - high, width: 2 * wide, height: 2 * high, rx, ...attributes });
}

/** A label on the top edge of its own tile, above the number. */
function label(space, text) {
  const { x, y } = centre(space);
  const width = Math.min(98, 24 + 17 * text.length);
  const top = y - ({ [START]: 49, [SUMMIT]: 68 }[space] ?? 56);
  return svg(
    "g",
    { class: text.length > 4 ? "label long" : "label", "data-space": space },
    svg("rect", { x: x - width / 2, y: top, width, height: 30, rx: 15 }),
    svg("text", { x, y: top + 24.5 }, text),
  );
}

export class Board {
  pawns = new Pawns();
  #arrows = svg("g", { class: "arrows" });
  #scenery = scenery();
  #ground = svg("g");
  #flag = svg("g", { class: "flag" });
  #rings = svg("g");
  #raised = svg("g", { class: "lit" });
  #reaches = svg("g");
  #labels = svg("g", { class: "labels" });
  #tiles;

  /** `element` is an empty `<svg>`, and `spaces` the catalog's colours of each space. */
  constructor(element, spaces) {
    Object.assign(this, { element, spaces });
    this.#tiles = tiles(spaces);
    element.classList.add("board");
    element.setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT}`);
    const veil = svg("rect", { class: "veil", width: WIDTH, height: HEIGHT });
    fill(this.#ground, this.#tiles);
    fill(
      element,
      this.#scenery,
      this.#ground,
      veil,
      this.#rings,
      this.#raised,
      this.#flag,
      this.#reaches,
      this.#arrows,
      this.pawns.layer,
      this.#labels,
    );
  }

  /** `each` is how many pawns a player has. */
  show(pawns, names, each = this.pawns.each) {
    this.pawns.each = each;
    this.pawns.place(pawns);
    const where = pawns.map((pair, seat) => `${names[seat]} on ${places(pair.slice(0, each))}.`);
    this.element.setAttribute("aria-label", ["The board.", ...where].join(" "));
  }

  /** Make the board a hundred square, or a zigzag. Arrows and lit spaces must then be drawn again. */
  layOut(square) {
    if (square === layout.square) return;
    layout.square = square;
    this.#scenery.replaceWith((this.#scenery = scenery()));
    this.#tiles.forEach((tile, space) => tile.setAttribute("transform", at(centre(space))));
  }

  /** Whether the spaces are so small on this screen that a finger can miss. */
  get isSmall() {
    return ((centre(2).x - centre(1).x) * this.element.getBoundingClientRect().width) / WIDTH < FINGER_PX;
  }

  /** Mark the space to aim for, or with `null` none. */
  flag(space) {
    fill(this.#flag);
    if (space === null) return;
    const { x, y } = centre(space);
    const star = svg("use", { class: "star", href: "icons.svg#star", x: x + 20, y: y - 76, width: 58, height: 58 });
    fill(this.#flag, outline(space, { class: "casing" }), outline(space, { "data-space": space }), star);
  }

  /** Draw routes, given as `{kind: hops}`, in place of any that are there. */
  trace(routes = {}) {
    const moving = ({ source, target }) => source !== target;
    fill(
      this.#arrows,
      Object.entries(routes).map(([kind, hops]) => hops.filter(moving).map((hop) => arrow(hop, kind))),
    );
  }

  /** Light each choice's `target`, with its `mark` if it has one. With `choose`, a tap on the space takes it. */
  light(choices, choose) {
    // Of two steps to one space, the first stands for both.
    const lit = choices.filter(
      ({ target }, i) => target !== null && choices.findIndex((other) => other.target === target) === i,
    );
    this.element.classList.toggle("choosing", lit.length > 0);
    this.#ground.append(...this.#raised.children);
    fill(
      this.#raised,
      lit.map(({ target }) => this.#tiles[target]),
    );
    fill(
      this.#rings,
      lit.map(({ target }) => outline(target, { class: "ring" })),
    );
    fill(
      this.#labels,
      lit.map(({ target, mark }) => mark && label(target, mark)),
    );
    const reach = (choice) =>
      outline(choice.target, { class: "light", "data-step": choice.text, onclick: () => choose(choice) });
    fill(this.#reaches, choose && lit.map(reach));
  }

  /** Let any space be tapped, lit or not, until the next `light`. */
  listen(tap, lit = []) {
    this.light(lit);
    const reach = (_, space) =>
      outline(space, { class: "spot", "data-spot": space, onclick: once(() => tap(space)) });
    fill(this.#reaches, this.#tiles.map(reach));
  }

  /** Shade each tile by its rank among these chances and print the chance on it; no chances, no overlay. */
  shade(chances, marked = []) {
    const ranked = (chances ?? []).filter((chance) => chance !== null).sort((a, b) => a - b);
    this.element.classList.toggle("shaded", Boolean(chances));
    this.#tiles.forEach((tile, space) => {
      const chance = chances?.[space] ?? null;
      tile.querySelector(".chance")?.remove();
      delete tile.dataset.shade;
      if (chance === null) return;
      tile.dataset.shade = Math.floor((SHADES * ranked.indexOf(chance)) / ranked.length);
      const kind = marked.includes(space) ? "chance marked" : "chance";
      tile.append(svg("text", { class: kind, y: space === SUMMIT ? 38 : 33 }, percent(chance)));
    });
  }
}
