// The pawns on a board, and how they travel.

import { animal } from "../common/animals.js";
import { fill, svg } from "../common/dom.js";
import { START, SUMMIT, spots } from "./geometry.js";
import { animate } from "../common/pace.js";
import { letter } from "../common/words.js";

const css = ({ x, y, scale }, turn = 0) => `translate(${x}px, ${y}px) scale(${scale}) rotate(${turn}deg)`;

/** Keyframes for a hop along an arc; a bumped pawn tumbles as it goes. */
function arc(from, to, tumble) {
  const height = 45 + Math.hypot(to.x - from.x, to.y - from.y) / 7;
  return Array.from({ length: 13 }, (_, i) => {
    const t = i / 12;
    const mix = (key) => from[key] + t * (to[key] - from[key]);
    const lift = 4 * t * (1 - t);
    return {
      transform: css(
        { x: mix("x"), y: mix("y") - lift * height, scale: mix("scale") + lift / 4 },
        tumble * t,
      ),
    };
  });
}

export class Pawns {
  layer = svg("g", { class: "pawns" });
  tokens = [];
  /** How many pawns each player has. */
  each = 2;

  /** Put the pawns on these spaces. Any that have to move take `ms` over it, or jump there if that is 0. */
  place(pawns, ms = 0, tumble = 0) {
    if (this.tokens.length !== pawns.length) this.#seat(pawns.length);
    const standing = spots(pawns);
    this.tokens = this.tokens.map((pair, seat) => {
      const [low, high] = pawns[seat];
      const straight = (pair[0].space === low) + (pair[1].space === high);
      const crossed = (pair[0].space === high) + (pair[1].space === low);
      return crossed > straight && this.each === 2 ? [pair[1], pair[0]] : pair;
    });
    this.tokens.forEach((pair, seat) =>
      pair.forEach((token, i) => this.#move(token, pawns[seat][i], standing[seat][i], ms, tumble)),
    );
  }

  #seat(players) {
    const token = (seat) => {
      const element = svg(
        "g",
        { class: "pawn", "data-seat": seat },
        svg("rect", { class: "reach", x: -49, y: -52, width: 98, height: 102, rx: 20 }),
        animal(seat),
      );
      return { seat, element, number: element.querySelector("text") };
    };
    this.tokens = Array.from({ length: players }, (_, seat) => [token(seat), token(seat)]);
    fill(
      this.layer,
      this.tokens.flat().map(({ element }) => element),
    );
  }

  #move(token, space, spot, ms, tumble) {
    const { element, spot: before } = token;
    if (before && ms && space !== token.space) {
      this.layer.append(element);
      animate(element, arc(before, spot, tumble), ms);
    } else if (before && ms && before.x !== spot.x) {
      animate(element, [{ transform: css(before) }, { transform: css(spot) }], ms);
    }
    Object.assign(token, { space, spot });
    element.style.transform = css(spot);
    element.dataset.space = space;
    token.number.textContent = [START, SUMMIT].includes(space) ? letter(token.seat) : space;
    // The engine keeps a one-pawn game's second pawn on the summit, where nobody has climbed.
    element.classList.toggle("absent", token === this.tokens[token.seat][1] && this.each === 1);
  }

  find({ seat, space }) {
    return this.tokens[seat].slice(0, this.each).findLast((token) => token.space === space);
  }

  /** Let these pawns be picked, and show which one is. */
  offer(pawns, chosen, pick) {
    const picked = chosen && this.find(chosen);
    for (const token of this.tokens.flat()) {
      const pawn = pawns.find(({ seat, space }) => seat === token.seat && space === token.space);
      token.element.classList.toggle("ready", Boolean(pawn));
      token.element.classList.toggle("waiting", Boolean(pawn) && !chosen);
      token.element.classList.toggle("chosen", token === picked);
      token.element.onclick = pawn ? () => pick(pawn) : null;
    }
  }
}
