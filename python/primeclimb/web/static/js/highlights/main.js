// The review for players who do the sums: the best move of each, and a few chances to try again.

import { addressed, gameLink } from "../analysis/address.js";
import { Board } from "../board/board.js";
import { Panel } from "../board/panel.js";
import { Picker } from "../board/picker.js";
import { Sums } from "../board/sums.js";
import { cheer, clearSpotlight } from "../board/theatre.js";
import { ask, latestOnly, onRefusal } from "../common/api.js";
import { $, button, fill, html, icon } from "../common/dom.js";
import { hideNotice, showNotice } from "../common/notice.js";
import { startPage, usesHundredSquare } from "../common/page.js";
import { say } from "../common/speech.js";
import { badge } from "../common/words.js";

class Highlights {
  #begin = latestOnly();
  /** The highlight on the board, and the steps of the player's new try at it. */
  #shown = null;
  #steps = [];
  #all = [];

  constructor(catalog) {
    this.catalog = catalog;
    this.board = new Board($("board"), catalog.spaces);
    this.panel = new Panel(this.board);
    this.picker = new Picker(this.panel, { onStep: (step) => this.#try([...this.#steps, step]) });
    this.sums = new Sums(this.picker);
  }

  open(record) {
    $("analysis").href = gameLink(record);
    this.#request("highlights", { record }, ({ rules, names, players }) => {
      this.names = names;
      this.#all = players.flatMap(({ highlights }) => highlights);
      this.board.layOut(usesHundredSquare(this.catalog, rules.word));
      fill($("rules-name"), rules.title);
      fill($("highlights"), players.map((player) => this.#list(player))).hidden = this.#all.length === 0;
      if (this.#all.length > 0) this.#show(this.#all[0]);
      else this.panel.show({ title: "Nothing to look back on", prompt: "Play a few turns, doing the sums." });
    });
  }

  #list({ seat, highlights }) {
    const row = (highlight) => {
      const { missed, turn, words } = highlight;
      const face = [icon(missed ? "hint" : "star"), html("span", {}, `Turn ${turn}`, html("small", {}, words))];
      highlight.button = button(face, () => this.#show(highlight));
      return html("li", {}, highlight.button);
    };
    return [html("h2", {}, badge(seat), this.names[seat]), html("ol", {}, highlights.map(row))];
  }

  #request(topic, body, take) {
    hideNotice();
    $("table").ariaBusy = "true";
    const failed = ({ message }) => showNotice(message, { "Try again": () => this.#request(topic, body, take) });
    const signal = this.#begin();
    ask(topic, body, signal)
      .then(take, onRefusal(failed))
      .finally(() => signal.aborted || ($("table").ariaBusy = "false"));
  }

  #show(highlight) {
    const { missed, words, played } = highlight;
    this.#shown = highlight;
    for (const each of this.#all) each.button.setAttribute("aria-pressed", each === highlight);
    const retry = missed && button("Retry", () => this.#try([]), { class: "primary" });
    const title = missed ? "A chance to do even better" : "Your best move";
    this.#showMove(title, `You played ${played.steps}. ${words}`, { [missed ? "past" : "best"]: played.hops }, retry);
  }

  /** Show routes from the highlight's position. */
  #showMove(title, words, routes, retry) {
    const { view } = this.#shown;
    this.#begin();
    $("table").ariaBusy = "false";
    this.sums.hold();
    clearSpotlight();
    this.board.show(view.position.pawns, view.names, view.rules.pawns);
    this.board.trace(routes);
    this.#tell(title, words, retry, this.#next(!retry));
  }

  #tell(title, words, ...buttons) {
    const controls = [html("p", { id: "reason" }, words), html("div", { class: "ending" }, buttons)];
    this.panel.show({ seat: this.#shown.view.player, title, prompt: "", controls });
    say(`${this.panel.words}${words}`);
  }

  #next(isMain) {
    const next = this.#all[this.#all.indexOf(this.#shown) + 1];
    const go = () => (next ? this.#show(next) : location.assign("./"));
    return button(next ? "Next" : "Back to the game", go, { class: isMain && "primary" });
  }

  #try(steps) {
    const { view: start, name, words, hint, best } = this.#shown;
    this.sums.hold();
    this.panel.freeze();
    this.#request("try", { state: start.state, names: this.names, steps }, ({ view, hops, verdict }) => {
      this.#steps = steps;
      this.board.show(view.position.pawns, view.names, view.rules.pawns);
      this.board.trace({ past: hops });
      if (!verdict) {
        this.sums.name = name;
        this.picker.choose(view, { title: words, hop: hops.at(-1), sums: this.sums });
        return steps.length === 0 && say(this.panel.words);
      }
      if (verdict.found) {
        this.#tell("You found it!", verdict.words, this.#next(true));
        return cheer("Well done!");
      }
      const again = button("Retry", () => this.#try([]), { class: "primary" });
      const reveal = button("Show me", () => this.#showMove("Here is one way", best.words, { best: best.hops }));
      this.#tell("Your sums are right", `There is an even better move. ${hint}`, again, reveal);
    });
  }
}

startPage((catalog) => {
  const highlights = new Highlights(catalog);
  const open = () => highlights.open(addressed().game?.record ?? "");
  addEventListener("hashchange", open);
  open();
});
