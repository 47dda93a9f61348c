// Each player's chance of winning through a game, with the mistakes marked and a cursor to drag.

import { fill, svg } from "../common/dom.js";
import { animal } from "../common/animals.js";
import { letter } from "../common/words.js";
import { markShape } from "./parts.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, EDGE] = [500, 132, 52, 8, 10];
const KEY_PITCH = 23;

const y = (chance) => EDGE + (1 - chance) * (HEIGHT - 2 * EDGE);

export class Graph {
  #cursor = svg("path", { class: "cursor", d: `M0 2V${HEIGHT - 2}` });

  /** `pick` gets the index of the stop that is pointed at. */
  constructor(element, { chances, stops, names }, pick) {
    const x = (moment) => LEFT + (moment / Math.max(chances.length - 1, 1)) * (WIDTH - LEFT - RIGHT);
    this.places = stops.map(({ moment }) => x(moment));
    const rule = (chance) => [
      svg("path", { class: "rule", d: `M${LEFT} ${y(chance)}H${WIDTH - RIGHT}` }),
      svg("text", { class: "scale", x: LEFT - 4, y: y(chance) + 4 }, 100 * chance),
    ];
    const line = (_, seat) => {
      const d = `M${chances.map((each, moment) => `${x(moment)} ${y(each[seat])}`).join("L")}`;
      const top = HEIGHT / 2 + 5 + KEY_PITCH * (seat - (names.length - 1) / 2);
      return svg(
        "g",
        { class: `seat-${seat}` },
        svg("path", { class: "casing", d }),
        svg("path", { class: "line", d }),
        svg("g", { transform: `translate(12 ${top}) scale(0.27)` }, animal(seat, letter(seat))),
      );
    };
    const mark = ({ moment, move }) =>
      move?.mark && markShape(move.mark, `translate(${x(moment)} ${y(chances[moment][move.seat])})`);
    const parts = [[0, 0.5, 1].map(rule), this.#cursor, names.map(line), stops.map(mark)];
    const picture = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" }, parts);
    fill(element, picture);

    const point = ({ clientX, buttons }) => {
      const { left, width } = picture.getBoundingClientRect();
      const gaps = this.places.map((place) => Math.abs(place - (WIDTH * (clientX - left)) / width));
      if (buttons === 1) pick(gaps.indexOf(Math.min(...gaps)));
    };
    element.onpointerdown = (down) => {
      element.setPointerCapture(down.pointerId);
      point(down);
    };
    element.onpointermove = (move) => element.hasPointerCapture(move.pointerId) && point(move);
  }

  show(stop) {
    this.#cursor.setAttribute("transform", `translate(${this.places[stop]} 0)`);
  }
}
