// The story of the game, as a list to read.

import { $, html } from "../common/dom.js";
import { badge } from "../common/words.js";

const log = $("log");
const showLatest = () => (log.scrollTop = log.scrollHeight);
new ResizeObserver(showLatest).observe(log);

let shown = [];

const entry = ({ kind, seat, lines }) =>
  html("li", { "data-kind": kind }, kind === "roll" && badge(seat), lines.join(" "));

/** List these frames, leaving alone the entries that are there already. */
export function showLog(frames) {
  const differs = shown.findIndex((frame, i) => frame !== frames[i]);
  const kept = differs < 0 ? shown.length : differs;
  while (log.children.length > kept) log.lastChild.remove();
  for (const frame of frames.slice(kept)) log.append(entry(frame));
  if (kept < frames.length) showLatest();
  shown = frames;
}
