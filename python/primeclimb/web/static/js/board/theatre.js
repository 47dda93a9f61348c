// Acting out what has happened, one frame at a time: dice, hops, bumps, cards and the win.

import { $, fill, html } from "../common/dom.js";
import { SUMMIT } from "./geometry.js";
import { animate, pause } from "../common/pace.js";
import { card } from "./pieces.js";
import { play } from "../common/sound.js";
import { badge, wins } from "../common/words.js";

const HOP_MS = 480;
const BUMP_MS = 750;
const CHEER_MS = 1400;
const SCRAPS = 60;
const CONFETTI = ["orange", "green", "blue", "purple", "red"];

const pop = (element) =>
  animate(element, { transform: ["scale(0.4) rotate(-12deg)", "none"], opacity: [0, 1] }, 320);

/** The pawns after these hops alone, before anyone is bumped. */
function afterHops(pawns, hops) {
  const moved = pawns.map((pair) => [...pair]);
  for (const { seat, source, target } of hops) moved[seat][moved[seat].indexOf(source)] = target;
  return moved.map((pair) => pair.sort((a, b) => a - b));
}

function stepSound({ kind, hops: [{ source, target }] }) {
  if (target === SUMMIT) return "finish";
  if (kind === "magic") return "magic";
  return target < source ? "down" : "up";
}

export async function showCard(face, signal) {
  play("card");
  pop(fill($("spotlight"), card(face)).firstChild);
  await pause(2200, signal);
  clearSpotlight();
}

export async function perform(frame, { board, before, cards, signal }) {
  if (frame.kind === "roll" || frame.kind === "opening") {
    play("dice");
    for (const die of $("controls").querySelectorAll(".die")) {
      animate(die, { transform: ["translateY(-16px) rotate(-400deg) scale(0.5)", "none"] }, 450, {
        easing: "ease-out",
      });
    }
    await pause(frame.kind === "opening" ? 1700 : 450, signal);
  }
  if (frame.card) await showCard(cards[frame.card], signal);
  if (frame.hops.length) {
    play(stepSound(frame));
    board.pawns.place(afterHops(before, frame.hops), HOP_MS);
    await pause(HOP_MS, signal);
  }
  if (frame.bumps.length) {
    play("bump");
    board.pawns.place(frame.position.pawns, BUMP_MS, -360);
    await pause(BUMP_MS, signal);
  }
  board.pawns.place(frame.position.pawns, HOP_MS);
}

export const clearSpotlight = () => fill($("spotlight"));

/** A word of praise over the board, which fades by itself. */
export function cheer(words) {
  play("right");
  const praise = html("div", { class: "cheer" }, words);
  pop(fill($("spotlight"), praise).firstChild);
  setTimeout(() => praise.remove(), CHEER_MS);
}

/** A fanfare, and paper that falls over the board. */
export function confetti() {
  play("win");
  for (let i = 0; i < SCRAPS; i++) {
    const scrap = $("spotlight").appendChild(html("i", { class: CONFETTI[i % CONFETTI.length] }));
    scrap.style.left = `${100 * Math.random()}%`;
    const fall = {
      top: ["-4%", "104%"],
      transform: ["none", `translateX(${80 * Math.random() - 40}px) rotate(900deg)`],
    };
    animate(scrap, fall, 2000 + 1500 * Math.random(), { delay: 900 * Math.random(), easing: "ease-in" });
  }
}

/** The winner's banner. A win that has only just happened gets confetti too. */
export function crown(seat, name, fresh) {
  const banner = html("div", { class: "banner" }, badge(seat), html("strong", {}, wins(name)));
  fill($("spotlight"), banner);
  if (!fresh) return;
  pop(banner);
  confetti();
}
