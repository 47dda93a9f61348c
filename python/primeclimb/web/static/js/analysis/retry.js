// Finding a move yourself, on the board, with the ranking out of sight until it has been judged.

import { Panel } from "../board/panel.js";
import { Picker } from "../board/picker.js";
import { Sums } from "../board/sums.js";
import { announce } from "../common/announce.js";
import { $, html } from "../common/dom.js";
import { capital, points } from "./parts.js";

export class Retry {
  #steps = [];

  constructor(study) {
    Object.assign(this, { study, board: study.board, panel: new Panel(study.board) });
    this.picker = new Picker(this.panel, { onStep: (step) => this.#send([...this.#steps, step]) });
    this.sums = new Sums(this.picker);
    $("again").onclick = () => this.start();
    $("reveal").onclick = () => study.reveal();
  }

  start() {
    const { study } = this;
    const next = study.inGame ? study.timeline.mistake(1, study.position.view.player) : -1;
    Object.assign($("onward"), { hidden: next < 0, onclick: () => study.retry(next) });
    this.panel.element.focus({ preventScroll: true });
    scrollTo(0, 0);
    this.#send([]);
  }

  #send(steps) {
    this.panel.freeze();
    this.sums.hold();
    this.study.request("try", { ...this.study.subject, steps }, ({ view, hops, verdict }) => {
      this.#steps = steps;
      this.board.show(view.position.pawns, view.names, view.rules.pawns);
      this.board.trace({ past: hops });
      const seat = this.study.position.view.player;
      const sums = this.study.game?.sums.includes(seat) ? this.sums : null;
      if (verdict) return sums ? this.#encourage(verdict, seat) : this.#judge(verdict);
      this.sums.name = this.study.game?.pupils[seat] ?? "";
      this.picker.choose(view, { title: "Find the best move", hop: hops.at(-1), sums });
      announce(this.panel.words);
    });
  }

  #encourage({ found, words }, seat) {
    this.panel.show({ seat, title: found ? "You found it!" : "There is an even better move", prompt: words });
    announce(this.panel.words);
  }

  /** A `reason` comes only with a loss that shows. */
  #judge({ loss, mark, reason }) {
    const { study } = this;
    const seat = study.position.view.player;
    const played = study.position.look.played;
    const title = reason ? `${mark ? capital(mark) : "Close"}: ${points(-loss)}` : "That is the best move!";
    const prompt = played?.rank > 1 ? `The move in the game was ${points(-played.loss)}.` : "";
    this.panel.show({ seat, title, prompt, controls: reason && html("p", {}, reason) });
    announce([`${title}.`, prompt, reason].join(" "));
  }
}
