// Quiet sounds, made on the spot so that there is nothing to download.

import { recall } from "../preferences.js";

/** Each sound's notes, in hertz. */
const TUNES = { move: [240], turn: [587, 784], win: [523, 659, 784, 1047], end: [440, 349] };
const VOLUME = 0.07;
const REST_AFTER = 1500;

/** @type {AudioContext | undefined} */
let audio;
let restTimer = 0;

/** A running context keeps the sound hardware awake, so it rests between tunes. */
function wake() {
  const context = (audio ??= new AudioContext());
  context.resume();
  clearTimeout(restTimer);
  restTimer = setTimeout(() => context.suspend(), REST_AFTER);
  return context;
}

// Safari allows sound only from a context that a gesture has started.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => recall("sound", true) && wake(), { once: true });
}

/** @param {keyof typeof TUNES} name @returns {boolean} whether it could be played */
export function sound(name) {
  if (!recall("sound", true) || !(audio || navigator.userActivation?.hasBeenActive)) return false;
  const context = wake();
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
  return true;
}
