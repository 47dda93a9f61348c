// What every page does first: take the theme, fetch what the server offers, and make its dialogs close.

import { ask, onRefusal } from "./api.js";
import { $ } from "./dom.js";
import { showNotice } from "./notice.js";
import { remember, settings } from "./storage.js";

const root = document.documentElement;
const darkness = matchMedia("(prefers-color-scheme: dark)");

export const isDark = () => settings.dark ?? darkness.matches;

/** A first game is played on a hundred square, unless the player has chosen a board for every game. */
export const usesHundredSquare = ({ games }, rules) =>
  settings.square ?? games.some((game) => game.learning && game.rules === rules);

export function applySettings() {
  root.dataset.theme = isDark() ? "dark" : "light";
  root.dataset.pace = settings.pace;
}

/** Calls `open(catalog)` once the server has answered. Until it does, the page's `#notice` says why not. */
export function startPage(open) {
  // In a browser older than these, the page's own message stays.
  if (!window.HTMLDialogElement || !window.structuredClone || !AbortSignal.prototype.throwIfAborted || ![].findLast) return;
  $("unready")?.remove();
  darkness.onchange = applySettings;
  applySettings();
  for (const close of document.querySelectorAll("dialog .close"))
    close.onclick = () => close.closest("dialog").close();
  const paint = (catalog) => {
    for (const [name, color] of Object.entries(catalog.palette)) root.style.setProperty(`--${name}`, color);
    open(catalog);
  };
  ask("catalog").then(
    paint,
    onRefusal(({ message }) => showNotice(message, { "Try again": () => startPage(open) })),
  );
}

/** Make a button switch a remembered setting on and off. */
export function switchFor(id, name, changed) {
  $(id).setAttribute("aria-pressed", Boolean(settings[name]));
  $(id).onclick = () => {
    remember(name, !settings[name]);
    $(id).setAttribute("aria-pressed", settings[name]);
    changed();
  };
}
