// Doing the sums. With a die and a pawn picked, the player picks a sign and gives the answer, by tapping its
// space or typing it. The server marks it, and gives help in steps.

import { ask, latestOnly, onRefusal } from "../common/api.js";
import { $, button, fill, group, html, once } from "../common/dom.js";
import { play } from "../common/sound.js";
import { say } from "../common/speech.js";
import { SIGNS, SIGN_KEYS } from "../common/words.js";
import { chips, picture } from "./pictures.js";
import { cheer } from "./theatre.js";

const SPOKEN = { "+": "plus", "-": "minus", "*": "times", "/": "divided by" };

// On a touch screen, focus in the box would raise a keyboard over the board.
const touch = matchMedia("(pointer: coarse)");

const spoken = ({ source, op, operand }) => `${source} ${SPOKEN[op]} ${operand}`;

export class Sums {
  /** The name that the attempts are kept under. With none, they are this browser's pupil's. */
  name = "";
  #begin = latestOnly();
  /** The steps of help that each unanswered sum has had, which going back does not forget. */
  #helped = new Map();

  /** `onSolved` gets the sum's text and the steps of help that it took, and the seat. */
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
    const [{ pawn, operand, tool, op }] = choices;
    if (!op) return group("Sums", "options", choices.map(({ sum }) => this.#whole(sum)));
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

  /** A magic move or an action card leaves no sign to pick. */
  #whole(sum) {
    const { source, op, operand } = sum;
    const face = this.picker.view.magic ? `Double ${source}` : `${source} ${SIGNS[op]} ${operand}`;
    return button(face, () => this.#pose(sum), { class: "sum asked", "data-sum": `${source}${op}${operand}` });
  }

  /** Ask the sum that a drawn card does, and wait for the right answer. `view` is of the moment before it. */
  askForCard(sum, view, title) {
    return new Promise((then) => this.#question({ sum: { ...sum, drawn: true }, view, title, then }));
  }

  #ask(topic, question, then) {
    const complain = (words) => {
      fill($("verdict") ?? $("explanation"), html("strong", {}, words));
      say(words);
      if ($("answer")) $("answer").value = "";
    };
    ask(topic, question, this.#begin()).then(
      (reply) => (reply.trouble ? complain(reply.trouble) : then(reply)),
      onRefusal(({ message }) => complain(message)),
    );
  }

  #pose(sum) {
    const { view, title } = this.picker;
    const then = (step) => this.picker.onStep(step);
    this.#ask("pose", { state: view.state, ...sum }, () => this.#question({ sum, view, title, then }));
  }

  /** `then` gets the step to play, once the answer is right. */
  #question(question) {
    const { sum, view, title } = question;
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
      this.#answer(question, box.value);
    };
    const controls = [
      html(
        "form",
        { class: "question", onsubmit },
        html("p", { "aria-hidden": "true" }, number(sum.source), SIGNS[sum.op], number(sum.operand), "="),
        box,
        html("button", { class: "primary", onclick: (event) => event.detail > 1 && event.preventDefault() }, "Check"),
      ),
      html("div", { id: "verdict" }),
      html(
        "div",
        { class: "aside" },
        button("Help me", once(() => this.#answer(question, null))),
        !sum.drawn && button("Another sum", once(back), { "aria-keyshortcuts": "Escape" }),
      ),
    ];
    const prompt = this.board.isSmall ? "Tap or type it, then Check." : "Tap the answer, or type it.";
    const focus = touch.matches ? [] : ["#answer"];
    this.panel.show({ seat: view.player, title, prompt, controls, focus, moment: "answer" });
    this.board.pawns.offer([], { seat: view.player, space: sum.source });
    this.#listen(question);
    say(`${sum.drawn ? title : ""} What is ${spoken(sum)}?`.trim());
  }

  /** A finger can miss a small space. So there a tap only picks it, and Check or a second tap answers. */
  #listen(question, lit = [], picked = null) {
    const tap = (space) => {
      $("answer").value = String(space);
      if (this.board.isSmall && space !== picked) this.#listen(question, lit, space);
      else this.#answer(question, String(space));
    };
    this.board.listen(tap, picked === null ? lit : [{ target: picked, mark: `${picked}?` }, ...lit]);
  }

  /** An `answer` of null asks for help. */
  #answer(question, answer) {
    const { sum, view, then } = question;
    const fact = `${sum.source}${sum.op}${sum.operand}`;
    const helped = this.#helped.get(fact) ?? 0;
    const request = { state: view.state, ...sum, answer, helped, name: this.name };
    this.#ask("answer", request, ({ right, words, help, step }) => {
      if (right) {
        say(words);
        this.onSolved({ fact, helped }, view.player);
        then(step);
        return cheer(words);
      }
      say(`${words} ${help.words}`);
      if (answer !== null) play("hmm");
      this.#helped.set(fact, helped + 1);
      fill($("verdict"), html("p", {}, html("strong", {}, words), " ", help.words), picture(help));
      this.panel.reveal();
      for (const part of [$("answer").form, $("verdict")]) part.scrollIntoView({ block: "nearest" });
      $("answer").value = "";
      if (!touch.matches) $("answer").focus({ preventScroll: true });
      this.#listen(question, help.kind === "answer" ? [{ target: help.picture.space }] : []);
    });
  }
}
