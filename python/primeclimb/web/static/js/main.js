// The playing table's start-up: connect the controls, and resume the tab's game.

import { gameLink } from "./analysis/address.js";
import { Board } from "./board/board.js";
import { $, download } from "./common/dom.js";
import { startPage, switchFor } from "./common/page.js";
import { savedGame } from "./common/storage.js";
import { openPrint } from "./print/print.js";
import { Setup } from "./setup/setup.js";
import { Game } from "./table/game.js";
import { connectMenu } from "./table/menu.js";
import { openRulebook } from "./table/rulebook.js";
import { Tutorial } from "./table/tutorial.js";

startPage((catalog) => {
  const tutorial = new Tutorial(catalog.spaces);
  const setup = new Setup(catalog, async (reply) => {
    if (reply.teach) await tutorial.show(reply.view.rules.word, reply.ticket.sums.includes(true));
    game.start(reply);
  });
  const menu = {
    setup: () => setup.open(game),
    review: ({ record }) => location.assign(gameLink(record)),
  };
  const game = new Game(new Board($("board"), catalog.spaces), menu);
  const rules = () => game.view?.rules.word ?? setup.rules;

  $("open-setup").onclick = menu.setup;
  $("open-rules").onclick = () => openRulebook(catalog, rules());
  connectMenu(() => tutorial.show(rules(), game.ticket?.sums.includes(true) ?? false));
  $("study-game").onclick = () => menu.review(game.ticket);
  $("open-menu").addEventListener("click", () => ($("study-game").hidden = !game.ticket));
  $("invite").hidden = !catalog.shared;
  $("undo").onclick = () => game.act("undo");
  $("hint").onclick = () => game.coach.hint();
  $("fix").onclick = () => game.fix();
  $("download").onclick = () =>
    download(game.view?.file ?? "primeclimb.txt", new Blob([game.ticket.record], { type: "text/plain" }));
  $("print").onclick = () => openPrint(catalog, { rules: rules() });
  switchFor("show-odds", "odds", () => game.coach.switched("odds"));
  switchFor("show-heat", "heat", () => game.coach.switched("heat-key"));

  game.welcome();
  const saved = savedGame();
  if (saved?.ticket) game.resume(saved);
  else menu.setup();
});
