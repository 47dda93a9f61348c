// Every sound is a few oscillator notes: there are no audio files.

import { settings } from "./storage.js";

// A note is [start in seconds, length, from Hz, to Hz, wave, loudness].
const chime = (pitches, gap, length) => pitches.map((hz, i) => [i * gap, length, hz, hz, "triangle", 0.16]);

const SOUNDS = {
  dice: [0, 0.06, 0.14, 0.19, 0.29, 0.42].map((at, i) => [
    at,
    0.035,
    900 + 370 * (i % 3),
    260,
    "square",
    0.05,
  ]),
  up: [[0, 0.14, 392, 659, "sine", 0.2]],
  down: [[0, 0.14, 587, 370, "sine", 0.2]],
  bump: [
    [0, 0.12, 170, 50, "square", 0.13],
    [0.08, 0.45, 620, 110, "triangle", 0.18],
  ],
  right: chime([659, 988], 0.09, 0.22),
  hmm: [[0, 0.2, 330, 370, "sine", 0.12]],
  card: chime([784, 1175], 0.08, 0.2),
  magic: chime([880, 1109, 1319, 1760], 0.06, 0.22),
  finish: chime([659, 784, 1047], 0.09, 0.3),
  win: [
    ...chime([523, 659, 784, 1047, 784], 0.13, 0.25),
    ...[659, 784, 1047].map((hz) => [0.68, 1, hz, hz, "triangle", 0.1]),
  ],
};

const IDLE_MS = 5000;

let audio, idle;

export function play(name) {
  // Browsers hold sound back until the page has been touched, and would then play it all at once.
  if (!settings.sound || !window.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  if (audio.state === "suspended") audio.resume();
  // A running context keeps the sound card awake even in silence.
  clearTimeout(idle);
  idle = setTimeout(() => audio.suspend(), IDLE_MS);
  for (const [delay, length, from, to, type, loudness] of SOUNDS[name]) {
    const start = audio.currentTime + delay;
    const note = new OscillatorNode(audio, { type });
    const volume = new GainNode(audio, { gain: 0 });
    note.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + length);
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(loudness, start + 0.008);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + length);
  }
}
