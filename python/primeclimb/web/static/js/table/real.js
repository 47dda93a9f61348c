// Beside a real board: asking what the dice showed and which card was drawn, and putting things right.

import { SUMMIT } from "../board/geometry.js";
import { die, pawnButton, smallCard } from "../board/pieces.js";
import { announce } from "../common/announce.js";
import { button, group, html } from "../common/dom.js";
import { whose } from "../common/words.js";

const SKIPS = { roll: "Skip this turn", move: "Skip this move", draw: "Skip the draw" };

const turnOf = ({ names, player }) => ({ seat: player, title: `${whose(names[player])} turn` });

const skip = (game) => button(SKIPS[game.view.phase], () => game.act("skip"));

/** A box to type in, with a button that sends what it holds. */
function entry(label, attributes, verb, send) {
  const box = html("input", { "aria-label": label, placeholder: label, required: true, ...attributes });
  const onsubmit = (event) => {
    event.preventDefault();
    send(box);
  };
  return html("form", { class: "entry", onsubmit }, box, html("button", {}, verb));
}

/** Two taps, or two keys, name the dice. The key 0 is 10, as on the die. */
export function askRoll(game, recap, first = null) {
  const { panel, view } = game;
  const again = (value) => {
    askRoll(game, recap, value);
    announce(panel.words);
  };
  const name = (value) => (first === null ? again(value) : game.act("chance", { dice: [first, value] }));
  const face = (_, i) =>
    button(die(i + 1, panel.board.spaces, view.rules.die), () => name(i + 1), {
      class: "held",
      "aria-label": String(i + 1),
      "aria-keyshortcuts": String((i + 1) % 10),
    });
  panel.show({
    ...turnOf(view),
    prompt: first === null ? "Roll. What does one die show?" : `${first}, and the other die?`,
    controls: [
      group("What the die shows", "faces", Array.from({ length: view.rules.die }, face)),
      first === null ? html("p", { class: "recap" }, recap) : button(`It was not ${first}`, () => again(null)),
    ],
    focus: [".faces button"],
    moment: "roll",
  });
}

export function askCard(game) {
  const tell = (card) => game.act("chance", { card });
  const pick = ([name, card]) => button(smallCard(card), () => tell(name), { class: "keeper", title: card.text });
  game.panel.show({
    ...turnOf(game.view),
    prompt: "Red space! Draw a card. Which is it?",
    controls: [
      group("The card that was drawn", "pick-card deck", Object.entries(game.view.cards).map(pick)),
      entry("Another card's name", { autocomplete: "off" }, "Draw it", (box) => tell(box.value)),
      skip(game),
    ],
    focus: [".deck button"],
  });
}

/** Any pawn is picked, on the board or by its button, and then the space where it really is. */
export function askFix(game, chosen = null) {
  const { panel, view } = game;
  const pawns = view.position.pawns.flatMap((pair, seat) =>
    [...new Set(pair.slice(0, view.rules.pawns))].map((space) => ({ seat, space })),
  );
  const pick = (pawn) => askFix(game, pawn);
  const move = (target) => game.act("by-hand", { pawn: [chosen.seat, chosen.space, target] });
  const spaces = { type: "number", min: 0, max: SUMMIT };
  panel.show({
    title: "Put it right",
    prompt: chosen ? "Tap the space where it really is, or type it." : "Pick a pawn to move by hand.",
    controls: [
      group("Pawns", "any-pawn", pawns.map((pawn) => pawnButton(pawn, view.names, chosen, pick))),
      chosen && entry("Its space", spaces, "Move it", (box) => move(box.valueAsNumber)),
      html("div", { class: "aside" }, skip(game), button("Never mind", () => game.act("look"))),
    ],
    focus: [".any-pawn [aria-pressed=true]", ".any-pawn button"],
  });
  panel.board.pawns.offer(chosen ? [] : pawns, chosen, pick);
  if (chosen) panel.board.listen(move);
  announce(panel.words);
}
