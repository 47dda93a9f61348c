// The ways to carry on when the server refuses an action, or does not answer.

import { REFUSED, ask, onRefusal } from "../common/api.js";

const BOT_FAILED = 424;
const CORRECTIONS = ["by-hand", "skip", "chance"];

/** Each button's label, and what it does. */
export function remedies(game, { status }, action, failed) {
  const look = () => game.act("look");
  const takeOver = () => {
    game.ticket = { ...game.ticket, bots: game.ticket.bots.map((bot, seat) => (seat === game.view.player ? null : bot)) };
    look();
  };
  const reopen = () =>
    ask("reopen", game.ticket).then((reply) => game.start({ ...reply, tally: game.tally }), onRefusal(failed));
  if (status === BOT_FAILED) return { "Try again": look, "Play this seat myself": takeOver };
  if (status === REFUSED && CORRECTIONS.includes(action)) return { "Go back": look };
  // A server that was started again may no longer offer one of this game's bots.
  if (status === REFUSED) return { "Try again": look, "Reopen the game": reopen };
  return { "Try again": look };
}
