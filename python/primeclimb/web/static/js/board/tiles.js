// The parts of the board that never change: the mountain, the trail and the tiles.

import { svg } from "../common/dom.js";
import { CAMP_WIDTH, HEIGHT, START, SUMMIT, WIDTH, at, centre, layout } from "./geometry.js";

const HALF = 44;
const STRIP_TOP = 19;
const ROUND = 13;
const OCTAGON = "M-21-42H21L42-21V21L21 42H-21L-42 21V-21Z";

export function scenery() {
  const shape = (name, d) => svg("path", { class: name, d });
  const turns = Array.from({ length: 100 }, (_, i) => centre(i + 1)).map(({ x, y }) => `L${x} ${y}`);
  const [camp, first, last, top] = [START, 1, 100, SUMMIT].map(centre);
  const zigzag = `M${camp.x} ${camp.y}H${first.x + 40}q-40 0-40-40${turns.join("")}V${top.y + 60}q0-40 40-40H${top.x}`;
  const rows = Array.from({ length: 10 }, (_, row) => `M${first.x} ${centre(10 * row + 1).y}H${last.x}`).join("");
  const peak = { transform: `translate(${top.x - WIDTH / 2} 0)` };
  return svg(
    "g",
    {},
    svg("rect", { class: "sky", width: WIDTH, height: HEIGHT }),
    svg("circle", { class: "sun", cx: 935, cy: 62, r: 32 }),
    shape("stars", "M40 40h0M255 30h0M330 72h0M405 26h0M640 34h0M715 66h0M790 24h0M860 84h0M1005 30h0"),
    shape("cloud", `M${layout.square ? 596 : 96} 70a17 17 0 0 1 8-32 27 27 0 0 1 51-6 19 19 0 0 1 28 12 13 13 0 0 1 0 26z`),
    shape("far", `M0 190 220 62l130 96 440-62 130 80 120-62V${HEIGHT}H0z`),
    svg(
      "g",
      peak,
      shape("peak", `M0 560 170 330l90-50L520 6l230 240 90 40 200 250 450 300V${HEIGHT}H0z`),
      shape("snow", "M520 6l138 144-52-12-38 26-48-24-50 24-36-26-52 13z"),
    ),
    shape("meadow", `M0 1146q260-30 520-4t520-10V${HEIGHT}H0z`),
    shape("trail", layout.square ? rows : zigzag),
  );
}

/** One patch of the strip. The outer ones follow the tile's rounded corners. */
function patch({ prime, color }, i, factors) {
  const width = (2 * HALF) / factors.length;
  const [left, right] = [-HALF + i * width, -HALF + (i + 1) * width];
  const [a, b] = [i === 0 ? ROUND : 0, i === factors.length - 1 ? ROUND : 0];
  const d = `M${left} ${STRIP_TOP}H${right}V${HALF - b}q0 ${b} ${-b} ${b}H${left + a}q${-a} 0 ${-a} ${-a}z`;
  return svg(
    "g",
    { class: `patch ${color}` },
    svg("path", { d }),
    prime && svg("text", { x: (left + right) / 2, y: 39 }, prime),
  );
}

function face(space, factors) {
  if (space === START) {
    const camp = { class: "face", x: -CAMP_WIDTH / 2, y: -41, width: CAMP_WIDTH, height: 82, rx: 41 };
    return [svg("rect", camp), svg("text", { class: "number", y: 13 }, "Start")];
  }
  const { prime, color } = factors[0];
  if (prime === space) {
    const size = space === SUMMIT ? "scale(1.3)" : null;
    return svg(
      "g",
      { class: `prime ${space === SUMMIT ? "summit" : color}`, transform: size },
      svg("path", { class: "face", d: OCTAGON }),
      svg("path", { class: "facet", d: OCTAGON, transform: "scale(0.9)" }),
      svg("text", { class: "number", y: 14 }, space),
    );
  }
  return [
    svg("rect", { class: "face", x: -HALF, y: -HALF, width: 2 * HALF, height: 2 * HALF, rx: ROUND }),
    factors.map(patch),
    svg("text", { class: "number", y: 3 }, space),
  ];
}

function caption(space, factors) {
  if (factors[0].prime === space) return `${space} is prime`;
  return factors[0].prime ? `${space} = ${factors.map(({ prime }) => prime).join(" × ")}` : String(space);
}

export const tiles = (spaces) =>
  spaces.map((factors, space) =>
    svg(
      "g",
      { class: "tile", "data-space": space, transform: at(centre(space)) },
      svg("title", {}, caption(space, factors)),
      face(space, factors),
    ),
  );
