// Stepping through the open game: the graph, the buttons under it, and what happened at each stop.

import { $, button, html } from "../common/dom.js";
import { counted, percent, wins } from "../common/words.js";
import { Graph } from "./graph.js";
import { capital, markIcon, points, redraw } from "./parts.js";

const HAS_ITS_OWN_KEYS = "input, select, textarea, dialog, [role=tab], #turn";

export class Timeline {
  constructor(study) {
    this.study = study;
    document.onkeydown = (event) => this.#key(event);
  }

  open(review) {
    this.review = review;
    this.graph = new Graph($("graph"), review, (stop) => stop === this.study.stop || this.study.goTo(stop));
    Object.assign($("graph"), { ariaValueMin: 0, ariaValueMax: review.stops.length - 1 });
    $("game").hidden = false;
  }

  close() {
    this.review = null;
    $("game").hidden = true;
  }

  /** The next marked stop in that direction, or -1. */
  mistake(direction, seat) {
    const marked = ({ move }, index) =>
      move?.mark && (seat ?? move.seat) === move.seat && Math.sign(index - this.study.stop) === direction;
    return this.review.stops[direction > 0 ? "findIndex" : "findLastIndex"](marked);
  }

  /** The label, the sign, the key and the stop of each way to go. */
  #ways() {
    const { stop } = this.study;
    return [
      ["Start of the game", "|‹", "Home", 0],
      ["Previous mistake", "‹?", "PageUp", this.mistake(-1)],
      ["Previous move", "‹", "ArrowLeft", stop - 1],
      ["Next move", "›", "ArrowRight", stop + 1],
      ["Next mistake", "?›", "PageDown", this.mistake(1)],
      ["End of the game", "›|", "End", this.review.stops.length - 1],
    ].map(([label, sign, key, to]) => ({ label, sign, key, to: to !== stop && this.review.stops[to] ? to : null }));
  }

  /** The arrows work all over the page. The keys that would scroll it work only on the graph and its buttons. */
  #key(event) {
    const { key, target, altKey, ctrlKey, metaKey, repeat } = event;
    if (!this.review || altKey || ctrlKey || metaKey || target.closest(HAS_ITS_OWN_KEYS)) return;
    const way = this.#ways().find((each) => each.key === key);
    if (!way || !(key.startsWith("Arrow") || $("game").contains(target))) return;
    event.preventDefault();
    if (way.to !== null && !(repeat && this.study.busy)) this.study.goTo(way.to);
  }

  showCursor() {
    const { stop } = this.study;
    const { stops, chances, names } = this.review;
    const odds = chances[stops[stop].moment].map((chance, seat) => `${names[seat]} ${percent(chance)}`);
    const step = ({ label, sign, key, to }) =>
      button(sign, () => this.study.goTo(to), { id: key, "aria-label": label, title: label, disabled: to === null });
    this.graph.show(stop);
    Object.assign($("graph"), { ariaValueNow: stop, ariaValueText: `Turn ${stops[stop].turn}: ${odds.join(", ")}` });
    redraw($("stepper"), this.#ways().map(step));
  }

  /** Say what happened here. The `secret` of a mistake is kept while it is being retried. */
  showCaption(secret) {
    const { study } = this;
    const { turn, earlier, news, move } = this.review.stops[study.stop];
    const back = () => {
      $("graph").focus({ preventScroll: true });
      study.goTo(study.stop);
    };
    if (!study.inGame) return redraw($("caption"), button(`Back to the game, at turn ${turn}`, back));
    const { played, moves } = study.position.look;
    const line = (kind, title, words) => html("p", { class: kind }, html("b", {}, title), " ", words);
    const verdict = move?.mark ? [markIcon(move.mark), `${capital(move.mark)} (${points(-move.loss)}):`] : "Played:";
    const { phase, names, player } = study.position.view;
    const happened = [...news, ...(phase === "over" ? [wins(names[player])] : [])].join(" ");
    const last = study.stop === this.review.stops.length - 1;
    const lines = [
      earlier.length > 0 && html("small", {}, earlier.join(" ")),
      line(null, last ? `After ${counted(turn, "turn")}.` : turn ? `Turn ${turn}.` : "The start.", happened),
      move && line("route played", verdict, move.words),
      move?.mark && !secret && [line("route", "Better:", moves[0].words), html("small", {}, played.reason)],
    ];
    redraw($("caption"), lines);
  }
}
