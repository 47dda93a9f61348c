// The panel of the player to act: a title, a prompt and some controls, in the page's `<section id="turn">`.

import { $, fill, html } from "../common/dom.js";
import { badge, whose } from "../common/words.js";
import { die } from "./pieces.js";

export class Panel {
  element = $("turn");
  /** Told the `moment` of the turn each time that the panel is drawn. */
  onDraw = () => {};
  #title = html("h2", { id: "turn-title" });
  #prompt = html("p", { id: "prompt" });
  #controls = html("div", { id: "controls" });

  constructor(board) {
    this.board = board;
    this.element.tabIndex = -1;
    this.element.setAttribute("aria-labelledby", this.#title.id);
    fill(this.element, html("div", { class: "turn-head" }, this.#title, this.#prompt), this.#controls);
    this.element.onkeydown = (event) => this.#shortcut(event);
  }

  /** While the focus is in the panel, a key presses the button that names it. */
  #shortcut(event) {
    const typing = event.target.matches("input, select") && event.key !== "Escape";
    if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key === "+" ? "Plus" : event.key;
    const named = (button) => button.getAttribute("aria-keyshortcuts").split(" ").includes(key);
    const button = [...this.element.querySelectorAll("[aria-keyshortcuts]:enabled")].find(named);
    if (!button) return;
    event.preventDefault();
    button.click();
  }

  /** What a screen reader is told of the panel. */
  get words() {
    return `${this.#title.lastChild.textContent.replace(/[^.!?]$/, "$&.")} ${this.#prompt.textContent}`;
  }

  /** Ask something of the player, in sight unless they are busy elsewhere. */
  show(content) {
    if (this.#draw(content)) this.reveal();
  }

  reveal() {
    this.element.scrollIntoView({ block: "nearest" });
  }

  /** Focus follows the play to the first of `focus` that there is, unless the player has taken it elsewhere. */
  #draw({ seat = null, title, prompt, controls = [], focus = [".primary"], moment }) {
    const following = document.activeElement === document.body || this.element.contains(document.activeElement);
    this.element.className = `panel seat-${seat}`;
    fill(this.#title, seat !== null && badge(seat), html("span", {}, title));
    fill(this.#prompt, prompt);
    fill(this.#controls, controls);
    const next = focus.map((selector) => this.element.querySelector(selector)).find(Boolean);
    if (following) (next ?? this.element).focus({ preventScroll: true });
    this.#clearBoard();
    this.onDraw(moment);
    return following;
  }

  /** Show a turn that offers no step: the dice, perhaps a button, and perhaps what has just happened. */
  watch({ names, rules }, { seat, prompt, dice, action, recap, moment }) {
    const held = ({ value, spent, seat: owner }) =>
      html(
        "span",
        { class: `held${spent ? " spent" : ""}` },
        die(value, this.board.spaces, rules.die),
        owner !== undefined && badge(owner),
      );
    const controls = [
      html("div", { class: "tray" }, dice.map(held), action),
      recap && html("p", { class: "recap" }, recap),
    ];
    this.#draw({ seat, title: seat === null ? "Who starts?" : `${whose(names[seat])} turn`, prompt, controls, moment });
  }

  /** While an action is under way, the choices that led to it must not be taken a second time. */
  freeze() {
    this.#clearBoard();
    if (this.#controls.contains(document.activeElement)) this.element.focus({ preventScroll: true });
    for (const control of this.#controls.querySelectorAll("button, input, select")) control.disabled = true;
  }

  #clearBoard() {
    this.board.light([]);
    this.board.pawns.offer([]);
  }
}
