// Setting up a position with the keyboard or a few taps: the rules, the seats, their pawns and the cards.

import { ask, latestOnly, onRefusal } from "../common/api.js";
import { $, button, html, icon } from "../common/dom.js";
import { badge, letter, whose } from "../common/words.js";
import { rulesField } from "../puzzles/fields.js";
import { showHouseRules } from "../setup/house.js";
import { redraw } from "./parts.js";

const FEWEST_SEATS = 2;

export class Editor {
  #begin = latestOnly();
  /** The pawns' boxes by seat, whose numbers may be half typed, or not yet a legal position. */
  #boxes = [];

  constructor(study, catalog) {
    Object.assign(this, { study, catalog });
    $("house").ontoggle = () => this.#describe();
    $("as-text").onsubmit = (event) => {
      event.preventDefault();
      study.visit({ state: $("state").value });
    };
  }

  /** After `typing` in a pawn's box, the boxes stay as they are: the next may be half filled in. */
  show(typing) {
    const { view, arrangement } = this.study.position;
    $("state").value = view.state;
    if (typing) return;
    const { seats, discard } = arrangement;
    const rules = rulesField(this.catalog, view.rules.word, view.rules.title);
    Object.assign(rules.lastChild, { id: "rules", onchange: ({ target }) => this.#change({ rules: target.value }) });
    const seat = (label, id, disabled, change) =>
      button(label, () => this.#change({ seats: change(this.#seats()) }), { id, disabled });
    const newcomer = { pawns: [] };
    const afresh = { seats: seats.map(() => newcomer), player: 0, discard: [], roll: null };
    this.#boxes = seats.map(({ pawns }, index) => pawns.map((space, i) => this.#pawnBox(index, i, space)));
    redraw($("pieces"), [
      html("p", {}, "Drag a pawn on the board, tap it and then a space, or type where it stands."),
      html("div", { class: "fields" }, rules),
      seats.map((place, index) => this.#place(place, index)),
      this.#hasCards && this.#discards(discard),
      html(
        "div",
        { class: "entry" },
        seat("Add a player", "add-player", seats.length === this.catalog.limits.seats, (all) => [...all, newcomer]),
        seat("Remove one", "remove-player", seats.length === FEWEST_SEATS, (all) => all.slice(0, -1)),
        button("Clear", () => this.study.arrange(afresh), { id: "clear", title: "All back to Start" }),
      ),
    ]);
    this.#describe();
  }

  get #hasCards() {
    return Object.keys(this.study.position.view.cards).length > 0;
  }

  #seats() {
    const pawns = (seat) => (this.#boxes[seat] ?? []).map(({ valueAsNumber }) => valueAsNumber || 0);
    return this.study.arrangement.seats.map((place, seat) => ({ ...place, pawns: pawns(seat) }));
  }

  #change(change, typing = false) {
    if (this.#boxes.flat().every((box) => box.reportValidity()))
      this.study.arrange({ seats: this.#seats(), ...change }, typing);
  }

  #pawnBox(seat, index, space) {
    return html("input", {
      id: `pawn-${seat}-${index}`,
      type: "number",
      min: 0,
      max: this.catalog.spaces.length - 1,
      value: space,
      "aria-label": `${whose(this.study.position.view.names[seat])} pawn ${index + 1}`,
      onchange: () => this.#change({}, true),
    });
  }

  #place({ hand, restricted }, seat) {
    const { view, keepers } = this.study.position;
    const change = (part) =>
      this.#change({ seats: this.#seats().map((place, i) => (i === seat ? { ...place, ...part } : place)) });
    const tick = html("input", { id: `restricted-${seat}`, type: "checkbox", checked: restricted });
    tick.onchange = () => change({ restricted: tick.checked });
    const cards = this.#hasCards && [
      html("label", { class: "tick", title: "May only subtract or divide" }, tick, "Restricted"),
      this.#pile(`hand-${letter(seat)}`, "Deal a card", hand, keepers, (cards) => change({ hand: cards })),
    ];
    const attributes = { class: "place", role: "group", "aria-label": view.names[seat] };
    return html("div", attributes, badge(seat), this.#boxes[seat], cards);
  }

  #discards(discard) {
    const all = Object.keys(this.study.position.view.cards);
    const pile = this.#pile("discard", "Discard a card", discard, all, (cards) => this.#change({ discard: cards }));
    return html("div", { class: "place", role: "group", "aria-label": "Discards" }, html("b", {}, "Discards"), pile);
  }

  /** The `held` cards, each a button that puts it back, and a way to take one of the `allowed` from the deck. */
  #pile(id, label, held, allowed, change) {
    const { view, deck } = this.study.position;
    const title = (name) => view.cards[name].title;
    const face = (name) => [html("b", { "aria-hidden": "true" }, view.cards[name].emblem), icon("close")];
    const card = (name, i) =>
      button(face(name), () => change(held.filter((_, other) => other !== i)), {
        id: `${id}-${i}`,
        class: "keeper",
        title: title(name),
        "aria-label": `Put back ${title(name)}`,
      });
    const options = allowed.filter((name) => deck[name]).map((name) => html("option", { value: name }, title(name)));
    const box = html("select", { id, "aria-label": label }, options);
    const add = { id: `${id}-add`, "aria-label": `${label}: add it`, title: label };
    return html(
      "div",
      { class: "pile" },
      options.length > 0 && [box, button(icon("new"), () => change([...held, box.value]), add)],
      held.map(card),
    );
  }

  #describe(request = { rules: this.study.position.view.rules.word }) {
    if (!$("house").open) return;
    const show = (game) => {
      showHouseRules(game, (other) => this.#describe(other));
      if (game.rules !== this.study.position.view.rules.word) this.#change({ rules: game.rules });
    };
    ask("rules", request, this.#begin()).then(
      show,
      onRefusal((refusal) => this.study.complain(refusal)),
    );
  }
}
