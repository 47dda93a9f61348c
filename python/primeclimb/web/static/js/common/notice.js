// A plain message when something goes wrong, with ways to carry on.

import { $, button, fill, html } from "./dom.js";

/** `remedies` maps each button's label to what it does. */
export function showNotice(message, remedies) {
  const offer = ([label, remedy]) =>
    button(label, () => {
      hideNotice();
      remedy();
    });
  $("notice").hidden = false;
  fill($("notice"), html("p", {}, message), html("div", {}, Object.entries(remedies).map(offer)));
  $("notice").querySelector("button").focus();
}

export function hideNotice() {
  $("notice").hidden = true;
  fill($("notice"));
}
