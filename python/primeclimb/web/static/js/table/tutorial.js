// The tutorial is the player's own first turn. A tip above the controls says what to do at each moment of it.

import { ask, onRefusal } from "../common/api.js";
import { $, fill } from "../common/dom.js";
import { say } from "../common/speech.js";

export class Tutorial {
  /** The server's words for each moment, while the tutorial lasts. */
  #tips = null;
  #hasPlayed = false;
  #shown = null;

  constructor(panel) {
    panel.element.prepend($("tutorial"));
    panel.onDraw = (moment) => this.#follow(moment);
    $("tutorial-skip").onclick = () => {
      this.stop();
      panel.element.focus({ preventScroll: true });
    };
  }

  /** Guide the next turn that a person plays. If the server does not answer, the game itself reports that. */
  async begin({ view, ticket }) {
    const request = { rules: view.rules.word, sums: ticket.sums.includes(true) };
    this.#tips = await ask("tutorial", request).catch(onRefusal(() => {}));
    this.#hasPlayed = false;
    this.#shown = null;
  }

  stop() {
    this.#tips = null;
    $("tutorial").hidden = true;
  }

  /** `moment` is what the panel asks for now, such as `roll`, `step` or `answer`. It is missing between asks. */
  #follow(moment) {
    if (!this.#tips) return;
    if (moment === "over" || (moment && moment !== "roll" && this.#shown === this.#tips.done)) return this.stop();
    const tip = this.#tips[moment === "roll" && this.#hasPlayed ? "done" : moment];
    this.#hasPlayed ||= Boolean(moment) && moment !== "roll";
    $("tutorial").hidden = !tip;
    if (!tip || tip === this.#shown) return;
    this.#shown = tip;
    fill($("tutorial-words"), tip);
    // After the panel's own question, which would otherwise cut it short.
    queueMicrotask(() => say(tip, { after: moment === "answer" }));
  }
}
