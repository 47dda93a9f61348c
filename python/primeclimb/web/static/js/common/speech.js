// Reading questions and help aloud. Only a voice on the device is used: others send the words to a server.

import { announce } from "./announce.js";
import { settings } from "./storage.js";

const SIGNS = { "+": "plus", "−": "minus", "×": "times", "÷": "divided by", "=": "is" };
const RATE = 0.9;

const speech = globalThis.speechSynthesis;

/** The pages are in English, so this is the device's English voice that is nearest to the user's own. */
function voice() {
  const voices = speech?.getVoices().filter(({ localService, lang }) => localService && /^en\b/.test(lang)) ?? [];
  const nearest = voices.filter(({ lang }) => lang === navigator.language);
  return [...nearest, ...voices].find((each) => each.default) ?? nearest[0] ?? voices[0];
}

/** If the player has asked for it, read the words aloud, in place of any being read or else `after` them. */
export function speak(words, { after = false } = {}) {
  const chosen = settings.readAloud && voice();
  if (!chosen) return;
  const utterance = new SpeechSynthesisUtterance(words.replace(/[+−×÷=]/g, (sign) => SIGNS[sign]));
  Object.assign(utterance, { voice: chosen, lang: chosen.lang, rate: RATE });
  if (!after) speech.cancel();
  speech.speak(utterance);
}

/** Tell a screen reader, and read aloud. */
export function say(words, options) {
  announce(words);
  speak(words, options);
}

/** Call this when the setting changes. Safari stays silent unless its first words follow a tap. */
export function readAloudSwitched() {
  speech?.cancel();
  speak("I will read aloud.");
}

/** Show the control only if the device has a voice. Some browsers list their voices a moment after loading. */
export function showIfThereIsAVoice(control) {
  const update = () => (control.hidden = !voice());
  speech?.addEventListener?.("voiceschanged", update);
  update();
}
