// The position under study, how it came to be there, and the game that it may belong to.

import { announce } from "../common/announce.js";
import { ask, latestOnly, onRefusal } from "../common/api.js";
import { $, fill } from "../common/dom.js";
import { hideNotice, showNotice } from "../common/notice.js";
import { usesHundredSquare } from "../common/page.js";
import { rememberPlace } from "./address.js";
import { loosenPawns } from "./drag.js";
import { Editor } from "./editor.js";
import { Mover, showSolving } from "./mover.js";
import { Moves } from "./moves.js";
import { hideReport, showReport } from "./report.js";
import { Retry } from "./retry.js";
import { showTab } from "./tabs.js";
import { Timeline } from "./timeline.js";

const POLL_MS = 1000;

export class Study {
  /** The server's account of the position. */
  position = null;
  /** The open game's `record` and review, and the `stop` of it that was last gone to. */
  game = null;
  stop = 0;
  /** The states that Undo goes back through. */
  #trail = [];
  #trying = false;
  /** The arrangement that has been asked for, until the answer comes. */
  #asked = null;
  #begin = latestOnly();
  #watch = latestOnly();

  constructor(board, catalog) {
    Object.assign(this, { board, catalog });
    this.moves = new Moves(this);
    this.mover = new Mover(this, catalog);
    this.editor = new Editor(this, catalog);
    this.timeline = new Timeline(this);
    this.retrier = new Retry(this);
    loosenPawns(board, (seat, from, to) => this.#put(seat, from, to));
  }

  get busy() {
    return $("table").ariaBusy === "true";
  }

  /** A change builds on any that is still on its way. */
  get arrangement() {
    return this.#asked ?? this.position?.arrangement;
  }

  get canUndo() {
    return this.#trail.length > 0;
  }

  get inGame() {
    return this.game?.stops[this.stop].state === this.position.view.state;
  }

  /** What every question about the position carries. */
  get subject() {
    return this.#about(this.position.view.state);
  }

  #about(state) {
    const stop = this.game?.stops[this.stop];
    return { state, names: this.game?.names, played: stop?.state === state ? stop.move?.text : null };
  }

  /** Ask, in place of any question before. A refusal changes nothing, unless `instead` does. */
  request(topic, body, take, instead = () => {}) {
    const signal = this.#begin();
    const done = (then) => (outcome) => {
      $("table").ariaBusy = "false";
      this.#asked = null;
      then(outcome);
    };
    const fail = (refusal) => {
      const again = () => this.request(topic, body, take, instead);
      if (!refusal.status) return showNotice(refusal.message, { "Try again": again });
      instead();
      this.complain(refusal);
    };
    hideNotice();
    fill($("complaint"));
    $("table").ariaBusy = "true";
    this.#asked = topic === "arrange" ? body : null;
    ask(topic, body, signal).then(done(take), onRefusal(done(fail)));
  }

  complain({ message }) {
    fill($("complaint"), message);
  }

  /** Go to a `state`, perhaps drawing a `card` there. */
  visit({ state, card }) {
    this.request("position", { ...this.#about(state), card }, (position) => this.#advance(position));
  }

  /** Change some parts of the position. */
  arrange(change, typing = false) {
    const body = { ...this.arrangement, ...change, names: this.game?.names };
    const take = (position) =>
      // Only the game knows what was played, if this happens to be its position again.
      this.#about(position.view.state).played ? this.visit(position.view) : this.#advance(position, typing);
    this.request("arrange", body, take, () => typing || !this.position || this.#show(this.position));
  }

  undo() {
    this.request("position", this.#about(this.#trail.at(-1)), (position) => {
      this.#trail.pop();
      this.#show(position);
    });
  }

  /** Review a record, and go to a `stop` of it, or to a `state` that was reached from there. */
  open({ record, stop, state }, instead) {
    const take = (review) => {
      this.game = { ...review, record };
      this.timeline.open(review);
      showReport(review, this);
      this.goTo(stop ?? review.stops.length - 1, { state });
    };
    this.request("review", { record }, take, instead);
  }

  /** Go to a position from elsewhere, and put any game away. */
  openPosition(state, instead) {
    const take = (position) => {
      this.game = null;
      this.timeline.close();
      hideReport();
      this.#advance(position);
    };
    this.request("position", { state }, take, instead);
  }

  goTo(stop, { state, trying = false } = {}) {
    this.stop = stop;
    this.timeline.showCursor();
    this.request("position", this.#about(state ?? this.game.stops[stop].state), (position) => {
      this.#trail = [];
      this.#show(position, { trying });
    });
  }

  /** Find the move yourself, at a stop of the game or else here. */
  retry(stop) {
    if (stop === undefined) this.#show(this.position, { trying: true });
    else this.goTo(stop, { trying: true });
  }

  reveal() {
    this.#show(this.position);
    showTab("moves");
    $("move-0").focus({ preventScroll: true });
  }

  #put(seat, from, to) {
    if (from === to) return this.moves.drawBoard();
    const move = (pawns, owner) => pawns.map((space, i) => (owner === seat && i === pawns.indexOf(from) ? to : space));
    const { pawns } = this.board;
    pawns.place(pawns.tokens.map((pair) => pair.map(({ space }) => space)).map(move));
    const seats = this.arrangement.seats.map((place, owner) => ({ ...place, pawns: move(place.pawns, owner) }));
    this.arrange({ seats });
  }

  #advance(position, typing) {
    if (this.position && this.position.view.state !== position.view.state) this.#trail.push(this.position.view.state);
    this.#show(position, { typing });
  }

  #show(position, { typing = false, trying = false } = {}) {
    const { view } = (this.position = position);
    this.#trying = trying;
    rememberPlace(view.state, this.game && { record: this.game.record, stop: this.stop });
    fill($("rules-name"), view.rules.title);
    this.board.layOut(usesHundredSquare(this.catalog, view.rules.word));
    this.board.show(view.position.pawns, view.names, view.rules.pawns);
    this.board.element.classList.toggle("loose", !trying);
    $("turn").hidden = $("trying").hidden = !trying;
    $("position").hidden = $("sheets").hidden = trying;
    if (this.game) this.timeline.showCaption(trying);
    this.#awaitSolve();
    if (trying) {
      this.moves.stop();
      this.board.trace();
      return this.retrier.start();
    }
    this.mover.show();
    this.editor.show(typing);
    this.moves.show();
    announce(this.inGame ? $("caption").innerText : this.moves.words);
  }

  /** When a solve ends, its exact figures replace the estimates. */
  #awaitSolve() {
    const signal = this.#watch();
    const { state } = this.position.view;
    const heard = ({ solving }) => {
      showSolving(solving);
      if (solving !== null || this.#trying || this.busy) setTimeout(poll, POLL_MS);
      else if (this.game) this.open({ record: this.game.record, stop: this.stop, state });
      else this.visit({ state });
    };
    const poll = () => ask("solving", { state }, signal).then(heard, onRefusal((refusal) => this.complain(refusal)));
    const outdated = this.inGame && this.position.exact && !this.game.exact;
    if (this.position.solving !== null || outdated) setTimeout(poll, POLL_MS);
  }
}
