// After the game: the moves that cost the most, each shown on a board beside the best one.

import { ask, latestOnly, onRefusal } from "../common/api.js";
import { Board } from "../board/board.js";
import { $, button, fill, html } from "../common/dom.js";
import { badge, certainty, counted, percent } from "../common/words.js";

const begin = latestOnly();
let board;

function showMistakes({ mistakes, exact, decisions }, { names, rules, position }) {
  const choose = (chosen) => {
    const { pawns, played, best } = mistakes[chosen];
    rows.forEach((row, i) => row.setAttribute("aria-pressed", i === chosen));
    board.show(pawns, names, rules.pawns);
    board.trace({ played: played.hops, best: best.hops });
  };
  const line = (kind, label, { words }) =>
    html("span", { class: `route ${kind}` }, html("small", {}, label), words);
  const rows = mistakes.map(({ seat, turn, loss, played, best, reason }, i) => {
    const title = html(
      "span",
      { class: "title" },
      badge(seat),
      html("span", {}, `${names[seat]}, turn ${turn}`),
      html("b", {}, `−${percent(loss, 1)}`),
    );
    const routes = [line("played", "Played ", played), line("best", "Best ", best)];
    return button([title, routes, reason && html("small", {}, reason)], () => choose(i));
  });
  const verdict = mistakes.length
    ? "These gave away the most chance of winning."
    : "None gave anything away. Well climbed!";
  const summary = `${counted(decisions, "move")} checked. ${verdict}`;
  fill($("review-list"), html("p", {}, summary, " ", certainty(exact)), rows);
  if (mistakes.length) choose(0);
  else board.show(position.pawns, names);
}

export function openReview(spaces, ticket, view) {
  const say = (message) => fill($("review-list"), html("p", {}, message));
  board ??= new Board($("review-board"), spaces);
  board.show(view.position.pawns, view.names, view.rules.pawns);
  board.trace();
  say("Looking back over the game…");
  $("review").showModal();
  ask("review", ticket, begin()).then(
    (review) => showMistakes(review, view),
    onRefusal(({ message }) => say(message)),
  );
}
