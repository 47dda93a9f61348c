// Small things that the analysis board's panels share.

import { $, fill, svg } from "../common/dom.js";

/** Fill an element afresh. If the focus was in it, it goes to the control with the same id, or else to `spare`. */
export function redraw(element, children, spare = "button:enabled") {
  const focused = element.contains(document.activeElement) && document.activeElement;
  fill(element, children);
  if (!focused) return;
  const again = $(focused.id);
  (again && !again.disabled ? again : element.querySelector(spare))?.focus({ preventScroll: true });
}

/** A change in a chance of winning, in points out of 100. */
export function points(change) {
  const size = Math.abs(100 * change).toFixed(1);
  return Number(size) ? `${change < 0 ? "−" : "+"}${size}` : size;
}

export const capital = (word) => word[0].toUpperCase() + word.slice(1);

const SHAPES = {
  inaccuracy: "M-3.5 0a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0z",
  mistake: "M0-6 6 0 0 6-6 0z",
  blunder: "M-7.5-5.5h15L0 7.5z",
};

export const markShape = (mark, transform) => svg("path", { class: `mark ${mark}`, d: SHAPES[mark], transform });

export const markIcon = (mark) =>
  svg("svg", { class: "mark-icon", viewBox: "-9 -9 18 18", "aria-hidden": "true" }, markShape(mark));
