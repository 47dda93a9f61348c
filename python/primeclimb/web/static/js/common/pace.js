// How long things take. Reduced motion stops the movement but keeps the pauses, so a bot can be followed.

import { settings } from "./storage.js";

const SCALES = { relaxed: 1, quick: 0.45, instant: 0 };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

const scaled = (ms) => ms * (SCALES[settings.pace] ?? 1);

export async function pause(ms, signal) {
  if (scaled(ms)) await new Promise((resolve) => setTimeout(resolve, scaled(ms)));
  signal.throwIfAborted();
}

/** Start an animation towards the element's present look. It is never waited on; `pause` keeps the time. */
export function animate(element, keyframes, ms, options = {}) {
  if (scaled(ms) && !stillness.matches)
    element.animate(keyframes, { duration: scaled(ms), easing: "ease-in-out", ...options });
}
