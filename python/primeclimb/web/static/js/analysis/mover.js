// The position's own panel: who is to play, each player's chance, and the roll or the card that is due.
// Its controls outlast a new position, which may arrive between the press and the release of a click.

import { $, button, fill, html } from "../common/dom.js";
import { badge, percent, wins } from "../common/words.js";
import { showTab } from "./tabs.js";

/** What the dice boxes cannot show. */
function remark({ view: { phase, names, player, card, cards, magic, position }, arrangement }) {
  if (phase === "over") return wins(names[player]);
  if (card) return `${cards[card].title}: ${cards[card].text}`;
  if (magic) return "A magic move is due.";
  if (phase !== "move" || arrangement.roll) return null;
  return `In the middle of a move. Dice left: ${position.dice.map(({ value }) => value).join(", ") || "none"}.`;
}

function holdings({ names, cards, position: { hands, restricted } }) {
  return hands.map((hand, seat) => {
    const things = [...hand.map((name) => cards[name].title), restricted.includes(seat) && "restricted"];
    return things.some(Boolean) && `${names[seat]}: ${things.filter(Boolean).join(", ")}.`;
  });
}

export function showSolving(done) {
  $("solving").hidden = done === null;
  $("solving").querySelector("progress").value = done ?? 0;
}

export class Mover {
  #boxes = [...$("dice").querySelectorAll("select")];

  constructor(study, { limits }) {
    this.study = study;
    const seat = (_, player) =>
      button([badge(player), html("span"), html("b")], () => study.arrange({ player }), { hidden: true });
    fill($("seats"), Array.from({ length: limits.seats }, seat));
    const anyFace = () => 1 + Math.floor(study.position.view.rules.die * Math.random());
    $("dice").onchange = () => this.#give(this.#typed);
    $("any-roll").onclick = () => this.#give(this.#boxes.map(anyFace));
    $("draw").onclick = () => study.visit({ state: study.position.view.state, card: $("drawn").value });
    $("try").onclick = () => study.retry();
    $("undo").onclick = () => study.undo();
  }

  get #typed() {
    return this.#boxes.map(({ selectedIndex }) => selectedIndex);
  }

  #give(roll) {
    if (roll.every(Boolean)) showTab("moves");
    this.study.arrange({ roll: roll.every(Boolean) ? roll : null });
  }

  show() {
    const { position, canUndo } = this.study;
    const { view, chances, deck, solving } = position;
    const focused = $("position").contains(document.activeElement) && document.activeElement;
    [...$("seats").children].forEach((element, seat) => {
      Object.assign(element, { hidden: seat >= chances.length, ariaPressed: String(seat === view.player) });
      element.querySelector("span").textContent = view.names[seat];
      element.querySelector("b").textContent = percent(chances[seat], 1);
    });
    this.#showDice(position);
    const card = (name) => html("option", { value: name }, view.cards[name].title);
    fill($("drawn"), Object.keys(deck).map(card));
    $("dice").hidden = view.phase === "draw" || view.phase === "over";
    $("deck").hidden = view.phase !== "draw";
    $("try").hidden = view.phase !== "move";
    $("undo").disabled = !canUndo;
    fill($("remark"), [remark(position), ...holdings(view)].filter(Boolean).join(" "));
    showSolving(solving);
    if (focused && focused.matches(":disabled, [hidden], [hidden] *")) $("seats").children[view.player].focus();
  }

  /** The engine sorts a roll, and knows nothing of half of one: the boxes stay as they were filled in. */
  #showDice({ view, arrangement: { roll } }) {
    const typed = this.#typed;
    const stands = roll ? String([...typed].sort((a, b) => a - b)) === String(roll) : typed.includes(0);
    const faces = ["?", ...Array.from({ length: view.rules.die }, (_, i) => i + 1)];
    this.#boxes.forEach((box, i) => {
      if (box.length !== faces.length) fill(box, faces.map((face) => html("option", {}, face)));
      const face = stands ? typed[i] : roll?.[i];
      box.selectedIndex = face in faces ? face : 0;
    });
  }
}
