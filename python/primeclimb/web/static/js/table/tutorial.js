// How to play, in pictures: each slide is a part of the real board, with a sentence or two from the server.

import { Board } from "../board/board.js";
import { die } from "../board/pieces.js";
import { ask, onRefusal } from "../common/api.js";
import { $, fill, html } from "../common/dom.js";

export class Tutorial {
  #board;

  constructor(spaces) {
    this.spaces = spaces;
    $("tutorial-skip").onclick = () => $("tutorial").close();
  }

  /** Ends when the last slide is passed or the rest are skipped. Without a server, the game reports that. */
  async show(rules, sums) {
    const lesson = await ask("tutorial", { rules, sums }).catch(onRefusal(() => {}));
    if (!lesson) return;
    this.#board ??= new Board($("tutorial-board"), this.spaces);
    this.#turnTo(lesson, 0);
    $("tutorial").showModal();
    await new Promise((resolve) => ($("tutorial").onclose = resolve));
  }

  #turnTo(lesson, page) {
    const { slides, names, rules } = lesson;
    const { title, words, pawns, dice, lights, hops, around } = slides[page];
    const last = page === slides.length - 1;
    this.#board.show(pawns, names, rules.pawns);
    this.#board.light(lights);
    this.#board.trace({ best: hops });
    this.#board.closeUp(around);
    const held = dice.map((value) => html("span", { class: "held" }, die(value, this.spaces, rules.die)));
    fill($("tutorial-words"), html("h3", {}, title, held), html("p", {}, words));
    fill($("tutorial-count"), `${page + 1} of ${slides.length}`);
    fill($("tutorial-next"), last ? "Let's play!" : "Next");
    $("tutorial-next").onclick = () => (last ? $("tutorial").close() : this.#turnTo(lesson, page + 1));
    $("tutorial-back").onclick = () => this.#turnTo(lesson, page - 1);
    if (($("tutorial-back").disabled = page === 0)) $("tutorial-next").focus();
  }
}
