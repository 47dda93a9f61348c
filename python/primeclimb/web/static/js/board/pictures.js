// Pictures for the steps of help with a sum. The words beside them say as much, so screen readers skip them.

import { html, svg } from "../common/dom.js";
import { SIGNS } from "../common/words.js";

const WIDE = 400;

/** A number's colours in a row, from the catalog's patches or the help's pieces. */
export const chips = (pieces) =>
  html(
    "span",
    { class: "chips" },
    (pieces.length ? pieces : [{ color: "grey" }]).map(({ prime, color, leaving }) =>
      html("i", { class: `${color}${leaving ? " leaving" : ""}` }, prime),
    ),
  );

const canvas = (height, ...shapes) => svg("svg", { viewBox: `0 0 ${WIDE} ${height}` }, shapes);

const colors = ({ op, left, right, result }) => [chips(left), SIGNS[op], chips(right), "=", chips(result)];

function hop(from, to, height, label) {
  const middle = (from + to) / 2;
  return [
    svg("path", { class: "hop", d: `M${from} 56Q${middle} ${56 - 2 * height} ${to} 56` }),
    label && svg("text", { class: "by", x: middle, y: 50 - height }, label),
  ];
}

/** The places of a line's spaces, lowest on the left. */
function along(start, end) {
  const low = Math.min(start, end);
  return (space) => 28 + ((WIDE - 56) * (space - low)) / Math.abs(end - start);
}

const rail = () => svg("path", { class: "rail", d: `M4 58H${WIDE - 4}` });

const stop = (x, label) => [
  svg("circle", { class: label === "?" ? "stop asked" : "stop", cx: x, cy: 58, r: label ? 6 : 2.5 }),
  svg("text", { x, y: 84 }, label),
];

function hops({ start, op, hops: lengths }) {
  const stops = [start];
  for (const length of lengths) stops.push(stops.at(-1) + (op === "+" ? length : -length));
  const x = along(start, stops.at(-1));
  return canvas(
    90,
    rail(),
    lengths.map((length, i) => hop(x(stops[i]), x(stops[i + 1]), 26, `${SIGNS[op]} ${length}`)),
    stops.map((space, i) => stop(x(space), i === lengths.length ? "?" : String(space))),
  );
}

function line({ ticks }) {
  const x = along(ticks[0].space, ticks.at(-1).space);
  return canvas(
    90,
    rail(),
    ticks.slice(1).map(({ space }, i) => hop(x(ticks[i].space), x(space), 16)),
    ticks.map(({ space, label }) => stop(x(space), label)),
  );
}

/** Rows of dots, in blocks of ten columns; what is left over after the tens has a colour of its own. */
function array({ rows, columns, parts }) {
  const gaps = Math.floor((columns - 1) / 10);
  const pitch = Math.min(22, 120 / rows, WIDE / (columns + gaps));
  const left = (WIDE - pitch * (columns + gaps - 1)) / 2;
  const dot = (_, i) => {
    const column = i % columns;
    return svg("circle", {
      class: column < parts[0] ? "dot" : "dot ones",
      cx: left + pitch * (column + Math.floor(column / 10)),
      cy: pitch * (Math.floor(i / columns) + 0.5),
      r: 0.38 * pitch,
    });
  };
  return columns > 0 && canvas(pitch * rows, Array.from({ length: rows * columns }, dot));
}

export function picture({ kind, picture: facts }) {
  const drawn = { colors, hops, line, array }[kind]?.(facts);
  return drawn && html("div", { class: "picture", "aria-hidden": "true" }, drawn);
}
