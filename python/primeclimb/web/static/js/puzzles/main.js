// The puzzles page's start-up: connect the controls, and open the set that the address names.

import { Board } from "../board/board.js";
import { $, button, fill, html } from "../common/dom.js";
import { startPage, switchFor } from "../common/page.js";
import { play } from "../common/sound.js";
import { readAloudSwitched, showIfThereIsAVoice } from "../common/speech.js";
import { openPrint } from "../print/print.js";
import { askName, nameButton } from "../teacher/pupil.js";
import { addressed } from "./address.js";
import { chosenIn, puzzleFields, rulesField } from "./fields.js";
import { Solver } from "./solver.js";

const SHARING = "For a class: the same choices and set number, or this page's address, give everyone the same puzzles.";

startPage(async (catalog) => {
  await askName(catalog);
  $("instructions").after(nameButton(catalog));
  const showChoice = (choice, rules) => {
    fill($("rules-name"), rules?.title);
    fill($("set-name"), choice.seed && `set ${choice.seed}`);
    const buttons = [html("button", {}, "Go"), button("A new set", () => choose({ seed: null }))];
    fill(
      $("choice"),
      rulesField(catalog, choice.rules, rules?.title),
      puzzleFields(catalog, choice),
      html("small", {}, SHARING),
      html("div", { class: "aside" }, buttons),
    );
  };
  const solver = new Solver(new Board($("board"), catalog.spaces), catalog, showChoice);
  const choose = (change) => {
    solver.open({ ...chosenIn($("choice"), solver.choice.facts), ...change });
    scrollTo(0, 0);
  };
  const follow = () => {
    const { choice, number, trouble } = addressed(catalog.puzzles, catalog.defaults.puzzles);
    showChoice(choice);
    if (trouble) solver.refuse(trouble);
    else solver.open(choice, number, history.state?.solved);
  };

  $("choice").onsubmit = (event) => {
    event.preventDefault();
    choose();
  };
  $("restart").onclick = () => solver.restart();
  $("clue").onclick = () => solver.clue();
  $("reveal").onclick = () => solver.reveal();
  $("print").onclick = () => openPrint(catalog, { rules: catalog.puzzles.rules, ...solver.choice });
  switchFor("do-sums", "puzzleSums", () => solver.again());
  switchFor("read-aloud", "readAloud", readAloudSwitched);
  showIfThereIsAVoice($("read-aloud"));
  switchFor("sound", "sound", () => play("card"));
  onhashchange = follow;
  follow();
});
