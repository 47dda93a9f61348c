// Doing the sums. With a die and a pawn picked, the player picks a sign and gives the answer, by tapping its
// space or typing it. The server marks it, and gives help in steps.

import { announce } from "../common/announce.js";
import { ask, latestOnly, onRefusal } from "../common/api.js";
import { $, button, fill, group, html, once } from "../common/dom.js";
import { play } from "../common/sound.js";
import { SIGNS, SIGN_KEYS } from "../common/words.js";
import { chips, picture } from "./pictures.js";
import { cheer } from "./theatre.js";

const SPOKEN = { "+": "plus", "-": "minus", "*": "times", "/": "divided by" };

// On a touch screen, focus in the box would raise a keyboard over the board.
const touch = matchMedia("(pointer: coarse)");

const spoken = ({ source, op, operand }) => `${source} ${SPOKEN[op]} ${operand}`;

export class Sums {
  #begin = latestOnly();
  /** The steps of help that each unanswered sum has had, which going back does not forget. */
  #helped = new Map();

  /** `onSolved` gets the sum's text and the steps of help that it took. */
  constructor(picker, onSolved = () => {}) {
    Object.assign(this, { picker, panel: picker.panel, board: picker.board, onSolved });
  }

  /** The position is about to change, so a reply that is on its way no longer holds. */
  hold() {
    this.#begin();
    this.#helped.clear();
  }

  /** A button for each sign, whether or not it leads anywhere: finding that out is part of the sum. */
  offer(choices) {
    const [{ pawn, operand, tool, doubling }] = choices;
    if (doubling) return group("Sums", "options", choices.map((choice) => this.#double(choice.doubling)));
    const shift = !tool.startsWith("die");
    const sign = (op) => {
      const sum = { source: pawn.space, op, operand, shift };
      const face = [sum.source, html("b", {}, SIGNS[op]), operand];
      return button(face, () => this.#pose(sum), {
        class: "sum asked",
        "data-op": op,
        "aria-label": spoken(sum),
        "aria-keyshortcuts": SIGN_KEYS[op],
      });
    };
    return group("Sums", "options", [...(shift ? "+-" : this.picker.view.rules.ops)].map(sign));
  }

  #double(sum) {
    return button(`Double ${sum.source}`, () => this.#pose(sum), { class: "sum asked", "data-double": sum.source });
  }

  #ask(topic, question, then) {
    const say = (words) => {
      fill($("verdict") ?? $("explanation"), html("strong", {}, words));
      announce(words);
      if ($("answer")) $("answer").value = "";
    };
    ask(topic, { state: this.picker.view.state, ...question }, this.#begin()).then(
      (reply) => (reply.trouble ? say(reply.trouble) : then(reply)),
      onRefusal(({ message }) => say(message)),
    );
  }

  #pose(sum) {
    this.#ask("pose", sum, () => this.#question(sum));
  }

  #question(sum) {
    const { view, title } = this.picker;
    const box = html("input", {
      id: "answer",
      inputmode: "numeric",
      maxlength: 6,
      autocomplete: "off",
      placeholder: "?",
      "aria-label": `What is ${spoken(sum)}?`,
    });
    const number = (value) => html("span", { class: "term" }, value, chips(this.board.spaces[value]));
    const back = () => {
      this.#begin();
      this.picker.again();
    };
    const onsubmit = (event) => {
      event.preventDefault();
      this.#answer(sum, box.value);
    };
    const controls = [
      html(
        "form",
        { class: "question", onsubmit },
        html("p", { "aria-hidden": "true" }, number(sum.source), SIGNS[sum.op], number(sum.operand), "="),
        box,
        html("button", { class: "primary" }, "Check"),
      ),
      html("div", { id: "verdict" }),
      html(
        "div",
        { class: "aside" },
        button("Help me", once(() => this.#answer(sum, null))),
        button("Another sum", once(back), { "aria-keyshortcuts": "Escape" }),
      ),
    ];
    const prompt = "Tap the answer, or type it.";
    this.panel.show({ seat: view.player, title, prompt, controls, focus: touch.matches ? [] : ["#answer"] });
    this.board.pawns.offer([], { seat: view.player, space: sum.source });
    this.#listen(sum);
    announce(`What is ${spoken(sum)}?`);
  }

  #listen(sum, lit = []) {
    this.board.listen((space) => this.#answer(sum, ($("answer").value = String(space))), lit);
  }

  /** An `answer` of null asks for help. */
  #answer(sum, answer) {
    const fact = `${sum.source}${sum.op}${sum.operand}`;
    const helped = this.#helped.get(fact) ?? 0;
    this.#ask("answer", { ...sum, answer, helped }, ({ right, words, help, step }) => {
      if (right) {
        announce(words);
        this.onSolved({ fact, helped });
        this.picker.onStep(step);
        return cheer(words);
      }
      announce(`${words} ${help.words}`);
      if (answer !== null) play("hmm");
      this.#helped.set(fact, helped + 1);
      fill($("verdict"), html("p", {}, html("strong", {}, words), " ", help.words), picture(help));
      this.panel.reveal();
      for (const part of [$("answer").form, $("verdict")]) part.scrollIntoView({ block: "nearest" });
      $("answer").value = "";
      if (!touch.matches) $("answer").focus({ preventScroll: true });
      this.#listen(sum, help.kind === "answer" ? [{ target: help.picture.space }] : []);
    });
  }
}
