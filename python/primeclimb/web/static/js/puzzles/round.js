// Where the solver is in a round of puzzles: a star for each one solved, and the way to any other.

import { $, button, fill, html, icon } from "../common/dom.js";
import { counted } from "../common/words.js";

const numbersOf = ({ first, last }) => Array.from({ length: last - first + 1 }, (_, i) => first + i);

export function showRound({ reply, number, solved, catalog }, goTo) {
  const { round, puzzle, practising } = reply;
  const star = (each) => {
    const won = solved.has(each);
    const attributes = {
      class: won && "won",
      "aria-label": `Puzzle ${each}${won ? ", solved" : ""}`,
      "aria-current": each === number && "step",
    };
    return html(
      "li",
      {},
      button(won ? icon("star") : String(each), () => goTo(each), attributes),
    );
  };
  const lesson = `Level ${puzzle.level}: ${catalog.puzzles.levels[puzzle.level]}`;
  fill($("puzzle-title"), `Puzzle ${number}`);
  fill($("puzzle-level"), practising ?? lesson);
  fill($("stars"), numbersOf(round).map(star));
  fill($("setting"), puzzle.setting);
  fill($("instructions"), puzzle.instructions);
  $("about").hidden = false;
}

/** A title and a sentence for the end of a round. */
export function score({ round }, solved) {
  const numbers = numbersOf(round);
  const stars = numbers.filter((number) => solved.has(number)).length;
  if (stars === numbers.length) return { title: "Every star!", prompt: `You solved all ${stars} puzzles.` };
  const title = stars ? `${counted(stars, "star")}!` : "The end of the round";
  return { title, prompt: `You solved ${stars} of ${numbers.length}. Pick any number to try that one again.` };
}
