// The dialog that starts a game: which game, who sits where, or a saved record.

import { ask, latestOnly, onRefusal } from "../common/api.js";
import { $, button, fill, html } from "../common/dom.js";
import { learningIn, remember, settings } from "../common/storage.js";
import { letter } from "../common/words.js";
import { chooseFile } from "./file.js";
import { gameCard } from "./games.js";
import { showHouseRules } from "./house.js";
import { showRecent } from "./recent.js";
import { Seats } from "./seats.js";

const complain = ({ message }) => fill($("setup-error"), message);

export class Setup {
  #begin = latestOnly();
  /** The ticket of the unfinished game on the table. */
  #playing = null;
  /** The rules that were last asked about, as the server describes them. */
  #described = Promise.resolve();
  #opened = false;

  /** `onStart` gets the server's reply, with any `tally` so far, and `teach` if the tutorial is due. */
  constructor(catalog, onStart) {
    Object.assign(this, { catalog, onStart });
    const { rules, opponent, seed } = catalog.defaults;
    const last = settings.lastGame;
    this.rules = rules ?? last?.rules ?? catalog.games[0].rules;
    this.seats = new Seats(catalog, opponent === null && last?.seats, () => this.#showOptions());
    this.seats.suggest(this.#familyGame);
    $("setup-seed").value = seed ?? "";
    $("dice-options").open = seed !== null;
    $("real-dice").onchange = () => this.#showOptions();
    $("setup-form").onsubmit = (event) => {
      event.preventDefault();
      this.#deal();
    };
    chooseFile(catalog, (data) => this.#read(data), complain);
  }

  get #familyGame() {
    return this.catalog.games.find(({ rules }) => rules === this.rules);
  }

  /** Offer the rules and players of the game on the table, if there is one. */
  open({ ticket, view, tally }) {
    this.#playing = view && view.phase !== "over" ? ticket : null;
    $("reseat").onclick = () =>
      this.#start("reseat", { ...ticket, seats: this.seats.list, real: $("real-dice").checked }, { tally });
    showRecent(ticket?.kept, (kept) => this.#resume(kept));
    if (view) {
      this.rules = view.rules.word;
      this.seats.take(view.seats);
      $("real-dice").checked = ticket.real;
    }
    $("dice-options").open ||= $("real-dice").checked;
    const card = (game) => gameCard(game, this.catalog, () => this.#choose(game.rules));
    const { games, presets } = this.catalog;
    const others = presets.filter(({ rules }) => !games.some((game) => game.rules === rules));
    fill($("family-games"), games.map(card));
    fill($("more-games").lastElementChild, others.map(card));
    this.#propose();
    $("setup").showModal();
    if (this.#opened) this.#checkLesson();
    this.#opened = true;
  }

  /** A lesson comes before the last game played, except that a family's choices outlast its command's options. */
  #propose() {
    const { defaults, pupil, shared } = this.catalog;
    if (defaults.lesson && (shared || !this.#opened)) {
      this.rules = defaults.rules ?? this.rules;
      this.seats.follow(defaults);
    }
    this.seats.name(pupil);
    this.seats.draw();
    this.#change({ rules: this.rules });
  }

  /** The teacher may have changed the lesson since the page was loaded. */
  #checkLesson() {
    const take = ({ defaults }) => {
      if (JSON.stringify(defaults) === JSON.stringify(this.catalog.defaults)) return;
      this.catalog.defaults = defaults;
      if (!this.seats.chosen) this.#propose();
    };
    if (this.catalog.shared) ask("catalog").then(take, onRefusal(complain));
  }

  #choose(rules) {
    this.rules = rules;
    this.seats.suggest(this.#familyGame);
    this.seats.easeIn(this.#familyGame);
    this.#change({ rules });
  }

  /** Ask for these `rules`, perhaps with a `blank` written in. Rules that the server refuses change nothing. */
  #change(request) {
    if (!$("which-game")) fill($("setup-error"));
    $("setup-form").ariaBusy = "true";
    this.#described = ask("rules", request, this.#begin()).then(
      (game) => this.#show(game),
      onRefusal((refusal) => {
        $("setup-form").ariaBusy = "false";
        complain(refusal);
      }),
    );
  }

  #show(game) {
    const { games, presets } = this.catalog;
    this.rules = game.rules;
    if (![...games, ...presets].some(({ rules }) => rules === game.rules))
      remember("houseRules", { rules: game.rules, about: game.about });
    this.#showOwnGame();
    for (const radio of $("setup-form").elements.rules) {
      radio.checked = radio.value === game.rules;
      if (radio.checked && $("more-games").contains(radio)) $("more-games").open = true;
    }
    showHouseRules(game, (request) => this.#change(request));
    this.seats.allow(game.bots);
    $("setup-form").ariaBusy = "false";
  }

  /** The house rules that were last made stay on offer, whatever has been played since. */
  #showOwnGame() {
    const own = settings.houseRules;
    if (!own || $("own-game").querySelector("input")?.value === own.rules) return;
    fill(
      $("own-game"),
      gameCard({ ...own, title: "Our house rules" }, this.catalog, () => this.#choose(own.rules)),
    );
  }

  #showOptions() {
    const first = $("first-seat").querySelector("select");
    const option = (_, seat) => html("option", { selected: seat === first.selectedIndex }, `Seat ${letter(seat)}`);
    fill(first, this.seats.list.map(option));
    $("first-seat").hidden = !$("real-dice").checked;
    $("seed").hidden = $("real-dice").checked;
    const changed = this.seats.chosen || $("real-dice").checked !== this.#playing?.real;
    $("reseat").hidden = !changed || this.#playing?.bots.length !== this.seats.list.length;
  }

  async #deal() {
    await this.#described;
    const real = $("real-dice").checked;
    const game = { rules: this.rules, seats: this.seats.list };
    const dice = real
      ? { first: $("first-seat").querySelector("select").selectedIndex }
      : { seed: $("setup-seed").value.trim() || null };
    const teach = Boolean(this.#familyGame && !real && !settings.taught);
    if (await this.#start("new", { ...game, real, ...dice }, { teach })) {
      remember("lastGame", game);
      if (teach) remember("taught", true);
    }
  }

  #resume(kept) {
    const { sums = [], tally } = learningIn(kept) ?? {};
    this.#start("resume", { kept, sums, seats: this.seats.chosen ? this.seats.list : null }, { tally });
  }

  /** `rules` are for a typed record that does not say which game it is. */
  #read(data, rules) {
    const seats = this.seats.chosen ? this.seats.list : null;
    return this.#start("open", { data, rules, seats, real: $("real-dice").checked });
  }

  async #start(path, request, more = {}) {
    const reply = await ask(path, request).catch(onRefusal((refusal) => void complain(refusal)));
    if (!reply) return false;
    if (reply.needs_rules) {
      const open = button("Open it as that game", () => this.#read(request.data, this.rules));
      fill($("setup-error"), html("span", { id: "which-game" }, "This record names no game. Choose one above. ", open));
      return false;
    }
    $("setup-seed").value = "";
    fill($("setup-error"));
    $("setup").close();
    $("turn").focus({ preventScroll: true });
    scrollTo(0, 0);
    this.onStart({ ...reply, ...more });
    return true;
  }
}
