// Solving puzzles on the board. Each step goes to the server with those before it, and a whole move gets a verdict.

import { Panel } from "../board/panel.js";
import { Picker } from "../board/picker.js";
import { Sums } from "../board/sums.js";
import { cheer, clearSpotlight, confetti, perform } from "../board/theatre.js";
import { announce } from "../common/announce.js";
import { REFUSED, ask, latestOnly, onRefusal } from "../common/api.js";
import { $, button, fill, html } from "../common/dom.js";
import { replaceAddress } from "../common/history.js";
import { hideNotice, showNotice } from "../common/notice.js";
import { usesHundredSquare } from "../common/page.js";
import { play } from "../common/sound.js";
import { say, speak } from "../common/speech.js";
import { settings } from "../common/storage.js";
import { puzzleLink } from "./address.js";
import { score, showRound } from "./round.js";

const POLL_MS = 700;

export class Solver {
  /** The server's latest reply, and the numbers of the puzzles that have been solved. */
  reply = null;
  choice = {};
  solved = new Set();
  #steps = [];
  /** An answer that was shown earns no star. */
  #shown = false;
  #begin = latestOnly();

  /** `onSet` is told when a set's first reply has come, and with it the seed. */
  constructor(board, catalog, onSet) {
    Object.assign(this, { board, catalog, onSet, panel: new Panel(board) });
    this.picker = new Picker(this.panel, { onStep: (step) => this.#send([...this.#steps, step]) });
    this.sums = new Sums(this.picker);
  }

  open(choice, number = 1, solved = []) {
    Object.assign(this, { choice, solved: new Set(solved), reply: null });
    this.goTo(number);
  }

  goTo(number) {
    this.number = number;
    $("nudge").hidden = true;
    this.#shown = false;
    this.restart();
  }

  restart() {
    this.panel.element.focus({ preventScroll: true });
    this.#send([]);
  }

  /** Offer the steps afresh, as when the sums are switched on or off. */
  again() {
    if (this.reply) this.#send(this.#steps);
  }

  clue() {
    fill($("nudge"), this.reply.puzzle.clue).hidden = false;
    $("nudge").scrollIntoView({ block: "nearest" });
    say(this.reply.puzzle.clue);
  }

  reveal() {
    this.#shown = true;
    this.panel.element.focus({ preventScroll: true });
    this.#send([], () => {
      const { solutions, route } = this.reply.puzzle;
      this.#tell("One way to do it", `${solutions.join(". Or ")}.`, "shown", this.#onward("primary"), this.#retry());
      this.board.trace({ best: route });
    });
  }

  #send(steps, then = () => this.#invite()) {
    const signal = this.#begin();
    hideNotice();
    clearSpotlight();
    this.sums.hold();
    this.#busy(true);
    this.#follow(steps, signal)
      .then(then)
      .catch(onRefusal((refusal) => this.#fail(refusal, steps)))
      .finally(() => signal.aborted || this.#busy(false));
  }

  #busy(busy) {
    $("table").ariaBusy = String(busy);
    if (busy) this.panel.freeze();
    for (const tool of ["restart", "clue", "reveal"]) $(tool).disabled = !this.reply;
  }

  async #follow(steps, signal) {
    const stepped = steps.length > this.#steps.length;
    const reply = await this.#ready({ choice: this.choice, number: this.number, steps, shown: this.#shown || !stepped }, signal);
    const before = this.reply?.view.position.pawns;
    const { view, frames, puzzle, seed } = reply;
    this.choice = { ...this.choice, seed };
    if (!this.reply) this.onSet(this.choice, view.rules);
    this.reply = reply;
    this.#steps = steps;
    if (reply.verdict?.right && !this.#shown) this.solved.add(this.number);
    replaceAddress({ solved: [...this.solved] }, puzzleLink(this.choice, this.number));
    this.board.layOut(usesHundredSquare(this.catalog, view.rules.word));
    if (stepped) await perform(frames.at(-1), { board: this.board, before, signal });
    this.board.show(view.position.pawns, view.names, view.rules.pawns);
    this.board.flag(puzzle.target);
    this.board.trace({ past: frames.flatMap(({ hops }) => hops) });
    showRound(this, (number) => this.goTo(number));
  }

  /** Puzzles on the best move wait for the game to be solved, once. */
  async #ready(request, signal) {
    for (;;) {
      const reply = await ask("puzzle", request, signal);
      if (!("solving" in reply)) return reply;
      const controls = html("progress", { value: reply.solving, "aria-label": "How far it has got" });
      this.panel.show({ title: "One moment", prompt: "Solving the whole game, just this once.", controls });
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }

  #invite() {
    const { view, frames, puzzle, verdict } = this.reply;
    if (verdict?.right) {
      this.#tell("Yes!", verdict.reason, "right", this.#onward("primary"));
      return cheer(this.#shown ? "That's it!" : "A star for you!");
    }
    if (verdict) {
      clearSpotlight();
      this.#tell("Not yet", verdict.reason, "wrong", this.#retry("primary"), this.#onward());
      return play("hmm");
    }
    this.picker.choose(view, {
      title: puzzle.task,
      hop: frames.at(-1)?.hops[0],
      sums: settings.puzzleSums ? this.sums : null,
    });
    const news = frames.at(-1)?.lines ?? [`Puzzle ${this.number}.`, puzzle.setting];
    announce([...news, this.panel.words].join(" "));
    if (frames.length === 0) speak(`${puzzle.setting} ${puzzle.task}`);
  }

  #tell(title, reason, mood, ...buttons) {
    const controls = [
      html("p", { id: "reason", class: mood }, reason),
      html("div", { class: "ending" }, buttons),
    ];
    this.panel.show({ seat: 0, title, prompt: this.reply.puzzle.task, controls });
    say(`${title}: ${reason}`);
  }

  #retry(kind) {
    return button("Try again", () => this.restart(), { class: kind });
  }

  #onward(kind) {
    const last = this.number === this.reply.round.last;
    const go = () => (last ? this.#finish() : this.goTo(this.number + 1));
    return button(last ? "Finish the round" : "Next puzzle", go, { class: kind });
  }

  #finish() {
    const { choice, number, catalog } = this;
    const more = () => (number < catalog.puzzles.most ? this.goTo(number + 1) : this.open({ ...choice, seed: null }));
    const harder = catalog.puzzles.levels[choice.level && choice.level + 1];
    const buttons = [
      button("More puzzles", more, { class: "primary" }),
      harder && button(`Next level: ${harder}`, () => this.open({ ...choice, level: choice.level + 1 })),
    ];
    this.panel.show({ seat: 0, ...score(this.reply, this.solved), controls: html("div", { class: "ending" }, buttons) });
    announce(this.panel.words);
    if (this.solved.size) confetti();
  }

  /** Say what is wrong with the address, in place of a puzzle. */
  refuse(message) {
    this.#begin();
    this.reply = null;
    this.#fail({ message, status: REFUSED });
    this.#busy(false);
  }

  #fail({ message, status }, steps) {
    const usual = () => this.open({ rules: this.catalog.puzzles.rules });
    this.panel.show({ title: "No puzzle yet", prompt: "" });
    $("about").hidden = !this.reply;
    showNotice(message, status === REFUSED ? { "Other puzzles": usual } : { "Try again": () => this.#send(steps) });
  }
}
