// The playing table's start-up: connect the controls, and resume the tab's game.

import { gameLink } from "./analysis/address.js";
import { Board } from "./board/board.js";
import { $, download } from "./common/dom.js";
import { startPage, switchFor } from "./common/page.js";
import { readAloudSwitched, showIfThereIsAVoice } from "./common/speech.js";
import { savedGame } from "./common/storage.js";
import { openPrint } from "./print/print.js";
import { Setup } from "./setup/setup.js";
import { Game } from "./table/game.js";
import { connectMenu } from "./table/menu.js";
import { openRulebook } from "./table/rulebook.js";
import { askName, nameButton } from "./teacher/pupil.js";

startPage(async (catalog) => {
  await askName(catalog);
  $("places").append(nameButton(catalog));
  const setup = new Setup(catalog, (reply) => game.start(reply));
  const menu = {
    setup: () => setup.open(game),
    review: ({ record, sums }) => location.assign(gameLink(record, sums.includes(true) ? "highlights" : "analysis")),
  };
  const game = new Game(new Board($("board"), catalog.spaces), catalog, menu);
  const rules = () => game.view?.rules.word ?? setup.rules;

  $("open-setup").onclick = menu.setup;
  $("open-rules").onclick = () => openRulebook(catalog, rules());
  connectMenu(game);
  $("study-game").onclick = () => menu.review(game.ticket);
  $("invite").hidden = !catalog.shared;
  $("teacher").hidden = !catalog.teacher;
  $("teacher").lastChild.textContent = catalog.shared ? "Teacher's page" : "Progress";
  $("undo").onclick = () => game.act("undo");
  $("hint").onclick = () => game.coach.hint();
  $("fix").onclick = () => game.fix();
  $("download").onclick = () =>
    download(game.view?.file ?? "primeclimb.txt", new Blob([game.ticket.record], { type: "text/plain" }));
  $("print").onclick = () => openPrint(catalog, { rules: rules() });
  switchFor("read-aloud", "readAloud", readAloudSwitched);
  showIfThereIsAVoice($("read-aloud"));
  switchFor("show-odds", "odds", () => game.coach.switched("odds"));
  switchFor("show-heat", "heat", () => game.coach.switched("heat-key"));

  game.welcome();
  const saved = savedGame();
  if (saved?.ticket) game.resume(saved);
  else menu.setup();
});
