// Each seat's pawn is an animal, so that its outline tells it apart as well as its colour.
// A head fits the part of a tile above the colours, and its ears reach no other tile.

import { svg } from "./dom.js";

const HEAD = "M-37-7C-37-28-22-39 0-39S37-28 37-7C37 10 24 16 0 16S-37 10-37-7Z";

const ANIMALS = [
  { name: "cat", ear: "M36-16 35-52 9-37Z", eye: [13, -26] },
  { name: "frog", ear: "M6-39a14 14 0 1 1 28 0 14 14 0 0 1-28 0Z", eye: [20, -40] },
  { name: "rabbit", ear: "M6-36C8-52 30-58 38-53 42-46 36-32 24-26Z", eye: [13, -26] },
  { name: "panda", ear: "M14-36a14 14 0 1 1 28 0 14 14 0 0 1-28 0Z", eye: [13, -26] },
];

/** The seat's animal, with `text` for a muzzle. */
export function animal(seat, text) {
  const { name, ear, eye } = ANIMALS[seat];
  const both = (draw) => [1, -1].map(draw);
  return svg(
    "g",
    { class: `animal ${name} seat-${seat}` },
    both((side) => svg("path", { class: "ear", d: ear, transform: `scale(${side} 1)` })),
    svg("path", { class: "head", d: HEAD }),
    both((side) => svg("circle", { class: "eye", cx: side * eye[0], cy: eye[1], r: 4.2 })),
    svg("text", { y: 8 }, text),
  );
}
