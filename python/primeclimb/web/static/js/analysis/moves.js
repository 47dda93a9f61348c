// All that the roll reaches, ranked: at a glance, by a deeper search, or by a rollout as it goes.

import { announce } from "../common/announce.js";
import { ask, latestOnly, onRefusal } from "../common/api.js";
import { $, button, fill, html } from "../common/dom.js";
import { badge, certainty, counted, percent, spaceName } from "../common/words.js";
import { points, redraw } from "./parts.js";

const ROLLOUT = "rollout";
const LOOKS = [
  [null, "Quick"],
  [1, "1 roll ahead"],
  [2, "2 rolls ahead"],
  [ROLLOUT, "Rollout"],
];
const ROLLED_OUT = 3;
const CUT_SHORT = "The list leaves out the moves that spend the most keepers.";

const figure = ({ chance, margin }) => [
  html("b", {}, percent(chance, 1)),
  margin !== undefined && html("span", { class: "margin" }, ` ±${(100 * margin).toFixed(1)}`),
];

export class Moves {
  #begin = latestOnly();
  /** The server's list, how it was `judged`, the `space` that it is narrowed to, and the move that is `open`. */
  #look;
  #judged;
  #space;
  #open;
  #working = false;

  constructor(study) {
    Object.assign(this, { study, board: study.board });
    $("sheets").addEventListener("turned", () => this.#look && this.drawBoard());
    const choice = ([judged, label]) =>
      button(label, () => (judged === ROLLOUT ? this.#rollOut() : this.#search(judged)), { id: `look-${judged}` });
    fill($("looks"), LOOKS.map(choice));
    $("stop").onclick = () => {
      $(`look-${this.#judged}`).focus();
      this.#halt();
    };
    $("ending-on").onchange = ({ target: { value } }) => this.#search(this.#judged, value ? Number(value) : null);
    $("more").onclick = () => this.#search(this.#judged, this.#space, this.#look.moves);
  }

  /** The first look at a new position. */
  show() {
    this.stop();
    this.#take(this.study.position.look, null, null);
  }

  stop() {
    this.#begin();
    this.#working = false;
  }

  #take(look, judged, space, open = look.moves?.[0]?.text) {
    [this.#look, this.#judged, this.#space, this.#open] = [look, judged, space, open];
    const option = (each) =>
      html("option", { value: each.space, selected: each.space === space }, `Ending on ${spaceName(each.space)}`);
    fill($("ending-on"), html("option", { value: "" }, "Any space"), look.reach?.map(option)).hidden = !look.reach;
    this.#draw();
  }

  #ask(topic, body, take, onNews) {
    const signal = this.#begin();
    this.#working = true;
    this.#draw();
    const finish = (answer) => {
      this.#working = false;
      take(answer);
      announce(this.words);
    };
    const fail = (refusal) => {
      this.#halt();
      this.study.complain(refusal);
    };
    ask(topic, { ...this.study.subject, ...body }, signal, onNews).then(finish, onRefusal(fail));
  }

  #halt() {
    this.stop();
    this.#draw();
  }

  /** With `earlier` moves, it fetches the page after those. */
  #search(depth, space = null, earlier = []) {
    this.#ask("search", { depth, space, skip: earlier.length }, (look) => {
      const moves = look.moves && [...earlier, ...look.moves];
      this.#take({ ...look, moves }, depth, space, earlier.length ? this.#open : undefined);
      if (earlier.length) $(`move-${earlier.length}`).focus();
    });
  }

  #rollOut() {
    const leaders = this.#judged === ROLLOUT ? this.#look.moves : this.#look.moves?.slice(0, ROLLED_OUT);
    const wanted = leaders ? [...leaders.map(({ text }) => text), this.#open, this.#look.played?.text] : [];
    const take = (look) => this.#take(look, ROLLOUT, null, this.#open);
    this.#ask("rollout", { moves: [...new Set(wanted)].filter(Boolean) }, take, take);
  }

  /** What a screen reader is told of the list. */
  get words() {
    const { moves, seats } = this.#look;
    const { names } = this.study.position.view;
    if (seats) return seats.map(({ chance }, seat) => `${names[seat]} ${percent(chance, 1)}.`).join(" ");
    return `${this.#basis()} First: ${moves[0].words}, ${percent(moves[0].chance, 1)}. ${moves[0].reason}`;
  }

  #basis() {
    const { count, complete, games, seed } = this.#look;
    const { phase } = this.study.position.view;
    if (this.#judged === ROLLOUT)
      return `${counted(games, "game")}${phase === "move" ? " each" : ""}, with 95% intervals. Seed ${seed}.`;
    if (phase !== "move") return { roll: "Give a roll to see all that it reaches.", draw: "A card is due." }[phase];
    const where = this.#space === null ? "" : ` with a pawn ending on ${spaceName(this.#space)}`;
    return `${counted(count, "move")}${where}.${complete ? "" : ` ${CUT_SHORT}`}`;
  }

  #draw() {
    const { view, exact, solvable } = this.study.position;
    const { moves, seats, played, count } = this.#look;
    $("moves").ariaBusy = String(this.#working);
    $("looks").hidden = solvable || view.phase === "over";
    for (const [judged] of LOOKS) $(`look-${judged}`).ariaPressed = String(judged === this.#judged);
    fill($("basis"), this.#basis(), " ", view.phase !== "over" && certainty(exact));
    $("working").hidden = !this.#working;
    const extra = played && this.#space === null && !moves.some(({ after }) => after === played.after);
    const listed = [...(moves ?? []), ...(extra ? [played] : [])];
    const seat = (odds, i) => html("li", { class: "odds" }, badge(i), html("span", {}, view.names[i]), figure(odds));
    redraw($("ranking"), seats ? seats.map(seat) : listed.map((move, index) => this.#row(move, index)));
    $("more").hidden = !(moves?.length < count);
    this.drawBoard();
  }

  #row(move, index) {
    const { text, words, rank, ends, loss, reason, after } = move;
    const open = text === this.#open;
    const played = after === this.study.position.look.played?.after;
    const face = [
      html("span", { class: "rank" }, rank),
      html(
        "span",
        { class: "what" },
        html("b", {}, ends.map(spaceName).join(" and ")),
        played && html("span", { class: "tag warning" }, "played"),
        html("small", {}, words),
      ),
      html("span", { class: "figure" }, figure(move), rank !== 1 && html("small", {}, points(-loss))),
    ];
    const choose = () => this.#take(this.#look, this.#judged, this.#space, text);
    const play = () => {
      $("tab-moves").focus({ preventScroll: true });
      this.study.visit({ state: after });
    };
    return html(
      "li",
      { class: open && "open" },
      button(face, choose, { id: `move-${index}`, "aria-expanded": String(open) }),
      open && html("div", { class: "why" }, html("p", {}, reason), button("Play it", play, { id: "play-it" })),
    );
  }

  /** Draw the open move and the one that was played. While the list shows, light where a pawn can end. */
  drawBoard() {
    const { moves = [], reach = [] } = this.#look;
    const { played } = this.study.position.look;
    const open = moves.find(({ text }) => text === this.#open);
    const lights = reach.map(({ space, chance }) => ({ target: space, text: space, mark: percent(chance) }));
    this.board.pawns.offer([]);
    const narrow = ({ target }) => this.#search(this.#judged, target === this.#space ? null : target);
    this.board.light($("moves").hidden ? [] : lights, narrow);
    this.board.trace({
      played: played && played.after !== open?.after ? played.hops : [],
      [open?.rank === 1 ? "best" : "past"]: open?.hops ?? [],
    });
  }
}
