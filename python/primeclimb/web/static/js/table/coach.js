// Help from the engine: the odds bar, hints, the overlay, and the progress of a first solve.
// None of it holds up play. A reply that comes after the game has moved on is dropped.

import { announce } from "../common/announce.js";
import { ask, latestOnly, onRefusal } from "../common/api.js";
import { $, button, fill, html } from "../common/dom.js";
import { say } from "../common/speech.js";
import { settings } from "../common/storage.js";
import { badge, certainty, letter, percent, spaceName, whose } from "../common/words.js";

const POLL_MS = 700;

const heading = (title, exact) =>
  html("div", { class: "panel-head" }, html("h2", {}, title), certainty(exact));

export class Coach {
  #begin = latestOnly();
  #signal = null;
  #heat = null;
  #pawn = null;
  #wanted = null;

  constructor(board, onPlay) {
    Object.assign(this, { board, onPlay });
  }

  /** The position is about to change, so what was said about it no longer holds. */
  hold() {
    this.#begin();
    if ($("hints").contains(document.activeElement)) $("turn").focus({ preventScroll: true });
    $("hints").hidden = $("hint").disabled = true;
  }

  follow(ticket, view, pawn) {
    Object.assign(this, { ticket, view });
    this.#pawn = pawn;
    this.#signal = this.#begin();
    $("hint").disabled = view.choices.length === 0;
    this.refresh();
    this.#showProgress(view.solving);
  }

  /** A figure that has just been switched on is brought into sight, and spoken. */
  switched(panel) {
    this.#wanted = panel;
    this.refresh();
  }

  #present(panel, words) {
    if (this.#wanted !== panel || $(panel).hidden) return;
    this.#wanted = null;
    $(panel).scrollIntoView({ block: "nearest" });
    announce(words);
  }

  refresh() {
    const over = this.view?.phase === "over";
    if (!settings.odds || over) $("odds").hidden = true;
    else this.#ask("odds", (odds) => this.#showOdds(odds));
    if (!settings.heat || over) this.#showHeat(null);
    else this.#ask("spaces", (heat) => this.#showHeat(heat));
  }

  focusOn(pawn) {
    this.#pawn = pawn;
    this.#showHeat(this.#heat);
  }

  hint() {
    const failed = ({ message }) => (fill($("hints"), html("p", { role: "alert" }, message)).hidden = false);
    this.#ask("hint", (hint) => this.#showHint(hint), failed);
  }

  // A figure that can't be had is left as it was: the game's own next request reports the trouble.
  #ask(topic, show, failed = () => {}) {
    if (this.ticket) ask(topic, this.ticket, this.#signal).then(show, onRefusal(failed));
  }

  #showProgress(progress) {
    $("solving").hidden = progress === null;
    if (progress === null) return;
    fill($("solving").firstChild, progress.words);
    $("solving").lastChild.value = progress.done;
    const signal = this.#signal;
    const update = ({ solving }) => {
      this.#showProgress(solving);
      if (solving === null) this.refresh();
    };
    setTimeout(() => signal.aborted || this.#ask("progress", update), POLL_MS);
  }

  #showOdds({ chances, exact }) {
    const figure = (chance, seat) =>
      html(
        "span",
        {},
        badge(seat),
        html("span", { class: "unseen" }, this.view.names[seat]),
        percent(chance),
      );
    const bar = $("odds").querySelector(".bar") ?? html("div", { class: "bar", "aria-hidden": "true" });
    if (bar.children.length !== chances.length)
      fill(
        bar,
        chances.map((_, seat) => html("i", { class: `seat-${seat}` }, letter(seat))),
      );
    if (!bar.isConnected) fill($("odds"), html("div"), bar);
    const figures = html(
      "p",
      {},
      html("span", { class: "caption" }, "Chance to win"),
      chances.map(figure),
      certainty(exact),
    );
    $("odds").firstChild.replaceWith(figures);
    chances.forEach((chance, seat) => (bar.children[seat].style.flexGrow = 100 * chance));
    $("odds").hidden = !settings.odds;
    const each = chances.map((chance, seat) => `${this.view.names[seat]} ${percent(chance)}`);
    this.#present("odds", `Chance to win: ${each.join(", ")}.`);
  }

  #showHeat(heat) {
    this.#heat = settings.heat ? heat : null;
    const pawns = this.#heat?.pawns ?? [];
    const shown =
      pawns.find(({ space }) => this.#pawn?.seat === heat.seat && space === this.#pawn.space) ?? pawns[0];
    this.board.shade(shown?.chances, shown?.reached);
    $("heat-key").hidden = !shown;
    if (!shown) return;
    const best = shown.best
      .map((space) => `${spaceName(space)} (${percent(shown.chances[space], 1)})`)
      .join(", ");
    fill(
      $("heat-key"),
      heading("How good is each space?", heat.exact),
      html(
        "p",
        {},
        `${whose(this.view.names[heat.seat])} chance to win if the pawn on ${spaceName(shown.space)} ended the turn there, with any bump that makes. Best: ${best}.`,
        shown.reached.length > 0 && " Underlined: where this roll can take it, counting the best whole move.",
      ),
      html("div", { class: "scale", "aria-hidden": "true" }, "worse", html("i"), "better"),
    );
    this.#present("heat-key", $("heat-key").querySelector("p").textContent);
  }

  /** A player who does the sums is told only where to begin. */
  #showNudge(nudge) {
    fill($("hints"), html("p", {}, nudge)).hidden = false;
    $("hints").scrollIntoView({ block: "nearest" });
    say(nudge);
  }

  #showHint({ moves, exact, nudge }) {
    if (nudge) return this.#showNudge(nudge);
    const row = ({ steps, effects, text, chance, hops, reason }) => {
      const preview = () => this.board.trace({ best: hops });
      const why = reason && `Why not the next one? ${reason}`;
      const face = [html("span", {}, steps, html("small", {}, effects)), html("b", {}, percent(chance, 1))];
      const label = [`${steps}.`, effects, `${percent(chance, 1)} to win.`, why].filter(Boolean).join(" ");
      return html(
        "li",
        {},
        button(face, () => this.onPlay(text), { "aria-label": label, onpointerenter: preview, onfocus: preview }),
        why && html("p", { "aria-hidden": "true" }, why),
      );
    };
    fill(
      $("hints"),
      heading("Best moves: pick one to play it", exact),
      html("ol", {}, moves.map(row)),
    ).hidden = false;
    $("hints").querySelector("button").focus({ preventScroll: true });
    $("hints").scrollIntoView({ block: "nearest" });
    announce(exact ? "These chances are exact." : "These chances are estimates.");
  }
}
