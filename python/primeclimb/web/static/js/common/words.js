// Small pieces of text that several parts of the page share.

import { animal } from "./animals.js";
import { html, svg } from "./dom.js";

export const letter = (seat) => "ABCD"[seat];

export const badge = (seat) =>
  svg("svg", { class: "badge", viewBox: "-45 -60 90 82", "aria-hidden": "true" }, animal(seat, letter(seat)));

export const SIGNS = { "+": "+", "-": "−", "*": "×", "/": "÷" };

export const SIGN_KEYS = { "+": "Plus", "-": "-", "*": "* x", "/": "/" };

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const spaceName = (space) => (space === 0 ? "Start" : String(space));

/** Where a player's pawns are. */
export const places = (spaces) =>
  spaces[0] === spaces[1] ? `${spaceName(spaces[0])} (both)` : spaces.map(spaceName).join(" and ");

export const whose = (name) => (name === "You" ? "Your" : `${name}'s`);

export const wins = (name) => (name === "You" ? "You win!" : `${name} wins!`);

/** Rounding never turns a chance into a certainty. */
export function percent(chance, digits = 0) {
  const least = 10 ** -digits;
  const shown =
    chance > 0 && chance < 1 ? Math.min(Math.max(100 * chance, least), 100 - least) : 100 * chance;
  return `${shown.toFixed(digits)}%`;
}

/** Says whether the figures beside it come from the solved game. */
export const certainty = (exact) =>
  html("span", { class: `tag ${exact ? "exact" : "estimate"}` }, exact ? "exact" : "estimate");
