// Who sits where: a person or a bot in each seat, and whether the person does the sums.

import { $, button, fill, html, icon } from "../common/dom.js";
import { badge, letter } from "../common/words.js";

const FEWEST = 2;

const seatFor = (bot) => ({ name: "", bot, sums: false });

export class Seats {
  /** Whether the user has changed a seat since the dialog opened. */
  chosen = false;
  /** Until somebody has chosen seats, a family game proposes its own, but for a rival that the command named. */
  #settled;
  /** The names of the bots that can play the chosen rules, by the number of players. */
  #able = null;

  constructor(catalog, remembered, onChange) {
    const { opponent, usual } = catalog.defaults;
    Object.assign(this, { catalog, onChange });
    this.list = remembered || [seatFor(null), seatFor(opponent ?? usual)];
    this.#settled = Boolean(remembered);
    const another = () => this.list.push(seatFor(this.list.findLast(({ bot }) => bot)?.bot ?? null));
    $("add-seat").onclick = () => this.#change(another, this.list.length);
  }

  take(seats) {
    this.list = structuredClone(seats);
    this.#settled = true;
    this.chosen = false;
  }

  suggest(game) {
    if (this.#settled) return;
    const { opponent, usual } = this.catalog.defaults;
    this.list = [{ ...seatFor(null), sums: game?.learning ?? false }, seatFor(opponent ?? game?.opponent ?? usual)];
    this.name(this.catalog.pupil);
    this.draw();
  }

  /** A game for learners brings its rival and its sums to the players of last time, too. */
  easeIn(game) {
    if (!game?.learning || this.chosen) return;
    const people = this.list.filter(({ bot }) => !bot);
    if (people.length && !people.some(({ sums }) => sums)) people[0].sums = true;
    for (const seat of this.list) if (seat.bot && seat.bot !== this.catalog.defaults.opponent) seat.bot = game.opponent;
    this.draw();
  }

  /** The teacher's lesson, or the command's options, decide the rival and the sums. */
  follow({ opponent, sums }) {
    if (opponent) this.list = [this.list.find(({ bot }) => !bot) ?? seatFor(null), seatFor(opponent)];
    const people = this.list.filter(({ bot }) => !bot);
    if (sums === false) for (const person of people) person.sums = false;
    if (sums && people.length && !people.some((person) => person.sums)) people[0].sums = true;
    this.#settled = true;
  }

  /** The pupil at this browser takes the first person's seat. */
  name(pupil) {
    const person = this.list.find(({ bot }) => !bot);
    if (pupil && person) person.name = pupil;
  }

  allow(able) {
    const before = JSON.stringify(this.#able);
    this.#able = able;
    if (JSON.stringify(able) !== before) this.draw();
  }

  draw() {
    const bots = this.catalog.bots.filter(({ name }) => this.#able?.[this.list.length].includes(name) ?? true);
    for (const seat of this.list)
      if (seat.bot && !bots.some(({ name }) => name === seat.bot)) seat.bot = this.catalog.defaults.understudy;
    fill(
      $("setup-seats"),
      this.list.map((seat, i) => this.#row(seat, i, bots)),
    );
    $("add-seat").hidden = this.list.length === this.catalog.limits.seats;
    this.onChange();
  }

  #edit(change) {
    change();
    this.#settled = this.chosen = true;
    this.onChange();
  }

  #change(change, seatToFocus) {
    this.#edit(change);
    this.draw();
    $("setup-seats").querySelectorAll("select")[seatToFocus]?.focus();
  }

  #row(seat, i, bots) {
    const about = `about-seat-${i}`;
    const option = ({ name, title }) => html("option", { value: name, selected: name === seat.bot }, title);
    const who = html(
      "select",
      { "aria-label": `Who plays seat ${letter(i)}`, "aria-describedby": seat.bot && about },
      html("option", { value: "" }, "A person"),
      [...new Set(bots.map(({ group }) => group))].map((label) =>
        html("optgroup", { label }, bots.filter(({ group }) => group === label).map(option)),
      ),
    );
    who.onchange = () => this.#change(() => (seat.bot = who.value || null), i);
    const detail = seat.bot
      ? html("small", { id: about }, bots.find(({ name }) => name === seat.bot).description)
      : this.#person(seat, i);
    const leave = () => this.#change(() => this.list.splice(i, 1), 0);
    const remove =
      this.list.length > FEWEST &&
      button(icon("close"), leave, { class: "quiet", "aria-label": `Remove seat ${letter(i)}` });
    return html("div", { class: "seat-row" }, badge(i), who, detail, remove);
  }

  #person(seat, i) {
    const name = html("input", {
      "aria-label": `Name for seat ${letter(i)}`,
      placeholder: "Name",
      maxlength: this.catalog.limits.name,
      value: seat.name,
      oninput: () => this.#edit(() => (seat.name = name.value)),
    });
    const sums = html("input", {
      type: "checkbox",
      checked: seat.sums,
      "aria-label": `Do the sums in seat ${letter(i)}`,
      onchange: () => this.#edit(() => (seat.sums = sums.checked)),
    });
    return html("div", {}, name, html("label", { class: "tick" }, sums, "Do the sums"));
  }
}
