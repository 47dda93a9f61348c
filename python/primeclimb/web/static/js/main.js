// The playing table's start-up: connect the controls, and resume the tab's game.

import { Board } from "./board/board.js";
import { $, html } from "./common/dom.js";
import { startPage } from "./common/page.js";
import { remember, savedGame, settings } from "./common/storage.js";
import { Setup } from "./setup/setup.js";
import { Game } from "./table/game.js";
import { connectMenu } from "./table/menu.js";
import { openReview } from "./table/review.js";
import { openRulebook } from "./table/rulebook.js";
import { Tutorial } from "./table/tutorial.js";

/** Make a button switch a remembered setting on and off. */
function switchFor(id, name, changed) {
  $(id).setAttribute("aria-pressed", settings[name]);
  $(id).onclick = () => {
    remember(name, !settings[name]);
    $(id).setAttribute("aria-pressed", settings[name]);
    changed();
  };
}

function download({ ticket, view }) {
  const href = URL.createObjectURL(new Blob([ticket.record], { type: "text/plain" }));
  html("a", { href, download: view?.file ?? "primeclimb.txt" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

startPage((catalog) => {
  const tutorial = new Tutorial(catalog.spaces);
  const setup = new Setup(catalog, async (reply) => {
    if (reply.teach) await tutorial.show(reply.view.rules.word, reply.ticket.sums.includes(true));
    game.start(reply);
  });
  const menu = {
    setup: () => setup.open(game),
    review: (ticket, view) => openReview(catalog.spaces, ticket, view),
  };
  const game = new Game(new Board($("board"), catalog.spaces), menu);
  const rules = () => game.view?.rules.word ?? setup.rules;

  $("open-setup").onclick = menu.setup;
  $("open-rules").onclick = () => openRulebook(catalog, rules());
  connectMenu(() => tutorial.show(rules(), game.ticket?.sums.includes(true) ?? false));
  $("undo").onclick = () => game.act("undo");
  $("hint").onclick = () => game.coach.hint();
  $("fix").onclick = () => game.fix();
  $("download").onclick = () => download(game);
  switchFor("show-odds", "odds", () => game.coach.refresh());
  switchFor("show-heat", "heat", () => game.coach.refresh());

  game.welcome();
  const saved = savedGame();
  if (saved?.ticket) game.resume(saved);
  else menu.setup();
});
