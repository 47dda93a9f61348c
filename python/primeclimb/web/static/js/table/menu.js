// The menu: other places to go, and the settings.

import { $ } from "../common/dom.js";
import { applySettings, isDark } from "../common/page.js";
import { play } from "../common/sound.js";
import { remember, settings } from "../common/storage.js";

export function connectMenu(teach) {
  $("open-menu").onclick = () => {
    $("sound").checked = settings.sound;
    $("dark").checked = isDark();
    $("pace").value = settings.pace;
    $("menu").showModal();
  };
  $("menu").onchange = ({ target }) => {
    remember(target.id, target.checked ?? target.value);
    applySettings();
    if (target.id === "sound") play("card");
  };
  $("open-tutorial").onclick = () => {
    $("menu").close();
    teach();
  };
}
