// Choosing a step. It narrows the engine's legal steps down by die or card, then pawn, then space,
// and offers the same choices as named buttons and on the board.

import { $, button, fill, group, html } from "../common/dom.js";
import { SIGNS, SIGN_KEYS, whose } from "../common/words.js";
import { START } from "./geometry.js";
import { die, pawnButton, samePawn, smallCard } from "./pieces.js";

const distinctPawns = (choices) =>
  choices
    .map(({ pawn }) => pawn)
    .filter((pawn, i, all) => pawn && all.findIndex((other) => samePawn(pawn, other)) === i);

const OPTION = ".options button";

export class Picker {
  tool = null;
  pawn = null;

  /** `onStep` gets the text of the chosen step, and `onPick` is told when the chosen pawn may have changed. */
  constructor(panel, { onStep, onPick = () => {} }) {
    Object.assign(this, { panel, board: panel.board, onStep, onPick });
  }

  /**
   * Ask for a step in a `view` from the server's `situation`. The first die is picked already, and so is the
   * pawn that made the last `hop`. With `sums`, steps that are sums are not shown: the player works them out.
   */
  choose(view, { hop = null, sums = null, title = `${whose(view.names[view.player])} turn` } = {}) {
    Object.assign(this, { view, sums, title, pawn: hop && { seat: hop.seat, space: hop.target } });
    const tools = view.choices.map(({ tool }) => tool);
    const dice = view.position.dice.map(({ value }) => `die:${value}`);
    this.tool = [...dice, "choice"].find((tool) => tools.includes(tool)) ?? null;
    this.#draw([".tray [aria-pressed=true]", OPTION, ".tray button:enabled"]);
  }

  /** Offer the steps again, with the same die and pawn picked. */
  again() {
    this.#draw([OPTION]);
  }

  #pawns() {
    return distinctPawns(this.view.choices.filter(({ tool }) => tool === this.tool));
  }

  #options() {
    return this.view.choices.filter(
      ({ tool, pawn }) => tool === this.tool && (!pawn || samePawn(pawn, this.pawn)),
    );
  }

  #pick(change) {
    Object.assign(this, change);
    this.#draw([change.tool && this.#pawns().length > 1 ? ".pick-pawn button" : OPTION]);
    this.onPick();
  }

  #draw(focus) {
    const pawns = this.#pawns();
    this.pawn = pawns.length === 1 ? pawns[0] : (pawns.find((pawn) => samePawn(pawn, this.pawn)) ?? null);
    const options = this.#options();
    const asked = options.filter(({ op, sum }) => this.sums && (op || sum));
    const given = options.filter((choice) => !asked.includes(choice));
    const hidden = asked.length > 0;
    const shown = [...given, ...this.view.choices.filter(({ tool }) => tool === "end")];
    const pick = (pawn) => this.#pick({ pawn });
    const pawnButtons = pawns.map((pawn) => pawnButton(pawn, this.view.names, this.pawn, pick));
    const controls = [
      html(
        "div",
        { class: "tray" },
        group("Dice", "pick-die", this.#dice()),
        group("Pawns", "pick-pawn", pawnButtons),
      ),
      group("Cards", "pick-card", this.#keepers()),
      hidden && this.sums.offer(asked),
      group(
        "Steps",
        "options",
        shown.map((choice) => this.#option(choice)),
      ),
      html("p", { id: "explanation", "aria-hidden": "true" }),
    ];
    const prompt = this.#prompt(options, hidden);
    this.panel.show({ seat: this.view.player, title: this.title, prompt, controls, focus, moment: this.#moment() });
    this.#point(pawns, given);
  }

  /** A tap on a pawn that could be picked only ever picks it, though a step may lead to its space. */
  #point(pawns, options) {
    const take = ({ text }) => this.onStep(text);
    const tap = (pawn) => {
      const swap = options.find(({ partner }) => samePawn(partner, pawn) && !samePawn(pawn, this.pawn));
      if (swap) take(swap);
      else this.#pick({ pawn });
    };
    this.board.pawns.offer(pawns, this.pawn, tap);
    const taken = ({ target }) => target !== START && pawns.some(({ space }) => space === target);
    this.board.light(options, (choice) => (taken(choice) && !choice.partner) || take(choice));
  }

  #moment() {
    const { magic, position } = this.view;
    if (magic) return "magic";
    if (!this.tool?.startsWith("die")) return "card";
    return position.dice.some(({ spent }) => spent) ? "next_step" : "step";
  }

  #prompt(options, hidden) {
    const { card, cards, magic, position, player } = this.view;
    const name = card ?? this.tool?.split("card:")[1];
    const next = hidden ? "Pick a sum to work out." : options.length ? "Pick where it goes." : "Pick a pawn.";
    if (name) return `${cards[name].title}: ${cards[name].text}${options.length ? "" : " Pick a pawn."}`;
    if (magic) return `Magic move! Pick ${hidden ? "one" : "a lit space"}.`;
    if (!this.tool) return "Play a card, or end your move.";
    return position.restricted.includes(player) ? `You are restricted. ${next}` : next;
  }

  #toolButton(tool, label, content, { usable = true, pressed = true, ...attributes }) {
    const disabled = !usable || !this.view.choices.some((choice) => choice.tool === tool);
    const state = {
      "aria-label": label,
      "aria-pressed": String(!disabled && pressed && tool === this.tool),
      disabled,
    };
    return button(content, () => this.#pick({ tool }), {
      "data-tool": disabled ? null : tool,
      ...state,
      ...attributes,
    });
  }

  #dice() {
    const { position, rules } = this.view;
    return position.dice.map(({ value, spent }, i, dice) => {
      const pressed = i === dice.findIndex((other) => other.value === value && !other.spent);
      const label = `Die ${value}${spent ? ", used" : ""}`;
      return this.#toolButton(`die:${value}`, label, die(value, this.board.spaces, rules.die), {
        usable: !spent,
        pressed,
        class: `held${spent ? " spent" : ""}`,
        "aria-keyshortcuts": String(value % 10),
      });
    });
  }

  #keepers() {
    const { card, cards, position, player } = this.view;
    return [...new Set(card ? [] : position.hands[player])].map((name) => {
      const { title, text } = cards[name];
      const face = smallCard(cards[name]);
      return this.#toolButton(`card:${name}`, `Card: ${title}`, face, { class: "keeper", title: text });
    });
  }

  #option({ text, tool, op, operand, pawn, target, words, effects, colors, bumps }) {
    const explain = () =>
      fill(
        $("explanation"),
        [colors ?? (effects.length && `${words}.`), ...effects].filter(Boolean).join(" "),
      );
    const face = op ? [html("small", {}, `${pawn.space} ${SIGNS[op]} ${operand} =`), html("b", {}, target)] : words;
    return button(face, () => this.onStep(text), {
      class: `${op ? "sum" : "wordy"}${bumps ? " bumps" : ""}${tool === "end" ? " primary" : ""}`,
      "data-step": text,
      "aria-keyshortcuts": SIGN_KEYS[op] ?? null,
      "aria-label": [`${words}.`, ...effects].join(" "),
      onpointerenter: explain,
      onfocus: explain,
    });
  }
}
