// The end of a game: who won, what each player practised, and what to do next.

import { crown } from "../board/theatre.js";
import { ask, onRefusal } from "../common/api.js";
import { button, fill, html, icon } from "../common/dom.js";
import { say } from "../common/speech.js";
import { badge, counted, wins } from "../common/words.js";
import { puzzleLink } from "../puzzles/address.js";

function practised(seat, name, sums, rules) {
  const box = html("div", { class: "practised" });
  const show = ({ lines, facts }) => {
    const link = html("a", { class: "button", href: puzzleLink({ rules, facts }) }, icon("puzzle"), "Puzzles on these");
    fill(box, html("h3", {}, badge(seat), name), html("p", {}, lines.join(" ")), facts && link);
    box.scrollIntoView({ block: "nearest" });
    say(`${name}: ${lines.join(" ")}`, { after: true });
  };
  ask("summary", { sums, rules }).then(
    show,
    onRefusal(({ message }) => fill(box, message)),
  );
  return box;
}

/** `tally` has the sums that each seat worked out. A `fresh` win has only just happened. */
export function showEnding({ panel, view, ticket, tally, menu }, fresh) {
  const { names, player, turns, rules } = view;
  const buttons = [
    button("Play again", menu.setup, { class: "primary" }),
    button("Review the game", () => menu.review(ticket)),
  ];
  panel.show({
    seat: player,
    moment: "over",
    title: wins(names[player]),
    prompt: `The game took ${counted(turns, "turn")} in all.`,
    controls: [
      html("div", { class: "ending" }, buttons),
      tally.map((sums, seat) => sums.length > 0 && practised(seat, names[seat], sums, rules.word)),
    ],
  });
  panel.board.trace();
  crown(player, names[player], fresh);
}
