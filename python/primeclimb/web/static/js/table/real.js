// Beside a real board: asking what the dice showed and which card was drawn.

import { die } from "../board/pieces.js";
import { announce } from "../common/announce.js";
import { button, group, html } from "../common/dom.js";
import { whose } from "../common/words.js";

/** Two taps, or two keys, name the dice. The key 0 is 10, as on the die. */
export function askRoll({ panel, view }, recap, tell, first = null) {
  const { names, player, rules } = view;
  const name = (value) => {
    if (first !== null) return tell({ dice: [first, value] });
    askRoll({ panel, view }, recap, tell, value);
    announce(panel.words);
  };
  const face = (_, i) =>
    button(die(i + 1, panel.board.spaces, rules.die), () => name(i + 1), {
      class: "held",
      "aria-label": String(i + 1),
      "aria-keyshortcuts": String((i + 1) % 10),
    });
  const again = () => askRoll({ panel, view }, recap, tell);
  panel.show({
    seat: player,
    title: `${whose(names[player])} turn`,
    prompt: first === null ? "Roll, and pick what one die shows." : `${first}, and the other die?`,
    controls: [
      group("What the die shows", "faces", Array.from({ length: rules.die }, face)),
      first === null ? html("p", { class: "recap" }, recap) : button(`Not ${first}`, again),
    ],
    focus: [".faces button"],
  });
}

export function askCard({ panel, view }, tell) {
  const { names, player, cards } = view;
  const pick = ([card, { emblem, title, text }]) =>
    button([html("b", { "aria-hidden": "true" }, emblem), html("span", {}, title)], () => tell({ card }), {
      class: "keeper",
      title: text,
    });
  const inDeck = Object.entries(cards).filter(([name]) => view.deck.includes(name));
  panel.show({
    seat: player,
    title: `${whose(names[player])} turn`,
    prompt: "Red space! Draw a card, and pick it here.",
    controls: [group("The card that was drawn", "pick-card deck", inDeck.map(pick))],
    focus: [".deck button"],
  });
}
