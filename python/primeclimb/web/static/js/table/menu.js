// The menu: other places to go, and the settings.

import { layout } from "../board/geometry.js";
import { $ } from "../common/dom.js";
import { applySettings, isDark } from "../common/page.js";
import { play } from "../common/sound.js";
import { remember, settings } from "../common/storage.js";

const GROWN_UP_TOOLS = ["show-odds", "show-heat", "download", "print"];

/** While anyone does the sums, the toolbar has only what a child needs, and the rest is in the Menu. */
export function arrangeTools(forAChild) {
  const home = forAChild ? $("more-tools") : $("tools");
  if ($("print").parentElement !== home) home.append(...GROWN_UP_TOOLS.map($));
  $("tools").classList.toggle("for-a-child", forAChild);
}

export function connectMenu(game) {
  $("open-menu").onclick = () => {
    $("sound").checked = settings.sound;
    $("dark").checked = isDark();
    $("square").checked = settings.square ?? layout.square;
    $("pace").value = settings.pace;
    $("study-game").hidden = !game.ticket;
    $("open-tutorial").hidden = !game.view || game.view.phase === "over" || !game.ticket.bots.includes(null);
    $("menu").showModal();
  };
  $("menu").onchange = ({ target }) => {
    remember(target.id, target.checked ?? target.value);
    applySettings();
    if (target.id === "sound") play("card");
    if (target.id === "square" && game.ticket) game.act("look");
  };
  // Before the tool acts, since Print opens a dialog of its own.
  $("more-tools").addEventListener("click", () => $("menu").close(), { capture: true });
  $("open-tutorial").onclick = () => {
    $("menu").close();
    game.teach();
  };
}
