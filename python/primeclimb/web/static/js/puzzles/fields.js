// The controls that choose a set of puzzles, on their page and in the Print dialog.

import { html } from "../common/dom.js";
import { settings } from "../common/storage.js";

const KINDS = [
  ["", "A mixture"],
  ["reach", "Reach a space"],
  ["bump", "Bump a rival"],
  ["win", "Win the game"],
  ["best", "Find the best move"],
];

export const field = (label, control) => html("label", {}, label, control);

export function select(name, options, chosen) {
  const option = ([value, words]) => html("option", { value, selected: value === String(chosen ?? "") }, words);
  return html("select", { name }, options.map(option));
}

/** The family's games, the other presets, the house rules that were last made, and the `chosen` ones. */
export function rulesField({ games, presets }, chosen, title = "These rules") {
  const own = settings.houseRules ? [{ ...settings.houseRules, title: "Our house rules" }] : [];
  const all = [...games, ...presets, ...own, { rules: chosen, title }];
  const distinct = all.filter(({ rules }, i) => all.findIndex((other) => other.rules === rules) === i);
  const options = distinct.map(({ rules, title }) => [rules, title]);
  return field("Rules", select("rules", options, chosen));
}

export function puzzleFields({ puzzles }, { level, kind, seed }) {
  const levels = Object.entries(puzzles.levels).map(([number, words]) => [number, `${number}: ${words}`]);
  const box = html("input", {
    name: "seed",
    value: seed,
    inputmode: "numeric",
    pattern: "\\s*-?[0-9]*\\s*",
    maxlength: 20,
    title: "A whole number",
    placeholder: "Any",
    autocomplete: "off",
  });
  return [
    field("Level", select("level", [["", "Easy to hard"], ...levels], level)),
    field("Kind", select("kind", KINDS, kind)),
    field("Set number (seed)", box),
  ];
}

/** Puzzles on missed `facts` stay so until a level or a kind is picked. */
export function chosenIn({ elements: { rules, level, kind, seed } }, facts) {
  return {
    rules: rules.value,
    seed: seed.value.trim() || null,
    level: Number(level.value) || null,
    kind: kind.value || null,
    facts: level.value || kind.value ? null : (facts ?? null),
  };
}
