// What the review found: the mistakes, each to look at or retry, and each player's luck and skill.

import { $, button, fill, html } from "../common/dom.js";
import { badge, certainty, counted, percent } from "../common/words.js";
import { gameLink } from "./address.js";
import { markIcon, points } from "./parts.js";

const PARTS = [
  ["luck", "Luck: own rolls and cards"],
  ["skill", "Skill: own moves"],
  ["rivals_luck", "Rivals' luck"],
  ["rivals_skill", "Rivals' moves"],
  ["corrections", "Corrections"],
];
const HOW =
  "In points of winning chance. Luck compares each roll and card with the average, and skill each move with the best.";

function mistakes({ stops, names, exact, sums }, study) {
  const row = ({ turn, move, stop }) => {
    const face = [
      markIcon(move.mark),
      html("span", { class: "what" }, html("b", {}, `Turn ${turn}: ${move.mark}`), html("small", {}, move.steps)),
      html("b", {}, points(-move.loss)),
    ];
    const look = () => {
      study.goTo(stop);
      scrollTo(0, 0);
    };
    const retry = button("Retry", () => study.retry(stop), { "aria-label": `Retry turn ${turn}` });
    return html("li", {}, button(face, look), retry);
  };
  const player = (name, seat) => {
    if (sums.includes(seat)) {
      const href = gameLink(study.game.record, "highlights");
      return [html("h2", {}, badge(seat), name), html("a", { class: "button", href }, "Best move and missed chances")];
    }
    const own = stops.map((each, stop) => ({ ...each, stop })).filter(({ move }) => move?.seat === seat);
    const marked = own.filter(({ move }) => move.mark).sort((a, b) => b.move.loss - a.move.loss);
    const count = `${marked.length || "none"} of ${counted(own.length, "move")} marked`;
    return [html("h2", {}, badge(seat), name, html("small", {}, count)), html("ol", {}, marked.map(row))];
  };
  return [html("p", {}, "The costliest first, in points of winning chance. ", certainty(exact)), names.map(player)];
}

function accounts({ accounts: all, names, exact }) {
  const row = (label, cell, kind) =>
    html(
      "tr",
      { class: kind },
      html("th", { scope: "row" }, label),
      all.map((account) => html("td", {}, cell(account))),
    );
  const head = (name, seat) => html("th", { scope: "col" }, badge(seat), html("span", {}, name));
  const parts = PARTS.filter(([part]) => part !== "corrections" || all.some((account) => account[part]));
  const body = [
    row("Chance at the start", ({ start }) => percent(start, 1), "total"),
    parts.map(([part, words]) => row(words, (account) => points(account[part]))),
    row("Chance at the end", ({ end }) => percent(end, 1), "total"),
  ];
  const heads = html("tr", {}, html("td"), names.map(head));
  const table = html("table", {}, html("thead", {}, heads), html("tbody", {}, body));
  return [table, html("p", {}, HOW, " ", certainty(exact))];
}

export function showReport(review, study) {
  fill($("mistakes"), mistakes(review, study));
  fill($("luck"), accounts(review));
  $("tab-mistakes").hidden = $("tab-luck").hidden = false;
}

export function hideReport() {
  $("tab-mistakes").hidden = $("tab-luck").hidden = true;
}
