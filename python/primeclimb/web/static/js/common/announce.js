// Speaking to a screen reader.

import { html } from "./dom.js";

const SPOKEN_LINES = 20;

const region = html("div", { id: "announcer", class: "unseen", role: "log", "aria-label": "Announcements" });
document.body.append(region);

export function announce(text) {
  region.append(html("p", {}, text));
  if (region.children.length > SPOKEN_LINES) region.firstChild.remove();
}
