// The position's own panel: who is to play, each player's chance, and the roll or the card that is due.

import { $, button, html, icon } from "../common/dom.js";
import { badge, percent, wins } from "../common/words.js";
import { redraw } from "./parts.js";
import { showTab } from "./tabs.js";

const randomFace = (faces) => 1 + Math.floor(faces * Math.random());

function dice(study) {
  const { view, arrangement } = study.position;
  const faces = Array.from({ length: view.rules.die }, (_, i) => i + 1);
  // The engine sorts a roll, and the boxes should stay as they were filled in.
  const typed = [0, 1].map((i) => Number($(`die-${i}`)?.value));
  const shown = String(typed.toSorted((a, b) => a - b)) === String(arrangement.roll) ? typed : arrangement.roll;
  const give = (roll) => {
    showTab("moves");
    study.arrange({ roll });
  };
  const onchange = ({ target }) => {
    const roll = boxes.map(({ value }) => Number(value));
    if (roll.every(Boolean)) give(roll);
    else if (!target.value && view.phase === "move") study.arrange({ roll: null });
  };
  const boxes = ["First die", "Second die"].map((label, i) => {
    const options = faces.map((face) => html("option", { selected: face === shown?.[i] }, face));
    const attributes = { id: `die-${i}`, "aria-label": label, onchange };
    return html("select", attributes, html("option", { value: "" }, "?"), options);
  });
  const anyRoll = () => give(boxes.map(() => randomFace(faces.length)));
  return [boxes, button("Roll", anyRoll, { id: "any-roll", title: "Any roll" })];
}

function deck(study) {
  const { view, deck: cards } = study.position;
  const option = (name) => html("option", { value: name }, view.cards[name].title);
  const box = html("select", { id: "drawn", "aria-label": "The card to draw" }, Object.keys(cards).map(option));
  return [box, button("Draw it", () => study.visit({ state: view.state, card: box.value }), { id: "draw" })];
}

/** What the dice boxes cannot show. */
function remark({ view: { phase, names, player, card, cards, magic, position }, arrangement }) {
  if (phase === "over") return wins(names[player]);
  if (card) return `${cards[card].title}: ${cards[card].text}`;
  if (magic) return "A magic move is due.";
  if (phase !== "move" || arrangement.roll) return null;
  return `In the middle of a move. Dice left: ${position.dice.map(({ value }) => value).join(", ") || "none"}.`;
}

function holdings({ names, cards, position: { hands, restricted } }) {
  const held = (hand, seat) => [...hand.map((name) => cards[name].title), ...(restricted.includes(seat) ? ["restricted"] : [])];
  return hands.map(held).map((things, seat) => things.length > 0 && `${names[seat]}: ${things.join(", ")}.`);
}

export function showMover(study) {
  const { view, chances, solving } = study.position;
  const seat = (name, index) => {
    const face = [badge(index), html("span", {}, name), html("b", {}, percent(chances[index], 1))];
    const pressed = String(index === view.player);
    return button(face, () => study.arrange({ player: index }), { id: `seat-${index}`, "aria-pressed": pressed });
  };
  const undo = { id: "undo", disabled: !study.canUndo };
  const words = [remark(study.position), ...holdings(view)].filter(Boolean).join(" ");
  redraw($("seats"), view.names.map(seat));
  redraw($("roll"), [
    view.phase === "draw" ? deck(study) : view.phase !== "over" && dice(study),
    view.phase === "move" && button("Try it", () => study.retry(), { id: "try", title: "Find a move yourself" }),
    button([icon("undo"), "Undo"], () => study.undo(), undo),
    words && html("small", {}, words),
  ]);
  showSolving(solving);
}

export function showSolving(done) {
  $("solving").hidden = done === null;
  $("solving").querySelector("progress").value = done ?? 0;
}
