// Quiet sounds, made on the spot so that there is nothing to download.

import { recall } from "./preferences.js";

/** Each sound's notes, in hertz. */
const TUNES = { move: [240], turn: [587, 784], win: [523, 659, 784, 1047], end: [440, 349] };
const VOLUME = 0.07;

/** @type {AudioContext | undefined} */
let audio;

// Browsers allow sound only after a gesture.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => {
    if (recall("sound", true)) (audio ??= new AudioContext()).resume();
  });
}

/** @param {keyof typeof TUNES} name */
export function sound(name) {
  if (!recall("sound", true) || !navigator.userActivation?.hasBeenActive) return;
  const context = (audio ??= new AudioContext());
  const length = name === "move" ? 0.07 : 0.35;
  TUNES[name].forEach((frequency, index) => {
    const start = context.currentTime + index * 0.11;
    const note = new OscillatorNode(context, { frequency, type: "triangle" });
    const fade = new GainNode(context, { gain: 0 });
    fade.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(0.001, start + length);
    note.connect(fade).connect(context.destination);
    note.start(start);
    note.stop(start + length);
  });
}
