// The analysis board's start-up: open the position or the game that the address names.

import { Board } from "../board/board.js";
import { $ } from "../common/dom.js";
import { startPage } from "../common/page.js";
import { settings } from "../common/storage.js";
import { addressed } from "./address.js";
import { connectOpener } from "./opener.js";
import { Study } from "./study.js";
import { showTab } from "./tabs.js";

startPage((catalog) => {
  const study = new Study(new Board($("board"), catalog.spaces), catalog);
  const rules = catalog.defaults.rules ?? settings.lastGame?.rules ?? catalog.games.at(-1).rules;
  const emptyBoard = () => {
    if (study.position) return;
    showTab("editor");
    study.arrange({ rules, seats: [{}, {}] });
  };
  const open = ({ game, state }) => {
    if (!game && !state) return emptyBoard();
    showTab(game && !state ? "mistakes" : "moves");
    if (game) study.open({ ...game, state }, emptyBoard);
    else study.openPosition(state, emptyBoard);
  };

  connectOpener(catalog, ({ record, state }) => open({ game: record && { record }, state }));
  onhashchange = () => open(addressed());
  open(addressed());
});
