// The game in this tab. It sends each action with the record, acts out the reply, and lets the bots move.

import { Panel } from "../board/panel.js";
import { Picker } from "../board/picker.js";
import { Sums } from "../board/sums.js";
import { clearSpotlight, perform, showCard } from "../board/theatre.js";
import { announce } from "../common/announce.js";
import { ask, latestOnly, onRefusal } from "../common/api.js";
import { $, button, fill, html } from "../common/dom.js";
import { hideNotice, showNotice } from "../common/notice.js";
import { pause } from "../common/pace.js";
import { usesHundredSquare } from "../common/page.js";
import { noteLearning, saveGame } from "../common/storage.js";
import { Coach } from "./coach.js";
import { showEnding } from "./ending.js";
import { showLog } from "./log.js";
import { arrangeTools } from "./menu.js";
import { showPlayers } from "./players.js";
import { askCard, askFix, askRoll } from "./real.js";
import { remedies } from "./remedies.js";
import { Tutorial } from "./tutorial.js";

const BOT_PAUSE_MS = 550;
const UNROLLED = [{}, {}];

const beginsTurn = ({ kind }) => ["roll", "opening"].includes(kind);
const latestTurn = (frames) => frames.slice(Math.max(0, frames.findLastIndex(beginsTurn)));

export class Game {
  /** All that the server needs to go on: the record, the seed and the seats. */
  ticket = null;
  view = null;
  /** By seat, the sums that were worked out, each with the steps of help that it took. */
  tally = [];
  #opening = [];
  #frames = [];
  #paused = false;
  #begin = latestOnly();

  /** `menu` has what the buttons at the end of a game do: `review` and `setup`. */
  constructor(board, catalog, menu) {
    Object.assign(this, { board, catalog, menu, panel: new Panel(board) });
    this.tutorial = new Tutorial(this.panel);
    const onStep = (step) => this.act("step", { step });
    this.picker = new Picker(this.panel, { onStep, onPick: () => this.coach.focusOn(this.picker.pawn) });
    this.sums = new Sums(this.picker, (sum, seat) => {
      (this.tally[seat] ??= []).push(sum);
      this.#save();
    });
    this.coach = new Coach(board, onStep);
  }

  /** The empty table. */
  welcome() {
    const setup = button("Set up a game", this.menu.setup, { class: "primary" });
    const controls = html("div", { class: "ending" }, setup);
    this.panel.show({ title: "Ready to climb?", prompt: "Race to 101.", controls });
    this.#busy(false);
  }

  /** Sit down to a game that the server has just dealt or read. */
  start(reply) {
    const { names, position, rules } = reply.view;
    this.#opening = reply.opening;
    this.#paused = false;
    this.tally = reply.tally ?? names.map(() => []);
    this.#run(async (signal) => {
      this.#accept(reply);
      this.tutorial.stop();
      if (reply.teach) await this.tutorial.begin(reply);
      this.board.show(position.pawns, names, rules.pawns);
      if (reply.opening.length) this.coach.follow(this.ticket, this.view, null);
      await this.#perform(reply.opening, [], position.pawns, signal);
      await this.#carryOn(signal);
    });
  }

  resume({ ticket, opening, tally = [] }) {
    Object.assign(this, { ticket, tally });
    this.#opening = opening;
    $("download").disabled = false;
    this.act("look");
  }

  /** `details` are what the action needs: a `step`, or a real table's `dice`, `card` or `pawn`. */
  act(action, details) {
    this.#run(async (signal) => {
      await this.#send(action, details, signal);
      if (action === "undo") announce("Taken back.");
      await this.#carryOn(signal, action !== "look");
    }, action);
  }

  /** Guide the next turn. */
  async teach() {
    await this.tutorial.begin(this);
    this.act("look");
  }

  /** Put right what differs from the real table. */
  fix() {
    this.sums.hold();
    this.board.trace();
    this.panel.element.focus({ preventScroll: true });
    askFix(this);
  }

  #run(job, action) {
    const signal = this.#begin();
    hideNotice();
    clearSpotlight();
    this.coach.hold();
    this.sums.hold();
    this.#busy(true);
    this.panel.reveal();
    job(signal)
      .catch(onRefusal((refusal) => this.#fail(refusal, action)))
      .finally(() => signal.aborted || this.#busy(false));
  }

  #busy(busy) {
    $("table").setAttribute("aria-busy", busy);
    $("fix").disabled = busy;
    if (busy) this.panel.freeze();
  }

  async #send(action, details, signal) {
    const reply = await ask("play", { ...this.ticket, action, ...details }, signal);
    const before = this.view?.position.pawns;
    this.#accept(reply);
    // A reload must not do a card's sum for the player.
    if (!before && this.#asksItsSum(this.#frames.at(-1)) && this.view.phase !== "over") {
      const earlier = [...this.#opening, ...this.#frames.slice(0, -1)];
      await this.#perform(this.#frames.slice(-1), earlier, this.#frames.at(-1).before.pawns, signal);
    }
    if (action === "look" || action === "undo") return;
    await this.#perform(reply.frames, [...this.#opening, ...this.#frames.slice(0, reply.keep)], before, signal);
  }

  #accept({ ticket, view, keep, frames }) {
    Object.assign(this, { ticket, view });
    this.#frames = [...this.#frames.slice(0, keep), ...frames];
    this.#save();
    this.board.layOut(usesHundredSquare(this.catalog, view.rules.word));
    arrangeTools(ticket.sums.includes(true));
    fill($("unkept"), view.unkept).hidden = !view.unkept;
    $("fix").hidden = !ticket.real || view.phase === "over";
    fill($("rules-name"), view.rules.title);
    $("undo").disabled = !view.can_undo;
    $("download").disabled = false;
  }

  #save() {
    saveGame({ ticket: this.ticket, opening: this.#opening, tally: this.tally });
    noteLearning(this.ticket, this.tally);
  }

  #asksItsSum(frame) {
    return Boolean(frame?.sum) && this.ticket.sums[frame.seat];
  }

  /** Show the card, and leave the table as it was until the player has done the card's sum. */
  async #askForCard({ seat, card, sum, before }, earlier, signal) {
    const { names, rules, cards, seats } = this.view;
    this.board.show(before.pawns, names, rules.pawns);
    this.#showTable(before, seat, earlier);
    await showCard(cards[card], signal);
    this.sums.name = seats[seat].name;
    this.#busy(false);
    $("fix").disabled = true;
    await this.sums.askForCard(sum, { ...this.view, player: seat }, `${cards[card].title}: ${cards[card].text}`);
    this.#busy(true);
  }

  async #perform(frames, earlier, before, signal) {
    const { board, view } = this;
    for (const [i, frame] of frames.entries()) {
      const { seat, position, lines } = frame;
      const prompt = lines.join(" ");
      const asked = this.#asksItsSum(frame);
      if (asked) await this.#askForCard(frame, [...earlier, ...frames.slice(0, i)], signal);
      this.#showTable(position, seat, [...earlier, ...frames.slice(0, i + 1)]);
      this.panel.watch(view, { seat, prompt, dice: position.dice, action: this.#pauseButton() });
      announce(prompt);
      await perform(asked ? { ...frame, card: null } : frame, { board, before, cards: view.cards, signal });
      if (this.ticket.bots[seat]) await pause(BOT_PAUSE_MS, signal);
      before = position.pawns;
    }
  }

  #showTable(position, active, told) {
    showPlayers(this.view, this.ticket.bots, position, active);
    showLog(told);
    // The way that the pawns went in the latest turn stays on the board until the next roll.
    this.board.trace({ past: latestTurn(told).flatMap(({ hops }) => hops) });
  }

  /** Let bots play until a person has to act, or the game is over. At a real table, people roll for them. */
  async #carryOn(signal, fresh = false) {
    for (;;) {
      const { names, player, phase, position, rules } = this.view;
      const botsMove = this.ticket.real ? phase === "move" : phase !== "over";
      const botsTurn = botsMove && this.ticket.bots[player] !== null;
      this.board.show(position.pawns, names, rules.pawns);
      this.#showTable(position, player, [...this.#opening, ...this.#frames]);
      if (!botsTurn) this.#invite(fresh);
      this.coach.follow(this.ticket, this.view, botsTurn ? null : this.picker.pawn);
      if (!botsTurn) return;
      this.panel.watch(this.view, {
        seat: player,
        prompt: this.#paused ? "Paused." : { roll: "Rolling…", move: "Thinking…", draw: "Drawing a card…" }[phase],
        dice: phase === "roll" ? UNROLLED : position.dice,
        action: this.#pauseButton(),
      });
      if (this.#paused) return;
      await this.#send(phase === "move" ? "bot" : "chance", {}, signal);
      fresh = true;
    }
  }

  #invite(fresh) {
    this.picker.pawn = null;
    if (this.view.phase === "over") return showEnding(this, fresh);
    if (this.view.phase === "move") this.#inviteStep();
    else this.#inviteChance();
    announce(this.panel.words);
  }

  #inviteStep() {
    this.board.trace();
    this.sums.name = this.view.seats[this.view.player].name;
    this.picker.choose(this.view, {
      hop: this.#frames.at(-1)?.hops[0],
      sums: this.ticket.sums[this.view.player] ? this.sums : null,
    });
  }

  #inviteChance() {
    const { player: seat, phase, position } = this.view;
    const recap = latestTurn([...this.#opening, ...this.#frames])
      .flatMap(({ lines }) => lines)
      .join(" ");
    if (this.ticket.real) return phase === "roll" ? askRoll(this, recap) : askCard(this);
    const [prompt, dice, label] =
      phase === "roll"
        ? ["Roll the dice.", UNROLLED, "Roll"]
        : [`Red space! Cards in the deck: ${position.deck}.`, [], "Draw a card"];
    const action = button(label, () => this.act("chance"), { class: "primary", id: "chance" });
    this.panel.watch(this.view, { seat, prompt, dice, action, recap, moment: phase });
  }

  /** With nobody at the table to wait for, the watcher can stop the game. */
  #pauseButton() {
    const toggle = () => {
      this.#paused = !this.#paused;
      this.act("look");
    };
    if (this.ticket.bots.includes(null) || this.ticket.real) return null;
    return button(this.#paused ? "Go on" : "Pause", toggle, { class: "primary" });
  }

  #fail(refusal, action) {
    const { view } = this;
    if (view) this.panel.watch(view, { seat: view.player, prompt: "The game is waiting.", dice: view.position.dice });
    showNotice(refusal.message, remedies(this, refusal, action, (again) => this.#fail(again)));
  }
}
